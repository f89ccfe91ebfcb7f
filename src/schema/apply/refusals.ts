// What server-side apply refuses and client-side apply lets through.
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
import type { Node } from "../node.ts";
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

function* checkKeys(value: Json, node: Node | undefined, path: Path, kind: KindDefinition): Iterable<Problem> {
  const seen = new Set<string>();
  for (const part of (node && partsOf(value, node)) ?? []) {
    const place = { path: [...path, part.step] };
    if (node && Array.isArray(value)) {
      const name = quote(path.at(-1));
      const [key, another] = isObject(part.value) ? keysOf(node) : [];
      if (part.value === null) yield typeInvalid(place, `server-side apply refuses a null item in ${name}`);
      else if (lacksKey(part.value, node, kind)) {
        yield required(place, `server-side apply needs ${listOf(keysOf(node), "and")} in each item of ${name}`);
      } else if (seen.size === seen.add(part.id).size) {
        const message = `${name} already has ${describeKey(part.value, node)}, which server-side apply refuses`;
        yield duplicate({ path: key && !another ? [...place.path, key] : place.path }, message, { help: "keep one" });
      }
    }
    yield* checkKeys(part.value, part.node, place.path, kind);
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
