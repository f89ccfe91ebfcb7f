// Volcano, for `usher why`.
import { groupKind } from "../../../admission/kind.ts";
import { textAt } from "../../../field/path.ts";
import { quote } from "../../../field/problem.ts";
import type { BatchSystem, Submission } from "../../../scheduling/batch-system.ts";
import { type GangQueue, gangStage } from "../../../scheduling/gang.ts";
import { type NodePolicy, NodeStage } from "../../../scheduling/nodes/stage.ts";
import { addTo } from "../../../scheduling/resources.ts";
import { blocks, passes, unknown } from "../../../scheduling/stage.ts";
import { type JsonObject, own } from "../../../util/json.ts";
import { pluginsOf, SchedulerSettings } from "../../volcano-scheduler/settings.ts";
import { SCHEDULER_NAME } from "../job/defaults.ts";
import { Job, Queue } from "../kinds.generated.ts";
import { DEFAULT_QUEUE } from "../queue/tree.ts";
import { gangOf } from "./gang.ts";
import { limitsOf } from "./limits.ts";

/** The plugins that only order or score, or whose verdicts are worked out here. */
const UNDERSTOOD = new Set(
  "binpack capacity conformance drf gang nodeorder overcommit pdb cdp predicates priority proportion resource-strategy-fit resourcequota".split(
    " ",
  ),
);

function queueNameOf({ object, job, gang }: Submission): string {
  const { metadata } = object.value ?? {};
  const marks = [metadata, ...job.podSets.map((podSet) => podSet.metadata)].flatMap((each) => [
    own(each?.annotations, "scheduling.volcano.sh/queue-name"),
    own(each?.labels, "volcano.sh/queue-name"),
  ]);
  const policy = textAt(object.value as JsonObject, "spec", "runPolicy", "schedulingPolicy", "queue");
  return [gang?.queue, policy, ...marks].find(Boolean) ?? DEFAULT_QUEUE;
}

function queueOf(name: string, submission: Submission, hope: string | undefined): GangQueue {
  const { cluster, hosts, growth, isWithheld } = submission;
  const lookup = cluster.find(Queue, name);
  const title = `Volcano queue ${quote(name)}`;
  const isMade = name === DEFAULT_QUEUE && !isWithheld(Queue);
  if (lookup.state === "absent" && lookup.certain && !isMade) return { step: blocks("queue", `there is no ${title}`) };
  if (!lookup.object && !isMade) return { step: unknown("queue", `the ${title} is not known`), limits: [] };
  const state = lookup.object?.value?.status?.state || "Open";
  if (state !== "Open") return { step: blocks("queue", `the ${title} is ${quote(state)}`) };
  const total =
    hosts().length > 0 && !growth()
      ? hosts().reduce((sum, { allocatable }) => addTo(sum, allocatable), new Map<string, bigint>())
      : undefined;
  const assumption = pluginsOf(cluster).assumed ? ", under the scheduler's default configuration" : "";
  return { step: passes("queue", `the ${title} is open${assumption}`), limits: limitsOf(name, cluster, total), hope };
}

/** Each completes "it depends on …". */
function* doubtsOf(name: string, { cluster, object, isWithheld }: Submission): Iterable<string> {
  if (isWithheld(SchedulerSettings)) yield "the scheduler's configuration, which may not be read";
  for (const plugin of pluginsOf(cluster).names) if (!UNDERSTOOD.has(plugin)) yield `the plugin ${quote(plugin)}`;
  if (textAt(object.value as JsonObject, "spec", "networkTopology", "mode") === "hard") yield "its `networkTopology`";
  const rival = cluster.list(Queue).find(({ value }) => value?.metadata?.name !== name && value?.status?.inqueue);
  if (rival) yield `the fair share of the queue ${quote(rival.value?.metadata?.name)}, which has work waiting`;
}

export const volcanoSystem: BatchSystem = {
  reads: [Queue, SchedulerSettings],
  scheduler(submission) {
    const { job, object, context, cluster } = submission;
    if (!job.podSets.some(({ spec }) => spec.schedulerName === SCHEDULER_NAME)) return undefined;
    const { names, actions } = pluginsOf(cluster);
    const own = groupKind(context.definition) === groupKind(Job) ? gangOf(object.value ?? {}, job.podSets) : undefined;
    const isGrouped = job.podSets.some(({ metadata }) =>
      Object.keys(metadata.annotations ?? {}).some((key) => /\/group-(name|min-member)$/.test(key)),
    );
    const isLoose = context.definition.style === "built-in" && !isGrouped;
    const action = actions.find((each) => each === "preempt" || each === "reclaim");
    const name = queueNameOf(submission);
    const policy: NodePolicy = {
      gang: !names.has("gang") || isLoose ? false : own?.isExact || submission.gang ? true : "unknown",
      isOptional: cluster.find(Queue, name).state === "found",
      evicts: {
        by: `Volcano's action ${quote(action)}`,
        may: ({ schedulerName }) => action !== undefined && schedulerName === SCHEDULER_NAME,
      },
      doubts: [...doubtsOf(name, submission)],
    };
    const hope = actions.includes("preempt") ? "Volcano's action `preempt` may make room" : undefined;
    const stage = gangStage(queueOf(name, submission, hope), policy, new NodeStage(submission, policy));
    return { stage, job: own && { ...job, podSets: own.podSets } };
  },
};
