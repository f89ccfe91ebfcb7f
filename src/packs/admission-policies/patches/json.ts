// What the expression of a mutation has built, as JSON.
import { fail } from "../../../cel/faults.ts";
import type { Meter } from "../../../cel/meter.ts";
import { Struct } from "../../../cel/struct.ts";
import { List, Mapping, show, Uint, type Value } from "../../../cel/values.ts";
import { quote } from "../../../field/problem.ts";
import { type Json, type JsonObject, put } from "../../../util/json.ts";

/** As deep as a manifest may be. */
const MAX_DEPTH = 100;

const integer = (value: bigint) => (Number.isSafeInteger(Number(value)) ? Number(value) : value);

/** Inside a struct, another must be named for its place: `typeName` is that name. Throws as an evaluation does. */
export function toJson(value: Value, meter: Meter, typeName?: string, depth = 0): Json {
  meter.allocate(typeof value === "string" ? value.length : 16);
  if (depth > MAX_DEPTH) return fail(`the patch is nested more than ${MAX_DEPTH} deep`);
  if (typeof value === "bigint") return integer(value);
  if (typeof value !== "object" || value === null) return value;
  if (value instanceof Uint) return integer(value.value);
  if (value instanceof Uint8Array) return Buffer.from(value).toString("base64");
  if (value instanceof List) return Array.from(value.items(meter), (item) => toJson(item, meter, typeName, depth + 1));
  if (!(value instanceof Mapping)) return fail(`${show(value)} cannot be written as JSON`);
  const own = value instanceof Struct ? value.typeName : undefined;
  if (own && typeName && own !== typeName)
    return fail(`the type ${quote(own)} stands where ${quote(typeName)} belongs`);
  const object: JsonObject = {};
  for (const key of value.keys()) {
    if (typeof key !== "string") return fail(`the key ${show(key)} is not a string`);
    const inner = own === "JSONPatch" ? undefined : own ? `${own}.${key}` : typeName;
    put(object, key, toJson(value.get(key), meter, inner, depth + 1));
  }
  return object;
}
