// How server-side apply sees a value: as one whole, or as parts that are merged and owned one by one.
import type { Step } from "../../field/path.ts";
import { fingerprint, isObject, type Json, type JsonObject, own } from "../../util/json.ts";
import { memoize } from "../../util/lazy.ts";
import type { KindDefinition } from "../definition.ts";
import { type Node, nodeOf } from "../node.ts";
import { OBJECT_META } from "../object-meta.ts";
import type { Schema } from "../schema.ts";

/** A field of a map, or an item of a keyed list. */
export interface Part {
  /** As `managedFields` names it: `f:` and a key, `k:` and an item's keys, or `v:` and a set's item. */
  readonly id: string;
  readonly step: Step;
  readonly value: Json;
  readonly node: Node | undefined;
}

const withMetadata = memoize((schema: Schema) =>
  nodeOf({ ...schema, properties: { ...schema.properties, metadata: OBJECT_META } }),
);

/** A CRD does not describe `metadata`, which has keyed lists of its own. */
export const rootOf = ({ style, schema }: KindDefinition): Node =>
  style === "built-in" ? nodeOf(schema) : withMetadata(schema);

export const keysOf = (list: Node) => list.schema["x-kubernetes-list-map-keys"] ?? [];

/** An omitted key counts as its default, such as a port's `TCP`. */
export function keyOf(item: JsonObject, list: Node): JsonObject {
  const entries = keysOf(list).map((key) => [key, own(item, key) ?? list.items?.property(key)?.default]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

function itemId(item: Json, list: Node): string {
  return list.listType === "map" && isObject(item) ? `k:${fingerprint(keyOf(item, list))}` : `v:${fingerprint(item)}`;
}

export const fieldsOf = (map: JsonObject, node: Node | undefined): Part[] =>
  Object.entries(map).map(([key, value]) => ({ id: `f:${key}`, step: key, value, node: node?.child(key) }));

/** `undefined` for a value that is replaced and owned whole. */
export function partsOf(value: Json | undefined, node: Node | undefined): Part[] | undefined {
  if (isObject(value)) return node?.schema["x-kubernetes-map-type"] === "atomic" ? undefined : fieldsOf(value, node);
  if (!Array.isArray(value) || (node?.listType !== "map" && node?.listType !== "set")) return undefined;
  return value.map((item, step) => ({ id: itemId(item, node), step, value: item, node: node.items }));
}

/** A map or a list, as `like` is, of these parts. */
export function assemble(like: Json, parts: readonly Part[]): Json {
  if (Array.isArray(like)) return parts.map(({ value }) => value);
  return Object.fromEntries(parts.map(({ step, value }) => [step, value]));
}
