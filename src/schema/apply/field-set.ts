import { fingerprint, isObject, type Json } from "../../util/json.ts";
import type { Node } from "../node.ts";
import { assemble, type Part, partsOf } from "./shape.ts";

/** The fields that a manager owns, by the `id` of each part. */
export type FieldSet = ReadonlyMap<string, FieldSet>;

export const NO_FIELDS: FieldSet = new Map();

/** The server's JSON for an item's keys need not be spelt as ours. */
function canonicalId(id: string): string {
  if (!/^[kv]:/.test(id)) return id;
  try {
    return id.slice(0, 2) + fingerprint(JSON.parse(id.slice(2)));
  } catch {
    return id;
  }
}

/** Reads the `fieldsV1` of an entry of `managedFields`. */
export function parseFieldSet(fieldsV1: Json | undefined): FieldSet {
  const entries = Object.entries(isObject(fieldsV1) ? fieldsV1 : {}).filter(([id]) => id !== ".");
  return new Map(entries.map(([id, below]) => [canonicalId(id), parseFieldSet(below)]));
}

/** What applying a value makes a manager own. A declared field that holds only empty keyed lists is not among it. */
export function fieldSetOf(value: Json, node: Node | undefined): FieldSet {
  const owned = new Map<string, FieldSet>();
  for (const part of partsOf(value, node) ?? []) {
    const below = fieldSetOf(part.value, part.node);
    const isDeclared = typeof part.step === "string" && node?.property(part.step) !== undefined;
    if (below.size > 0 || !isDeclared || isLeaf(part)) owned.set(part.id, below);
  }
  return owned;
}

function isLeaf({ value, node }: Part): boolean {
  const parts = partsOf(value, node);
  return !parts || (parts.length === 0 && !Array.isArray(value));
}

export function union(sets: readonly FieldSet[]): FieldSet {
  if (sets.length < 2) return sets[0] ?? NO_FIELDS;
  const byId = new Map<string, FieldSet[]>();
  for (const set of sets)
    for (const [id, below] of set)
      byId
        .set(id, byId.get(id) ?? [])
        .get(id)
        ?.push(below);
  return new Map([...byId].map(([id, below]) => [id, union(below)]));
}

export function countShared(left: FieldSet, right: FieldSet): number {
  let count = 0;
  for (const [id, below] of left) {
    const other = right.get(id);
    if (other) count += 1 + countShared(below, other);
  }
  return count;
}

/** The part of a value that a manager owns. It shares what is owned whole. */
export function extract(value: Json, node: Node | undefined, owned: FieldSet): Json {
  const parts = partsOf(value, node)?.flatMap((part) => {
    const below = owned.get(part.id);
    return below ? [{ ...part, value: extract(part.value, part.node, below) }] : [];
  });
  return parts ? assemble(value, parts) : value;
}
