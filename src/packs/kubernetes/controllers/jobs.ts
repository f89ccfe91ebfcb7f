import { defineController } from "../../../admission/children.ts";
import { checkAnnotations, checkLabels } from "../../../field/labels.ts";
import { CronJob, Job } from "../kinds.generated.ts";
import { childFrom, nameOfParent, podFrom } from "./child.ts";

const TRACKING = ["batch.kubernetes.io/job-tracking"];
const FIRST_INDEX = { "batch.kubernetes.io/job-completion-index": "0" };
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

export const cronJobController = defineController({
  id: "kubernetes/cron-job-controller",
  kind: CronJob,
  creates(cronJob) {
    const template = cronJob.get("spec").get("jobTemplate");
    const metadata = template.get("metadata");
    const faults = [...checkLabels(metadata.get("labels")), ...checkAnnotations(metadata.get("annotations"))];
    const job = childFrom(Job, cronJob, template, {
      count: 1,
      name: `${nameOfParent(cronJob)}-${MINUTE}`,
      annotations: SCHEDULED,
      // The API server checks neither the template's metadata nor the host names of an indexed Job.
      validated: faults.length === 0 && template.value?.spec?.completionMode !== "Indexed",
    });
    return [job];
  },
});
