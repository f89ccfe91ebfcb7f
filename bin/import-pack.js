// Imports a user's pack, which finds `kube-usher` even where none is installed beside it.
// It lies outside the bundle, since `import()` throws inside a cached script.
const Module = require("node:module");
const { join } = require("node:path");
const { pathToFileURL } = require("node:url");

const NAME = "kube-usher";
let isOffered = false;

function isInstalledFor(file) {
  try {
    return Boolean(Module.createRequire(file).resolve(NAME));
  } catch {
    return false;
  }
}

/** From now on, the name stands for this copy of the library. */
function offerLibrary() {
  const library = join(__dirname, "../dist/index.js");
  const url = pathToFileURL(library).href;
  if (Module.registerHooks) {
    Module.registerHooks({
      resolve: (name, context, next) => (name === NAME ? { url, shortCircuit: true } : next(name, context)),
    });
    return;
  }
  // Node 20 has hooks only for `import`, and runs them in a thread.
  const hooks = `export const resolve = (name, context, next) => next(name === "${NAME}" ? ${JSON.stringify(url)} : name, context);`;
  Module.register(`data:text/javascript,${encodeURIComponent(hooks)}`);
  const resolveFilename = Module._resolveFilename;
  Module._resolveFilename = (name, ...rest) => (name === NAME ? library : resolveFilename.call(Module, name, ...rest));
}

/** Node remembers that an import has failed, so each try after a failure gets a URL of its own. */
const failures = new Map();

module.exports = async function importPack(file) {
  if (!isOffered && !isInstalledFor(file)) {
    offerLibrary();
    isOffered = true;
  }
  const failed = failures.get(file) ?? 0;
  try {
    return await import(`${pathToFileURL(file)}${failed > 0 ? `?try=${failed}` : ""}`);
  } catch (error) {
    failures.set(file, failed + 1);
    throw error;
  }
};
