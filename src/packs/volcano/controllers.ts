// What Volcano's controller manager makes of a job.
import { type Child, defineController } from "../../admission/children.ts";
import { Field } from "../../field/field.ts";
import type { Labels } from "../../field/labels.ts";
import { childFrom, merged, nameOfParent, podFrom } from "../kubernetes/controllers/child.ts";
import { PersistentVolumeClaim } from "../kubernetes/kinds.generated.ts";
import { replicasOf, type Task, taskName, tasksOf } from "./job/parts.ts";
import { CronJob, Job } from "./kinds.generated.ts";

function podOf(job: Field<Job>, task: Task): Child {
  const { metadata, spec } = job.value ?? {};
  const template = task.get("template");
  const { schedulerName, priorityClassName } = template.value?.spec ?? {};
  const marks = {
    "volcano.sh/job-name": nameOfParent(job),
    "volcano.sh/queue-name": spec?.queue ?? "",
    "volcano.sh/task-spec": taskName(task),
    "volcano.sh/task-index": "0",
  };
  const inheritsClass = !priorityClassName && spec?.priorityClassName;
  return podFrom(job, template, {
    count: replicasOf(task),
    role: taskName(task),
    validated: true,
    name: `${nameOfParent(job)}-${taskName(task)}-0`,
    labels: merged<Labels>(marks, { "volcano.sh/job-namespace": metadata?.namespace ?? "" }),
    annotations: marks,
    spec: {
      schedulerName: schedulerName || (spec?.schedulerName ?? ""),
      ...(inheritsClass && { priorityClassName: inheritsClass }),
    },
    pathIn: (path) => (inheritsClass && path[1] === "priorityClassName" ? path : undefined),
  });
}

function claimsOf(job: Field<Job>): Child[] {
  const claims = job
    .get("spec")
    .get("volumes")
    .items()
    .map((volume) => volume.get("volumeClaim"));
  return claims.flatMap((claim) => {
    if (!claim.value) return [];
    return childFrom(PersistentVolumeClaim, job, new Field({ spec: claim.value }), {
      count: 1,
      validated: true,
      pathIn: ([top, ...below]) => (top === "spec" ? [...claim.path, ...below] : claim.path),
    });
  });
}

const jobController = defineController({
  id: "volcano/job-controller",
  kind: Job,
  creates: (job) => [...claimsOf(job), ...tasksOf(job).map((task) => podOf(job, task))],
});

const cronJobController = defineController({
  id: "volcano/cron-job-controller",
  kind: CronJob,
  creates(cronJob) {
    const template = cronJob.get("spec").get("jobTemplate");
    // Each Job's name ends in its minute since 1970, which has eight digits.
    const name = `${nameOfParent(cronJob)}-00000000`;
    return template.present ? [childFrom(Job, cronJob, template, { count: 1, name })] : [];
  },
});

export const controllers = [jobController, cronJobController];
