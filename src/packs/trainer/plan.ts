// A TrainJob's runtime with the job's patches laid over it. The webhook judges this, and the controller builds on it.
import type { Context, Rule } from "../../admission/rule.ts";
import { Field } from "../../field/field.ts";
import type { Problem } from "../../field/problem.ts";
import { memoizeLast } from "../../util/lazy.ts";
import type { JobSetSpec } from "../jobset/kinds.generated.ts";
import { podSpecOf, type ReplicatedJob } from "../jobset/parts.ts";
import { NONE } from "../kubernetes/checks.ts";
import { type TrainingRuntimeMlPolicy, TrainJob } from "./kinds.generated.ts";
import { type Layer, laidOver } from "./layers.ts";
import {
  findRuntime,
  jobSetSpecOf,
  patchedTemplateOf,
  patchesOf,
  RUNTIMES,
  type Runtime,
  runtimeRefOf,
} from "./parts.ts";

export interface Plan {
  readonly job: Field<TrainJob>;
  readonly runtime: Runtime;
  readonly policy: TrainingRuntimeMlPolicy | undefined;
  /** The runtime's, and then each patch. */
  readonly layers: readonly Layer[];
  readonly spec: JobSetSpec;
  /** Those of `spec`. Their paths are not the TrainJob's. */
  readonly jobs: readonly ReplicatedJob[];
}

/** `undefined` unless the runtime is known. */
export const planOf = memoizeLast((job: Field<TrainJob>, context: Context<TrainJob>): Plan | undefined => {
  const runtime = findRuntime(job, context);
  if (!runtime) return undefined;
  const patches = patchesOf(job).map((patch): Layer => {
    const spec = patchedTemplateOf(patch).get("spec");
    return { spec: spec.value ?? {}, pathIn: (path) => [...spec.path, ...path] };
  });
  const layers = [{ spec: jobSetSpecOf(runtime).value ?? {}, pathIn: () => runtimeRefOf(job).path }, ...patches];
  const spec = layers.reduce(laidOver, {});
  const jobs = new Field(spec).get("replicatedJobs").items();
  return { job, runtime, policy: runtime.value?.spec?.mlPolicy, layers, spec, jobs };
});

export const jobNamed = ({ jobs }: Plan, name: string | undefined) => jobs.find(({ value }) => value?.name === name);

export const containerNamed = (job: ReplicatedJob, name: string) =>
  podSpecOf(job).value?.containers?.find((container) => container?.name === name);

/** The labels or annotations of the JobSet. */
export function jobSetMetadata({ job, runtime }: Plan, key: "labels" | "annotations"): Record<string, string> {
  const templates = [runtime.get("spec").get("template"), ...patchesOf(job).map(patchedTemplateOf)];
  return Object.fromEntries(templates.flatMap(({ value }) => Object.entries(value?.metadata?.[key] ?? {})));
}

interface PlanRule extends Omit<Rule<TrainJob>, "kind" | "check"> {
  check(plan: Plan, context: Context<TrainJob>): Iterable<Problem>;
}

/** It says nothing unless the job's runtime is known. */
export const planRule = ({ check, reads = [], ...rule }: PlanRule): Rule<TrainJob> => ({
  ...rule,
  kind: TrainJob,
  reads: [...RUNTIMES, ...reads],
  check(job, context) {
    const plan = planOf(job, context);
    return plan ? check(plan, context) : NONE;
  },
});
