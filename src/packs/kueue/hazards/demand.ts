// What a job or a Workload asks of its ClusterQueue.
import type { Cluster } from "../../../admission/cluster.ts";
import type { Context } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import type { Path } from "../../../field/path.ts";
import { fewestOf, type PodSet } from "../../../scheduling/job.ts";
import { lazy, memoizeLast } from "../../../util/lazy.ts";
import type { PodSpec } from "../../kubernetes/kinds.generated.ts";
import { annotation, label } from "../annotations.ts";
import { type Settings, settingsOf } from "../configuration/settings.ts";
import { podSetsOfJob } from "../jobs/integrations.ts";
import { type AnyJob, isManaged, type JobContext } from "../jobs/job.ts";
import { LEVEL_KEYS } from "../jobs/topology.ts";
import { QUEUE_NAME } from "../keys.ts";
import { podSetsOf } from "../kinds/workload.ts";
import type { ClusterQueue, Workload } from "../kinds.generated.ts";
import { clusterQueueBehind } from "../queues.ts";
import { podSetOf } from "../scheduling/pod-sets.ts";
import { type DeadEnd, deadEndOf, modelOf } from "./size.ts";

/** A pod set at the fewest pods that it can start with, and where it is written. */
export interface Part {
  readonly podSet: PodSet;
  readonly spec: Field<PodSpec>;
  /** The fields that may name a topology level. */
  readonly levels: readonly Field<string>[];
  /** Where the job gives a field of a template that is not written in it. */
  readonly pathIn?: ((path: Path) => Path) | undefined;
}

export interface Demand {
  /** The field that names the LocalQueue. */
  readonly queueName: Field<string>;
  readonly namespace: string;
  readonly queue: ClusterQueue;
  readonly parts: readonly Part[];
  readonly settings: Settings;
  readonly cluster: Cluster;
  deadEnd(): DeadEnd | undefined;
}

function demandOn(
  queueName: Field<string>,
  partsOf: (settings: Settings) => Part[],
  { cluster, namespace }: Context<unknown>,
): Demand | undefined {
  const queue = clusterQueueBehind(queueName.value ?? "", namespace, cluster)?.value;
  if (!queue) return undefined;
  const settings = settingsOf(cluster);
  const parts = partsOf(settings).filter(({ podSet }) => podSet.count > 0);
  const deadEnd = lazy(() => {
    const model = modelOf(queue, cluster);
    return (
      model &&
      deadEndOf(
        parts.map(({ podSet }) => podSet),
        model,
        cluster,
      )
    );
  });
  return { queueName, namespace, queue, parts, settings, cluster, deadEnd };
}

export const demandOfJob = memoizeLast((job: Field<AnyJob>, context: JobContext) => {
  const parts = (settings: Settings) =>
    (podSetsOfJob(job, context) ?? []).map(({ template, pathIn, ...counts }) => ({
      podSet: fewestOf(podSetOf({ ...counts, template: template.value }, {}, settings)),
      spec: template.get("spec"),
      levels: LEVEL_KEYS.map((key) => annotation(template, key)),
      pathIn,
    }));
  return isManaged(job, context) ? demandOn(label(job, QUEUE_NAME), parts, context) : undefined;
});

export const demandOfWorkload = memoizeLast((workload: Field<Workload>, context: Context<Workload>) => {
  const parts = (settings: Settings) =>
    podSetsOf(workload).map((podSet) => {
      const [template, request] = [podSet.get("template"), podSet.get("topologyRequest")];
      return {
        podSet: fewestOf(podSetOf(podSet.value ?? {}, {}, settings)),
        spec: template.get("spec"),
        levels: [
          ...LEVEL_KEYS.map((key) => annotation(template, key)),
          request.get("required"),
          request.get("preferred"),
        ],
      };
    });
  return demandOn(workload.get("spec").get("queueName"), parts, context);
});
