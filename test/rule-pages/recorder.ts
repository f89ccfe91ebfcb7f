// While `npm run examples` runs the tests, this notes each small input that they judge, with the rules that it broke.
import { appendFileSync, readdirSync, readFileSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import yaml from "js-yaml";
import { Engine } from "../../src/admission/engine.ts";

const LOG = process.env.USHER_EXAMPLES;
const MAX_CHARACTERS = 6000;
const MAX_FILES = 6;
const TEST_FOLDER = new RegExp(`${tmpdir()}/usher-\\w{6}`, "g");
const FIRST_KEYS = ["apiVersion", "kind", "metadata", "name"];

const rankOf = (key: string) => (FIRST_KEYS.includes(key) ? FIRST_KEYS.indexOf(key) : FIRST_KEYS.length);
const asYaml = (objects) =>
  objects
    .map((object) =>
      yaml.dump(object, { noRefs: true, lineWidth: -1, skipInvalid: true, sortKeys: (a, b) => rankOf(a) - rankOf(b) }),
    )
    .join("---\n");

function note(files, args: string[], rules: string[]) {
  if (Object.values(files).join("").length > MAX_CHARACTERS) return;
  appendFileSync(LOG, `${JSON.stringify({ files, args, rules: [...new Set(rules)] })}\n`);
}

/** `undefined` for a folder that no page could show. */
function filesIn(folder: string, below = "") {
  const files = [];
  for (const entry of readdirSync(join(folder, below), { withFileTypes: true })) {
    const [name, path] = [join(below, entry.name), join(folder, below, entry.name)];
    const isSmall = entry.isFile() && statSync(path, { throwIfNoEntry: false })?.size <= MAX_CHARACTERS;
    const found = entry.isDirectory() ? filesIn(folder, name) : isSmall && [[name, readFileSync(path, "utf8")]];
    if (!found || files.push(...found.filter(([, text]) => text !== "")) > MAX_FILES) return undefined;
  }
  return files;
}

/** Tests write objects as JSON, which nobody wants to read. */
function readable(text: string): string {
  if (!text.startsWith('{"') && !text.startsWith("{\n")) return text;
  try {
    const values = text.startsWith("{\n")
      ? [JSON.parse(text)]
      : text.split(/\n(?:---\n)?/).map((line) => JSON.parse(line));
    return asYaml(values.flatMap((value) => (value.kind === "List" ? value.items : [value])));
  } catch {
    return text;
  }
}

const OUTPUT_FLAG = /^(?:--output|-o|--show-object|--no-config)/;
const inYaml = (name: string) => name.replace(/\.json$/, ".yaml");

export function recordCommand(args: string[], stdout: string) {
  if (!LOG || !["check", "audit"].includes(args[0])) return;
  const folders = [...new Set(`${args.join(" ")} ${process.cwd()}`.match(TEST_FOLDER))].map((folder) =>
    filesIn(folder),
  );
  const local = args
    .filter((arg, i) => !OUTPUT_FLAG.test(arg) && !["--output", "-o"].includes(args[i - 1]))
    .map((arg) => inYaml(arg.replace(new RegExp(`${TEST_FOLDER.source}/`), "").replace(TEST_FOLDER, ".")));
  if (
    folders.length === 0 ||
    folders.includes(undefined) ||
    local.some((arg) => /^\/|:\/\/| |^--(?:live|pack)/.test(arg))
  )
    return;
  const files = folders.flat().map(([name, text]) => [inYaml(name), readable(text)]);
  const used = files.filter(
    ([name, text]) => text !== "" && (local.includes(".") || local.some((arg) => name.startsWith(arg))),
  );
  note(Object.fromEntries(used), local, stdout.match(/(?<="rule": ?"|\[)[a-z\d-]+\/[a-z\d-]+/g) ?? []);
}

function noteRequest(object: string, { existing, target = {} }, isDelete: boolean, { reported }) {
  const { releases = {}, versions = {}, apiVersions, featureGates } = target;
  const settings = (apiVersions || featureGates) && { version: 1, apiVersions, featureGates };
  const files = {
    "input.yaml": object,
    ...(existing.length > 0 && { "existing.yaml": asYaml(existing) }),
    ...(settings && { "usher.yaml": asYaml([settings]) }),
  };
  const args = [
    ...["check", "input.yaml", ...(existing.length > 0 ? ["--existing", "existing.yaml"] : [])],
    ...Object.entries(releases).flatMap(([product, minor]) => (minor ? [`--${product}-version`, `1.${minor}`] : [])),
    ...Object.entries(versions).flatMap(([product, version]) => (version ? [`--${product}-version`, version] : [])),
    ...(isDelete ? ["--delete"] : []),
  ];
  note(
    files,
    args,
    reported.flat().map(({ rule }) => rule),
  );
}

/** Tables of rows call the engine, and no command. */
function recordEngine() {
  const loaded = new WeakMap();
  const { load, apply, admit } = Engine.prototype;
  Engine.prototype.load = function (given) {
    loaded.set(this, [...(loaded.get(this) ?? []), ...(given.crds ?? []), ...(given.existing ?? [])]);
    return load.call(this, given);
  };
  function recorded(engine, { object, old, operation }, judge) {
    const existing = [...(loaded.get(engine) ?? []), ...(old ? [old] : [])];
    const isSmall = (value) =>
      JSON.stringify(value, (_, one) => (typeof one === "bigint" ? 0 : one)).length < MAX_CHARACTERS;
    if (existing.length > MAX_FILES * 2 || !isSmall([object, existing])) return judge();
    const text = asYaml([object]);
    const outcome = judge();
    noteRequest(text, { existing, target: engine.environment.target }, operation === "DELETE", outcome);
    return outcome;
  }
  Engine.prototype.apply = function (object, ...rest) {
    return recorded(this, { object }, () => apply.call(this, object, ...rest));
  };
  Engine.prototype.admit = function (request) {
    return recorded(this, request, () => admit.call(this, request));
  };
}

if (LOG && !Engine.isRecorded) {
  Engine.isRecorded = true;
  recordEngine();
}
