// What one kustomization names and changes, as far as can be told without building it.
import { dirname, resolve } from "node:path";
import { readQuietly } from "../../../manifest/read.ts";
import { isObject, type Json, type JsonObject } from "../../../util/json.ts";
import { lazy } from "../../../util/lazy.ts";
import { textsAt, valuesAt } from "../../fields.ts";
import type { Files } from "../../files.ts";
import {
  DATA,
  fieldPathSteps,
  OTHER_FILES,
  PATCH_FILES,
  PLUGINS,
  pointerSteps,
  RESOURCES,
  withoutKey,
} from "../references.ts";

/** A field that a patch or a replacement writes. */
export interface Change {
  /** Of the objects that it applies to, where known. */
  readonly kind: string | undefined;
  readonly name: string | undefined;
  /** The field's path without its list indexes. */
  readonly keys: readonly string[];
}

/** Paths are absolute. */
export interface Kustomization {
  readonly folder: string;
  readonly namespace: string | undefined;
  /** Files of objects, and the folders of other kustomizations. */
  readonly resources: readonly string[];
  /** Patches, values, transformers and the like. */
  readonly ownInputs: readonly string[];
  /** The files that it puts into ConfigMaps and Secrets. */
  readonly data: readonly string[];
  readonly setsLabels: boolean;
  /** Reads its patches, so ask only about a finding. */
  changes(): readonly Change[];
}

const OWN_INPUTS = ["patches", ...PATCH_FILES, ...PLUGINS, ...OTHER_FILES];

export function readKustomization(file: string, files: Files): Kustomization {
  const folder = dirname(resolve(file));
  const [content] = readQuietly(files.read(file));
  const load: Load = (source) => {
    const path = resolve(folder, source);
    return readQuietly(files.typeOf(path) === "file" && !files.escapes(file, path) ? files.read(path) : source);
  };
  const named = (fields: readonly string[]) => fields.flatMap((field) => textsAt(content, field));
  return {
    folder,
    namespace: textsAt(content, "namespace")[0] || undefined,
    resources: named([...RESOURCES, "components"]).map((path) => resolve(folder, path)),
    ownInputs: named(OWN_INPUTS).map((path) => resolve(folder, path)),
    data: named(DATA).map((source) => resolve(folder, withoutKey(source))),
    setsLabels: valuesAt(content, "commonLabels").length + valuesAt(content, "labels").length > 0,
    changes: lazy(() => [...patchesOf(content, load), ...replacementsOf(content, load)]),
  };
}

/** The documents of a file that is named, or of text that stands in its place. */
type Load = (source: string) => Json[];

function* patchesOf(content: Json | undefined, load: Load): Iterable<Change> {
  for (const entry of ["patches", "patchesStrategicMerge", "patchesJson6902"].flatMap((key) =>
    valuesAt(content, key),
  )) {
    const sources = typeof entry === "string" ? [entry] : [...textsAt(entry, "path"), ...textsAt(entry, "patch")];
    const [target] = valuesAt(entry, "target");
    for (const patch of sources.flatMap(load)) {
      const [kind] = textsAt(target ?? patch, "kind");
      const [name] = target === undefined ? textsAt(patch, "metadata.name") : textsAt(target, "name");
      const written = isObject(patch) ? mergedKeys(patch) : textsAt(patch, "path").map(pointerSteps).map(keysOf);
      for (const keys of written) yield { kind, name, keys };
    }
  }
}

function* replacementsOf(content: Json | undefined, load: Load): Iterable<Change> {
  const inFiles = textsAt(content, "replacements.path").flatMap(load);
  for (const target of valuesAt([...valuesAt(content, "replacements"), ...inFiles], "targets")) {
    const [[kind], [name]] = [textsAt(target, "select.kind"), textsAt(target, "select.name")];
    for (const path of textsAt(target, "fieldPaths")) yield { kind, name, keys: keysOf(fieldPathSteps(path)) };
  }
}

/** Without the steps that choose an item of a list. */
const keysOf = (steps: readonly string[]) => steps.filter((step) => !/^(?:\d+|-|\*)$|=/.test(step));

/** The fields that a strategic merge patch writes. A `name` only says which object or item is meant. */
function mergedKeys({ apiVersion, kind, ...patch }: JsonObject): string[][] {
  const leaves = (value: Json, keys: string[]): string[][] => {
    if (Array.isArray(value) && value.length > 0) return value.flatMap((item) => leaves(item, keys));
    if (!isObject(value) || value.$patch !== undefined) return [keys];
    return Object.entries(value).flatMap(([key, item]) => (key === "name" ? [] : leaves(item, [...keys, key])));
  };
  return leaves(patch, []);
}
