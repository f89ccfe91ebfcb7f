import type { Draft } from "../../../admission/rule.ts";
import { reencode } from "../../../schema/round-trip.ts";
import { own } from "../../../util/json.ts";
import { NONE } from "../../kubernetes/checks.ts";
import { GO_TYPES } from "../decoding.ts";
import { type CronJobJobTemplateSpec, type CronJobTasks, Job } from "../kinds.generated.ts";
import { DEFAULT_QUEUE } from "../queue/tree.ts";
import { webhookMutation } from "../webhooks.ts";
import { product32, sum32 } from "./parts.ts";

export const SCHEDULER_NAME = "volcano";
const MAX_RETRY = 3;
const NEED_SERVICE = ["tensorflow", "mpi", "pytorch", "ray"];

/** Returns whether any default was missing. */
function defaultTask(task: Draft<CronJobTasks>, index: number): boolean {
  const podSpec = task.template?.spec;
  const needsDnsPolicy = !!podSpec?.hostNetwork && !podSpec.dnsPolicy;
  const missing = !task.name || !task.maxRetry || task.minAvailable === undefined || needsDnsPolicy;
  const { minPartitions = 0, partitionSize } = task.partitionPolicy ?? {};
  task.name ||= `default${index}`;
  task.maxRetry ||= MAX_RETRY;
  task.minAvailable ??= minPartitions > 0 ? product32(minPartitions, partitionSize) : (task.replicas ?? 0);
  if (needsDnsPolicy) podSpec.dnsPolicy = "ClusterFirstWithHostNet";
  return missing;
}

/** Returns whether a task got a default. */
export function defaultJobSpec(spec: Draft<CronJobJobTemplateSpec>): boolean {
  spec.queue ||= DEFAULT_QUEUE;
  spec.schedulerName ||= SCHEDULER_NAME;
  spec.maxRetry ||= MAX_RETRY;
  const tasks = spec.tasks?.map((task) => task ?? {});
  if (tasks) spec.tasks = tasks;
  const taskDefaulted = tasks?.map(defaultTask).includes(true) ?? false;
  spec.minAvailable ||= sum32(tasks?.map((task) => task.minAvailable ?? 0) ?? []);
  const { plugins } = spec;
  if (plugins && NEED_SERVICE.some((name) => own(plugins, name))) plugins.svc ??= [];
  if (plugins?.mpi) plugins.ssh ??= [];
  return taskDefaulted;
}

export const jobDefaults = webhookMutation({
  id: "volcano/job-defaults",
  kind: Job,
  effect: "refused",
  summary:
    "Volcano fills in defaults and rewrites the tasks, which turns some absent fields into nulls that it refuses.",
  apply({ spec }, { definition }) {
    if (!spec || !defaultJobSpec(spec)) return NONE;
    return reencode({ spec: { tasks: spec.tasks } }, definition.schema, GO_TYPES);
  },
});
