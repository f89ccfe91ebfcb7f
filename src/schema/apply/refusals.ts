// What server-side apply refuses and client-side apply lets through.
import type { Caveat } from "../../field/caveat.ts";
import { type Path, valueAt } from "../../field/path.ts";
import {
  duplicate,
  type Finding,
  forbidden,
  listOf,
  type Problem,
  quote,
  required,
  typeInvalid,
} from "../../field/problem.ts";
import { allReportedBy } from "../../field/rule-info.ts";
import { isObject, type Json, type JsonObject } from "../../util/json.ts";
import type { KindDefinition } from "../definition.ts";
import { type Node, nodeOf } from "../node.ts";
import { RULES } from "../rules.ts";
import { fieldsOf, keyOf, keysOf, partsOf, rootOf } from "./shape.ts";

function describeKey(item: Json, list: Node): string {
  if (!isObject(item) || list.listType === "set") return quote(item);
  const keys = Object.entries(keyOf(item, list)).map(([key, value]) => `${quote(key)} ${quote(value)}`);
  return `an item with ${keys.join(" and ")}`;
}

/** A built-in kind's keys are mostly Go strings and numbers, whose zero stands in for them. */
const lacksKey = (item: Json, list: Node, { style }: KindDefinition) =>
  style === "custom" && list.listType === "map" && isObject(item) && Object.keys(keyOf(item, list)).length === 0;

function* checkItems(list: Json[], node: Node, path: Path, kind: KindDefinition): Iterable<Problem> {
  const seen = new Set<string>();
  const name = quote(path.at(-1));
  for (const { id, step, value } of partsOf(list, node) ?? []) {
    const place = { path: [...path, step] };
    const [key, another] = isObject(value) ? keysOf(node) : [];
    if (value === null) yield typeInvalid(place, `server-side apply refuses a null item in ${name}`);
    else if (node.listType === "set" && typeof value === "object") {
      yield typeInvalid(place, `server-side apply takes only scalars in the set ${name}`);
    } else if (lacksKey(value, node, kind)) {
      yield required(place, `server-side apply needs ${listOf(keysOf(node), "and")} in each item of ${name}`);
    } else if (seen.size === seen.add(id).size) {
      const message = `${name} already has ${describeKey(value, node)}, which server-side apply refuses`;
      yield duplicate({ path: key && !another ? [...place.path, key] : place.path }, message, { help: "keep one" });
    }
  }
}

/** Also inside what is atomic. */
function* checkKeys(value: Json, node: Node | undefined, path: Path, kind: KindDefinition): Iterable<Problem> {
  if (!node || typeof value !== "object" || value === null) return;
  if (Array.isArray(value)) yield* checkItems(value, node, path, kind);
  for (const [step, child] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    if (typeof child === "object") yield* checkKeys(child, node.child(step), [...path, step], kind);
  }
}

function* checkMetadata(manifest: JsonObject): Iterable<Problem> {
  const [managers, name] = [
    ["metadata", "managedFields"],
    ["metadata", "name"],
  ];
  if (valueAt(manifest, managers)) {
    yield forbidden({ path: managers }, "server-side apply refuses `managedFields`", { help: "remove the field" });
  }
  if (!valueAt(manifest, name) && valueAt(manifest, ["metadata", "generateName"])) {
    const help = "give it a `name`, or send it with `kubectl create`";
    yield required({ path: name }, "server-side apply cannot generate a name", { help });
  }
}

/** Any other request has these nulls dropped before it is validated. */
function* checkNulls(value: Json, node: Node | undefined, path: Path, manifest: JsonObject): Iterable<Problem> {
  if (!node || (path.length === 1 && path[0] === "metadata")) return;
  if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) yield* checkNulls(item, node.items, [...path, index], manifest);
  } else if (isObject(value)) {
    for (const field of fieldsOf(value, node))
      yield* checkNulls(field.value, field.node, [...path, field.step], manifest);
  } else if (value === null && typeof path.at(-1) === "string" && !acceptsNull(node)) {
    const name = quote(path.at(-1));
    const message = valueAt(manifest, path)
      ? `${name} loses all that it held, so server-side apply makes it null, which its schema refuses`
      : `${name} is null, which server-side apply keeps and its schema refuses`;
    yield typeInvalid({ path }, message, { help: "leave the field out" });
  }
}

const acceptsNull = (node: Node) => node.nullable || node.default !== undefined || node.type === "any";

/** `merged` is the manifest itself on create. */
export function checkServerSide(manifest: JsonObject, merged: JsonObject, definition: KindDefinition): Finding[] {
  const root = rootOf(definition);
  const judged = definition.statusSubresource ? { ...merged, status: {} } : merged;
  return allReportedBy(RULES.serverSide, [
    ...checkMetadata(manifest),
    ...checkKeys(manifest, root, [], definition),
    ...(definition.style === "custom" && !definition.check ? checkNulls(judged, root, [], manifest) : []),
  ]);
}

/** A Go structure without fields, such as a CRD's `subresources.status`, is published as an object that takes any. */
const takesAnyField = ({ preservesUnknown, type, isMap, schema }: Node, style: KindDefinition["style"]) =>
  style === "built-in"
    ? type === "object" && !isMap && Object.keys(schema.properties ?? {}).length === 0
    : preservesUnknown;

/** Anywhere below a node that takes unknown fields, server-side apply lets one pass, and the server prunes it. */
export const prunedSilently = ({ schema, style }: KindDefinition): Caveat => ({
  because: "server-side apply drops it without a word",
  keepsFix: true,
  applies({ reason, path }) {
    if (reason !== "UnknownField" || path[0] === "metadata") return false;
    let node: Node | undefined = nodeOf(schema);
    for (const step of path) {
      if (node && takesAnyField(node, style)) return true;
      node = node?.child(step);
    }
    return false;
  },
});
