// A runtime is the template of a JobSet. A TrainJob names one, and changes some of it.
import type { Kind } from "../../admission/kind.ts";
import type { Context } from "../../admission/rule.ts";
import type { Field } from "../../field/field.ts";
import type { ReplicatedJob } from "../jobset/parts.ts";
import { label } from "../operators/metadata.ts";
import { ClusterTrainingRuntime, TrainingRuntime, type TrainJob } from "./kinds.generated.ts";

export type Runtime = Field<TrainingRuntime>;

export const RUNTIMES: readonly Kind<TrainingRuntime>[] = [ClusterTrainingRuntime, TrainingRuntime];
export const TRAINER_CONTROLLER = "trainer.kubeflow.org/trainjob-controller";

/** The name of the job, and of the container, that trains. */
export const NODE = "node";
export const LAUNCHER = "launcher";
export const TRAINER = "trainer";
/** By the field of a TrainJob's `initializer`: the name of its step, its job and its container. */
export const INITIALIZERS = [
  ["dataset", "dataset-initializer"],
  ["model", "model-initializer"],
] as const;

/** Which part of a TrainJob a replicated job stands for. */
export const stepOf = (job: ReplicatedJob) =>
  label(job.get("template"), "trainer.kubeflow.org/trainjob-ancestor-step").value;

export const jobSetSpecOf = (runtime: Runtime) => runtime.get("spec").get("template").get("spec");
export const runtimeRefOf = (job: Field<TrainJob>) => job.get("spec").get("runtimeRef");
export const trainerOf = (job: Field<TrainJob>) => job.get("spec").get("trainer");
export const patchesOf = (job: Field<TrainJob>) => job.get("spec").get("runtimePatches").items();

export type Patch = ReturnType<typeof patchesOf>[number];
export const patchedTemplateOf = (patch: Patch) => patch.get("trainingRuntimeSpec").get("template");
export const patchedJobsOf = (patch: Patch) => patchedTemplateOf(patch).get("spec").get("replicatedJobs");

/** `undefined` if the reference is to neither kind of runtime. */
export function runtimeTarget(job: Field<TrainJob>, namespace: string) {
  const {
    apiGroup = TrainingRuntime.group,
    kind: named = ClusterTrainingRuntime.kind,
    name = "",
  } = runtimeRefOf(job).value ?? {};
  const kind = RUNTIMES.find((each) => each.group === apiGroup && each.kind === named);
  return kind && { kind, name, namespace: kind === TrainingRuntime ? namespace : undefined };
}

/** The caller's `reads` must name both `RUNTIMES`. */
export function findRuntime(job: Field<TrainJob>, { cluster, namespace }: Context<unknown>): Runtime | undefined {
  const target = runtimeTarget(job, namespace);
  return target && cluster.find(target.kind, target.name, target.namespace).object;
}
