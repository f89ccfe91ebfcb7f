// What `kubectl apply --server-side --force-conflicts` makes of a stored object.
import { clone, isObject, type Json, type JsonObject } from "../../util/json.ts";
import type { KindDefinition } from "../definition.ts";
import type { Node } from "../node.ts";
import { type FieldSet, fieldSetOf, NO_FIELDS, union } from "./field-set.ts";
import { interleave } from "./interleave.ts";
import { assemble, type Part, partsOf, rootOf } from "./shape.ts";

export interface Ownership {
  /** What the applier set last. */
  readonly applied: FieldSet;
  /** What every other manager owns. A default has no owner. */
  readonly others: FieldSet;
}

/** Merges by the keys of lists and maps, and replaces what is atomic. The result shares parts with both. */
export function mergeParts(stored: Json | undefined, next: Json, node: Node | undefined): Json {
  const held = partsOf(stored, node);
  // A null names no part, and so takes none away.
  const applied = next === null ? [] : partsOf(next, node);
  if (!stored || !held?.length || !applied) return next;
  if (next !== null && Array.isArray(stored) !== Array.isArray(next)) return next;
  const indexes = new Map(held.map(({ id }, index) => [id, index]));
  const named = new Set(applied.map(({ id }) => id));
  // A new item goes just before the stored one that follows it in the manifest, or else last.
  let index = held.length;
  const placed = applied.toReversed().map((part) => {
    const own = indexes.get(part.id);
    index = own ?? index;
    return { item: { ...part, value: mergeParts(held[own ?? -1]?.value, part.value, part.node) }, index };
  });
  const parts = interleave<Part>(
    placed.reverse(),
    held.flatMap((item, index) => (named.has(item.id) ? [] : [{ item, index }])),
  );
  return assemble(stored, parts);
}

/** Removes what was applied and is no longer `owned` by anyone. A map or a list that loses all becomes null. */
function release(value: Json, node: Node | undefined, applied: FieldSet, owned: FieldSet): Json {
  const parts = applied.size > 0 ? partsOf(value, node) : undefined;
  if (!parts) return value;
  const kept = parts.flatMap((part) => {
    const [before, now] = [applied.get(part.id), owned.get(part.id)];
    if (!before) return [part];
    return now ? [{ ...part, value: release(part.value, part.node, before, now) }] : [];
  });
  return kept.length === 0 ? null : assemble(value, kept);
}

/** The result shares nothing. */
export function mergeServerSide(
  { stored, next }: { readonly stored: JsonObject; readonly next: JsonObject },
  { applied, others }: Ownership,
  definition: KindDefinition,
): JsonObject {
  const root = rootOf(definition);
  // The server takes `status` out of what an applier owns, where it has a subresource of its own.
  const status = new Map(definition.statusSubresource ? [["f:status", NO_FIELDS]] : []);
  const owned = union([fieldSetOf(next, root), others, status]);
  const merged = release(mergeParts(stored, next, root), root, applied, owned);
  return clone(isObject(merged) ? merged : next);
}
