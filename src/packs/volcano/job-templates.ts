// No webhook judges the job inside a CronJob or a JobTemplate, until a Job is made from it.
import { runsOn } from "../../admission/registry.ts";
import { type Context, type Draft, defineRule } from "../../admission/rule.ts";
import { Field } from "../../field/field.ts";
import { type Problem, withConsequence } from "../../field/problem.ts";
import { clone } from "../../util/json.ts";
import { defaultJobSpec } from "./job/defaults.ts";
import { jobRules } from "./job/index.ts";
import { CronJob, type CronJobJobTemplateSpec, type Job, JobTemplate } from "./kinds.generated.ts";

const reads = [...new Set(jobRules.flatMap((rule) => rule.reads ?? []))];

function* checkAsJob(spec: Field<CronJobJobTemplateSpec>, name: string, context: Context<unknown>): Iterable<Problem> {
  const copy = clone(spec.value ?? {});
  defaultJobSpec(copy as Draft<CronJobJobTemplateSpec>);
  const job = new Field<Job>({ metadata: { name }, spec: copy });
  const creation = { ...context, operation: "CREATE", old: undefined } as const;
  for (const rule of jobRules.filter((rule) => runsOn(rule, "CREATE"))) {
    const found = rule.check(job, creation);
    for (const problem of rule.effect === "harms" ? found : withConsequence(found, "each Job will be refused")) {
      const [top, ...below] = problem.path;
      yield top === "spec" ? { ...problem, path: [...spec.path, ...below] } : problem;
    }
  }
}

const cronJob = defineRule({
  id: "volcano/cron-job-template",
  kind: CronJob,
  effect: "harms",
  summary: "The Jobs that a CronJob makes meet the rules for Jobs.",
  reads,
  check(cronJob, context) {
    const template = cronJob.get("spec").get("jobTemplate");
    // Each Job's name ends in its minute since 1970, which has eight digits.
    return template.present
      ? checkAsJob(template.get("spec"), `${cronJob.value?.metadata?.name}-00000000`, context)
      : [];
  },
});

const jobTemplate = defineRule({
  id: "volcano/job-template",
  kind: JobTemplate,
  effect: "harms",
  summary: "The Jobs that a flow makes from a JobTemplate meet the rules for Jobs.",
  reads,
  // Each Job's name starts with that of its flow, which has one letter at least.
  check: (template, context) => checkAsJob(template.get("spec"), `f-${template.value?.metadata?.name}`, context),
});

export const jobTemplateRules = [cronJob, jobTemplate];
