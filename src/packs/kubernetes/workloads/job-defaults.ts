import { type Draft, defineMutation } from "../../../admission/rule.ts";
import type { Labels } from "../../../field/labels.ts";
import { MAX_INT32 } from "../checks.ts";
import { isOn, releaseOf } from "../gates.ts";
import { CronJob, Job, type JobSpec } from "../kinds.generated.ts";
import { itemsOf } from "../pod/defaults.ts";
import { drop } from "../pod/gated-fields.ts";
import { isEmpty } from "./controllers.ts";
import { fieldOf } from "./templates.ts";

const GATED = [
  ["managedBy", "JobManagedBy"],
  ["successPolicy", "JobSuccessPolicy"],
  ["scheduling", "WorkloadWithJob"],
] as const;

function defaultFailurePolicy(spec: Draft<JobSpec> | undefined): void {
  for (const rule of itemsOf(spec?.podFailurePolicy?.rules)) {
    for (const condition of itemsOf(rule.onPodConditions)) condition.status ||= "True";
  }
}

/** The API server's Job shares these with its template, so the labels that it generates later show in both. */
const inherited = new WeakSet<Labels>();

export const isInherited = (labels: Labels | undefined) => labels !== undefined && inherited.has(labels);

export function inheritLabels({ metadata, spec }: Draft<Job>): void {
  const labels = spec?.template?.metadata?.labels;
  if (!labels || !metadata || !(isEmpty(metadata.labels) || isInherited(metadata.labels))) return;
  metadata.labels = { ...metadata.labels, ...labels };
  inherited.add(metadata.labels);
}

export const jobDefaults = defineMutation({
  id: "kubernetes/job-defaults",
  kind: Job,
  stage: "default",
  summary: "A Job runs one pod to one completion, with six retries, and takes its template's labels if it has none.",
  apply(job) {
    const { spec } = job;
    if (!spec) return;
    if (spec.parallelism === undefined) spec.completions ??= 1;
    spec.parallelism ??= 1;
    spec.backoffLimit ??= spec.backoffLimitPerIndex === undefined ? 6 : MAX_INT32;
    spec.completionMode ??= "NonIndexed";
    spec.suspend ??= false;
    spec.manualSelector ??= false;
    spec.podReplacementPolicy ??= spec.podFailurePolicy ? "Failed" : "TerminatingOrFailed";
    defaultFailurePolicy(spec);
    inheritLabels(job);
  },
});

export const cronJobDefaults = defineMutation({
  id: "kubernetes/cron-job-defaults",
  kind: CronJob,
  stage: "default",
  summary: "A CronJob lets its Jobs overlap, and keeps three that succeeded and one that failed.",
  apply({ spec }, { target }) {
    if (!spec) return;
    spec.concurrencyPolicy ||= "Allow";
    spec.suspend ??= false;
    spec.successfulJobsHistoryLimit ??= 3;
    spec.failedJobsHistoryLimit ??= 1;
    if (releaseOf(target) >= 34) defaultFailurePolicy(spec.jobTemplate?.spec);
  },
});

/** The API server leaves these in a CronJob's template. */
export const gatedJobFields = defineMutation({
  id: "kubernetes/gated-job-field",
  kind: Job,
  stage: "prepare",
  effect: "harms",
  summary: "A field of a Job whose feature gate is off is dropped without a word.",
  *apply(job, { target, old }) {
    for (const [key, gate] of GATED) {
      if (isOn(gate, target) || old?.get("spec").get(key).present) continue;
      // Before 1.32 only a create drops it, so a second apply is refused as a change.
      if (old && key === "managedBy" && releaseOf(target) < 32) continue;
      yield* drop(fieldOf<Job>(job).get("spec").get(key), gate, target);
    }
  },
});
