// What Volcano admits, and its scheduler then never runs or does not mind.
import { defineRule } from "../../../admission/rule.ts";
import { invalid, quote } from "../../../field/problem.ts";
import { excessOf, refusalBy } from "../../../scheduling/gang.ts";
import { podSetsAmong } from "../../../scheduling/job.ts";
import { resourcesOf } from "../../../scheduling/resources.ts";
import { NONE } from "../../kubernetes/checks.ts";
import { pluginsOf, SchedulerSettings } from "../../volcano-scheduler/settings.ts";
import { SCHEDULER_NAME } from "../job/defaults.ts";
import { Job, PodGroup, Queue } from "../kinds.generated.ts";
import { DEFAULT_QUEUE, ROOT_QUEUE } from "../queue/tree.ts";
import { gangOf } from "./gang.ts";
import { limitsOf } from "./limits.ts";

const neverFits = defineRule<Job & PodGroup>({
  id: "volcano/never-fits",
  kind: [Job, PodGroup],
  effect: "harms",
  reads: [Queue, SchedulerSettings],
  whenKnown: [Queue],
  summary: "A gang stays pending if its fewest pods need more than the capability of its queue.",
  check(object, { cluster, children, childrenAsSent, definition }) {
    const { value = {} } = object;
    const { queue = DEFAULT_QUEUE, schedulerName = SCHEDULER_NAME, minResources } = value.spec ?? {};
    const limits = limitsOf(queue, cluster);
    if (limits.length === 0 || schedulerName !== SCHEDULER_NAME) return NONE;
    if (definition.kind === PodGroup.kind) {
      const excess = excessOf([{ name: "", count: 1, requests: resourcesOf(minResources) }], limits, "empty");
      const place = object.get("spec").get("minResources");
      return excess
        ? [invalid(place.entry(excess.resource), `this is never enqueued: it needs ${excess.words}`)]
        : NONE;
    }
    // Where all its pods fit, it does not matter which of them are the gang.
    const sent = childrenAsSent();
    if (sent && !excessOf(podSetsAmong(sent), limits, "empty")) return NONE;
    const refusal = refusalBy(limits, gangOf(value, podSetsAmong(children())).podSets, true, "empty");
    const help = "ask for less, lower `minAvailable`, or raise the queue's `capability`";
    return refusal
      ? [invalid(object.get("spec").get("tasks"), `this never starts: ${refusal.message}`, { help })]
      : NONE;
  },
});

const ignoredParent = defineRule({
  id: "volcano/queue-parent-ignored",
  kind: Queue,
  effect: "harms",
  when: ["spec.parent"],
  reads: [SchedulerSettings],
  whenKnown: [SchedulerSettings],
  summary: "Only the `capacity` plugin, with `enableHierarchy`, minds a queue's parent: `proportion` ignores it.",
  *check(queue, { cluster }) {
    const parent = queue.get("spec").get("parent");
    const { assumed, hierarchical, names } = pluginsOf(cluster);
    if (!parent.value || parent.value === ROOT_QUEUE || assumed || hierarchical) return;
    const cause = names.has("proportion")
      ? "the scheduler's `proportion` plugin ignores parents"
      : "the scheduler has no hierarchy of queues";
    yield invalid(parent, `${cause}, so the amounts of ${quote(parent.value)} do not bound this queue`, {
      help: "configure the `capacity` plugin with `enableHierarchy: true`, in place of `proportion`",
    });
  },
});

export const schedulingRules = [neverFits, ignoredParent];
