// Kueue counts the containers that KubeRay adds to the head, but not its init container, nor a group's bounds.
import { Field } from "../../../field/field.ts";
import { Quantity } from "../../../field/quantity.ts";
import { RayJob } from "../../kuberay/kinds.generated.ts";
import {
  autoscalerOf,
  autoscales,
  clusterSpecOf,
  headOf,
  jobSpecOf,
  type RayObject,
  selectsCluster,
  submissionModeOf,
  submitterOf,
  toleratesFaults,
  workersOf,
} from "../../kuberay/parts.ts";
import type { Container, PodTemplateSpec } from "../../kubernetes/kinds.generated.ts";
import type { PodSet } from "./pod-sets.ts";

export const HEAD = "head";

/** What the Job that cleans up Redis asks for. It runs on the head's quota. */
const CLEANUP_REQUESTS = { cpu: "200m", memory: "256Mi" };

const submitsIn = (object: Field<RayObject>, mode: string) =>
  object.value?.kind === RayJob.kind && submissionModeOf(jobSpecOf(object)) === mode;

function withRoomForCleanup(container: Container): Container {
  const requests = { ...container.resources?.requests };
  for (const [name, least] of Object.entries(CLEANUP_REQUESTS)) {
    const [asked, floor = Quantity.zero] = [Quantity.parse(requests[name] ?? 0), Quantity.parse(least)];
    if (asked && asked.compare(floor) < 0) requests[name] = least;
  }
  return { ...container, resources: { ...container.resources, requests } };
}

function headTemplate(object: Field<RayObject>): Field<PodTemplateSpec> {
  const spec = clusterSpecOf(object);
  const template = headOf(spec).get("template");
  const containers = [...(template.value?.spec?.containers ?? [])];
  if (containers[0] && toleratesFaults(object)) containers[0] = withRoomForCleanup(containers[0]);
  if (autoscales(spec)) containers.push(autoscalerOf(spec));
  if (submitsIn(object, "SidecarMode")) containers.push(submitterOf(spec));
  return new Field(
    { ...template.value, spec: { ...template.value?.spec, containers } },
    template.parent,
    template.step,
  );
}

function submitter(object: Field<RayObject>): PodSet {
  const given = jobSpecOf(object).get("submitterPodTemplate");
  const template = given.value ?? { spec: { containers: [submitterOf(clusterSpecOf(object))] } };
  return { name: "submitter", count: 1, template: new Field(template, given.parent, given.step) };
}

/** A job that selects a cluster has none: Kueue passes it by. */
export function ofRay(object: Field<RayObject>): PodSet[] {
  const spec = clusterSpecOf(object);
  if (!spec.present || selectsCluster(jobSpecOf(object))) return [];
  const workers = workersOf(spec).map((group) => {
    const { groupName = "", replicas = 1, numOfHosts = 1 } = group.value ?? {};
    return {
      name: groupName.toLowerCase(),
      count: replicas * Math.max(numOfHosts, 1),
      template: group.get("template"),
    };
  });
  const head = { name: HEAD, count: 1, template: headTemplate(object) };
  return [head, ...workers, ...(submitsIn(object, "K8sJobMode") ? [submitter(object)] : [])];
}
