// The cluster's Workloads: those that hold quota, and those that wait for it.
import type { Cluster } from "../../../admission/cluster.ts";
import { Quantity } from "../../../field/quantity.ts";
import type { ObjectRef } from "../../../scheduling/job.ts";
import type { Pending } from "../../../scheduling/quota/pending.ts";
import type { Admitted, Queue } from "../../../scheduling/quota/queue.ts";
import { type Pair, pairOf, type QuotaNode } from "../../../scheduling/quota/tree.ts";
import type { Holding } from "../../../scheduling/quota/usage.ts";
import {
  addTo,
  amountOf,
  type Resources,
  requestsOf,
  resourcesOf,
  withPodSlot,
} from "../../../scheduling/resources.ts";
import { leafKey } from "../../../scheduling/topology/domains.ts";
import { own } from "../../../util/json.ts";
import { memoize } from "../../../util/lazy.ts";
import { settingsOf } from "../configuration/settings.ts";
import { ADMISSION_GATED_BY } from "../keys.ts";
import { type ClusterQueue, LocalQueue, Workload, type WorkloadTopologyAssignment } from "../kinds.generated.ts";
import { isTrue, stopPolicyOf } from "./activity.ts";
import { podSetsOfWorkload, reclaimedOf } from "./pod-sets.ts";
import { valuesOf } from "./queues.ts";

export const refOf = ({ metadata }: Workload): ObjectRef => ({
  kind: Workload.kind,
  namespace: metadata?.namespace ?? "default",
  name: metadata?.name ?? "",
});

export const ownersOf = (workload: Workload): ObjectRef[] =>
  (workload.metadata?.ownerReferences ?? []).map(({ kind = "", name = "" }) => ({ ...refOf(workload), kind, name }));

export const conditionOf = ({ status }: Workload, wanted: string) =>
  status?.conditions?.find(({ type }) => type === wanted);

const timeOf = (text: string | undefined) => Date.parse(text ?? "") || 0;

/** One that timed out, or failed a check, goes to the back of its queue. */
export function queuedAtOf(workload: Workload): number {
  const { status, reason, lastTransitionTime } = conditionOf(workload, "Evicted") ?? {};
  const isRequeued = status === "True" && (reason === "PodsReadyTimeout" || reason === "AdmissionCheck");
  return timeOf(isRequeued ? lastTransitionTime : workload.metadata?.creationTimestamp);
}

/** An assignment is packed: in each slice, a level has one value for all domains, or one for each. */
function* domainsIn({ slices = [] }: WorkloadTopologyAssignment): Iterable<[values: string[], pods: number]> {
  for (const { domainCount = 0, podCounts = {}, valuesPerLevel = [] } of slices) {
    const listed = Math.max(1, ...valuesPerLevel.map(({ individual }) => individual?.roots?.length ?? 0));
    for (let index = 0; index < Math.min(domainCount, listed); index++) {
      const values = valuesPerLevel.map(
        ({ universal, individual: { prefix = "", roots = [], suffix = "" } = {} }) =>
          universal ?? `${prefix}${roots[index]}${suffix}`,
      );
      yield [values, podCounts.universal ?? podCounts.individual?.[index] ?? 0];
    }
  }
}

export function admittedOf(workload: Workload, { node }: Queue): Admitted {
  const [quotas, domains] = [new Map<Pair, bigint>(), new Map<string, Map<string, bigint>>()];
  for (const assigned of workload.status?.admission?.podSetAssignments ?? []) {
    const { name, flavors = {}, resourceUsage, topologyAssignment } = assigned;
    const { count: declared = 1, template } = workload.spec?.podSets?.find((each) => each.name === name) ?? {};
    const [count, left] = [assigned.count ?? declared, Math.max(0, declared - reclaimedOf(workload, name))];
    const used = resourcesOf(resourceUsage);
    for (const [resource, flavor] of Object.entries(flavors)) {
      const [pair, whole] = [pairOf(flavor, resource), used.get(resource) ?? 0n];
      quotas.set(pair, (quotas.get(pair) ?? 0n) + (left < count ? (whole / BigInt(count)) * BigInt(left) : whole));
    }
    if (!topologyAssignment) continue;
    const each: Resources = withPodSlot(requestsOf(template?.spec ?? {}));
    for (const [values, pods] of domainsIn(topologyAssignment)) {
      for (const key of new Set(
        Object.values(flavors).map((flavor) => leafKey(flavor, topologyAssignment.levels ?? [], values)),
      )) {
        domains.set(key, addTo(domains.get(key) ?? new Map(), each, pods));
      }
    }
  }
  return {
    node,
    quotas,
    domains,
    ref: refOf(workload),
    owners: ownersOf(workload),
    uid: workload.metadata?.uid ?? "",
    priority: workload.spec?.priority ?? 0,
    queuedAt: queuedAtOf(workload),
    reservedAt: timeOf(conditionOf(workload, "QuotaReserved")?.lastTransitionTime),
    evicted: isTrue(workload.status?.conditions, "Evicted"),
  };
}

/** What a queue's own status says is in use. */
export function reservedBy({ status }: ClusterQueue, node: QuotaNode): Holding {
  const quotas = (status?.flavorsReservation ?? []).flatMap(({ name: flavor = "", resources = [] }) =>
    resources.map(
      ({ name = "", total = 0 }) =>
        [pairOf(flavor, name), amountOf(name, Quantity.parse(total) ?? Quantity.zero)] as const,
    ),
  );
  return { node, quotas: new Map(quotas), domains: new Map() };
}

const podSetsOf = memoize((workload: Workload, cluster: Cluster) => podSetsOfWorkload(workload, settingsOf(cluster)));

export function pendingOf(workload: Workload, queue: Queue, cluster: Cluster): Pending {
  return {
    queue,
    ref: refOf(workload),
    priority: workload.spec?.priority ?? 0,
    queuedAt: queuedAtOf(workload),
    setAside: conditionOf(workload, "QuotaReserved")?.status === "False",
    get podSets() {
      return podSetsOf(workload, cluster);
    },
  };
}

export const isFinished = ({ status }: Workload) => isTrue(status?.conditions, "Finished");

/** Why Kueue does not even try a Workload that has no quota, to follow "it". */
export function restOf({ metadata, spec, status }: Workload): string | undefined {
  const gates = own(metadata?.annotations, ADMISSION_GATED_BY);
  if (spec?.active === false) return "is deactivated by `spec.active: false`";
  if (gates) return "is held back until its admission gates are removed";
  return status?.requeueState?.requeueAt ? "backs off after an eviction, and is queued again later" : undefined;
}

export interface Residents {
  readonly holding: Workload[];
  readonly waiting: Workload[];
}

function sortWorkloads(cluster: Cluster): ReadonlyMap<string, Residents> {
  const byQueue = new Map<string, Residents>();
  for (const workload of valuesOf(cluster.list(Workload))) {
    if (isFinished(workload)) continue;
    const { admission } = workload.status ?? {};
    const local = admission
      ? undefined
      : cluster.find(LocalQueue, workload.spec?.queueName ?? "", refOf(workload).namespace).object?.value;
    const name = admission?.clusterQueue ?? local?.spec?.clusterQueue;
    if (name === undefined || (!admission && (restOf(workload) || stopPolicyOf(local)))) continue;
    const residents = byQueue.get(name) ?? { holding: [], waiting: [] };
    byQueue.set(name, residents);
    residents[admission ? "holding" : "waiting"].push(workload);
  }
  return byQueue;
}

/** The caller's `reads` must name `Workload` and `LocalQueue`. */
export const residentsOf = (queue: string, cluster: Cluster): Residents =>
  cluster.derive(sortWorkloads).get(queue) ?? { holding: [], waiting: [] };
