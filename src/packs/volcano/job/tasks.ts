// A job's tasks: their names and their counts.
import { defineRule } from "../../../admission/rule.ts";
import { invalid, quote, required } from "../../../field/problem.ts";
import { needed, unique } from "../../kubernetes/checks.ts";
import { Job } from "../kinds.generated.ts";
import { checkTierLimit } from "../network-topology.ts";
import { webhookRule } from "../webhooks.ts";
import { ON_CREATE, product32, replicasOf, taskName, tasksOf, totalReplicas } from "./parts.ts";

export const MAX_POD_NAME_LENGTH = 63;

const names = webhookRule({
  id: "volcano/job-tasks",
  upstream: { function: "validateJobCreate" },
  kind: Job,
  effect: "refused",
  operations: ON_CREATE,
  summary: "A job has a `spec` with at least one task, and no two tasks of one name.",
  *check(job) {
    const spec = job.get("spec");
    yield* spec.present ? needed(spec.get("tasks")) : [required(spec, "a job needs a `spec` with at least one task")];
    yield* unique(
      tasksOf(job).map((task) => task.get("name")),
      "task name",
    );
  },
});

const podNames = webhookRule({
  id: "volcano/job-pod-name",
  upstream: { function: "validateK8sPodNameLength" },
  kind: Job,
  effect: "refused",
  operations: ON_CREATE,
  summary: `The job's name, a task's name and its position make a pod name of ${MAX_POD_NAME_LENGTH} characters at most.`,
  *check(job) {
    const jobField = job.get("metadata").get("name");
    const jobName = jobField.value ?? "";
    let jobBlamed = false;
    for (const [index, task] of tasksOf(job).entries()) {
      const name = `${jobName}-${taskName(task)}-${index}`;
      const ofTask = taskName(task).length > jobName.length;
      if (name.length <= MAX_POD_NAME_LENGTH || (jobBlamed && !ofTask)) continue;
      jobBlamed ||= !ofTask;
      const message = `the pod name ${quote(name)} has ${name.length} characters, and ${MAX_POD_NAME_LENGTH} is the most`;
      yield invalid(ofTask ? task.get("name") : jobField, message, { help: "shorten the job's name or the task's" });
    }
  },
});

const minAvailable = webhookRule({
  id: "volcano/job-min-available",
  upstream: { function: "validateJobCreate" },
  kind: Job,
  effect: "refused",
  summary: "A task's `minAvailable` is at most its `replicas`, and the job's at most their sum.",
  *check(job, { old }) {
    const tasks = tasksOf(job);
    // These are faults of their own.
    if ((tasks.length === 0 && !old) || tasks.some((task) => replicasOf(task) < 0)) return;
    for (const task of tasks) {
      const least = task.get("minAvailable");
      if (least.value === undefined || least.value <= replicasOf(task)) continue;
      yield invalid(least, `\`minAvailable\` is ${least.value}, but the task has ${replicasOf(task)} replicas`);
    }
    const least = job.get("spec").get("minAvailable");
    const total = totalReplicas(tasks);
    if ((least.value ?? 0) <= total) return;
    const help = total < 0 ? "the sum of all `replicas` must fit in 32 bits" : undefined;
    yield invalid(least, `\`minAvailable\` is ${least.value ?? 0}, but the tasks have ${total} replicas in all`, {
      help,
    });
  },
});

const partitions = webhookRule({
  id: "volcano/job-partitions",
  upstream: { function: "validatePartitionPolicy" },
  kind: Job,
  effect: "refused",
  summary: "A partitioned task's `replicas` and `minAvailable` are its partition counts times the partition size.",
  when: ["spec.tasks[*].partitionPolicy"],
  *check(job) {
    for (const task of tasksOf(job)) {
      const { totalPartitions = 0, minPartitions = 0, partitionSize = 0 } = task.value?.partitionPolicy ?? {};
      if (totalPartitions <= 0 || partitionSize <= 0) continue;
      for (const [key, count, actual] of [
        ["replicas", totalPartitions, replicasOf(task)],
        ["minAvailable", minPartitions, task.value?.minAvailable],
      ] as const) {
        const wanted = product32(count, partitionSize);
        if (count <= 0 || actual === undefined || actual === wanted) continue;
        yield invalid(
          task.get(key),
          `\`${key}\` is ${actual}, but ${count} partitions of ${partitionSize} make ${wanted}`,
        );
      }
    }
  },
});

const tierLimit = webhookRule({
  id: "volcano/job-tier-limit",
  kind: Job,
  effect: "refused",
  summary: "A job's or a partition's network topology limits the tier by number or by name, not by both.",
  when: ["spec.networkTopology", "spec.tasks[*].partitionPolicy.networkTopology"],
  check: (job) => [job.get("spec"), ...tasksOf(job).map((task) => task.get("partitionPolicy"))].flatMap(checkTierLimit),
});

const unreachable = defineRule({
  id: "volcano/job-counts",
  kind: Job,
  effect: "harms",
  summary: "`minSuccess` is at most the sum of the replicas, and the size of all partitions fits in 32 bits.",
  *check(job) {
    const tasks = tasksOf(job);
    const least = job.get("spec").get("minSuccess");
    const total = totalReplicas(tasks);
    if (least.value !== undefined && least.value > total) {
      yield invalid(least, `${least.value} pods must succeed, but there are only ${total}, so the job always fails`);
    }
    for (const policy of tasks.map((task) => task.get("partitionPolicy"))) {
      const { totalPartitions = 0, partitionSize = 0 } = policy.value ?? {};
      const wrapped = product32(totalPartitions, partitionSize);
      if (wrapped === totalPartitions * partitionSize) continue;
      yield invalid(
        policy,
        `${totalPartitions} partitions of ${partitionSize} overflow 32 bits, and count as ${wrapped}`,
      );
    }
  },
});

export const taskRules = [names, podNames, minAvailable, partitions, tierLimit, unreachable];
