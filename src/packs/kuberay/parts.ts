// The parts of a Ray cluster, wherever its spec is written.
import type { Kind } from "../../admission/kind.ts";
import type { Field } from "../../field/field.ts";
import type { Container, EnvVar, ResourceRequirements } from "../kubernetes/kinds.generated.ts";
import { annotation } from "../operators/metadata.ts";
import {
  RayCluster,
  type RayClusterHeadGroupSpec,
  type RayClusterSpec,
  RayCronJob,
  type RayCronJobSpec,
  RayJob,
  type RayJobSpec,
  RayService,
  type RayServiceSpec,
} from "./kinds.generated.ts";

/** Any of KubeRay's kinds. A field that a kind does not have is absent. */
export interface RayObject extends Omit<RayCluster, "spec"> {
  readonly spec?: RayClusterSpec & RayJobSpec & RayServiceSpec & RayCronJobSpec;
}

export type ClusterSpec = Field<RayClusterSpec>;
/** What the head and a group of workers have in common. */
export type Group = Field<Pick<RayClusterHeadGroupSpec, "labels" | "rayStartParams" | "resources" | "template">>;

export const RAY_KINDS: readonly Kind<RayObject>[] = [RayCluster, RayJob, RayService, RayCronJob];
export const JOB_KINDS: readonly Kind<RayObject>[] = [RayJob, RayCronJob];

export const KUBERAY_CONTROLLER = "ray.io/kuberay-operator";
export const FAULT_TOLERANCE = "ray.io/ft-enabled";
/** The label that names the kind from which a cluster was made. */
export const ORIGIN = "ray.io/originated-from-crd";

export const jobSpecOf = (object: Field<RayObject>): Field<RayJobSpec> =>
  object.value?.kind === RayCronJob.kind ? object.get("spec").get("jobTemplate") : object.get("spec");

/** Absent in a job that selects a cluster. */
export function clusterSpecOf(object: Field<RayObject>): ClusterSpec {
  const kind = object.value?.kind;
  if (kind === RayCluster.kind) return object.get("spec");
  return kind === RayService.kind
    ? object.get("spec").get("rayClusterConfig")
    : jobSpecOf(object).get("rayClusterSpec");
}

export const headOf = (spec: ClusterSpec) => spec.get("headGroupSpec");
export const workersOf = (spec: ClusterSpec) => spec.get("workerGroupSpecs").items();
export const groupsOf = (spec: ClusterSpec): Group[] => [headOf(spec), ...workersOf(spec)];
export const podSpecOf = (group: Group) => group.get("template").get("spec");
export const rayContainerOf = (group: Group) => podSpecOf(group).get("containers").item(0);

export const variableOf = (holder: Field<{ readonly env?: readonly EnvVar[] }>, name: string) =>
  holder
    .get("env")
    .items()
    .find(({ value }) => value?.name === name);

export const autoscales = (spec: ClusterSpec) => spec.value?.enableInTreeAutoscaling === true;
export const selectsCluster = (job: Field<RayJobSpec>) => Object.keys(job.value?.clusterSelector ?? {}).length > 0;
export const submissionModeOf = (job: Field<RayJobSpec>) => job.value?.submissionMode ?? "K8sJobMode";

export const toleratesFaults = (object: Field<RayObject>) =>
  annotation(object, FAULT_TOLERANCE).value?.toLowerCase() === "true" ||
  clusterSpecOf(object).get("gcsFaultToleranceOptions").present;

export const fixedResources = (cpu: string, memory: string): ResourceRequirements => ({
  requests: { cpu, memory },
  limits: { cpu, memory },
});

/** The container that autoscaling adds to the head. */
export function autoscalerOf(spec: ClusterSpec): Container {
  const {
    idleTimeoutSeconds: _idle,
    upscalingMode: _mode,
    version: _version,
    ...own
  } = spec.value?.autoscalerOptions ?? {};
  const image = rayContainerOf(headOf(spec)).value?.image ?? "";
  return { name: "autoscaler", image, resources: fixedResources("500m", "512Mi"), ...own };
}

/** The container that submits a job, unless the job has a template for it. */
export const submitterOf = (spec: ClusterSpec): Container => ({
  name: "ray-job-submitter",
  image: rayContainerOf(headOf(spec)).value?.image ?? "",
  resources: { requests: { cpu: "500m", memory: "200Mi" }, limits: { cpu: "1", memory: "1Gi" } },
});
