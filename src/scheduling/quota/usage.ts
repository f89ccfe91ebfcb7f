import { max, min, NO_RESOURCES, plus, type Resources } from "../resources.ts";
import { keptBy, type Pair, type QuotaNode, quotaOf } from "./tree.ts";

export type Quotas = ReadonlyMap<Pair, bigint>;

/** What one Workload holds. */
export interface Holding {
  readonly node: QuotaNode;
  readonly quotas: Quotas;
  /** By the lowest domain of a topology, which is usually a node. */
  readonly domains: ReadonlyMap<string, Resources>;
}

/** Who uses how much. A new one stands for an empty cluster. */
export class Usage {
  /** The domains whose use has changed, in order, so that what is counted from them can catch up. */
  readonly touchedDomains: string[] = [];
  private readonly byNode = new Map<QuotaNode, Map<Pair, bigint>>();
  private readonly byDomain: Map<string, Resources>;

  constructor(copied?: Usage) {
    for (const [node, used] of copied?.byNode ?? []) this.byNode.set(node, new Map(used));
    this.byDomain = new Map(copied?.byDomain);
  }

  add(holding: Holding, sign: 1 | -1 = 1): void {
    for (const [pair, amount] of holding.quotas) this.change(holding.node, pair, sign > 0 ? amount : -amount);
    for (const [domain, resources] of holding.domains) this.addToDomain(domain, resources, sign);
  }

  remove(holding: Holding): void {
    this.add(holding, -1);
  }

  addToDomain(domain: string, each: Resources, count: number): void {
    this.byDomain.set(domain, plus(this.inDomain(domain), each, count));
    this.touchedDomains.push(domain);
  }

  inDomain(domain: string): Resources {
    return this.byDomain.get(domain) ?? NO_RESOURCES;
  }

  /** For a cohort, what its members use beyond what they keep for themselves. */
  usedBy(node: QuotaNode, pair: Pair): bigint {
    return this.byNode.get(node)?.get(pair) ?? 0n;
  }

  /** What a node keeps for itself and does not use. */
  spareOf(node: QuotaNode, pair: Pair): bigint {
    return max(0n, keptBy(node, pair) - this.usedBy(node, pair));
  }

  /** What a queue can take now, of its own and by borrowing. */
  availableTo(node: QuotaNode, pair: Pair): bigint {
    return max(0n, this.balanceOf(node, pair));
  }

  /** Whether a node can take this much without borrowing. */
  hasRoom(node: QuotaNode, pair: Pair, amount: bigint): boolean {
    return this.usedBy(node, pair) + amount <= quotaOf(node, pair);
  }

  /** How high in the tree a request must borrow: 0 for not at all. `belowRoot` if a node below the root has room. */
  borrowingLevel(queue: QuotaNode, pair: Pair, amount: bigint): { level: number; belowRoot: boolean } {
    let [node, rest] = [queue, amount];
    while (node.parent && !this.hasRoom(node, pair, rest))
      [node, rest] = [node.parent, rest - this.spareOf(node, pair)];
    return { level: node.height, belowRoot: node.parent !== undefined };
  }

  private balanceOf(node: QuotaNode, pair: Pair): bigint {
    const [quota, used] = [quotaOf(node, pair), this.usedBy(node, pair)];
    if (!node.parent) return quota - used;
    const [kept, borrowing] = [keptBy(node, pair), node.limits.get(pair)?.borrowing];
    const offered = this.balanceOf(node.parent, pair);
    const allowed = borrowing === undefined ? offered : min(offered, quota - kept - max(0n, used - kept) + borrowing);
    return max(0n, kept - used) + allowed;
  }

  private change(node: QuotaNode, pair: Pair, by: bigint): void {
    const used = this.byNode.get(node) ?? new Map<Pair, bigint>();
    const [before, kept] = [used.get(pair) ?? 0n, keptBy(node, pair)];
    this.byNode.set(node, used.set(pair, before + by));
    const above = max(0n, before + by - kept) - max(0n, before - kept);
    if (node.parent && above !== 0n) this.change(node.parent, pair, above);
  }
}
