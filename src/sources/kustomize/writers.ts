// Which part of a kustomization wrote a field of a built object.

import { type Path, valueAt } from "../../field/path.ts";
import { isObject, type Json, type JsonObject, scalarText } from "../../util/json.ts";
import { agrees, isPartOf, type Trace, trace } from "../build/trace.ts";
import { identityOf, type Written } from "../build/written.ts";
import { type Patch, patchesOf, replacementsOf } from "./patches.ts";
import { fieldPathSteps, fieldsAt, isPattern, pointerSteps } from "./references.ts";
import { fieldsOf, type Layer } from "./scan.ts";

/** A field of a built object. */
export interface Sought {
  readonly object: JsonObject;
  readonly path: Path;
  /** Every name that the object had on its way. */
  readonly names: readonly string[];
}

const exact = (reached: Written): Trace => ({ reached, short: 0 });

/** A kind or a name may be a pattern, which is taken to match: the value that it wrote must still agree. */
function selects(target: Written, { object, names }: Sought): boolean {
  const isOneOf = (key: string, texts: readonly unknown[]) =>
    fieldsAt(target, key).every(({ text }) => text === "" || texts.includes(text) || isPattern(text));
  return isOneOf("kind", [object.kind]) && isOneOf("name", names);
}

function* byOperation(operation: Written, { object, path }: Sought): Iterable<Trace> {
  const steps = pointerSteps(operation.get("path").text);
  const value = operation.get("value");
  const isAppended = (depth: number) =>
    depth === steps.length - 1 && isPartOf(value.value, valueAt(object, path.slice(0, depth + 1)));
  // Later operations may have moved the item that an index meant.
  const leadsThere = steps.every(
    (step, depth) =>
      step === String(path[depth]) || (typeof path[depth] === "number" && value.exists && isAppended(depth)),
  );
  if (steps.length > path.length || !leadsThere || operation.get("op").text === "test") return;
  const mount = valueAt(object, path.slice(0, steps.length));
  if (value.exists) yield trace(value, mount, path.slice(steps.length));
  else yield exact(operation.get("path").derive(valueAt(object, path) ?? null));
}

function* byPatch({ target, documents }: Patch, sought: Sought): Iterable<Trace> {
  for (const document of documents) {
    if (!selects(target ?? document.derive(identityOf(document)), sought)) continue;
    if (Array.isArray(document.value)) {
      for (const operation of document.items) yield* byOperation(operation, sought);
    } else if (!["apiVersion", "kind", "metadata.name", "metadata.namespace"].includes(sought.path.join("."))) {
      yield trace(document, sought.object, sought.path);
    }
  }
}

const LABEL_FIELDS: readonly unknown[] = ["labels", "matchLabels", "selector"];

function* byPairs(pairs: readonly Written[], holders: readonly unknown[], { object, path }: Sought): Iterable<Trace> {
  for (const map of pairs) {
    if (holders.includes(path.at(-2)) && map.get(String(path.at(-1))).exists) yield exact(map.get(String(path.at(-1))));
    const held = valueAt(object, [...path, "matchLabels"]) ?? valueAt(object, path);
    if (holders.includes(path.at(-1)) && isPartOf(map.value, held)) yield exact(map.derive(valueAt(object, path)));
  }
}

const NEVER_RENAMED: readonly unknown[] = ["CustomResourceDefinition", "APIService", "Namespace"];

/** What the fields of a kustomization write, other than its patches. */
function* bySettings(layer: Layer, sought: Sought): Iterable<Trace> {
  const { object, path, names } = sought;
  const [field, value] = [path.join("."), valueAt(object, path)];
  const wrote = (setting: Written) => exact(setting.derive(value));
  if (path.at(-1) === "namespace" || (field === "metadata.name" && object.kind === "Namespace")) {
    yield* fieldsOf(layer, "namespace").map(exact);
  }
  if (field === "metadata.name" && !NEVER_RENAMED.includes(object.kind))
    yield* [...fieldsOf(layer, "namePrefix"), ...fieldsOf(layer, "nameSuffix")].map(wrote);
  const isSelector = path.includes("selector");
  const labels = fieldsOf(layer, "labels").filter((one) => !isSelector || one.get("includeSelectors").isTrue);
  yield* byPairs([...labels.map((one) => one.get("pairs")), ...fieldsOf(layer, "commonLabels")], LABEL_FIELDS, sought);
  yield* byPairs(fieldsOf(layer, "commonAnnotations"), ["annotations"], sought);
  for (const entry of field === "spec.replicas" ? fieldsOf(layer, "replicas") : []) {
    if (names.includes(entry.get("name").text)) yield exact(entry.get("count"));
  }
  for (const entry of path.at(-1) === "image" ? fieldsOf(layer, "images") : []) {
    const name = entry.get("newName").text || entry.get("name").text;
    if (scalarText(value).replace(/[:@][^/]*$/, "") === name) yield wrote(entry);
  }
}

function* byReplacements(layer: Layer, sought: Sought): Iterable<Trace> {
  const { object, path } = sought;
  const matches = (step: string, depth: number) =>
    step === String(path[depth]) || (typeof path[depth] === "number" && /^\*$|=/.test(step));
  for (const target of replacementsOf(layer).flatMap((replacement) => fieldsAt(replacement, "targets"))) {
    if (!selects(target.get("select"), sought)) continue;
    for (const written of fieldsAt(target, "fieldPaths")) {
      if (fieldPathSteps(written.text).every(matches)) yield exact(written.derive(valueAt(object, path)));
    }
  }
}

/** All that a layer wrote at a field or above it, in the order in which kustomize applies it. */
export function writesOf(layer: Layer, sought: Sought): Trace[] {
  const patched = patchesOf(layer).flatMap((patch) => [...byPatch(patch, sought)]);
  return [...patched, ...bySettings(layer, sought), ...byReplacements(layer, sought)];
}

const isFlat = (value: Json): boolean => !isObject(value) || Object.values(value).every((item) => !isObject(item));

/** Whether what a patch wrote accounts for a built value. Of a large value it is only a part, and the base the rest. */
export function accountsFor({ reached: { value }, short }: Trace, built: Json | undefined): boolean {
  if (short > 0) return false;
  if (built === undefined) return value === null || valueAt(value, ["$patch"]) === "delete";
  if (typeof built !== "object" || built === null) return agrees(value, built);
  const isSmall = isFlat(built) || valueAt(built, ["matchLabels"]) !== undefined;
  return isPartOf(built, value) || (isSmall && valueAt(value, ["name"]) === undefined && isPartOf(value, built));
}
