import { type Draft, defineRule, type Target } from "../../../admission/rule.ts";
import { Field } from "../../../field/field.ts";
import { invalid } from "../../../field/problem.ts";
import { isOn } from "../gates.ts";
import { immutable } from "../immutable.ts";
import { Job, type PodSpec } from "../kinds.generated.ts";
import { containersOf } from "../pod/defaults.ts";
import { blankNodeChoice, fixedPart } from "./pod-update.ts";
import { podOf } from "./templates.ts";

const FIXED = [
  "selector",
  "completionMode",
  "podFailurePolicy",
  "successPolicy",
  "backoffLimitPerIndex",
  "managedBy",
] as const;
const RECREATE = "delete the Job and create it again, or give it a new name";

/** Suspended, with no pods that a new template would disagree with. */
function isIdle({ spec, status }: Job): boolean {
  const hasStopped = status?.conditions?.some(({ type, status }) => type === "Suspended" && status === "True");
  return spec?.suspend === true && !status?.active && (!status?.startTime || hasStopped === true);
}

const isAtRest = (job: Job, target: Target) =>
  isOn("MutableSchedulingDirectivesForSuspendedJobs", target)
    ? isIdle(job)
    : job.spec?.suspend && !job.status?.startTime;

export const jobUpdate = defineRule({
  id: "kubernetes/job-update",
  upstream: { function: "ValidateJobSpecUpdate" },
  kind: Job,
  effect: "refused",
  operations: ["UPDATE"],
  summary: "A Job's selector, mode, policies and completions cannot change, but an indexed Job can be resized.",
  *check(job, { old }) {
    if (!old) return;
    const [spec, before] = [job.get("spec"), old.get("spec")];
    for (const key of FIXED) yield* immutable(spec.get(key), before.get(key), RECREATE);
    const { completionMode, completions, parallelism } = spec.value ?? {};
    if (completionMode !== "Indexed") yield* immutable(spec.get("completions"), before.get("completions"), RECREATE);
    else if (completions !== undefined && completions !== before.value?.completions && completions !== parallelism) {
      yield invalid(spec.get("completions"), "`completions` can change only together with `parallelism`", {
        help: `set \`parallelism: ${completions}\` too`,
      });
    }
  },
});

export const jobTemplateUpdate = defineRule({
  id: "kubernetes/job-template-update",
  upstream: { function: "validatePodTemplateUpdate" },
  kind: Job,
  effect: "refused",
  operations: ["UPDATE"],
  summary:
    "A Job's template cannot change, apart from the labels and placement of a suspended Job that has not started.",
  *check(job, context) {
    const pod = podOf(job, context);
    const { old, target } = context;
    if (!old?.value || !pod.old) return;
    const atRest = isAtRest(old.value, target);
    const resizable = isOn("MutablePodResourcesForSuspendedJobs", target) && isIdle(old.value);
    const blank = (draft: Draft<PodSpec>) => {
      for (const container of resizable ? containersOf(draft) : []) delete container.resources;
      if (!atRest) return;
      blankNodeChoice(draft);
      delete draft.tolerations;
      delete draft.schedulingGates;
    };
    const free = atRest ? { labels: undefined, annotations: undefined } : {};
    const [now, before] = [pod, pod.old].map((view) => ({
      metadata: { ...view.metadata.value, ...free },
      spec: fixedPart(view, blank).value,
    }));
    const spec = job.get("spec");
    yield* immutable(new Field(now, spec, "template"), new Field(before), RECREATE);
  },
});
