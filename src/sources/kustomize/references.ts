// Every field through which kustomize reads a file or a folder.
import { textAt } from "../../field/path.ts";
import { groupBy } from "../../util/collections.ts";
import { isObject, type Json, type JsonObject, own } from "../../util/json.ts";
import { memoize, memoizeBy } from "../../util/lazy.ts";
import type { Written } from "../build/written.ts";

export const KUSTOMIZATION_NAMES = ["kustomization.yaml", "kustomization.yml", "Kustomization"];

/** Go matches the names of fields in any case. */
const folded = (key: string) => key.toUpperCase().toLowerCase();

const flatten = (one: Written) => (Array.isArray(one.value) ? one.items : one.exists ? [one] : []);

/** Every root that includes a kustomization asks it for the same few dozen fields. */
const fieldsByName = memoize((map: Written) => {
  const byName = groupBy(map.entries, ([name]) => folded(name));
  return new Map(Array.from(byName, ([name, entries]) => [name, entries.flatMap(([, value]) => flatten(value))]));
});
const stepsOf = memoizeBy((path) => folded(path).split("."));

/** All that lies at a dotted path. A list stands for its items. */
export function fieldsAt(written: Written, path: string): Written[] {
  const step = (found: Written[], key: string) => found.flatMap((one) => fieldsByName(one).get(key) ?? []);
  return stepsOf(path).reduce(step, flatten(written));
}

export const textsAt = (written: Written, paths: readonly string[]) =>
  paths.flatMap((path) => fieldsAt(written, path)).filter(({ text }) => text !== "");

export const RESOURCES = ["resources", "bases"];
/** Each is a file, a kustomization or inline YAML that configures a plugin. */
export const PLUGINS = ["transformers", "generators", "validators"];
export const GENERATORS = ["configMapGenerator", "secretGenerator"];
/** What goes into ConfigMaps and Secrets. A file may be written as `key=path`. */
export const DATA = GENERATORS.flatMap((generator) => ["files", "envs", "env"].map((key) => `${generator}.${key}`));
export const PATCH_FILES = ["patches.path", "patchesJson6902.path", "patchesStrategicMerge", "replacements.path"];
export const OTHER_FILES = [
  ...["crds", "configurations", "openapi.path"],
  ...["helmCharts.valuesFile", "helmCharts.additionalValuesFiles"],
];
/** In the configuration of a built-in plugin. */
export const PLUGIN_FILES = ["path", "paths", "files", "envs", "env", "replacements.path", "targetFilePath"];

/** Where a path is expected, YAML may stand in its place. */
export const isInline = (text: string) => /\n|: |^\s*\{/.test(text);

/** A `target` takes its kind and its name for regular expressions. */
export const isPattern = (text: string) => /[*+?|[(^$]/.test(text);

export const withoutKey = (source: string) => source.replace(/^[^=/]*=/, "");

export const isRemote = (path: string) => /^(?:git::|[a-z]+:\/\/|github\.com[/:]|[\w-]+@[\w.-]+[:/])/i.test(path);

/** A remote base, such as `https://host/org/repo//folder?ref=v1`. `undefined` for the address of one file. */
export function parseGitAddress(address: string): { url: string; folder: string; revision: string } | undefined {
  const [location = "", query] = address.replace(/^git::/i, "").split("?");
  if (/^https?:.*\.(?:ya?ml|json)$/.test(location)) return undefined;
  const absolute = location.replace(/^github\.com[/:]/i, "https://github.com/");
  const [, host = "", path = ""] = /^((?:[a-z]+:\/\/[^/]+\/|[^:/]+[:/]))(.*)$/is.exec(absolute) ?? [];
  const ends = [/^(.*?_git\/[^/]+)(.*)$/, /^(.*?)\/\/(.*)$/, /^(.*?\.git)(\/.*)?$/, /^([^/]*\/?[^/]*)(.*)$/];
  const [, repository = path, folder = ""] = ends.map((end) => end.exec(path)).find(Boolean) ?? [];
  const parameters = new URLSearchParams(query);
  return { url: host + repository, folder, revision: parameters.get("ref") ?? parameters.get("version") ?? "" };
}

/** An image or a count of replicas takes the place of the kustomization's own of that name. */
function mergeByName(field: string, ours: readonly Json[], theirs: readonly Json[]): Json[] {
  const isReplaced = (item: Json) => theirs.some((other) => textAt(other, "name") === textAt(item, "name"));
  return [...(field === "images" || field === "replicas" ? ours.filter((item) => !isReplaced(item)) : ours), ...theirs];
}

/** A kustomization with a deployer's settings in it, as Flux and `kustomize edit` put them there. */
export function mergeContents(contents: readonly Written[]): JsonObject {
  let merged: JsonObject = {};
  for (const [field, { value = null }] of contents.flatMap(({ entries }) => entries)) {
    const old = own(merged, field);
    const joined = Array.isArray(old) && Array.isArray(value) ? mergeByName(field, old, value) : value;
    merged = { ...merged, [field]: isObject(old) && isObject(value) ? { ...old, ...value } : joined };
  }
  return merged;
}

/** `/spec/ports/0/a~1b` */
export const pointerSteps = (pointer: string) =>
  pointer
    .split("/")
    .slice(1)
    .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));

/** `spec.containers.[name=web].env.0.value`, or `metadata.annotations.[a.b/c]` */
export const fieldPathSteps = (path: string) =>
  (path.match(/\[[^[\]]*\]|[^.[\]]+/g) ?? []).map((step) => step.replace(/^\[|\]$/g, ""));
