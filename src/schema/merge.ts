import { clone, fingerprint, isObject, type Json, type JsonObject, own, put } from "../util/json.ts";
import type { KindDefinition } from "./definition.ts";
import { type Node, nodeOf } from "./node.ts";

/** What was applied last, what is stored, and what is applied now. */
interface Sides<T> {
  readonly last?: T | undefined;
  readonly stored: T;
  readonly next: T;
}

/** Without a node, the merge is JSON's: maps key by key, and lists whole. */
function mergeValue({ last, stored, next }: Sides<Json | undefined>, node: Node | undefined, retains = false): Json {
  const strategy = node?.schema["x-kubernetes-patch-strategy"] ?? "";
  if (isObject(next)) {
    const sides = {
      last: isObject(last) ? last : undefined,
      stored: isObject(stored) && strategy !== "replace" ? stored : {},
      next,
    };
    return mergeMaps(sides, node, retains || strategy.includes("retainKeys"));
  }
  if (!node || !Array.isArray(next) || !Array.isArray(stored) || !strategy.includes("merge"))
    return clone(next ?? null);
  return mergeLists(
    { last: Array.isArray(last) ? last : undefined, stored, next },
    node,
    strategy.includes("retainKeys"),
  );
}

function mergeMaps({ last, stored, next }: Sides<JsonObject>, node: Node | undefined, retains: boolean): JsonObject {
  const merged: JsonObject = {};
  for (const [key, value] of Object.entries(next)) {
    const sides = { last: own(last, key), stored: own(stored, key), next: value };
    if (value !== null) put(merged, key, mergeValue(sides, node?.child(key)));
  }
  if (retains && Object.keys(merged).length > 0) return merged;
  for (const [key, value] of Object.entries(stored)) {
    if (!Object.hasOwn(next, key) && own(last, key) === undefined) put(merged, key, clone(value));
  }
  return merged;
}

/** Items by their merge key. Repeats, such as one port for TCP and UDP, are told apart by their rank. */
function byKey(list: readonly Json[], mergeKey: string | undefined): Map<string, { item: Json; index: number }> {
  const repeats = new Map<string, number>();
  const entries = list.map((item, index) => {
    const key = fingerprint(mergeKey !== undefined && isObject(item) ? own(item, mergeKey) : item);
    const rank = mergeKey === undefined ? 0 : (repeats.get(key) ?? 0);
    repeats.set(key, rank + 1);
    return [`${rank} ${key}`, { item, index }] as const;
  });
  return new Map(entries);
}

/** The manifest's items keep its order, and those that others added keep their place among them. */
function mergeLists(sides: Sides<Json[]>, node: Node, retains: boolean): Json[] {
  const mergeKey = node.schema["x-kubernetes-patch-merge-key"];
  const last = byKey(sides.last ?? [], mergeKey);
  const stored = byKey(sides.stored, mergeKey);
  const next = byKey(sides.next, mergeKey);
  const others = [...stored].filter(([key]) => !next.has(key) && !last.has(key)).map(([, entry]) => entry);
  const merged: Json[] = [];
  let placed = 0;
  const placeOthersBefore = (index: number) => {
    for (let other = others[placed]; other && other.index < index; other = others[++placed]) {
      merged.push(clone(other.item));
    }
  };
  for (const [key, { item }] of next) {
    const old = stored.get(key);
    if (old) placeOthersBefore(old.index);
    merged.push(mergeValue({ last: last.get(key)?.item, stored: old?.item, next: item }, node.items, retains));
  }
  placeOthersBefore(sides.stored.length);
  return merged;
}

/** What `kubectl apply` makes of a stored object: strategically for a built-in kind. The result shares nothing. */
export function mergeApplied(sides: Sides<JsonObject>, definition: KindDefinition): JsonObject {
  return mergeMaps(sides, definition.style === "built-in" ? nodeOf(definition.schema) : undefined, false);
}
