// A runtime's steps, and a TrainJob's reference to its runtime.
import { checkReference } from "../../admission/cluster.ts";
import { defineRule } from "../../admission/rule.ts";
import { invalid, listOf, notSupported, quote } from "../../field/problem.ts";
import { podSpecOf, replicasOf } from "../jobset/parts.ts";
import { PriorityClass } from "../kubernetes/kinds.generated.ts";
import { label } from "../operators/metadata.ts";
import { ClusterTrainingRuntime, TrainingRuntime, TrainJob } from "./kinds.generated.ts";
import {
  INITIALIZERS,
  jobSetSpecOf,
  NODE,
  RUNTIMES,
  type Runtime,
  runtimeRefOf,
  runtimeTarget,
  stepOf,
  TRAINER,
} from "./parts.ts";
import { containerNamed, jobNamed, jobSetMetadata, planRule } from "./plan.ts";

const SUPPORT = "trainer.kubeflow.org/support";
const VOLCANO_QUEUE = "scheduling.volcano.sh/queue-name";
const INITIALIZER_VOLUME = "initializer";

const isDeprecated = (runtime: Runtime) =>
  runtime.value?.kind === ClusterTrainingRuntime.kind && label(runtime, SUPPORT).value === "deprecated";

const steps = defineRule({
  id: "trainer/runtime-step",
  kind: RUNTIMES,
  effect: "refused",
  upstream: { function: "validateReplicatedJobs" },
  summary: "A runtime's job for a step has one replica, and a container of the name that Trainer fills in.",
  *check(runtime, { old, definition }) {
    if (old && definition.kind === TrainingRuntime.kind) return;
    for (const job of jobSetSpecOf(runtime).get("replicatedJobs").items()) {
      const step = stepOf(job);
      const container = step === TRAINER ? NODE : INITIALIZERS.find(([, name]) => name === step)?.[1];
      if (!container) continue;
      if (replicasOf(job) !== 1) {
        yield invalid(job.get("replicas"), `the job of the step ${quote(step)} must have 1 replica`, {
          help: step === TRAINER ? "set the number of pods with `numNodes`" : undefined,
        });
      }
      if (containerNamed(job, container)) continue;
      yield invalid(
        podSpecOf(job).get("containers"),
        `the step ${quote(step)} needs a container named \`${container}\``,
      );
    }
  },
});

const reference = defineRule({
  id: "trainer/runtime-reference",
  kind: TrainJob,
  effect: "refused",
  reads: RUNTIMES,
  upstream: { function: "ValidateObjects" },
  summary: "A job names a runtime that exists, also in an update.",
  check(job, { cluster, namespace }) {
    const [field, target] = [runtimeRefOf(job), runtimeTarget(job, namespace)];
    if (target) return target.name ? checkReference(field.get("name"), cluster, target) : [];
    const kinds = listOf(RUNTIMES.map(({ kind }) => kind));
    return [notSupported(field, `a runtime must be a ${kinds} of the group \`${TrainingRuntime.group}\``)];
  },
});

const initializers = planRule({
  id: "trainer/initializer",
  effect: "refused",
  when: ["spec.initializer"],
  upstream: { function: "JobSet.Validate" },
  summary: "For each initializer of a job, its runtime has a job and a container of that name, with a volume to fill.",
  *check(plan) {
    for (const [key, name] of INITIALIZERS) {
      if (!plan.job.value?.spec?.initializer?.[key]) continue;
      const job = jobNamed(plan, name);
      const container = job && containerNamed(job, name);
      if (container?.volumeMounts?.some((mount) => mount?.name === INITIALIZER_VOLUME)) continue;
      const lacking = container
        ? `mount of \`${INITIALIZER_VOLUME}\` in \`${name}\``
        : `${job ? "container" : "job"} \`${name}\``;
      yield invalid(runtimeRefOf(plan.job), `the runtime has no ${lacking}, which \`initializer.${key}\` needs`);
    }
  },
});

const volcano = planRule({
  id: "trainer/volcano-gang",
  effect: "refused",
  reads: [PriorityClass],
  upstream: { function: "Volcano.Validate" },
  summary: "Under Volcano, the runtime's priority classes exist, and the annotation for its queue is not empty.",
  *check(plan, { cluster }) {
    if (!plan.runtime.value?.spec?.podGroupPolicy?.volcano) return;
    const field = runtimeRefOf(plan.job);
    if (jobSetMetadata(plan, "annotations")[VOLCANO_QUEUE] === "") {
      yield invalid(field, `the annotation \`${VOLCANO_QUEUE}\` of the runtime or a patch is empty`);
    }
    for (const name of new Set(plan.jobs.map((job) => podSpecOf(job).value?.priorityClassName))) {
      if (name === "system-cluster-critical" || name === "system-node-critical") return;
      if (name) yield* checkReference(field, cluster, { kind: PriorityClass, name }, "which the runtime names");
    }
  },
});

const deprecated = defineRule({
  id: "trainer/deprecated-runtime",
  kind: ClusterTrainingRuntime,
  effect: "harms",
  operations: ["CREATE"],
  when: [`metadata.labels[${SUPPORT}]`],
  summary: "A cluster's runtime that is labelled as deprecated will be removed from Trainer.",
  check: (runtime) =>
    isDeprecated(runtime) ? [invalid(label(runtime, SUPPORT), "this runtime is deprecated, and will be removed")] : [],
});

const onDeprecated = planRule({
  id: "trainer/deprecated-reference",
  effect: "harms",
  summary: "A job that names a deprecated runtime will be refused once that runtime is removed.",
  check: ({ job, runtime }) =>
    isDeprecated(runtime)
      ? [invalid(runtimeRefOf(job).get("name"), "this runtime is deprecated, and will be removed")]
      : [],
});

export const runtimeRules = [steps, reference, initializers, volcano, deprecated, onDeprecated];
