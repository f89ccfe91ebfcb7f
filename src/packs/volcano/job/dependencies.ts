// The order in which a job's tasks start.
import { defineRule } from "../../../admission/rule.ts";
import { formatCycle } from "../../../field/cycle.ts";
import { invalid, quote } from "../../../field/problem.ts";
import { didYouMean } from "../../../field/suggest.ts";
import { findCycles } from "../../../util/graph.ts";
import { repeats } from "../../kubernetes/checks.ts";
import { Job } from "../kinds.generated.ts";
import { webhookRule } from "../webhooks.ts";
import { SCHEDULER_NAME } from "./defaults.ts";
import { ON_CREATE, type Task, taskName, tasksOf, totalReplicas } from "./parts.ts";

const dependenciesOf = (task: Task) => task.get("dependsOn").get("name");

const dependencies = webhookRule({
  id: "volcano/job-depends-on",
  upstream: { function: "topoSort" },
  kind: Job,
  effect: "refused",
  operations: ON_CREATE,
  summary: "`dependsOn` lists tasks of the job, each once, and forms no cycle.",
  when: ["spec.tasks[*].dependsOn"],
  *check(job) {
    const dependent = tasksOf(job).filter((task) => dependenciesOf(task).present);
    if (dependent.length === 0) return;
    const known = new Set(tasksOf(job).map(taskName));
    for (const entries of dependent.map((task) => dependenciesOf(task).items())) {
      for (const entry of entries) {
        const name = entry.value ?? "";
        if (!known.has(name))
          yield invalid(entry, `the job has no task ${quote(name)}`, { help: didYouMean(name, known) });
      }
      for (const entry of repeats(entries, ({ value }) => value)) {
        yield invalid(entry, `${quote(entry.value)} is listed twice`);
      }
    }
    const byName = new Map(dependent.map((task) => [taskName(task), task]));
    const awaited = (task: Task) => dependenciesOf(task).value?.flatMap((name) => byName.get(name) ?? []) ?? [];
    for (const cycle of findCycles(dependent, awaited)) {
      yield invalid(cycle[0].get("dependsOn"), `the tasks wait in a circle: ${formatCycle(cycle.map(taskName))}`);
    }
  },
});

const gang = defineRule({
  id: "volcano/job-never-starts",
  kind: Job,
  effect: "harms",
  summary: "A job's `minAvailable` can be met by the tasks that depend on no other.",
  *check(job) {
    const least = job.get("spec").get("minAvailable");
    const tasks = tasksOf(job);
    const free = tasks.filter((task) => !dependenciesOf(task).value?.length);
    if (free.length === tasks.length || free.length === 0 || job.value?.spec?.schedulerName !== SCHEDULER_NAME) return;
    const available = totalReplicas(free);
    if (least.value === undefined || least.value <= available) return;
    const message = `the gang needs ${least.value} pods, but only ${available} can start before the others, so none ever does`;
    yield invalid(least, message, { help: `set \`spec.minAvailable\` to ${available} or less` });
  },
});

const iteration = defineRule({
  id: "volcano/job-iteration",
  kind: Job,
  effect: "harms",
  summary: "`dependsOn.iteration` is `any` or `all`: anything else acts as `all`.",
  when: ["spec.tasks[*].dependsOn.iteration"],
  *check(job) {
    for (const field of tasksOf(job).map((task) => task.get("dependsOn").get("iteration"))) {
      if (!field.value || field.value === "any" || field.value === "all") continue;
      yield invalid(field, `${quote(field.value)} acts as \`all\``, { help: "write `any` or `all`" });
    }
  },
});

export const dependencyRules = [dependencies, gang, iteration];
