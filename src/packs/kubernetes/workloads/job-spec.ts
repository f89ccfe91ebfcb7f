// The rules that a Job and a CronJob's template share.
import type { Kind } from "../../../admission/kind.ts";
import { defineRule, type Rule } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import { checkName, domainPrefixedPathFault, type NameValidator } from "../../../field/names.ts";
import { invalid, type Problem, required } from "../../../field/problem.ts";
import { notNegative, oneOfIfPresent } from "../checks.ts";
import { CronJob, Job, type JobSpec, type JobTemplateSpec } from "../kinds.generated.ts";

export interface JobHolder {
  readonly kind?: string;
  readonly spec?: JobSpec & { readonly jobTemplate?: JobTemplateSpec };
}

const JOB_HOLDERS: readonly Kind<JobHolder>[] = [Job, CronJob];

export function jobSpecOf(object: Field<JobHolder>): Field<JobSpec> {
  return object.value?.kind === "CronJob" ? object.get("spec").get("jobTemplate").get("spec") : object.get("spec");
}

export function defineJobRule(
  id: string,
  summary: string,
  check: (spec: Field<JobSpec>) => Iterable<Problem>,
): Rule<JobHolder> {
  return defineRule({ id, summary, kind: JOB_HOLDERS, effect: "refused", check: (job) => check(jobSpecOf(job)) });
}

const COUNTS = [
  "parallelism",
  "completions",
  "activeDeadlineSeconds",
  "backoffLimit",
  "backoffLimitPerIndex",
  "maxFailedIndexes",
  "ttlSecondsAfterFinished",
] as const;
const MANY_INDEXES = 100_000;
const MAX_WITH_MANY_INDEXES = 10_000;

const controllerNameFault: NameValidator = (text) =>
  text.length > 63 ? `has ${text.length} characters, and 63 is the most` : domainPrefixedPathFault(text);

export const jobSettings = defineJobRule(
  "kubernetes/job-settings",
  "A Job's counts are not negative, its controller is well named, and its pods do not always restart.",
  function* (spec) {
    for (const key of COUNTS) yield* notNegative(spec.get(key));
    yield* checkName(spec.get("managedBy"), controllerNameFault);
    const policy = spec.get("template").get("spec").get("restartPolicy");
    if (policy.value === "Always") {
      yield required(policy, "the pods of a Job need `restartPolicy: Never` or `OnFailure`; the default is `Always`");
    }
  },
);

function* checkIndexCounts(spec: Field<JobSpec>): Iterable<Problem> {
  const { completions, backoffLimitPerIndex, maxFailedIndexes } = spec.value ?? {};
  if (completions === undefined) return yield required(spec.get("completions"), "an indexed Job needs `completions`");
  const isHuge = completions > MANY_INDEXES && backoffLimitPerIndex !== undefined;
  const most = isHuge ? MAX_WITH_MANY_INDEXES : MANY_INDEXES;
  const job = isHuge ? `a Job with per-index limits and over ${MANY_INDEXES} completions` : "an indexed Job";
  for (const key of ["parallelism", "maxFailedIndexes"] as const) {
    if ((spec.value?.[key] ?? 0) > most) yield invalid(spec.get(key), `\`${key}\` can be ${most} at most in ${job}`);
  }
  if (maxFailedIndexes === undefined) {
    if (isHuge) yield required(spec.get("maxFailedIndexes"), `${job} needs \`maxFailedIndexes\``);
  } else if (maxFailedIndexes > completions) {
    yield invalid(
      spec.get("maxFailedIndexes"),
      `${maxFailedIndexes} indexes cannot fail when there are ${completions}`,
    );
  }
}

export const jobTooManyIndexes = defineRule({
  id: "kubernetes/job-too-many-indexes",
  kind: JOB_HOLDERS,
  effect: "harms",
  summary: "An indexed Job with very many completions should not run very many of them at once.",
  *check(job) {
    const spec = jobSpecOf(job);
    const { completionMode, completions = 0, parallelism = 0 } = spec.value ?? {};
    if (completionMode !== "Indexed" || completions <= MANY_INDEXES || parallelism <= MAX_WITH_MANY_INDEXES) return;
    const message = `with over ${MANY_INDEXES} completions, the finished indexes may outgrow the Job's status`;
    yield invalid(spec.get("parallelism"), message, { help: `lower \`parallelism\` to ${MAX_WITH_MANY_INDEXES}` });
  },
});

export const jobIndexes = defineJobRule(
  "kubernetes/job-indexes",
  "An indexed Job has a bounded number of completions, and only such a Job has limits for each index.",
  function* (spec) {
    const { completionMode, backoffLimitPerIndex, maxFailedIndexes } = spec.value ?? {};
    yield* oneOfIfPresent(spec.get("completionMode"), ["NonIndexed", "Indexed"]);
    if (maxFailedIndexes !== undefined && backoffLimitPerIndex === undefined) {
      yield required(spec.get("backoffLimitPerIndex"), "`maxFailedIndexes` needs `backoffLimitPerIndex`");
    }
    if (completionMode === "Indexed") return yield* checkIndexCounts(spec);
    for (const key of ["backoffLimitPerIndex", "maxFailedIndexes"] as const) {
      if (spec.get(key).present) yield invalid(spec.get(key), `\`${key}\` needs \`completionMode: Indexed\``);
    }
  },
);
