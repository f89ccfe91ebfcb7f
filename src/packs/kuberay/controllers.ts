// A job or a service makes a cluster, and a cluster makes pods.
import { type Child, defineController } from "../../admission/children.ts";
import { Field } from "../../field/field.ts";
import { childFrom, nameOfParent } from "../kubernetes/controllers/child.ts";
import { Job } from "../kubernetes/kinds.generated.ts";
import { RayCluster, type RayClusterSpec, RayCronJob, RayJob, RayService } from "./kinds.generated.ts";
import {
  clusterSpecOf,
  headOf,
  KUBERAY_CONTROLLER,
  ORIGIN,
  type RayObject,
  selectsCluster,
  submissionModeOf,
  submitterOf,
  workersOf,
} from "./parts.ts";
import { headPodOf, workerPodOf } from "./pods.ts";

const SUBMITTER_RETRIES = 2;

const runsElsewhere = ({ value }: Field<RayObject>) =>
  (value?.spec?.managedBy ?? KUBERAY_CONTROLLER) !== KUBERAY_CONTROLLER;

/** It has its parent's labels and annotations. */
function clusterOf(parent: Field<RayObject>, changes: RayClusterSpec = {}): Child {
  const spec = clusterSpecOf(parent);
  return childFrom(RayCluster, parent, new Field({ metadata: parent.value?.metadata ?? {}, spec: spec.value ?? {} }), {
    count: 1,
    name: `${nameOfParent(parent)}-xxxxx`,
    labels: { [ORIGIN]: parent.value?.kind ?? "" },
    spec: changes,
    pathIn: ([top, ...below]) => (top === "spec" ? [...spec.path, ...below] : undefined),
  });
}

function withSidecar(job: Field<RayJob>): RayClusterSpec {
  const spec = clusterSpecOf(job);
  const head = headOf(spec).value;
  const containers = [...(head?.template?.spec?.containers ?? []), submitterOf(spec)];
  const template = { ...head?.template, spec: { ...head?.template?.spec, containers, restartPolicy: "Never" } };
  return { headGroupSpec: { ...head, template } };
}

function submitterJobOf(job: Field<RayJob>): Child[] {
  const { submitterPodTemplate, submitterConfig } = job.value?.spec ?? {};
  const container = submitterOf(clusterSpecOf(job));
  // The default submitter has the head's image: that of a selected cluster is not known.
  if (!submitterPodTemplate && !container.image) return [];
  const template = submitterPodTemplate ?? { spec: { containers: [container], restartPolicy: "Never" } };
  const spec = { template, backoffLimit: submitterConfig?.backoffLimit ?? SUBMITTER_RETRIES };
  const child = childFrom(Job, job, new Field({ spec }), {
    count: 1,
    role: "submitter",
    name: nameOfParent(job),
    pathIn([top, key = "", ...below]) {
      if (top !== "spec") return undefined;
      return key === "template" ? ["spec", "submitterPodTemplate", ...below] : ["spec", "submitterConfig", key];
    },
  });
  return [child];
}

const clusterController = defineController({
  id: "kuberay/cluster-controller",
  kind: RayCluster,
  creates(cluster) {
    if (runsElsewhere(cluster) || !cluster.get("spec").present) return [];
    return [headPodOf(cluster), ...workersOf(cluster.get("spec")).map((group) => workerPodOf(cluster, group))];
  },
});

const jobController = defineController({
  id: "kuberay/job-controller",
  kind: RayJob,
  *creates(job) {
    if (runsElsewhere(job)) return;
    const mode = submissionModeOf(job.get("spec"));
    if (clusterSpecOf(job).present && !selectsCluster(job.get("spec"))) {
      yield clusterOf(job, mode === "SidecarMode" ? withSidecar(job) : {});
    }
    if (mode === "K8sJobMode") yield* submitterJobOf(job);
  },
});

const serviceController = defineController({
  id: "kuberay/service-controller",
  kind: RayService,
  creates: (service) => (runsElsewhere(service) || !clusterSpecOf(service).present ? [] : [clusterOf(service)]),
});

const cronJobController = defineController({
  id: "kuberay/cron-job-controller",
  kind: RayCronJob,
  creates(cronJob) {
    const template = cronJob.get("spec").get("jobTemplate");
    const job = childFrom(RayJob, cronJob, new Field({ spec: template.value ?? {} }), {
      count: 1,
      name: `${nameOfParent(cronJob)}-0000000000`,
      pathIn: ([top, ...below]) => (top === "spec" ? [...template.path, ...below] : undefined),
    });
    return template.present ? [job] : [];
  },
});

export const controllers = [clusterController, jobController, serviceController, cronJobController];
