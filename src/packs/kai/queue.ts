import { type Cluster, checkReference } from "../../admission/cluster.ts";
import { defineRule } from "../../admission/rule.ts";
import { invalid, required } from "../../field/problem.ts";
import { NONE } from "../kubernetes/checks.ts";
import { objectName } from "../operators/metadata.ts";
import { Parents } from "../operators/parents.ts";
import { Queue } from "./kinds.generated.ts";

const UNLIMITED = "set `limit`, to -1 for none";

const parentsOf = (cluster: Cluster) =>
  new Parents(cluster.list(Queue).map(({ value }) => [value?.metadata?.name, value?.spec?.parentQueue]));

const resources = defineRule({
  id: "kai/queue-resources",
  kind: Queue,
  effect: "refused",
  upstream: { function: "queueValidator.ValidateCreate" },
  summary: "A queue has `resources`.",
  check(queue) {
    const field = queue.get("spec").get("resources");
    return field.present
      ? NONE
      : [required(field, "`resources` is required", { help: "give `gpu`, `cpu` and `memory`" })];
  },
});

const cycle = defineRule({
  id: "kai/queue-cycle",
  kind: Queue,
  effect: "crashes",
  when: ["spec.parentQueue"],
  reads: [Queue],
  summary: "No queue's parents lead back to it: the scheduler would walk them without end, and schedule nothing.",
  *check(queue, { cluster }) {
    const parent = queue.get("spec").get("parentQueue");
    const found = parent.value && cluster.derive(parentsOf).cycleThrough(objectName(queue).value ?? "", parent.value);
    if (!found) return;
    yield invalid(parent, `the queue's parents lead back to it, so KAI would schedule nothing for anyone: ${found}`, {
      help: "remove `parentQueue` from the queue that is meant to be the root",
    });
  },
});

const missingParent = defineRule({
  id: "kai/missing-parent",
  kind: Queue,
  effect: "harms",
  when: ["spec.parentQueue"],
  reads: [Queue],
  summary: "The scheduler drops a queue whose parent does not exist, and all below it.",
  check(queue, { cluster }) {
    const parent = queue.get("spec").get("parentQueue");
    if (!parent.value || parent.value === objectName(queue).value) return NONE;
    return checkReference(parent, cluster, { kind: Queue, name: parent.value }, "so the scheduler drops this queue");
  },
});

const absentLimit = defineRule({
  id: "kai/absent-limit",
  kind: Queue,
  effect: "harms",
  when: ["spec.resources"],
  summary: "An absent limit is 0, not unlimited, so no pod that asks for that resource runs.",
  *check(queue) {
    const all = queue.get("spec").get("resources");
    for (const name of all.present ? (["gpu", "cpu", "memory"] as const) : []) {
      const limit = all.get(name).get("limit");
      // A queue may well be meant to have no GPUs, but hardly to have no processors.
      if (limit.present || (name === "gpu" && !all.value?.gpu?.quota)) continue;
      yield required(limit, `the queue's limit of \`${name}\` is absent, and so 0: no pod that asks for it will run`, {
        help: UNLIMITED,
      });
    }
  },
});

export const queueRules = [resources, cycle, missingParent, absentLimit];
