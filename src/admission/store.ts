import { equal, type JsonObject } from "../util/json.ts";
import { type Choice, nearestOf, type Provenance } from "./nearest.ts";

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
  readonly from?: Provenance | undefined;
}

export interface Identity {
  readonly groupKind: string;
  /** Empty for a cluster-scoped object. */
  readonly namespace: string;
  readonly name: string;
}

/**
 * Whether all of a kind's objects are known. Unless it is set, the objects that were given decide. Of a kind that is
 * `partial`, those that were given are not all, and of one that is `unknown`, not even they can be trusted.
 */
export type Coverage = "complete" | "partial" | "unknown";

/** All that bear one name: a stored object, or the inputs that replace it. */
export class Slot {
  readonly entries: Entry[];
  private choice: Choice<Entry> | undefined;

  constructor(entries: Entry[]) {
    this.entries = entries;
  }

  add(entry: Entry): void {
    this.entries.push(entry);
    this.choice = undefined;
  }

  /** `undefined` if several are as near as each other. */
  nearestTo(vantage: string | undefined): Entry | undefined {
    if (this.entries.length === 1) return this.entries[0];
    this.choice ??= nearestOf(this.entries, (a, b) => equal(a.object, b.object));
    return this.choice(vantage);
  }
}

/** The objects of one kind, by namespace and then by name. */
export class Store {
  coverage: Coverage | undefined;
  /** The cluster once the inputs are applied. */
  readonly current = new Map<string, Map<string, Slot>>();
  private size = 0;
  private readonly stored = new Map<string, Entry>();
  private existing = 0;

  find({ namespace, name }: Omit<Identity, "groupKind">): Slot | undefined {
    return this.current.get(namespace)?.get(name);
  }

  /** What the cluster holds before the inputs are applied. */
  findStored({ namespace, name }: Identity): Entry | undefined {
    return this.stored.get(`${namespace}/${name}`);
  }

  /** Stored objects go in before inputs. */
  put(identity: Identity, given: Omit<Entry, "earlier">): void {
    const entry = { ...given, earlier: this.findStored(identity) };
    const slot = this.find(identity);
    if (entry.origin !== "input") {
      this.existing += Number(entry.origin === "existing") - Number(entry.earlier?.origin === "existing");
      this.stored.set(`${identity.namespace}/${identity.name}`, entry);
    }
    if (entry.origin === "input" && slot?.entries[0]?.origin === "input") slot.add(entry);
    else this.fill(identity, [entry]);
  }

  /** Takes back the inputs of this name that one source gave. */
  retract(identity: Identity, from: Provenance | undefined): void {
    const inputs = this.find(identity)?.entries.filter((one) => one.origin === "input" && one.from !== from) ?? [];
    const stored = this.findStored(identity);
    if (inputs.length > 0) this.fill(identity, inputs);
    else if (stored) this.fill(identity, [stored]);
    else this.hide(identity);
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

  private fill(identity: Identity, entries: Entry[]): void {
    if (!this.find(identity)) this.size++;
    const names = this.current.get(identity.namespace) ?? new Map<string, Slot>();
    this.current.set(identity.namespace, names.set(identity.name, new Slot(entries)));
  }
}
