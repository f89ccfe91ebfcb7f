// What `kubectl apply` makes of a stored object: strategically for a built-in kind, and as JSON for another.
import type { Path } from "../../field/path.ts";
import { duplicate, type Problem, quote } from "../../field/problem.ts";
import { clone, equal, fingerprint, isObject, type Json, type JsonObject, own, put } from "../../util/json.ts";
import type { KindDefinition } from "../definition.ts";
import { type Node, nodeOf } from "../node.ts";
import { interleave, type Placed } from "./interleave.ts";

/** What was applied last, what is stored, and what is applied now. */
interface Sides<T> {
  readonly last?: T | undefined;
  readonly stored: T;
  readonly next: T;
}

/** A place in the manifest. Without a node, the merge is JSON's: maps key by key, and lists whole. */
interface Site {
  readonly node: Node | undefined;
  readonly path: Path;
  readonly problems: Problem[];
}

const into = (site: Site, step: string | number): Site => ({
  node: site.node?.child(step),
  path: [...site.path, step],
  problems: site.problems,
});

function mergeValue({ last, stored, next }: Sides<Json | undefined>, site: Site, retains = false): Json {
  const strategy = site.node?.schema["x-kubernetes-patch-strategy"] ?? "";
  if (isObject(next)) {
    const sides = {
      last: isObject(last) ? last : undefined,
      stored: isObject(stored) && strategy !== "replace" ? stored : {},
      next,
    };
    return mergeMaps(sides, site, retains || strategy.includes("retainKeys"));
  }
  if (!Array.isArray(next) || !Array.isArray(stored) || stored.length === 0 || !strategy.includes("merge"))
    return clone(next ?? null);
  const sides = { last: Array.isArray(last) ? last : undefined, stored, next };
  return mergeLists(sides, site, strategy.includes("retainKeys"));
}

function mergeMaps({ last, stored, next }: Sides<JsonObject>, site: Site, retains: boolean): JsonObject {
  const merged: JsonObject = {};
  for (const [key, value] of Object.entries(next)) {
    const sides = { last: own(last, key), stored: own(stored, key), next: value };
    if (value !== null) put(merged, key, mergeValue(sides, into(site, key)));
  }
  if (retains && Object.keys(merged).length > 0) return merged;
  for (const [key, value] of Object.entries(stored)) {
    if (!Object.hasOwn(next, key) && own(last, key) === undefined) put(merged, key, clone(value));
  }
  return merged;
}

/** Each item is folded into all before it. More of one key are taken as they are written. */
const MAX_FOLDED = 100;

interface Item extends Placed<Json> {
  readonly index: number;
}

/** A key may repeat, as one port does for TCP and UDP. Equal scalars count once. */
function byKey(list: readonly Json[], mergeKey: string | undefined): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const [index, item] of list.entries()) {
    const key = fingerprint(mergeKey !== undefined && isObject(item) ? own(item, mergeKey) : item);
    const group = groups.get(key);
    if (!group) groups.set(key, [{ item, index }]);
    else if (mergeKey !== undefined) group.push({ item, index });
  }
  return groups;
}

/** `target`, with each field set or removed that differs between `before` and `after`. */
function withChanges(target: Json | undefined, before: Json, after: Json): Json | undefined {
  if (!isObject(before) || !isObject(after)) return after;
  if (equal(before, after)) return target;
  const changed = isObject(target) ? { ...target } : {};
  for (const key of Object.keys(before)) if (!Object.hasOwn(after, key)) delete changed[key];
  for (const [key, value] of Object.entries(after)) if (!equal(own(before, key), value)) put(changed, key, value);
  return changed;
}

/**
 * The items of one key. kubectl pairs them from the last, and its patch names each only by the key. So every change
 * lands on the first stored item, and removing one item removes all.
 */
function mergeGroup({ last = [], stored, next }: Sides<Item[]>, site: Site, retains: boolean): Json[] {
  if (next.length > MAX_FOLDED) return next.map(({ item }) => clone(item));
  const survivors = last.length > next.length ? [] : stored.map(({ item }) => clone(item));
  let first = survivors[0];
  for (const [rank, { item, index }] of next.toReversed().entries()) {
    const [before, applied] = [stored.at(-1 - rank)?.item, last.at(-1 - rank)?.item];
    const merged = mergeValue({ last: applied, stored: before ?? first, next: item }, into(site, index), retains);
    if (before === undefined || (stored.length === 1 && survivors.length === 1)) first = merged;
    else first = withChanges(first, before, merged);
  }
  return first === undefined ? [] : [first, ...survivors.slice(1)];
}

/** Whether a value has all that the manifest asks of it. */
function fulfils(value: Json | undefined, asked: Json): boolean {
  if (!isObject(asked) || !isObject(value)) return asked === null || Array.isArray(asked) || equal(value, asked);
  return Object.entries(asked).every(([key, field]) => fulfils(own(value, key), field));
}

function checkGroup(merged: readonly Json[], asked: readonly Item[], site: Site, mergeKey: string): Problem[] {
  const { item, index = 0 } = asked.find((one, rank) => !fulfils(merged[rank], one.item)) ?? {};
  if (!isObject(item)) return [];
  const shared = `${quote(mergeKey)} ${quote(own(item, mergeKey))}`;
  const message = `client-side \`kubectl apply\` mixes up the items that share ${shared}, so this one is not stored as written`;
  const help = "apply it with `--server-side`, or use `kubectl replace`";
  return [duplicate(into(site, index), message, { help })];
}

function mergeLists(sides: Sides<Json[]>, site: Site, retains: boolean): Json[] {
  const mergeKey = site.node?.schema["x-kubernetes-patch-merge-key"];
  const last = byKey(sides.last ?? [], mergeKey);
  const stored = byKey(sides.stored, mergeKey);
  const next = byKey(sides.next, mergeKey);
  const applied = [...next].flatMap(([key, asked]) => {
    const group = { last: last.get(key) ?? [], stored: stored.get(key) ?? [], next: asked };
    const merged = mergeGroup(group, site, retains);
    const isRepeated = Math.max(group.last.length, group.stored.length, asked.length) > 1;
    if (isRepeated && mergeKey) site.problems.push(...checkGroup(merged, asked, site, mergeKey));
    return merged.map((item, rank) => ({ item, index: group.stored[rank]?.index, order: asked[rank]?.index ?? 0 }));
  });
  const others = [...stored].flatMap(([key, items]) => (next.has(key) || last.has(key) ? [] : clone(items)));
  return interleave(
    applied.sort((left, right) => left.order - right.order),
    others.sort((left, right) => left.index - right.index),
  );
}

/** The object shares nothing with the sides. The problems are what the merge loses. */
export function mergeClientSide(sides: Sides<JsonObject>, { style, schema }: KindDefinition) {
  const site: Site = { node: style === "built-in" ? nodeOf(schema) : undefined, path: [], problems: [] };
  return { object: mergeMaps(sides, site, false), problems: site.problems };
}
