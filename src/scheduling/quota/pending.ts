// What else waits in the cohort tree. Those ahead get their quota first, and some hold others up.
import { stringify } from "../../util/json.ts";
import { memoize } from "../../util/lazy.ts";
import type { ObjectRef } from "../job.ts";
import { addTo, max, min, type Resources } from "../resources.ts";
import { type Attempt, decide } from "./admission.ts";
import type { Admitted, Request, Snapshot } from "./queue.ts";
import { type QuotaNode, quotaOf } from "./tree.ts";
import type { Holding, Usage } from "./usage.ts";

/** Each may cost a search of all nodes or of all admitted Workloads. */
const MAX_PENDING_DECIDED = 200;

export interface Pending extends Request {
  readonly ref: ObjectRef;
  /** Kueue has tried it, and found neither quota nor victims. */
  readonly setAside: boolean;
}

/** The first of a `StrictFIFO` queue, which cannot be admitted. */
export interface StuckHead {
  readonly pending: Pending;
  readonly attempt: Attempt | undefined;
}

export interface Line {
  /** Once those ahead have had their turn. */
  readonly snapshot: Snapshot;
  readonly admitted: readonly Pending[];
  readonly heads: readonly StuckHead[];
  /** How many were past `MAX_PENDING_DECIDED`, and have no verdict of Kueue's either. */
  readonly undecided: number;
}

type Place = Pick<Request, "priority" | "queuedAt">;

const inOrder = (a: Place, b: Place) => b.priority - a.priority || Math.sign(a.queuedAt - b.queuedAt) || 0;

const shapeOfAll = memoize((podSets: Request["podSets"]) =>
  stringify(
    podSets.map(({ count, minCount, requests, topology, spec: { nodeSelector, affinity, tolerations } }) => [
      `${count} ${minCount} ${[...requests]}`,
      [topology, nodeSelector, affinity?.nodeAffinity, tolerations],
    ]),
  ),
);

/** Requests of one shape get the same verdict. */
const shapeOf = ({ queue, priority, podSets }: Request) => `${queue.node.name} ${priority} ${shapeOfAll(podSets)}`;

function asAdmitted({ ref, queue, priority, queuedAt }: Pending, { assignment, seating }: Attempt): Admitted {
  const domains = new Map<string, Resources>();
  for (const { leaf, requests, count } of seating?.seats ?? []) {
    domains.set(leaf.key, addTo(new Map(domains.get(leaf.key)), requests, count));
  }
  const holding = { node: queue.node, quotas: assignment.quotas, domains };
  return { ...holding, ref, owners: [], uid: "", priority, queuedAt, reservedAt: Number.MAX_VALUE, evicted: false };
}

/** Gives those ahead of `place` their turn. It changes the usage of `start`. */
export function advance(place: Place & Pick<Request, "queue">, all: readonly Pending[], start: Snapshot): Line {
  const changed = new Map<QuotaNode, readonly Admitted[]>();
  const snapshot = { ...start, admittedIn: (node: QuotaNode) => changed.get(node) ?? start.admittedIn(node) };
  const isNew = place.queuedAt === Number.POSITIVE_INFINITY;
  const ahead = all.filter((each) => inOrder(each, place) < 0 || (isNew && each.queue !== place.queue));
  const [admitted, heads, refused] = [[] as Pending[], new Map<QuotaNode, StuckHead>(), new Set<string>()];
  let [decided, undecided] = [0, 0];
  for (const pending of ahead.sort(inOrder)) {
    const { node, strict } = pending.queue;
    if (heads.has(node)) continue;
    if (decided >= MAX_PENDING_DECIDED) {
      undecided += Number(!pending.setAside);
      if (strict && pending.setAside) heads.set(node, { pending, attempt: undefined });
      continue;
    }
    if (!strict && refused.has(shapeOf(pending))) continue;
    decided++;
    // Victims that are already on their way out are the one thing that Kueue's verdict does not settle.
    const leaving = (queue: QuotaNode) => snapshot.admittedIn(queue).filter(({ evicted }) => evicted);
    const { success, failures } = decide(pending, pending.setAside ? { ...snapshot, admittedIn: leaving } : snapshot);
    if (!success) {
      if (strict) heads.set(node, { pending, attempt: failures[0] });
      else refused.add(shapeOf(pending));
      continue;
    }
    for (const victim of success.victims) {
      snapshot.usage.remove(victim);
      changed.set(
        victim.node,
        snapshot.admittedIn(victim.node).filter((each) => each !== victim),
      );
    }
    const workload = asAdmitted(pending, success);
    snapshot.usage.add(workload);
    changed.set(node, [...snapshot.admittedIn(node), workload]);
    admitted.push(pending);
  }
  return { snapshot, admitted, heads: [...heads.values()], undecided };
}

const borrowingOf = ({ assignment }: Attempt) =>
  assignment.searches
    .flatMap(({ chosen }) => chosen?.shares ?? [])
    .reduce((most, { level }) => Math.max(most, level), 0);

/** A head that could run once quota is free keeps what is free now, unless it can always take it back. */
function reservationOf({ queue: { node } }: Pending, attempt: Attempt, usage: Usage): Holding {
  const borrows = borrowingOf(attempt) > 0;
  const quotas = [...attempt.assignment.quotas].map(([pair, amount]) => {
    const beyond = borrows ? node.limits.get(pair)?.borrowing : 0n;
    const left = beyond === undefined ? amount : quotaOf(node, pair) + beyond - usage.usedBy(node, pair);
    return [pair, max(0n, min(amount, left))] as const;
  });
  return { node, quotas: new Map(quotas), domains: new Map() };
}

/** The heads of other queues whose claim on free quota leaves too little for a request that would otherwise fit. */
export function outbidBy(request: Request, success: Attempt, { heads, snapshot: { usage } }: Line): Pending[] {
  const claims = heads.flatMap(({ pending, attempt }) => {
    if (!attempt || attempt.assignment.failed || pending.queue.reclaimWithinCohort === "Any") return [];
    const comesFirst = (borrowingOf(attempt) - borrowingOf(success) || inOrder(pending, request)) < 0;
    return comesFirst ? { pending, holding: reservationOf(pending, attempt, usage) } : [];
  });
  for (const victim of success.victims) usage.remove(victim);
  for (const { holding } of claims) usage.add(holding);
  const fits = [...success.assignment.quotas].every(
    ([pair, amount]) => amount <= usage.availableTo(request.queue.node, pair),
  );
  for (const { holding } of claims) usage.remove(holding);
  for (const victim of success.victims) usage.add(victim);
  return fits ? [] : claims.map(({ pending }) => pending);
}
