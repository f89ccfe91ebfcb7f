// A built-in object as its Go type writes it, which is how admission policies see it.
import { apiVersionOf, type KindDefinition } from "../../../schema/definition.ts";
import { type Node, nodeOf } from "../../../schema/node.ts";
import { readTable } from "../../../tables.ts";
import { clone, isObject, type Json, type JsonObject, own, put } from "../../../util/json.ts";
import { lazy } from "../../../util/lazy.ts";
import { DEFAULT_RELEASE } from "../table.ts";

/** A field with none of these is left out while it is `false`, `0`, `""`, `[]` or `{}`. */
export interface GoFieldFacts {
  /** What is written in place of an absent field, for one that is never left out. */
  readonly zero?: Json | undefined;
  /** A pointer is left out only if it is absent. */
  readonly pointer?: boolean | undefined;
  /** The index of its struct, or of that of a list's items. */
  readonly struct?: number | undefined;
  /** The same for a map's values. */
  readonly values?: number | undefined;
}

export interface GoTypesFile {
  readonly kinds: Readonly<Record<string, number>>;
  readonly structs: readonly Readonly<Record<string, GoFieldFacts>>[];
}

const goTypes = lazy(() => readTable<GoTypesFile>("go-types"));

const isEmpty = (value: Json) => (typeof value === "object" ? Object.keys(value ?? {}).length === 0 : !value);

function encodeStruct(object: JsonObject, index: number, node: Node | undefined, minor: number): JsonObject {
  const fields = goTypes().structs[index] ?? {};
  const encoded: JsonObject = {};
  for (const key in object) {
    const value = object[key] ?? null;
    const facts = own(fields, key);
    if (value === null || (isEmpty(value) && !facts?.pointer && facts?.zero === undefined)) continue;
    put(encoded, key, encodeField(value, facts, node?.property(key), minor));
  }
  for (const key in fields) {
    const facts = fields[key];
    if (facts?.zero === undefined || Object.hasOwn(encoded, key)) continue;
    const field = node?.property(key);
    if (field && (minor < field.since || minor > field.until)) continue;
    encoded[key] = encodeField(facts.zero, facts, field, minor);
  }
  return encoded;
}

function encodeField(value: Json, facts: GoFieldFacts | undefined, node: Node | undefined, minor: number): Json {
  if (Array.isArray(value)) return value.map((item) => encodeField(item, facts, node?.items, minor));
  if (!isObject(value)) return value;
  if (facts?.struct !== undefined) return encodeStruct(value, facts.struct, node, minor);
  if (facts?.values === undefined) return clone(value);
  const each = { struct: facts.values };
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, encodeField(item, each, node?.values, minor)]),
  );
}

/** A copy of a decoded object, without the empty fields that Go omits and with those that it always writes. */
export function encodeAsGo(object: JsonObject, definition: KindDefinition): JsonObject {
  const minor = definition.release?.minor ?? DEFAULT_RELEASE;
  const index =
    definition.style === "built-in" ? goTypes().kinds[`${apiVersionOf(definition)}/${definition.kind}`] : undefined;
  return index === undefined ? clone(object) : encodeStruct(object, index, nodeOf(definition.schema), minor);
}
