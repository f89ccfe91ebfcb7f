// Kueue's preemption without fair sharing: whom a Workload would evict to get its quota.
import { max } from "../resources.ts";
import type { Admitted, Request, Snapshot } from "./queue.ts";
import type { Pair, QuotaNode } from "./tree.ts";
import type { Quotas, Usage } from "./usage.ts";

export interface Need {
  /** All that the Workload asks for. */
  readonly quotas: Quotas;
  /** The pairs of which too little is free. */
  readonly short: readonly Pair[];
  /** Whether the topology has room, once the quota has. */
  readonly alsoFits?: () => boolean;
}

/** Victims are taken in this order. A candidate is owed if its queue uses quota that is the incoming one's by right. */
const STANDINGS = ["owed", "outranked", "own"] as const;

interface Candidate {
  readonly workload: Admitted;
  readonly standing: (typeof STANDINGS)[number];
  /** The cohort at which the search came upon it. */
  readonly foundAt?: QuotaNode;
}

function allows(policy: string, request: Request, { priority, queuedAt }: Admitted): boolean {
  if (policy === "Any") return true;
  if (policy === "Never") return false;
  const newerEqual = priority === request.priority && queuedAt > request.queuedAt;
  return priority < request.priority || (policy === "LowerOrNewerEqualPriority" && newerEqual);
}

const isOver = (node: QuotaNode, { short }: Need, usage: Usage) => short.some((pair) => !usage.hasRoom(node, pair, 0n));

const byTurn = ({ workload: a, standing: left }: Candidate, { workload: b, standing: right }: Candidate) =>
  Number(b.evicted) - Number(a.evicted) ||
  STANDINGS.indexOf(left) - STANDINGS.indexOf(right) ||
  a.priority - b.priority ||
  b.reservedAt - a.reservedAt ||
  (a.uid < b.uid ? -1 : Number(a.uid > b.uid));

function candidatesFor(request: Request, need: Need, { usage, admittedIn }: Snapshot): Candidate[] {
  const { node: queue, withinClusterQueue, reclaimWithinCohort } = request.queue;
  const eligibleIn = (node: QuotaNode, policy: string) =>
    admittedIn(node).filter(
      (each) => allows(policy, request, each) && need.short.some((pair) => each.quotas.has(pair)),
    );
  const borrowersBelow = (node: QuotaNode): Admitted[] => {
    if (!isOver(node, need, usage)) return [];
    return node.isQueue ? eligibleIn(node, reclaimWithinCohort) : node.children.flatMap(borrowersBelow);
  };
  const found = eligibleIn(queue, withinClusterQueue).map((workload): Candidate => ({ workload, standing: "own" }));
  let [rest, owed] = [[...need.quotas], false];
  for (let below = queue; below.parent && reclaimWithinCohort !== "Never"; below = below.parent) {
    const [left, foundAt] = [below, below.parent];
    owed ||= rest.every(([pair, amount]) => usage.hasRoom(left, pair, amount));
    rest = rest.map(([pair, amount]) => [pair, max(0n, amount - usage.spareOf(left, pair))]);
    for (const workload of foundAt.children.filter((child) => child !== left).flatMap(borrowersBelow)) {
      found.push({ workload, standing: owed ? "owed" : "outranked", foundAt });
    }
  }
  return found.sort(byTurn);
}

/** For each run in turn, whether the Workload may end up borrowing. */
function runsFor({ queue }: Request, need: Need, candidates: readonly Candidate[], usage: Usage): boolean[] {
  if (candidates.every(({ standing }) => standing === "own")) return [true];
  if (queue.borrowingThreshold !== undefined) return [true, false];
  if (need.short.some((pair) => !usage.hasRoom(queue.node, pair, 1n))) return [true];
  return candidates.some(({ standing }) => standing === "owed") ? [true, false] : [false, true];
}

function run(request: Request, need: Need, candidates: readonly Candidate[], usage: Usage, borrowing: boolean) {
  const { node: queue, borrowingThreshold = Number.NEGATIVE_INFINITY } = request.queue;
  const quotas = [...need.quotas];
  const fits = () =>
    quotas.every(
      ([pair, amount]) => amount <= usage.availableTo(queue, pair) && (borrowing || usage.hasRoom(queue, pair, amount)),
    ) &&
    (need.alsoFits?.() ?? true);
  const mayGo = ({ workload, standing, foundAt }: Candidate) => {
    if (standing === "own") return true;
    const yields = workload.priority < request.priority && workload.priority <= borrowingThreshold;
    if (borrowing && standing === "outranked" && !yields) return false;
    let node: QuotaNode | undefined = workload.node;
    while (node && node !== foundAt && isOver(node, need, usage)) node = node.parent;
    return node === foundAt;
  };

  const victims = new Set<Admitted>();
  const succeeds = candidates.some((candidate) => {
    if (!mayGo(candidate)) return false;
    usage.remove(candidate.workload);
    victims.add(candidate.workload);
    return fits();
  });
  for (const victim of succeeds ? [...victims].slice(0, -1).reverse() : []) {
    usage.add(victim);
    if (fits()) victims.delete(victim);
    else usage.remove(victim);
  }
  for (const victim of victims) usage.add(victim);
  return succeeds ? [...victims] : [];
}

/** None if no evictions that the queue's policies allow would make room. */
export function findVictims(request: Request, need: Need, snapshot: Snapshot): Admitted[] {
  const candidates = candidatesFor(request, need, snapshot);
  for (const borrowing of runsFor(request, need, candidates, snapshot.usage)) {
    const victims = run(request, need, candidates, snapshot.usage, borrowing);
    if (victims.length > 0) return victims;
  }
  return [];
}

/** Looks at the cluster as it will be once the victims are gone. */
export function without<T>(victims: readonly Admitted[], usage: Usage, look: () => T): T {
  for (const victim of victims) usage.remove(victim);
  const seen = look();
  for (const victim of victims) usage.add(victim);
  return seen;
}
