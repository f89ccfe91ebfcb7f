import type { KindId } from "../schema/definition.ts";

/** Bounds the memory that a stream of made-up kinds can take. */
const MAX_REMEMBERED = 2000;

/** Computes a value once for each version of a kind. It is asked several times an object, so it builds no key. */
export class KindCache<V> {
  private readonly compute: (id: KindId) => V;
  private readonly byName = new Map<string, { group: string; version: string; value: V }[]>();
  private size = 0;

  constructor(compute: (id: KindId) => V) {
    this.compute = compute;
  }

  get(id: KindId): V {
    const { group, version, kind } = id;
    const known = this.byName.get(kind)?.find((entry) => entry.version === version && entry.group === group);
    if (known) return known.value;
    const value = this.compute(id);
    if (this.size >= MAX_REMEMBERED) this.clear();
    this.byName.set(kind, [...(this.byName.get(kind) ?? []), { group, version, value }]);
    this.size++;
    return value;
  }

  clear(): void {
    this.byName.clear();
    this.size = 0;
  }
}
