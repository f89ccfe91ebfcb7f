// What Kueue's webhooks ask of a Ray cluster that waits in a queue, alone or in a job or a service.
import type { Field } from "../../../field/field.ts";
import { forbidden, invalid, required, tooMany } from "../../../field/problem.ts";
import { RayCluster, RayJob, RayService } from "../../kuberay/kinds.generated.ts";
import {
  autoscales,
  clusterSpecOf,
  groupsOf,
  jobSpecOf,
  podSpecOf,
  type RayObject,
  selectsCluster,
  workersOf,
} from "../../kuberay/parts.ts";
import { isElastic } from "../annotations.ts";
import { ELASTIC_JOB, MULTIKUEUE } from "../keys.ts";
import { type JobContext, jobRule, queueOf } from "./job.ts";
import { HEAD } from "./ray-pod-sets.ts";

/** A Workload has 18 pod sets at most, and the head is one. */
const MAX_WORKER_GROUPS = 17;

const isQueued = (object: Field<RayObject>, { settings }: JobContext) =>
  settings.managesJobsWithoutQueue || queueOf(object) !== "";

const cluster = jobRule<RayObject>({
  id: "kueue/ray-cluster",
  kind: [RayCluster, RayJob, RayService],
  upstream: { function: "raycluster.ValidateCreate" },
  summary: "A Ray cluster in a queue autoscales only if it is elastic, and has 17 groups at most, none named `head`.",
  *check(object, context) {
    if (!isQueued(object, context) || selectsCluster(jobSpecOf(object))) return;
    const spec = clusterSpecOf(object);
    if (autoscales(spec) && !isElastic(object, context.settings)) {
      yield invalid(
        spec.get("enableInTreeAutoscaling"),
        `a ${context.kind} in a queue can autoscale only if it is elastic`,
        {
          help: `add the annotation \`${ELASTIC_JOB}: "true"\``,
        },
      );
    }
    const workers = workersOf(spec);
    if (workers.length > MAX_WORKER_GROUPS) {
      yield tooMany(
        spec.get("workerGroupSpecs"),
        `Kueue takes ${MAX_WORKER_GROUPS} groups at most, and there are ${workers.length}`,
      );
    }
    for (const group of workers.filter(({ value }) => value?.groupName === HEAD)) {
      yield forbidden(group.get("groupName"), `Kueue keeps the name \`${HEAD}\` for the head's pod set`);
    }
  },
});

const job = jobRule<RayObject>({
  id: "kueue/ray-job",
  kind: RayJob,
  upstream: { function: "RayJobWebhook.validateCreate" },
  summary: "A RayJob in a queue has a cluster of its own and shuts it down, or else only selects one.",
  *check(object, context) {
    if (!isQueued(object, context)) return;
    const [spec, own] = [jobSpecOf(object), clusterSpecOf(object)];
    if (selectsCluster(spec)) {
      if (own.present)
        yield invalid(spec.get("clusterSelector"), "a RayJob in a queue cannot have both a selector and a cluster");
    } else if (!own.present) yield required(own, "a RayJob in a queue needs `rayClusterSpec` or `clusterSelector`");
    else if (!spec.value?.shutdownAfterJobFinishes) {
      yield invalid(spec.get("shutdownAfterJobFinishes"), "a RayJob in a queue must give its quota back when it ends", {
        help: "set `shutdownAfterJobFinishes` to true",
      });
    }
  },
});

const elastic = jobRule<RayObject>({
  id: "kueue/elastic-ray-cluster",
  kind: RayCluster,
  upstream: { function: "validateElasticJob" },
  summary:
    "An elastic RayCluster keeps Kueue's scheduling gate in each template, and does not autoscale under MultiKueue.",
  *check(object, context) {
    if (!isQueued(object, context) || !isElastic(object, context.settings)) return;
    const spec = clusterSpecOf(object);
    for (const gates of groupsOf(spec).map((group) => podSpecOf(group).get("schedulingGates"))) {
      if (gates.value?.some((gate) => gate?.name === ELASTIC_JOB)) continue;
      yield invalid(gates, `each template of an elastic RayCluster needs the scheduling gate \`${ELASTIC_JOB}\``, {
        help: "Kueue adds it only to a new cluster: state it in the manifest",
      });
    }
    if (autoscales(spec) && spec.value?.managedBy === MULTIKUEUE) {
      yield forbidden(spec.get("enableInTreeAutoscaling"), "a RayCluster that MultiKueue manages cannot autoscale");
    }
  },
});

export const rayRules = [cluster, job, elastic];
