import { defineController } from "../../../admission/children.ts";
import type { Field } from "../../../field/field.ts";
import { checkAnnotations, checkLabels } from "../../../field/labels.ts";
import { dns1123LabelFault } from "../../../field/names.ts";
import { CronJob, Job, type JobTemplateSpec } from "../kinds.generated.ts";
import { childFrom, nameOfParent, podFrom } from "./child.ts";

const TRACKING = ["batch.kubernetes.io/job-tracking"];
const FIRST_INDEX = { "batch.kubernetes.io/job-completion-index": "0" };
const GENERATED_LABEL = /(?:job-name|controller-uid)$/;
/** Stands for the minute for which a Job is scheduled, and for that time. */
const MINUTE = "00000000";
const SCHEDULED = { "batch.kubernetes.io/cronjob-scheduled-timestamp": "1970-01-01T00:00:00Z" };

function podsAtOnce({ spec, status }: Job = {}): number {
  const { parallelism = 1, completions = parallelism } = spec ?? {};
  const isOver = status?.conditions?.some(
    ({ type, status }) => status === "True" && (type === "Complete" || type === "Failed"),
  );
  return isOver ? 0 : Math.min(parallelism, completions);
}

export const jobController = defineController({
  id: "kubernetes/job-controller",
  kind: Job,
  creates(job) {
    const template = job.get("spec").get("template");
    const making = { count: podsAtOnce(job.value), validated: true, finalizers: TRACKING };
    if (job.value?.spec?.completionMode !== "Indexed") return [podFrom(job, template, making)];
    const spec = { hostname: `${nameOfParent(job)}-0` };
    return [podFrom(job, template, { ...making, spec, labels: FIRST_INDEX, annotations: FIRST_INDEX })];
  },
});

/** The API server checks neither a template's metadata, nor what follows from the name of a Job. */
function isValidAsJob(template: Field<JobTemplateSpec>, name: string): boolean {
  const metadata = template.get("metadata");
  const { completionMode, completions = 1, template: pod } = template.value?.spec ?? {};
  if (completionMode === "Indexed" && dns1123LabelFault(`${name}-${completions}`)) return false;
  if (Object.keys(pod?.metadata?.labels ?? {}).some((key) => GENERATED_LABEL.test(key))) return false;
  return [...checkLabels(metadata.get("labels")), ...checkAnnotations(metadata.get("annotations"))].length === 0;
}

export const cronJobController = defineController({
  id: "kubernetes/cron-job-controller",
  kind: CronJob,
  creates(cronJob) {
    const template = cronJob.get("spec").get("jobTemplate");
    const name = `${nameOfParent(cronJob)}-${MINUTE}`;
    const validated = isValidAsJob(template, name);
    return [childFrom(Job, cronJob, template, { count: 1, name, annotations: SCHEDULED, validated })];
  },
});
