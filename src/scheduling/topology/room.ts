import type { PodSpec } from "../../packs/kubernetes/kinds.generated.ts";
import { fingerprint } from "../../util/json.ts";
import { memoize } from "../../util/lazy.ts";
import type { PodSet } from "../job.ts";
import { exclusion, requiredAffinity } from "../nodes/selection.ts";
import type { Flavor } from "../quota/queue.ts";
import type { Usage } from "../quota/usage.ts";
import { copiesIn, plus, type Resources, withPodSlot } from "../resources.ts";
import { type Domain, type DomainTree, isLeaf, type Leaf } from "./domains.ts";

/** Pods by domain, before they are rounded down to whole slices, and how many changes of the usage they reflect. */
interface Tally {
  readonly sums: Map<Domain, number>;
  seen: number;
}

/** Pod sets of one shape share a tally, whatever their counts and queues. */
const talliesOf = memoize((_: Usage) => memoize((_: DomainTree) => new Map<string, Tally>()));

/** How many pods of one pod set each domain holds. A search for victims asks often, so only what changed is recounted. */
export class Room {
  readonly podSet: PodSet;
  readonly flavor: Flavor;
  readonly tree: DomainTree;
  /** Of one pod. */
  readonly requests: Resources;
  /** The depth of the level that it names; 0 for the whole tree. */
  readonly depth: number;
  private readonly spec: PodSpec;
  private readonly usage: Usage;
  private readonly sliceSizes: ReadonlyMap<number, number>;
  private readonly tally: Tally;

  constructor(podSet: PodSet, flavor: Flavor, tree: DomainTree, usage: Usage) {
    const { spec, topology, requests } = podSet;
    const depthOf = (level = "") => tree.levels.indexOf(level) + 1;
    this.podSet = podSet;
    this.flavor = flavor;
    this.tree = tree;
    this.usage = usage;
    this.requests = withPodSlot(requests);
    this.depth = depthOf(topology?.level);
    this.spec = { ...spec, tolerations: [...(spec.tolerations ?? []), ...flavor.tolerations] };
    this.sliceSizes = new Map(topology?.slices.map(({ level, size }) => [depthOf(level), size]));
    const selection = [spec.nodeName, spec.nodeSelector, requiredAffinity(spec), spec.tolerations];
    const shape = fingerprint([[...requests], [...this.sliceSizes], selection]);
    const tallies = talliesOf(usage)(tree);
    const known = tallies.get(shape);
    this.tally = known ?? { sums: new Map(), seen: usage.touchedDomains.length };
    tallies.set(shape, this.tally);
    if (!known) for (const leaf of tree.leaves.values()) this.recount(leaf);
  }

  /** In whole slices. */
  in(domain: Domain): number {
    const { touchedDomains } = this.usage;
    if (this.tally.seen < touchedDomains.length) {
      for (const key of new Set(touchedDomains.slice(this.tally.seen))) {
        const leaf = this.tree.leaves.get(key);
        if (leaf) this.recount(leaf);
      }
      this.tally.seen = touchedDomains.length;
    }
    return this.rounded(domain);
  }

  /** The domains of which one must hold all the pods. */
  get choices(): readonly Domain[] {
    return (this.podSet.topology?.required && this.tree.tiers[this.depth - 1]) || [this.tree.root];
  }

  freeIn(leaf: Leaf): Resources {
    return plus(leaf.capacity, this.usage.inDomain(leaf.key), -1);
  }

  exclusionFrom({ host }: Leaf): string | undefined {
    return host && exclusion(this.spec, host);
  }

  private rounded(domain: Domain): number {
    const sum = this.tally.sums.get(domain) ?? 0;
    return sum - (sum % (this.sliceSizes.get(domain.path.length) ?? 1));
  }

  private recount(leaf: Leaf): void {
    const { sums } = this.tally;
    const count = this.exclusionFrom(leaf) ? 0 : copiesIn(this.freeIn(leaf), this.requests).count;
    let change = 0;
    for (let domain: Domain | undefined = leaf; domain; domain = domain.parent) {
      const before = this.rounded(domain);
      sums.set(domain, isLeaf(domain) ? count : (sums.get(domain) ?? 0) + change);
      change = this.rounded(domain) - before;
      if (change === 0) return;
    }
  }
}
