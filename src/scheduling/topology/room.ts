import type { PodSpec } from "../../packs/kubernetes/kinds.generated.ts";
import type { PodSet } from "../job.ts";
import { exclusion } from "../nodes/selection.ts";
import type { Flavor } from "../quota/queue.ts";
import type { Usage } from "../quota/usage.ts";
import { copiesIn, plus, type Resources, withPodSlot } from "../resources.ts";
import { type Domain, type DomainTree, isLeaf, type Leaf } from "./domains.ts";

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
  /** Before they are rounded down to whole slices. */
  private readonly sums = new Map<Domain, number>();
  private seen: number;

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
    this.sliceSizes = new Map(topology?.slices.map(({ level, size }) => [depthOf(level), Math.max(1, size)]));
    this.seen = usage.touchedDomains.length;
    for (const leaf of tree.leaves.values()) this.recount(leaf);
  }

  /** In whole slices. */
  in(domain: Domain): number {
    const { touchedDomains } = this.usage;
    while (this.seen < touchedDomains.length) {
      const leaf = this.tree.leaves.get(touchedDomains[this.seen++] ?? "");
      if (leaf) this.recount(leaf);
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
    const sum = this.sums.get(domain) ?? 0;
    return sum - (sum % (this.sliceSizes.get(domain.path.length) ?? 1));
  }

  private recount(leaf: Leaf): void {
    const count = this.exclusionFrom(leaf) ? 0 : copiesIn(this.freeIn(leaf), this.requests).count;
    let change = 0;
    for (let domain: Domain | undefined = leaf; domain; domain = domain.parent) {
      const before = this.rounded(domain);
      this.sums.set(domain, isLeaf(domain) ? count : (this.sums.get(domain) ?? 0) + change);
      change = this.rounded(domain) - before;
      if (change === 0) return;
    }
  }
}
