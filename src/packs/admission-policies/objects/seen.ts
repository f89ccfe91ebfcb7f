// JSON as an expression sees it: with no schema, and with holes where the cluster would know more than we do.
import { Unknown } from "../../../cel/faults.ts";
import type { Reads } from "../../../cel/reads.ts";
import { List, Mapping, type Value } from "../../../cel/values.ts";
import type { Path, Step } from "../../../field/path.ts";
import { own, put } from "../../../util/json.ts";
import { PLACEHOLDER_UID } from "../../kubernetes/controllers/child.ts";

/** A value that is there, and that we cannot tell. */
export const UNKNOWN = new Unknown();
/** The same for one that depends on who sends the request. */
export const BY_USER = new Unknown({ isUser: true });
/** A field that may not even be there. */
export const PERHAPS = new Unknown();
/** Set on a map that may have more keys than it shows. */
export const OPEN = Symbol("open");

export type Seen = null | boolean | number | bigint | string | Unknown | Seen[] | SeenMap;

export interface SeenMap {
  [key: string]: Seen;
  [OPEN]?: true;
}

export const isMap = (value: Seen | undefined): value is SeenMap =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Unknown);

/** The map under a key; an empty one that belongs to nothing, if there is none. */
export function mapAt(owner: SeenMap, key: string): SeenMap {
  const value = own(owner, key);
  return isMap(value) ? value : {};
}

export function mapsAt(owner: SeenMap, key: string): SeenMap[] {
  const value = own(owner, key);
  return Array.isArray(value) ? value.filter(isMap) : [];
}

/** Makes the field at a path unknown, or the first on the way to it that is no map. */
export function obscure(map: SeenMap, [first, ...rest]: Path): void {
  if (first === undefined) {
    for (const key in map) put(map, key, PERHAPS);
    map[OPEN] = true;
    return;
  }
  const next = own(map, String(first));
  if (isMap(next) && rest.length > 0) obscure(next, rest);
  else put(map, String(first), PERHAPS);
}

/** For an object whose CRD is not in sight: any field that it lacks may have a default. */
export function openAll(value: Seen): void {
  if (Array.isArray(value)) value.forEach(openAll);
  if (!isMap(value)) return;
  value[OPEN] = true;
  for (const [key, item] of Object.entries(value)) if (key !== "metadata") openAll(item);
}

/** Where a value is in the object, while what is read is being recorded. */
export interface Trace {
  readonly path: Path;
  readonly reads: Reads;
}

function stepInto(trace: Trace | undefined, step: Step): Trace | undefined {
  if (!trace) return undefined;
  const path = [...trace.path, step];
  trace.reads.add(path);
  return { path, reads: trace.reads };
}

class SeenMapping extends Mapping {
  private readonly map: SeenMap;
  private readonly trace: Trace | undefined;
  private names: readonly string[] | undefined;

  constructor(map: SeenMap, trace: Trace | undefined) {
    super();
    this.map = map;
    this.trace = trace;
  }

  keys(): readonly Value[] {
    if (this.names) return this.names;
    if (this.map[OPEN] || Object.values(this.map).includes(PERHAPS)) throw UNKNOWN;
    this.names = Object.keys(this.map);
    return this.names;
  }

  find(key: Value): Value | undefined {
    if (typeof key !== "string") return undefined;
    const value = this.entry(key);
    const trace = stepInto(this.trace, key);
    return value === undefined ? undefined : toValue(value, trace);
  }

  override has(key: Value): boolean {
    if (typeof key !== "string") return false;
    stepInto(this.trace, key);
    return this.entry(key) !== undefined;
  }

  private entry(key: string): Seen | undefined {
    const value = own(this.map, key);
    if (value === PERHAPS || (value === undefined && this.map[OPEN])) throw UNKNOWN;
    return value;
  }
}

/** Throws an `Unknown`, as any read of one does. */
export function toValue(seen: Seen, trace?: Trace): Value {
  if (seen instanceof Unknown) throw seen;
  if (seen === PLACEHOLDER_UID) throw UNKNOWN;
  if (typeof seen === "number") return Number.isSafeInteger(seen) ? BigInt(seen) : seen;
  if (Array.isArray(seen)) return new List(seen.length, (i) => toValue(seen[i] ?? null, stepInto(trace, i)));
  return isMap(seen) ? new SeenMapping(seen, trace) : seen;
}
