// ClusterQueues and their cohorts, with what each owns, lends and may borrow.
import { max, min } from "../resources.ts";

/** A flavor and a resource, as one key. All quota is per pair. */
export type Pair = `${string}\n${string}`;

export const pairOf = (flavor: string, resource: string): Pair => `${flavor}\n${resource}`;

export function splitPair(pair: Pair): { flavor: string; resource: string } {
  const at = pair.indexOf("\n");
  return { flavor: pair.slice(0, at), resource: pair.slice(at + 1) };
}

export interface Limits {
  readonly nominal: bigint;
  /** Absent for no limit. */
  readonly borrowing?: bigint | undefined;
  readonly lending?: bigint | undefined;
}

/** A ClusterQueue or a Cohort, as it is declared. */
export interface QuotaHolder {
  readonly name: string;
  readonly cohort: string | undefined;
  readonly limits: ReadonlyMap<Pair, Limits>;
}

export interface QuotaNode {
  readonly name: string;
  readonly isQueue: boolean;
  readonly limits: ReadonlyMap<Pair, Limits>;
  readonly parent: QuotaNode | undefined;
  readonly children: QuotaNode[];
  /** Its own, and all that its children lend. */
  readonly quota: Map<Pair, bigint>;
  readonly depth: number;
  height: number;
}

/** Every figure is worked out along the way to the root, so a longer chain of cohorts is not followed. */
export const MAX_COHORT_DEPTH = 100;

export const quotaOf = (node: QuotaNode, pair: Pair) => node.quota.get(pair) ?? 0n;

/** What a node does not lend. */
export function keptBy(node: QuotaNode, pair: Pair): bigint {
  const lending = node.limits.get(pair)?.lending;
  return lending === undefined ? 0n : max(0n, quotaOf(node, pair) - lending);
}

/** The most that a node can use, when nobody else uses anything. */
export function potentialOf(node: QuotaNode, pair: Pair): bigint {
  if (!node.parent) return quotaOf(node, pair);
  const reachable = keptBy(node, pair) + potentialOf(node.parent, pair);
  const borrowing = node.limits.get(pair)?.borrowing;
  return borrowing === undefined ? reachable : min(reachable, quotaOf(node, pair) + borrowing);
}

export const rootOf = (node: QuotaNode): QuotaNode => (node.parent ? rootOf(node.parent) : node);

export const queuesBelow = (node: QuotaNode): QuotaNode[] =>
  node.isQueue ? [node] : node.children.flatMap(queuesBelow);

/**
 * The node of each queue, by name. A cohort that is only named exists, with no quota of its own. A queue is left
 * out if its cohorts form a cycle, or if its tree is too deep.
 */
export function buildTrees(queues: readonly QuotaHolder[], cohorts: readonly QuotaHolder[]): Map<string, QuotaNode> {
  const declared = new Map(cohorts.map((cohort) => [cohort.name, cohort]));
  const members = new Map<string | undefined, { holder: QuotaHolder; isQueue: boolean }[]>();
  const enlist = (holder: QuotaHolder, isQueue: boolean) => {
    const { cohort } = holder;
    if (!members.has(cohort)) {
      members.set(cohort, []);
      if (cohort !== undefined && !declared.has(cohort))
        enlist({ name: cohort, cohort: undefined, limits: new Map() }, false);
    }
    members.get(cohort)?.push({ holder, isQueue });
  };
  for (const cohort of declared.values()) enlist(cohort, false);
  for (const queue of queues) enlist(queue, true);

  const grow = ({ name, limits }: QuotaHolder, isQueue: boolean, parent?: QuotaNode): QuotaNode | undefined => {
    const quota = new Map([...limits].map(([pair, { nominal }]) => [pair, nominal]));
    const depth = parent ? parent.depth + 1 : 0;
    if (depth > MAX_COHORT_DEPTH) return undefined;
    const node: QuotaNode = { name, isQueue, limits, parent, children: [], quota, depth, height: 0 };
    for (const member of isQueue ? [] : (members.get(name) ?? [])) {
      const child = grow(member.holder, member.isQueue, node);
      if (!child) return undefined;
      node.children.push(child);
      node.height = Math.max(node.height, child.height + 1);
      for (const [pair, owned] of child.quota) quota.set(pair, quotaOf(node, pair) + owned - keptBy(child, pair));
    }
    return node;
  };
  const roots = (members.get(undefined) ?? []).flatMap(({ holder, isQueue }) => grow(holder, isQueue) ?? []);
  return new Map(roots.flatMap(queuesBelow).map((node) => [node.name, node]));
}
