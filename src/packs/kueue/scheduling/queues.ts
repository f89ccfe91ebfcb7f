// The cluster's queues, cohorts and flavors, as the scheduling model takes them.
import type { Cluster } from "../../../admission/cluster.ts";
import type { Field } from "../../../field/field.ts";
import { Quantity } from "../../../field/quantity.ts";
import type { Flavor, Queue } from "../../../scheduling/quota/queue.ts";
import {
  buildTrees,
  type Limits,
  type Pair,
  pairOf,
  type QuotaHolder,
  type QuotaNode,
} from "../../../scheduling/quota/tree.ts";
import { amountOf, max } from "../../../scheduling/resources.ts";
import { Configuration } from "../configuration/kind.ts";
import { settingsOf } from "../configuration/settings.ts";
import { ClusterQueue, type ClusterQueueSpec, Cohort, ResourceFlavor, Topology } from "../kinds.generated.ts";

const nameOf = ({ metadata }: ClusterQueue | Cohort) => metadata?.name ?? "";

function holderOf(object: ClusterQueue | Cohort, cohort: string | undefined): QuotaHolder {
  const limits = new Map<Pair, Limits>();
  for (const flavor of (object.spec?.resourceGroups ?? []).flatMap(({ flavors = [] }) => flavors)) {
    for (const { name = "", nominalQuota, borrowingLimit, lendingLimit } of flavor.resources ?? []) {
      const [nominal = 0n, borrowing, lending] = [nominalQuota, borrowingLimit, lendingLimit].map((value) => {
        const quantity = value === undefined ? undefined : Quantity.parse(value);
        return quantity && max(0n, amountOf(name, quantity));
      });
      limits.set(pairOf(flavor.name ?? "", name), { nominal, borrowing, lending });
    }
  }
  return { name: nameOf(object), cohort: cohort || undefined, limits };
}

/** One that is not known has no labels, taints or topology. */
export function flavorOf(name: string, cluster: Cluster): Flavor {
  const {
    nodeLabels = {},
    nodeTaints = [],
    tolerations = [],
    topologyName,
  } = cluster.find(ResourceFlavor, name).object?.value?.spec ?? {};
  const hasTopology = topologyName && settingsOf(cluster).gates.TopologyAwareScheduling;
  const levels = hasTopology ? (cluster.find(Topology, topologyName).object?.value?.spec?.levels ?? []) : undefined;
  return { name, nodeLabels, taints: nodeTaints, tolerations, levels: levels?.map(({ nodeLabel = "" }) => nodeLabel) };
}

function queueOf(spec: ClusterQueueSpec, node: QuotaNode, flavorNamed: (name: string) => Flavor): Queue {
  const { resourceGroups = [], preemption = {}, flavorFungibility = {} } = spec;
  const { policy = "Never", maxPriorityThreshold = Number.POSITIVE_INFINITY } = preemption.borrowWithinCohort ?? {};
  const groups = resourceGroups.map(({ coveredResources, flavors = [] }) => ({
    resources: new Set(coveredResources),
    flavors: flavors.map(({ name = "" }) => flavorNamed(name)),
  }));
  return {
    node,
    groups,
    topologyOnly: groups.length > 0 && groups.every(({ flavors }) => flavors.every(({ levels }) => levels)),
    strict: spec.queueingStrategy === "StrictFIFO",
    withinClusterQueue: preemption.withinClusterQueue ?? "Never",
    reclaimWithinCohort: preemption.reclaimWithinCohort ?? "Never",
    borrowingThreshold: policy === "Never" ? undefined : maxPriorityThreshold,
    stopsAtBorrowing: flavorFungibility.whenCanBorrow !== "TryNextFlavor",
    stopsAtPreemption: (flavorFungibility.whenCanPreempt ?? "TryNextFlavor") !== "TryNextFlavor",
    prefersPreemption: flavorFungibility.preference === "PreemptionOverBorrowing",
  };
}

/** By name. A queue is left out if its cohorts form a cycle, or too long a chain. */
export type Queues = ReadonlyMap<string, Queue>;

export function buildQueues(queues: readonly ClusterQueue[], cohorts: readonly Cohort[], cluster: Cluster): Queues {
  const nodes = buildTrees(
    queues.map((queue) => holderOf(queue, queue.spec?.cohortName)),
    cohorts.map((cohort) => holderOf(cohort, cohort.spec?.parentName)),
  );
  const flavors = new Map<string, Flavor>();
  const flavorNamed = (name: string) => {
    const flavor = flavors.get(name) ?? flavorOf(name, cluster);
    flavors.set(name, flavor);
    return flavor;
  };
  return new Map(
    queues.flatMap((queue) => {
      const node = nodes.get(nameOf(queue));
      return node ? [[node.name, queueOf(queue.spec ?? {}, node, flavorNamed)] as const] : [];
    }),
  );
}

export const valuesOf = <T>(fields: readonly Field<T>[]): T[] => fields.flatMap(({ value }) => value ?? []);

const readQueues = (cluster: Cluster) =>
  buildQueues(valuesOf(cluster.list(ClusterQueue)), valuesOf(cluster.list(Cohort)), cluster);

/** The caller's `reads` must name `QUEUE_READS`. */
export const queuesOf = (cluster: Cluster) => cluster.derive(readQueues);

export const QUEUE_READS = [Configuration, ClusterQueue, Cohort, ResourceFlavor, Topology];
