// KAI Scheduler, for `usher why`.
import { quote } from "../../field/problem.ts";
import type { BatchSystem, Submission } from "../../scheduling/batch-system.ts";
import { type GangQueue, gangStage } from "../../scheduling/gang.ts";
import type { Tenant } from "../../scheduling/nodes/inventory.ts";
import { type NodePolicy, NodeStage } from "../../scheduling/nodes/stage.ts";
import { blocks, passes, unknown } from "../../scheduling/stage.ts";
import type { JsonObject } from "../../util/json.ts";
import { Queue } from "./kinds.generated.ts";
import { gangOf, isPreemptible, KAI_SCHEDULER, limitsOf, NON_PREEMPTIBLE, queueNameOf } from "./limits.ts";

const DEFAULT_QUEUE = "default-queue";
const UNDECIDED = /^(gpu-fraction|gpu-memory|kai\.scheduler\/topology-required-placement)$/;

const mayBeEvicted = ({ schedulerName, priority }: Tenant) =>
  schedulerName === KAI_SCHEDULER && priority < NON_PREEMPTIBLE;

function queueOf(object: JsonObject, { cluster, job, hosts }: Submission): GangQueue {
  const name = queueNameOf(object, job.podSets) ?? DEFAULT_QUEUE;
  const lookup = cluster.find(Queue, name);
  const title = `KAI queue ${quote(name)}`;
  if (lookup.state === "absent" && lookup.certain) return { step: blocks("queue", `there is no ${title}`) };
  if (!lookup.object) return { step: unknown("queue", `the ${title} is not known`), limits: [] };
  const priority = Math.max(0, ...job.podSets.map(({ spec }) => spec.priority ?? 0));
  const outranks = hosts().some(({ tenants }) =>
    tenants.some((each) => mayBeEvicted(each) && each.priority < priority),
  );
  return {
    step: passes("queue", `it goes to the ${title}`),
    limits: limitsOf(name, isPreemptible(object, job.podSets), cluster),
    hope: outranks ? "KAI may preempt jobs of lower priority" : undefined,
  };
}

export const kaiSystem: BatchSystem = {
  reads: [Queue],
  scheduler(submission) {
    const { job, context, gang } = submission;
    if (!job.podSets.some(({ spec }) => spec.schedulerName === KAI_SCHEDULER)) return undefined;
    const object = submission.object.value as JsonObject;
    const annotated = [submission.object.value?.metadata, ...job.podSets.map(({ metadata }) => metadata)];
    const queue = queueOf(object, submission);
    const policy: NodePolicy = {
      gang: gang ? true : gangOf(object, context.definition),
      isOptional: queue.step.outcome === "passes",
      evicts: { by: "KAI's reclaim, preemption or consolidation", may: mayBeEvicted },
      doubts: annotated
        .flatMap((each) => Object.keys(each?.annotations ?? {}))
        .flatMap((key) => (UNDECIDED.test(key) ? `how KAI meets ${quote(key)}` : [])),
    };
    return { stage: gangStage(queue, policy, new NodeStage(submission, policy)) };
  },
};
