#!/usr/bin/env node
// Starts the bundle from V8's code cache, which halves start-up. It is CommonJS because ESM starts slower.
const { readFileSync, renameSync, writeFileSync } = require("node:fs");
const { createRequire } = require("node:module");
const { join } = require("node:path");
const { Script } = require("node:vm");

const bundle = join(__dirname, "../dist/cli.cjs");
const cache = `${bundle}.cache`;

function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

// The bundle is ASCII, which is read sooner as Latin-1.
const source = attempt(() => readFileSync(bundle, "latin1"));
if (source === undefined) {
  console.error("usher: not built yet: run `npm ci` in its folder");
  process.exit(2);
}
const cachedData = attempt(() => readFileSync(cache));
const script = new Script(source, { filename: bundle, cachedData });

// A cache belongs to one version of Node, and holds only what has run. A read-only install does without.
if ((cachedData === undefined || script.cachedDataRejected) && process.argv[2] === "check") {
  process.on("exit", () =>
    attempt(() => {
      writeFileSync(`${cache}.${process.pid}`, script.createCachedData());
      renameSync(`${cache}.${process.pid}`, cache);
    }),
  );
}
script.runInThisContext()(createRequire(bundle), bundle);
