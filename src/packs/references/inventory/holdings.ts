import type { Labels } from "../../../field/labels.ts";
import { own } from "../../../util/json.ts";
import { type Digest, EVERY_KIND, hasPlaceholder, type Offer, type Pods } from "./offer.ts";

export interface Workload extends Pods {
  readonly owner: Pick<Digest, "kind" | "name">;
}

function file<V>(map: Map<string, V[]>, key: string, value: V): void {
  const others = map.get(key);
  if (others) others.push(value);
  else map.set(key, [value]);
}

/** `a-b-c` has the stems `a`, `a-b` and itself. */
export const stemsOf = (name: string) => [
  ...Array.from(name.matchAll(/-/g), ({ index }) => name.slice(0, index)),
  name,
];

/** What one origin, such as the inputs, puts into one namespace. */
export class Holdings {
  readonly workloads: Workload[] = [];
  /** The names of custom objects. */
  readonly custom = new Set<string>();
  /** The kinds of the objects themselves, apart from what they make. */
  readonly kinds = new Set<string>();
  private readonly owned = new Map<string, Workload[]>();
  /** By kind, and then by name. */
  private readonly offers = new Map<string, Map<string, Offer[]>>();
  /** By a label's value. */
  private readonly labelled = new Map<string, Workload[]>();

  addOffer(given: Offer): void {
    const stem = hasPlaceholder(given.name) ? given.name.replace(/-?[${<%].*/s, "") : undefined;
    const offer = stem === undefined ? given : { kind: given.kind, name: stem, isStem: true };
    if (offer.name === "") return;
    const byName = this.offers.get(offer.kind) ?? new Map<string, Offer[]>();
    this.offers.set(offer.kind, byName);
    file(byName, offer.name, offer);
  }

  addObject(digest: Digest): void {
    if (digest.isCustom) this.custom.add(digest.name);
    else this.kinds.add(digest.kind);
    for (const { labels, portNames } of digest.pods) {
      const workload = { labels, portNames, owner: digest };
      this.workloads.push(workload);
      file(this.owned, digest.name, workload);
      for (const key in labels) file(this.labelled, labels[key] ?? "", workload);
    }
  }

  named(kind: string, name: string): readonly Offer[] {
    return this.offers.get(kind)?.get(name) ?? [];
  }

  /** Whether something may make an object of this name, though we cannot say what it will hold. */
  mayMake(kind: string, name: string): boolean {
    return stemsOf(name).some((stem) =>
      [...this.named(kind, stem).filter(({ isStem }) => isStem), ...this.named(EVERY_KIND, stem)].some(
        ({ isStem }) => isStem || stem === name,
      ),
    );
  }

  names(kind: string): Iterable<string> {
    return this.offers.get(kind)?.keys() ?? [];
  }

  ownedBy(name: string): readonly Workload[] {
    return this.owned.get(name) ?? [];
  }

  selected(selector: Labels): Workload[] {
    const entries = Object.entries(selector);
    const fewest = entries
      .map(([, value]) => this.labelled.get(value) ?? [])
      .reduce((a, b) => (b.length < a.length ? b : a), this.workloads);
    return fewest.filter(({ labels }) => entries.every(([key, value]) => own(labels, key) === value));
  }
}
