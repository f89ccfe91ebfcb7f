// All that the cluster will have to refer to, and what it had before.

import type { Index, Origin, Surveyor } from "../../../admission/survey.ts";
import { equal } from "../../../util/json.ts";
import { digestOf } from "./digest.ts";
import { Holdings, stemsOf } from "./holdings.ts";
import { type Digest, EVERY_NAMESPACE, hasPlaceholder } from "./offer.ts";

export interface PortHolder {
  readonly namespace: string;
  readonly name: string;
  readonly origin: Origin;
}

export class Inventory implements Index<Digest> {
  readonly nodePorts = new Map<number, PortHolder[]>();
  /** Those of which the cluster is known to hold some object. */
  readonly storedKinds = new Set<string>();
  /** That of an object that names none. */
  readonly fallback: string;
  private readonly holdings: Readonly<Record<Origin, Map<string, Holdings>>> = {
    input: new Map(),
    existing: new Map(),
    base: new Map(),
    added: new Map(),
    fetched: new Map(),
    missing: new Map(),
  };
  /** By namespace, the inputs from which its holdings are made. */
  private readonly inputs = new Map<string, Digest[]>();

  constructor(fallback: string) {
    this.fallback = fallback;
  }

  add(digest: Digest, origin: Origin): void {
    const own = this.namespaceOf(digest);
    for (const namespace of this.namespacesOf(digest)) this.addIn(namespace, digest, origin);
    if (origin === "existing") this.storedKinds.add(digest.kind);
    for (const port of origin === "input" || origin === "existing" ? (digest.nodePorts ?? []) : []) {
      const holders = this.nodePorts.get(port) ?? [];
      holders.push({ namespace: own, name: digest.name, origin });
      this.nodePorts.set(port, holders);
    }
  }

  /** Only the namespaces that they touch are filled again. Node ports go to the first that asks, so they need it all. */
  swap(gone: readonly Digest[], come: readonly Digest[]): boolean {
    const portsOf = (digests: readonly Digest[]) =>
      digests.flatMap(({ namespace, name, nodePorts }) => (nodePorts?.length ? [{ namespace, name, nodePorts }] : []));
    if (!equal(portsOf(gone), portsOf(come))) return false;
    const isGone = new Set(gone);
    for (const namespace of new Set(gone.flatMap((digest) => this.namespacesOf(digest)))) {
      const staying = this.inputs.get(namespace)?.filter((digest) => !isGone.has(digest)) ?? [];
      this.inputs.delete(namespace);
      this.holdings.input.delete(namespace);
      for (const digest of staying) this.addIn(namespace, digest, "input");
    }
    for (const digest of come)
      for (const namespace of this.namespacesOf(digest)) this.addIn(namespace, digest, "input");
    return true;
  }

  /** What is certain to be in a namespace. */
  in(origin: Origin, namespace: string): Holdings | undefined {
    return this.holdings[origin].get(namespace);
  }

  /** With what may end up there: a deployer often gives its namespace to an object that names none. */
  around(origin: Origin, namespace: string): Holdings[] {
    const all = this.holdings[origin];
    const isWritten = origin === "input" || origin === "base" || origin === "added";
    if (isWritten && (namespace === this.fallback || hasPlaceholder(namespace))) return [...all.values()];
    const places = [namespace, EVERY_NAMESPACE, ...(isWritten ? [this.fallback] : [])];
    return places.flatMap((place) => all.get(place) ?? []);
  }

  /** Whether there is a custom object after which its operator may name this one. */
  isNamedAfterCustom(origin: Origin, name: string, namespace: string): boolean {
    return this.around(origin, namespace).some(({ custom }) => stemsOf(name).some((stem) => custom.has(stem)));
  }

  /** Whether the run compares with a base from which something differs. */
  get hasBase(): boolean {
    return this.holdings.base.size > 0;
  }

  private namespaceOf({ namespace }: Digest): string {
    return hasPlaceholder(namespace) ? EVERY_NAMESPACE : namespace || this.fallback;
  }

  /** Its own, and those into which it puts something. */
  private namespacesOf(digest: Digest): string[] {
    const own = this.namespaceOf(digest);
    const offered = digest.offers.map(({ namespace = own }) => namespace);
    return offered.every((namespace) => namespace === own) ? [own] : [...new Set([own, ...offered])];
  }

  private addIn(namespace: string, digest: Digest, origin: Origin): void {
    const [own, holdings] = [this.namespaceOf(digest), this.edit(origin, namespace)];
    if (namespace === own) holdings.addObject(digest);
    for (const offer of digest.offers) if ((offer.namespace ?? own) === namespace) holdings.addOffer(offer);
    if (origin !== "input") return;
    const others = this.inputs.get(namespace);
    if (others) others.push(digest);
    else this.inputs.set(namespace, [digest]);
  }

  private edit(origin: Origin, namespace: string): Holdings {
    const known = this.holdings[origin].get(namespace);
    if (known) return known;
    const holdings = new Holdings();
    this.holdings[origin].set(namespace, holdings);
    return holdings;
  }
}

export const INVENTORY: Surveyor<Digest, Inventory> = {
  digest: digestOf,
  index: (namespace) => new Inventory(namespace),
};
