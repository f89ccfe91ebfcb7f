// Whether a job would get its quota on an empty cluster, by the model that `usher why` uses.
import type { Cluster } from "../../../admission/cluster.ts";
import type { PodSet } from "../../../scheduling/job.ts";
import { decide } from "../../../scheduling/quota/admission.ts";
import { describeTrial } from "../../../scheduling/quota/explain.ts";
import type { Queue } from "../../../scheduling/quota/queue.ts";
import { potentialOf, splitPair } from "../../../scheduling/quota/tree.ts";
import { Usage } from "../../../scheduling/quota/usage.ts";
import { firstOf } from "../../../scheduling/words.ts";
import { memoize } from "../../../util/lazy.ts";
import { settingsOf } from "../configuration/settings.ts";
import { ClusterQueue, Cohort } from "../kinds.generated.ts";
import { knowsAll } from "../queues.ts";
import { buildQueues, queuesOf } from "../scheduling/queues.ts";

/** Far more than any quota. */
const BOUNDLESS = "1e40";

/** In a cohort that has all that it may ask for, only its own `borrowingLimit` binds a queue. */
function inRichCohort(object: ClusterQueue, cluster: Cluster): Queue | undefined {
  const resourceGroups = object.spec?.resourceGroups?.map(({ flavors }) => ({
    flavors: flavors?.map(({ name, resources }) => ({
      name,
      resources: resources?.map((each) => ({ name: each.name, nominalQuota: BOUNDLESS })),
    })),
  }));
  const cohort: Cohort = { metadata: { name: object.spec?.cohortName }, spec: { resourceGroups } };
  return buildQueues([object], [cohort], cluster).get(object.metadata?.name ?? "");
}

/** A queue that seems alone in its cohort probably has partners that are not in sight. */
export function modelOf(object: ClusterQueue, cluster: Cluster): Queue | undefined {
  const queue = queuesOf(cluster).get(object.metadata?.name ?? "");
  const cohort = queue?.node.parent;
  const isAllKnown = knowsAll(ClusterQueue, cluster) && knowsAll(Cohort, cluster);
  const isAlone = cohort?.children.length === 1 && cohort.limits.size === 0 && !cohort.parent;
  return isAlone && !isAllKnown ? inRichCohort(object, cluster) : queue;
}

/** Levels have a rule of their own, and a flavor that is not known may have any. */
const withoutTopology = memoize(
  (queue: Queue, { counts }: ReturnType<typeof settingsOf>): Queue => ({
    ...queue,
    topologyOnly: false,
    groups: queue.groups.map(({ resources, flavors }) => ({
      resources: new Set([...resources].filter(counts)),
      flavors: flavors.map((flavor) => ({ ...flavor, levels: undefined })),
    })),
  }),
);

export interface DeadEnd {
  /** Of the pod set for which no flavor is left. */
  readonly index: number;
  /** One of which a flavor that would take the pods has too little; absent if no flavor takes them. */
  readonly resource: string | undefined;
  readonly reasons: string;
}

export function deadEndOf(given: readonly PodSet[], model: Queue, cluster: Cluster): DeadEnd | undefined {
  const [queue, usage] = [withoutTopology(model, settingsOf(cluster)), new Usage()];
  const podSets = given.map((podSet): PodSet => ({ ...podSet, topology: undefined }));
  const request = { queue, podSets: podSets.filter(({ count }) => count > 0), priority: 0, queuedAt: 0 };
  const { success, failures, cutShort } = decide(request, { usage, admittedIn: () => [], domainsOf: () => undefined });
  const search = success || cutShort ? undefined : failures[0]?.assignment.failed;
  if (!search || search.trials.length === 0) return undefined;
  const short = search.trials
    .flatMap(({ shares }) => shares)
    .find(({ pair, amount }) => amount > potentialOf(queue.node, pair));
  return {
    index: podSets.findIndex((podSet) => search.podSets.includes(podSet)),
    resource: short && splitPair(short.pair).resource,
    reasons: firstOf(search.trials.flatMap((trial) => describeTrial(trial, search, queue, usage) ?? [])).join("; "),
  };
}
