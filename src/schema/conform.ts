import type { Finding } from "../field/problem.ts";
import { isObject, type Json, type JsonObject, put } from "../util/json.ts";
import type { KindDefinition } from "./definition.ts";
import { mistyped, standIn } from "./mistyped.ts";
import { isNumber, type Node, nodeOf } from "./node.ts";
import { OBJECT_META } from "./object-meta.ts";
import { RULES } from "./rules.ts";
import type { Schema } from "./schema.ts";
import { Walk } from "./walk.ts";

/** Go reads a quantity from any number, though its schema asks for an integer. */
const fits = (value: Json, node: Node) => node.accepts(value) || (node.isQuantity && isNumber(value));

/** The value that may stay in this place, if any. */
function dropBelow(value: Json, node: Node | undefined, walk: Walk): Json | undefined {
  if (value === null || node === undefined) return value;
  if (!fits(value, node)) {
    walk.report(RULES.type, mistyped(walk, node, value));
    return standIn(node, value);
  }
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) {
      walk.steps.push(index);
      const kept = dropBelow(value[index] ?? null, node.items, walk);
      value[index] = kept === undefined ? (node.items?.zero() ?? null) : kept;
      walk.steps.pop();
    }
  } else if (isObject(value)) {
    for (const key in value) {
      walk.steps.push(key);
      const kept = dropBelow(value[key] ?? null, node.child(key), walk);
      if (kept === undefined) delete value[key];
      else if (kept !== value[key]) put(value, key, kept);
      walk.steps.pop();
    }
  }
  return value;
}

/** Reports the values that an operator's webhook could not decode, and corrects or removes them. Indexes hold. */
export function dropMistyped(object: JsonObject, definition: KindDefinition): Finding[] {
  const walk = new Walk(definition.secretPaths);
  dropBelow(object, nodeOf(definition.schema), walk);
  return walk.findings;
}

function conformValue(value: Json, node: Node): Json | undefined {
  if (value === null) return undefined;
  if (!fits(value, node)) return standIn(node, value);
  if (typeof value === "bigint") {
    return node.format === "int32" || (node.type === "int-or-string" && !node.isQuantity) ? Number(value) : value;
  }
  if (typeof value !== "object") return value;
  return Array.isArray(value) ? conformItems(value, node.items) : conformObject(value, node, undefined);
}

function conformItems(list: Json[], node: Node | undefined): Json[] {
  let copy: Json[] | undefined;
  for (let index = 0; node && index < list.length; index++) {
    const item = conformValue(list[index] ?? null, node) ?? node.zero();
    if (item === list[index]) continue;
    copy ??= [...list];
    copy[index] = item;
  }
  return copy ?? list;
}

function conformObject(object: JsonObject, node: Node, metadata: Node | undefined): JsonObject {
  let copy: JsonObject | undefined;
  for (const key in object) {
    const child = metadata && key === "metadata" ? metadata : node.child(key);
    if (child === undefined) continue;
    const value = conformValue(object[key] ?? null, child);
    if (value === object[key]) continue;
    copy ??= { ...object };
    if (value === undefined) delete copy[key];
    else put(copy, key, value);
  }
  return copy ?? object;
}

/**
 * The view that rules get, which holds only what the generated types promise: no null and no mistyped value.
 * It shares all that is sound with the object, and is the object itself if all is.
 */
export function conform(object: JsonObject, schema: Schema): JsonObject {
  return conformObject(object, nodeOf(schema), nodeOf(OBJECT_META));
}
