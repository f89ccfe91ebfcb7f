// The pod template of each task.

import { defineRule } from "../../../admission/rule.ts";
import { formatPath } from "../../../field/path.ts";
import { invalid, quote } from "../../../field/problem.ts";
import { Quantity } from "../../../field/quantity.ts";
import { allContainers } from "../../kubernetes/pod/all-containers.ts";
import { checkPodSpec } from "../../kubernetes/pod/index.ts";
import { isHugePages } from "../../kubernetes/pod/requests.ts";
import { inContainers } from "../../kubernetes/pod/view.ts";
import { Job } from "../kinds.generated.ts";
import { webhookRule } from "../webhooks.ts";
import { ON_CREATE, podSpecOf, type Task, tasksOf } from "./parts.ts";

const resourcesOf = (task: Task) => allContainers(podSpecOf(task)).map((container) => container.get("resources"));

const overflows = (name: string) =>
  isHugePages(name) && (Quantity.parseExactly(name.slice("hugepages-".length))?.units ?? 0n) >= 2n ** 63n;

const overflowingPages = (task: Task) =>
  resourcesOf(task)
    .flatMap((resources) => [...resources.get("limits").entries(), ...resources.get("requests").entries()])
    .filter(([name]) => overflows(name));

const pageSize = webhookRule({
  id: "volcano/job-huge-page-size",
  kind: Job,
  effect: "crashes",
  operations: ON_CREATE,
  summary: "The size of a huge page fits in 64 bits: Volcano's webhook divides by zero on a larger one.",
  when: inContainers("resources.*[hugepages-*]").map((field) => `spec.tasks[*].template.${field}`),
  check: (job) =>
    tasksOf(job)
      .flatMap(overflowingPages)
      .map(([name, field]) =>
        invalid(field, `the page size of ${quote(name)} overflows, and Volcano's webhook panics on it`),
      ),
});

const template = webhookRule({
  id: "volcano/job-pod-template",
  upstream: { function: "validateTaskTemplate" },
  kind: Job,
  effect: "refused",
  operations: ON_CREATE,
  summary: "A task's template is a valid pod template, with none of the relaxations that a Pod enjoys.",
  *check(job, { target }) {
    for (const task of tasksOf(job)) {
      const metadata = task.get("template").get("metadata");
      const problems = [...checkPodSpec(podSpecOf(task), { metadata, strict: true, target })];
      if (problems.length === 0) continue;
      const reported = new Set(overflowingPages(task).map(([, { path }]) => formatPath(path)));
      yield* problems.filter(({ path }) => !reported.has(formatPath(path)));
    }
  },
});

const wholeCpus = webhookRule({
  id: "volcano/job-topology-policy",
  upstream: { function: "validateTaskTopoPolicy" },
  kind: Job,
  effect: "refused",
  operations: ON_CREATE,
  summary: "Under a `topologyPolicy`, every container requests whole CPUs.",
  when: ["spec.tasks[*].topologyPolicy"],
  *check(job) {
    for (const task of tasksOf(job)) {
      const policy = task.value?.topologyPolicy;
      if (!policy || policy === "none") continue;
      for (const resources of resourcesOf(task)) {
        const list = resources.get("requests").entries().length > 0 ? "requests" : "limits";
        const cpu = resources.get(list).entry("cpu");
        const amount = cpu.quantity()?.roundedToMillis();
        if (amount?.isWhole && amount.sign !== 0) continue;
        const message = `the policy ${quote(policy)} needs whole CPUs, but this container requests ${amount ?? "none"}`;
        yield invalid(cpu.present ? cpu : resources, message, { help: "request `cpu: 1` or more" });
      }
    }
  },
});

const neverFinishes = defineRule({
  id: "volcano/job-never-finishes",
  kind: Job,
  effect: "harms",
  operations: ON_CREATE,
  summary: "A task's pods can finish only if their `restartPolicy` is `Never` or `OnFailure`.",
  *check(job) {
    for (const task of tasksOf(job)) {
      const policy = podSpecOf(task).get("restartPolicy");
      if ((policy.value || "Always") !== "Always") continue;
      const message = `the pods restart \`Always\`${policy.value ? "" : " by default"}, so they never finish`;
      yield invalid(policy, message, { help: "set `restartPolicy` to `Never` or `OnFailure`" });
    }
  },
});

export const podRules = [pageSize, template, wholeCpus, neverFinishes];
