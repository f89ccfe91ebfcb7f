// The generators of an ApplicationSet that need no cluster and no service.
import { join, posix } from "node:path";
import picomatch from "picomatch";
import { buildLimit } from "../../config/build-rules.ts";
import { selects } from "../../field/labels.ts";
import { textAt, valueAt } from "../../field/path.ts";
import { readQuietly } from "../../manifest/read.ts";
import { fingerprint, isObject, type Json, type JsonObject, own } from "../../util/json.ts";
import { BuildFailure, invalidAt, NotBuilt, syntaxFaults } from "../build/fault.ts";
import type { Job } from "../build/job.ts";
import { MAX_ROOTS } from "../build/limits.ts";
import { slashPath, walkTree } from "../build/tree.ts";
import type { Written } from "../build/written.ts";
import { normalize } from "./functions.ts";
import { type Dialect, dialectOf, merged } from "./parameters.ts";

interface Context {
  readonly job: Job;
  readonly dialect: Dialect;
  /** Where parameters are written. Each file that is read is added. */
  readonly sources: Written[];
}

type Generate = (settings: Written, context: Context) => JsonObject[];

const mapsIn = (value: Json | undefined) => [value ?? []].flat().filter(isObject);

const list: Generate = (settings, { dialect }) =>
  [...mapsIn(settings.get("elements").value), ...readQuietly(settings.get("elementsYaml").text).flatMap(mapsIn)].map(
    dialect.shape,
  );

function pathParameters(
  folder: string,
  file: string | undefined,
  prefix: string,
  { isGo, shape }: Dialect,
): JsonObject {
  const [basename, segments] = [posix.basename(folder), folder.split("/")];
  const names = {
    basename,
    basenameNormalized: normalize(basename),
    ...(file && { filename: file, filenameNormalized: normalize(file) }),
  };
  const flat = {
    path: folder,
    ...shape({ path: names }),
    ...Object.fromEntries(segments.map((one, index) => [`path[${index}]`, one])),
  };
  const parameters = isGo ? { path: { path: folder, segments, ...names } } : flat;
  return shape(prefix ? { [prefix]: parameters } : parameters);
}

/** The repository's paths that some entries include and none excludes. */
function matching({ job }: Context, entries: readonly Written[], type: "file" | "folder"): string[] {
  const { repository: tree } = job.builder;
  // Folders are matched as by Go's `path.Match`. Files are matched by Git, whose `*` crosses folders.
  const options = type === "folder" ? { noglobstar: true } : { bash: true, dot: true };
  const matcher = (entry: Written) => picomatch(entry.get("path").text || "/", options);
  const excluded = entries.filter((entry) => entry.get("exclude").isTrue).map(matcher);
  const found = entries.flatMap((entry) => {
    const start = join(tree.top, picomatch.scan(entry.get("path").text).base);
    job.watch(start);
    const below = tree.typeOf(start) === "folder" ? [...walkTree(tree, start)] : [];
    const paths = [start, ...below]
      .filter((path) => tree.typeOf(path) === type)
      .map((path) => slashPath(tree.top, path));
    const matches = matcher(entry);
    return paths.filter((path) => matches(path));
  });
  return [...new Set(found)].filter((path) => !excluded.some((excludes) => excludes(path))).sort();
}

const git: Generate = (settings, context) => {
  const { job, dialect } = context;
  const { repository, isOurs } = job.builder;
  if (!isOurs(settings.get("repoURL").text)) throw new NotBuilt("is generated from another repository");
  const prefix = settings.get("pathParamPrefix").text;
  const folders = matching(context, settings.get("directories").items, "folder");
  const ofFiles = matching(context, settings.get("files").items, "file").flatMap((path) => {
    const file = job.read(repository, join(repository.top, path));
    const faults = syntaxFaults(file.content());
    if (faults.length > 0) throw new BuildFailure(...faults);
    context.sources.push(...file.documents());
    const place = pathParameters(posix.dirname(path), posix.basename(path), prefix, dialect);
    return mapsIn(file.documents()[0]?.value ?? {}).map((content) => ({ ...dialect.shape(content), ...place }));
  });
  return [...folders.map((folder) => pathParameters(folder, undefined, prefix, dialect)), ...ofFiles].map((found) => {
    const { value = null } = settings.get("values");
    return isObject(value) ? { ...found, ...dialect.shape({ values: dialect.fill(value, found) }) } : found;
  });
};

/** The second generator may use the parameters of the first, except in its own `values`. */
const matrix: Generate = (settings, context) => {
  const [first, second] = settings.get("generators").items;
  if (!first || !second) return [];
  const { values, ...fixed } = mapsIn(second.get("git").value)[0] ?? {};
  const combined: JsonObject[] = [];
  for (const outer of generate(first, context)) {
    const filled = second.get("git").exists
      ? {
          git: { ...mapsIn(context.dialect.fill(fixed, outer))[0], values: values ?? null },
          selector: second.get("selector").value ?? null,
        }
      : context.dialect.fill(second.value ?? null, outer);
    for (const inner of generate(second.derive(filled), context)) combined.push(merged(inner, outer));
    refuseTooMany(combined, settings);
  }
  return combined;
};

const merge: Generate = (settings, context) => {
  const keys = settings.get("mergeKeys").items.map(({ text }) => text);
  const keyOf = (one: JsonObject) =>
    fingerprint(keys.map((key) => own(one, key) ?? valueAt(one, key.split(".")) ?? null));
  const [base = [], ...others] = settings.get("generators").items.map((one) => generate(one, context));
  const overrides = others.map((sets) => new Map(sets.map((one) => [keyOf(one), one])));
  return base.map((one) => overrides.reduce((joined, byKey) => merged(joined, byKey.get(keyOf(one)) ?? {}), one));
};

const GENERATORS: Readonly<Record<string, Generate>> = { list, git, matrix, merge };

function refuseTooMany(found: readonly JsonObject[], generator: Written): void {
  const message = `this generates more than the limit of ${MAX_ROOTS} Applications`;
  if (found.length > MAX_ROOTS) throw new BuildFailure(invalidAt(buildLimit, generator, message));
}

function isSelected(selector: Written, parameters: JsonObject): boolean {
  const textsOf = (map: Json | undefined) =>
    Object.fromEntries(
      Object.entries(dialectOf(false).shape(isObject(map) ? map : {})).map(([key, text]) => [key, String(text)]),
    );
  const matchExpressions = selector.get("matchExpressions").items.map((one) => ({
    key: textAt(one.value, "key"),
    operator: textAt(one.value, "operator"),
    values: one.get("values").items.map(({ text }) => text),
  }));
  return selects({ matchLabels: textsOf(selector.get("matchLabels").value), matchExpressions }, textsOf(parameters));
}

/** One set of parameters for each Application. */
export function generate(generator: Written, context: Context): JsonObject[] {
  const [kind, settings] = generator.entries.find(([key]) => key !== "selector") ?? [];
  if (!kind || !settings) return [];
  const known = own(GENERATORS, kind);
  if (!known) throw new NotBuilt(`has a \`${kind}\` generator, which asks a cluster or a service`);
  const found = known(settings, context);
  refuseTooMany(found, generator);
  return generator.get("selector").exists ? found.filter((one) => isSelected(generator.get("selector"), one)) : found;
}
