import { type Entry, type Slot, Store } from "./store.ts";

export type { Coverage, Entry, Identity, Origin } from "./store.ts";

/** What some work has asked of the state. */
interface Trace {
  /** Each as a `groupKind`. */
  readonly kinds: Set<string>;
  /** Where several inputs bear one name, the one that it got. */
  readonly choices: Map<Slot, Entry | undefined>;
}

interface Derived extends Trace {
  readonly value: unknown;
  /** From where its choices are known to hold. */
  vantage: string | undefined;
}

/** The objects that the engine keeps, and what has been derived from them. */
export class State {
  /** The absolute path of the source that is being judged. */
  vantage: string | undefined;
  /** Some inputs were not read, so no name is known to be absent. */
  isPartial = false;
  private readonly stores = new Map<string, Store>();
  private readonly derived = new Map<unknown, Derived>();
  private trace: Trace | undefined;

  storeOf(groupKind: string): Store | undefined {
    this.trace?.kinds.add(groupKind);
    return this.stores.get(groupKind);
  }

  /** Whether some object of one of these kinds is kept. */
  holdsAnyOf(groupKinds: readonly string[]): boolean {
    for (const key of groupKinds) if (this.storeOf(key)?.current.size) return true;
    return false;
  }

  /** Each as a `groupKind`. */
  kinds(): string[] {
    return [...this.stores.keys()];
  }

  /** The object that a name stands for, seen from the vantage; `undefined` if that cannot be told. */
  choose(slot: Slot): Entry | undefined {
    const entry = slot.nearestTo(this.vantage);
    if (slot.entries.length > 1) this.trace?.choices.set(slot, entry);
    return entry;
  }

  /** A store that is about to change. */
  edit(groupKind: string): Store {
    const store = this.stores.get(groupKind) ?? new Store();
    this.stores.set(groupKind, store);
    this.derived.clear();
    return store;
  }

  clear(groupKind: string): void {
    this.stores.delete(groupKind);
    this.derived.clear();
  }

  derive<V>(key: unknown, build: () => V): V {
    let known = this.derived.get(key);
    if (known === undefined || !this.holds(known)) {
      known = { ...this.traced(build), vantage: this.vantage };
      this.derived.set(key, known);
    }
    if (this.trace) {
      for (const kind of known.kinds) this.trace.kinds.add(kind);
      for (const [slot, entry] of known.choices) this.trace.choices.set(slot, entry);
    }
    return known.value as V;
  }

  /** Does some work, and says what it asked for. */
  traced<V>(work: () => V): Trace & { readonly value: V } {
    const outer = this.trace;
    const trace: Trace = { kinds: new Set(), choices: new Map() };
    this.trace = trace;
    try {
      return { ...trace, value: work() };
    } finally {
      this.trace = outer;
    }
  }

  private holds(derived: Derived): boolean {
    if (derived.vantage === this.vantage) return true;
    for (const [slot, entry] of derived.choices) if (slot.nearestTo(this.vantage) !== entry) return false;
    derived.vantage = this.vantage;
    return true;
  }
}
