// From a tree to the JSON that kubectl sends.

import type { Path, Step } from "../field/path.ts";
import { type Json, type JsonObject, put } from "../util/json.ts";
import { ReadError } from "./fault.ts";
import { asKey, asSent, type Scalar } from "./scalars.ts";
import { templateFault } from "./syntax.ts";
import { type Entry, isMergeKey, type MapNode, type Node, resolveScalar, type ScalarNode } from "./tree.ts";

export interface Value {
  readonly json: Json;
  /** The keys that are written more than once in their map. */
  readonly repeated: readonly Path[];
}

/** Throws a `ReadError` for what JSON cannot hold. */
export function toValue(root: Node): Value {
  const repeated: Path[] = [];
  const path: Step[] = [];

  const convertAt = (step: Step, node: Node, aliased: boolean): Json => {
    path.push(step);
    const json = convert(node, aliased || node.alias !== undefined);
    path.pop();
    return json;
  };

  const convert = (node: Node, aliased: boolean): Json => {
    if (node.kind === "scalar") return scalarValue(node);
    if (node.kind === "list") return node.items.map((item, index) => convertAt(index, item, aliased));
    const object: JsonObject = {};
    for (const [key, field] of fieldsOf(node)) {
      if (field.isRepeated && !aliased && !field.isMerged) repeated.push([...path, key]);
      put(object, key, convertAt(key, field.value, aliased || field.isMerged));
    }
    return object;
  };

  return { json: convert(root, false), repeated };
}

/** The entry that counts for a key. */
export interface MapField extends Entry {
  readonly isMerged: boolean;
  readonly isRepeated: boolean;
}

/** A map's keys as kubectl prints them. A later entry beats an earlier one, and `<<` acts where it stands. */
export function fieldsOf(map: MapNode): Map<string, MapField> {
  const fields = new Map<string, MapField>();
  for (const { key, value } of map.entries) {
    if (isMergeKey(key)) {
      for (const source of mergedMaps(value).toReversed()) {
        for (const [name, field] of fieldsOf(source)) fields.set(name, { ...field, isMerged: true });
      }
    } else {
      const name = keyText(map, key);
      fields.set(name, { key, value, isMerged: false, isRepeated: fields.get(name)?.isMerged === false });
    }
  }
  return fields;
}

/** The maps that the value of `<<` names. Throws a `ReadError` if it is anything else. */
export function mergedMaps(value: Node): MapNode[] {
  return (value.kind === "list" && value.alias === undefined ? value.items : [value]).map((source) => {
    if (source.kind === "map") return source;
    throw new ReadError(
      (source.alias ?? source.span).offset,
      "`<<` merges a map, or a list of maps that is written in place",
    );
  });
}

function keyText(map: MapNode, key: Node): string {
  const { offset } = key.alias ?? key.span;
  if (key.kind === "map" && offset > map.span.offset && offset <= map.span.offset + 2)
    throw templateFault(map.span.offset);
  if (key.kind !== "scalar") throw new ReadError(offset, `a ${key.kind} cannot be a key`);
  const text = asKey(typed(key));
  if (text !== undefined) return text;
  throw new ReadError(offset, "a key cannot be null, or an integer beyond 64 bits", { help: "put the key in quotes" });
}

function typed(node: ScalarNode): Scalar {
  const scalar = resolveScalar(node);
  if (scalar === undefined) throw new ReadError(node.span.offset, `the value does not fit its tag \`${node.tag}\``);
  return scalar;
}

function scalarValue(node: ScalarNode): Json {
  const { type, value } = typed(node);
  if (type === "float" && !Number.isFinite(value)) {
    throw new ReadError(node.span.offset, "JSON, which kubectl sends, has no infinity and no not-a-number", {
      help: "if this is text, put the value in quotes",
    });
  }
  return type === "int" || type === "float" ? asSent(value) : value;
}
