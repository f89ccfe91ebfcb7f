// What a job or a Workload asks of its ClusterQueue.
import type { Cluster } from "../../../admission/cluster.ts";
import type { Context } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import type { Path } from "../../../field/path.ts";
import { Quantity } from "../../../field/quantity.ts";
import { memoizeLast } from "../../../util/lazy.ts";
import type { PodSpec } from "../../kubernetes/kinds.generated.ts";
import { type Amounts, podRequests } from "../../kubernetes/pod/requests.ts";
import { annotation } from "../annotations.ts";
import { type Settings, settingsOf } from "../configuration/settings.ts";
import { podSetsOfJob } from "../jobs/integrations.ts";
import { type AnyJob, isManaged, type JobContext, queueOf } from "../jobs/job.ts";
import { LEVEL_KEYS } from "../jobs/topology.ts";
import { groupsOf } from "../kinds/quotas.ts";
import { podSetsOf } from "../kinds/workload.ts";
import type { ClusterQueue, Workload } from "../kinds.generated.ts";
import { clusterQueueBehind } from "../queues.ts";

/** Pods of one shape, which are admitted together or not at all. */
interface PodSet {
  readonly spec: Field<PodSpec>;
  /** The fewest pods that it can start with. */
  readonly count: number;
  /** The fields that may name a topology level. */
  readonly levels: readonly Field<string>[];
  /** Where the job gives a field of a template that is not written in it. */
  readonly pathIn?: ((path: Path) => Path) | undefined;
}

export interface Demand extends PodSet {
  readonly queue: Field<ClusterQueue>;
  /** What one pod needs, of the resources that count against quota. */
  readonly requests: Amounts;
  readonly settings: Settings;
  readonly cluster: Cluster;
}

function demandsOn(queueName: string, podSets: () => PodSet[], { cluster, namespace }: Context<unknown>): Demand[] {
  const queue = clusterQueueBehind(queueName, namespace, cluster);
  if (!queue) return [];
  const settings = settingsOf(cluster);
  const countsPods = groupsOf(queue).some(({ value }) => value?.coveredResources?.includes("pods"));
  return podSets()
    .filter(({ count }) => count > 0)
    .map(({ spec, count, levels, pathIn }) => {
      const all = podRequests(spec.value ?? {}, { limitsAsRequests: true });
      const requests = new Map([...all].filter(([name, amount]) => amount.sign > 0 && settings.counts(name)));
      if (countsPods) requests.set("pods", Quantity.of(1));
      return { spec, count, levels, pathIn, queue, requests, settings, cluster };
    });
}

export const demandsOfJob = memoizeLast((job: Field<AnyJob>, context: JobContext): Demand[] => {
  if (!isManaged(job, context)) return [];
  const podSets = () =>
    (podSetsOfJob(job, context) ?? []).map(({ template, count, minCount, pathIn }) => ({
      spec: template.get("spec"),
      count: minCount ?? count,
      levels: LEVEL_KEYS.map((key) => annotation(template, key)),
      pathIn,
    }));
  return demandsOn(queueOf(job), podSets, context);
});

export const demandsOfWorkload = memoizeLast((workload: Field<Workload>, context: Context<Workload>): Demand[] => {
  const podSets = () =>
    podSetsOf(workload).map((podSet) => {
      const [template, request] = [podSet.get("template"), podSet.get("topologyRequest")];
      const annotated = LEVEL_KEYS.map((key) => annotation(template, key));
      return {
        spec: template.get("spec"),
        count: podSet.value?.minCount ?? podSet.value?.count ?? 1,
        levels: [...annotated, request.get("required"), request.get("preferred")],
      };
    });
  return demandsOn(workload.value?.spec?.queueName ?? "", podSets, context);
});
