import type { JsonObject } from "../util/json.ts";

/**
 * Where an object comes from. `existing` objects are what the cluster holds, so a name that is not among them
 * is absent; `base` objects are old versions that do not claim to be the whole cluster.
 */
export type Origin = "input" | "existing" | "base";

/** An object as it was given. It is never edited. */
export interface Entry {
  readonly object: JsonObject;
  readonly origin: Origin;
  /** Its place among all that the engine was given. */
  readonly order: number;
  /** The document of the same identity that this one replaces, or as an input updates. */
  readonly earlier: Entry | undefined;
}

export interface Identity {
  readonly groupKind: string;
  /** Empty for a cluster-scoped object. */
  readonly namespace: string;
  readonly name: string;
}

/** Whether all of a kind's objects are known. Unless it is set, the objects that were given decide. */
export type Coverage = "complete" | "unknown";

/** The objects of one kind, by namespace and then by name. */
export class Store {
  coverage: Coverage | undefined;
  /** The cluster once the inputs are applied. */
  readonly current = new Map<string, Map<string, Entry>>();
  private size = 0;
  private readonly stored = new Map<string, Entry>();
  private existing = 0;

  find({ namespace, name }: Omit<Identity, "groupKind">): Entry | undefined {
    return this.current.get(namespace)?.get(name);
  }

  /** What the cluster holds before the inputs are applied. */
  findStored({ namespace, name }: Identity): Entry | undefined {
    return this.stored.get(`${namespace}/${name}`);
  }

  /** Stored objects go in before inputs. */
  put(identity: Identity, given: Omit<Entry, "earlier">): void {
    const entry = { ...given, earlier: this.findStored(identity) };
    if (entry.origin !== "input") {
      this.existing += Number(entry.origin === "existing") - Number(entry.earlier?.origin === "existing");
      this.stored.set(`${identity.namespace}/${identity.name}`, entry);
    }
    if (!this.find(identity)) this.size++;
    const names = this.current.get(identity.namespace) ?? new Map<string, Entry>();
    this.current.set(identity.namespace, names.set(identity.name, entry));
  }

  /** The object will be gone, but is still stored. */
  hide({ namespace, name }: Identity): void {
    if (this.current.get(namespace)?.delete(name)) this.size--;
    if (this.current.get(namespace)?.size === 0) this.current.delete(namespace);
  }

  remove(identity: Identity): void {
    this.hide(identity);
    if (this.findStored(identity)?.origin === "existing") this.existing--;
    this.stored.delete(`${identity.namespace}/${identity.name}`);
  }

  /** What to make of a name that is not here. The object that asks is no evidence about the others. */
  absence(asker: Identity | undefined): "certain" | "likely" | "unknown" {
    if (this.coverage) return this.coverage === "complete" ? "certain" : "unknown";
    if (this.existing > Number(asker !== undefined && this.findStored(asker)?.origin === "existing")) return "certain";
    return this.size > Number(asker !== undefined && this.find(asker) !== undefined) ? "likely" : "unknown";
  }
}

/** The objects that the engine keeps, and what has been derived from them. */
export class State {
  private readonly stores = new Map<string, Store>();
  private readonly derived = new Map<unknown, { value: unknown }>();

  storeOf(groupKind: string): Store | undefined {
    return this.stores.get(groupKind);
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
    let box = this.derived.get(key);
    if (box === undefined) {
      box = { value: build() };
      this.derived.set(key, box);
    }
    return box.value as V;
  }
}
