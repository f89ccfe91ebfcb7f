import { Field } from "../field/field.ts";
import { listAt } from "../field/path.ts";
import { asWarning, type Finding, invalid, notFound, type Problem, quote } from "../field/problem.ts";
import { isError, type RuleInfo, reportedBy } from "../field/rule-info.ts";
import { didYouMean } from "../field/suggest.ts";
import type { Document } from "../manifest/document.ts";
import { readDocuments } from "../manifest/read.ts";
import { notAnObject } from "../manifest/rules.ts";
import { textOf } from "../manifest/text.ts";
import { GROUPS } from "../packs/kubernetes/api/groups.ts";
import { GATES } from "../packs/kubernetes/gates.ts";
import { decode } from "../schema/decode.ts";
import type { KindDefinition } from "../schema/definition.ts";
import { validate } from "../schema/validate.ts";
import { never } from "../util/deadline.ts";
import { isObject, type Json, type JsonObject, put } from "../util/json.ts";
import { KUEUE_VERSION_FORM, parseKueueVersion, parseRelease } from "./release.ts";
import { CONFIG_VERSION, type ConfigFile, configSchema } from "./schema.ts";

export const invalidConfig: RuleInfo = {
  id: "config/invalid",
  effect: "refused",
  summary: "`usher.yaml` holds only known settings, each of the right type.",
};

export const unknownRule: RuleInfo = {
  id: "config/unknown-rule",
  effect: "harms",
  summary: "A rule that `usher.yaml` gives a severity exists.",
};

export interface ReadConfig {
  /** `undefined` if any finding is an error. */
  readonly config: ConfigFile | undefined;
  readonly findings: readonly Finding[];
  readonly document: Document;
}

const RELEASES = [
  { key: "kubernetesVersion", parse: parseRelease, form: "1.NN" },
  { key: "volcanoVersion", parse: parseRelease, form: "1.NN" },
  { key: "kueueVersion", parse: parseKueueVersion, form: KUEUE_VERSION_FORM },
];
const DEFINITION: KindDefinition = {
  group: "",
  version: "",
  kind: "usher.yaml",
  style: "configuration",
  namespaced: false,
  schema: configSchema,
};

function emptyDocument(): Document {
  const span = { offset: 0, length: 0 };
  return { object: {}, findings: [], piece: span, start: () => 0, locate: () => ({ span }) };
}

/** Each setting that names a release, with the map that holds it. */
function releasesIn(object: JsonObject) {
  const clusters = listAt(object, "clusters").map((holder, index) => ({ holder, at: ["clusters", index] }));
  return [{ holder: object, at: [] }, ...clusters].flatMap(({ holder, at }) =>
    isObject(holder) ? RELEASES.map((release) => ({ ...release, holder, path: [...at, release.key] })) : [],
  );
}

/** YAML reads a bare `1.30` as 1.3 and a bare `off` as false. Both mean what they say here. */
function restoreSpelling(object: JsonObject, document: Document, text: string): void {
  for (const { holder, key, path } of releasesIn(object)) {
    const span = typeof holder[key] === "number" ? document.locate(path).value : undefined;
    if (span) holder[key] = textOf(text, span);
  }
  if (typeof object.builtInCrds === "boolean") object.builtInCrds = object.builtInCrds ? "on" : "off";
  const overrides: Json[] = Array.isArray(object.overrides) ? object.overrides : [];
  for (const holder of [object, ...overrides]) {
    const levels = isObject(holder) && isObject(holder.rules) ? holder.rules : {};
    for (const [id, level] of Object.entries(levels)) if (level === false) put(levels, id, "off");
  }
}

function* checkSettings(object: JsonObject): Iterable<Problem> {
  if (typeof object.version === "number" && object.version > CONFIG_VERSION) {
    const message = `this usher reads version ${CONFIG_VERSION} of the file, not ${object.version}`;
    yield invalid({ path: ["version"] }, message, { help: "upgrade usher" });
    return;
  }
  yield* decode(object, DEFINITION).findings.map(asProblem);
  for (const found of validate(object, DEFINITION, { old: undefined, deadline: never })) {
    const help = found.path[0] === "version" ? `start the file with \`version: ${CONFIG_VERSION}\`` : found.help;
    yield { ...asProblem(found), help };
  }
  for (const { holder, key, path, parse, form } of releasesIn(object)) {
    const release = holder[key];
    if (typeof release !== "string" || parse(release) !== undefined) continue;
    yield invalid({ path }, `${quote(release)} is not a release`, { help: `write it as \`${form}\`` });
  }
  yield* checkGates(object);
  yield* checkApiVersions(object);
  for (const key of ["skipKinds", "rejectKinds"]) {
    const kinds = object[key];
    for (const [index, kind] of (Array.isArray(kinds) ? kinds : []).entries()) {
      if (typeof kind !== "string" || /(?:^|\/)[A-Z][A-Za-z0-9]*$/.test(kind)) continue;
      const help = "spell it as a manifest does: `Deployment`, `apps/Deployment` or `apps/v1/Deployment`";
      yield asWarning(invalid({ path: [key, index] }, `${quote(kind)} does not look like a kind`, { help }));
    }
  }
}

/** A cluster has hundreds of gates that change no verdict, so only a name that is nearly one of ours is a slip. */
function* checkGates({ featureGates }: JsonObject): Iterable<Problem> {
  for (const name of isObject(featureGates) ? Object.keys(featureGates) : []) {
    const similar = GATES.filter((gate) => Math.abs(gate.length - name.length) <= 2);
    const help = GATES.includes(name) ? undefined : didYouMean(name, similar);
    if (help)
      yield asWarning(invalid({ path: ["featureGates", name] }, `usher knows no gate ${quote(name)}`, { help }));
  }
}

function* checkApiVersions({ apiVersions }: JsonObject): Iterable<Problem> {
  for (const [index, text] of (Array.isArray(apiVersions) ? apiVersions : []).entries()) {
    if (typeof text !== "string") continue;
    const [group = "", version = ""] = text.split("/");
    const help = GROUPS.has(group)
      ? !/^v\d+(?:(?:alpha|beta)\d+)?$/.test(version) && "write it as in `resource.k8s.io/v1beta2`"
      : didYouMean(group, GROUPS);
    if (help)
      yield asWarning(invalid({ path: ["apiVersions", index] }, `${quote(text)} switches nothing on`, { help }));
  }
}

const asProblem = ({ severity: _severity, rule: _rule, ...problem }: Finding): Problem => problem;

export function readConfig(text: string): ReadConfig {
  const [document = emptyDocument(), second] = readDocuments(text);
  const { object } = document;
  const problems: Problem[] = [];
  if (object) {
    restoreSpelling(object, document, text);
    problems.push(...checkSettings(object));
  } else if (document.findings.some(({ rule }) => rule === notAnObject.id)) {
    problems.push(invalid({ path: [] }, "the file must be a map of settings"));
  }
  if (second) {
    const within = { offset: second.start(), length: 1 };
    problems.push(invalid({ path: [] }, "the file must hold one document", { within }));
  }
  const findings = [
    ...document.findings.filter(({ rule }) => rule !== notAnObject.id),
    ...problems.map((problem) => reportedBy(invalidConfig, problem)),
  ];
  // It has passed its schema.
  return { config: findings.some(isError) ? undefined : (object as ConfigFile), findings, document };
}

/** Asked once the packs that the file names are loaded. */
export function checkRuleIds(config: ConfigFile, rules: readonly RuleInfo[]): Finding[] {
  const known = new Set(["*", ...rules.flatMap(({ id }) => [id, `${id.split("/")[0]}/*`])]);
  const file = new Field(config);
  const holders = [file, ...file.get("overrides").items()];
  const entries = holders.flatMap((holder: Field<Pick<ConfigFile, "rules">>) => holder.get("rules").entries());
  return entries
    .filter(([id]) => !known.has(id))
    .map(([id, level]) => {
      const help =
        didYouMean(
          id,
          [...known].filter((other) => other[0] === id[0]),
        ) ?? "`usher rules` lists them";
      return reportedBy(unknownRule, notFound(level, `there is no rule ${quote(id)}`, { help }));
    });
}
