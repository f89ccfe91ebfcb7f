// All that programs may depend on. `npm run release-surface` records it for a release.
import { Engine } from "../../src/admission/engine.ts";
import { listRules } from "../../src/admission/rule-list.ts";
import { buildProgram, run } from "../../src/commands/program.ts";
import { routesOf } from "../../src/commands/serve/routes.ts";
import * as library from "../../src/index.ts";
import { builtInPacks } from "../../src/packs/index.ts";
import { NO_PROGRESS } from "../../src/report/progress.ts";

const ioInto = (written: string[]) => ({
  write: (text) => written.push(text),
  note() {},
  readStdin: () => new Uint8Array(),
  progress: NO_PROGRESS,
  colour: false,
  exitCode: 0,
});

function flagsOf(command, prefix = "") {
  const name = `${prefix}${command.name()}`;
  const spellings = ({ long, short, argChoices = [] }) => [long, short, ...argChoices.map((one) => `${long}=${one}`)];
  const own = command.options.flatMap(spellings).filter(Boolean);
  return [
    name,
    ...own.map((flag) => `${name} ${flag}`),
    ...command.commands.flatMap((sub) => flagsOf(sub, `${name} `)),
  ];
}

function fieldsOf(value, path: string) {
  if (Array.isArray(value)) return value.flatMap((item) => fieldsOf(item, `${path}[]`));
  if (value === null || typeof value !== "object" || path.endsWith(".object")) return [`${path}: ${typeof value}`];
  return Object.entries(value).flatMap(([key, inner]) => fieldsOf(inner, `${path}.${key}`));
}

async function jsonFields(command: string) {
  const written = [];
  await run([...command.split(" "), "--output=json"], ioInto(written));
  return fieldsOf(JSON.parse(written.join("")), command.split(" ")[0]);
}

const isNamespace = (value) => value[Symbol.toStringTag] === "Module";
const sorted = (names: Iterable<string>) => [...new Set(names)].sort();

export async function publicSurface() {
  return {
    flags: sorted(flagsOf(buildProgram(ioInto([]), "usher"))),
    exports: sorted(
      Object.entries(library).flatMap(([name, value]) =>
        isNamespace(value) ? Object.keys(value).map((member) => `${name}.${member}`) : name,
      ),
    ),
    rules: sorted(listRules(builtInPacks).map(({ id }) => id)),
    routes: sorted(routesOf(new Engine({ packs: builtInPacks })).keys()),
    json: sorted([
      ...(await jsonFields("check examples --show-object")),
      ...(await jsonFields("audit examples/audit/stored --to examples/audit/next")),
      ...(await jsonFields("rules")),
    ]),
  };
}
