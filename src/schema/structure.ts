// What the API server checks beside a schema's keywords: list types, embedded resources and scale paths.
import type { Field } from "../field/field.ts";
import { checkName, dns1035LabelFault, pathSegmentFault, pathSegmentPrefixFault } from "../field/names.ts";
import { valueAt } from "../field/path.ts";
import { duplicate, type Finding, invalid, type Problem, quote, required } from "../field/problem.ts";
import { allReportedBy, reportedBy } from "../field/rule-info.ts";
import { isObject, type Json, type JsonObject, own } from "../util/json.ts";
import type { ScalePaths } from "./definition.ts";
import { checkContent, metadataField } from "./metadata.ts";
import { isInt32, isInteger, type Node } from "./node.ts";
import type { Metadata } from "./object-meta.ts";
import { RULES } from "./rules.ts";
import type { Walk } from "./walk.ts";

function describeItem(walk: Walk, item: Json, { schema, listType }: Node): string {
  if (walk.isSecret) return "this item";
  if (listType === "set" || !isObject(item)) return quote(item);
  const keys = schema["x-kubernetes-list-map-keys"] ?? [];
  const named = keys.map((key) => (Object.hasOwn(item, key) ? `${key} ${quote(own(item, key))}` : `no ${key}`));
  return `an item with ${named.join(" and ")}`;
}

/** Where one field is the item's key, the fault is there. A later stage that finds it again then adds nothing. */
function soleKeyOf(item: Json, { schema }: Node): readonly string[] {
  const keys = schema["x-kubernetes-list-map-keys"] ?? [];
  return keys.length === 1 && isObject(item) ? keys.filter((key) => Object.hasOwn(item, key)) : [];
}

function checkDistinct(walk: Walk, list: readonly Json[], node: Node): void {
  const counts = new Map<string, number>();
  for (const [index, item] of list.entries()) {
    if (node.listType === "map" && !isObject(item)) continue;
    const identity = node.identify(item);
    const count = (counts.get(identity) ?? 0) + 1;
    counts.set(identity, count);
    if (count !== 2) continue;
    const message = `${walk.subject} already has ${describeItem(walk, item, node)}`;
    walk.report(RULES.duplicate, duplicate({ path: [...walk.steps, index, ...soleKeyOf(item, node)] }, message));
  }
}

function* checkTypeFields({ apiVersion, kind }: JsonObject): Iterable<Problem> {
  for (const [key, value] of Object.entries({ apiVersion, kind })) {
    const place = { path: [key] };
    if (value === undefined) yield required(place, `an embedded resource needs its \`${key}\``);
    else if (typeof value !== "string" || value === "")
      yield invalid(place, `\`${key}\` must be a string, and not empty`);
    else if (key === "kind") {
      const fault = dns1035LabelFault(value.toLowerCase());
      if (fault) yield invalid(place, `the kind ${quote(value)}, in lower case, ${fault}`);
    } else if (value.split("/").length > 2) yield invalid(place, `${quote(value)} may hold only one \`/\``);
  }
}

function checkGeneration(generation: Field<number | bigint>): Problem[] {
  return (generation.value ?? 0) < 0 ? [invalid(generation, "`generation` must not be negative")] : [];
}

/** At the root, the API server replaces faulty `managedFields` with its own. */
function* checkManagers(metadata: Field<Metadata>): Iterable<Problem> {
  for (const entry of metadata.get("managedFields").items()) {
    const operation = entry.get("operation");
    if (operation.value === "Apply" || operation.value === "Update") continue;
    yield invalid(operation, "`operation` must be `Apply` or `Update`", { help: "remove `managedFields`" });
  }
}

function checkEmbedded(walk: Walk, resource: JsonObject): void {
  const metadata = metadataField(resource);
  const findings = [
    ...allReportedBy(RULES.embedded, checkTypeFields(resource)),
    ...allReportedBy(RULES.embedded, checkGeneration(metadata.get("generation"))),
    ...allReportedBy(RULES.embedded, checkManagers(metadata)),
    ...allReportedBy(RULES.name, checkName(metadata.get("generateName"), pathSegmentPrefixFault)),
    ...allReportedBy(RULES.name, checkName(metadata.get("name"), pathSegmentFault)),
    ...checkContent(metadata, true, "allowed"),
  ];
  for (const finding of findings) walk.findings.push({ ...finding, path: [...walk.steps, ...finding.path] });
}

/** Finds the duplicates in sets and map lists, and the faults of embedded resources. */
export function checkStructure(walk: Walk, value: Json, node: Node | undefined): void {
  if (node === undefined || typeof value !== "object" || value === null) return;
  if (Array.isArray(value)) {
    if (value.length > 1 && (node.listType === "set" || node.listType === "map")) checkDistinct(walk, value, node);
    for (let index = 0; index < value.length; index++) {
      walk.steps.push(index);
      checkStructure(walk, value[index] ?? null, node.items);
      walk.steps.pop();
    }
    return;
  }
  if (node.isResource) checkEmbedded(walk, value);
  for (const key in value) {
    const child = value[key] ?? null;
    if (typeof child !== "object") continue;
    walk.steps.push(key);
    checkStructure(walk, child, node.child(key));
    walk.steps.pop();
  }
}

const isCount = (value: Json) => isInteger(value) && value >= 0 && isInt32(value);

export function checkScale(object: JsonObject, scale: ScalePaths): Finding[] {
  const check = (dotted: string | undefined, isSound: (value: Json) => boolean, demand: string) => {
    const path = dotted?.split(".").slice(1) ?? [];
    const value = path.length > 0 ? valueAt(object, path) : undefined;
    const isBlocked = path.some((_, end) => !isObject(valueAt(object, path.slice(0, end)) ?? {}));
    if (!isBlocked && (value === undefined || isSound(value))) return [];
    const message = `the scale subresource reads ${quote(dotted)}, which must be ${demand}`;
    return [reportedBy(RULES.scale, invalid({ path }, message))];
  };
  const count = "an integer from 0 to 2147483647";
  return [
    ...check(scale.specReplicasPath, isCount, count),
    ...check(scale.statusReplicasPath, isCount, count),
    ...check(scale.labelSelectorPath, (value) => typeof value === "string", "a string"),
  ];
}
