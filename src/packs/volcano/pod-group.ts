import { type Context, defineRule } from "../../admission/rule.ts";
import type { Field } from "../../field/field.ts";
import { invalid, type Problem, quote } from "../../field/problem.ts";
import { own } from "../../util/json.ts";
import { notNegative } from "../kubernetes/checks.ts";
import { Namespace } from "../kubernetes/kinds.generated.ts";
import { PodGroup, Queue } from "./kinds.generated.ts";
import { checkTierLimit } from "./network-topology.ts";
import { DEFAULT_QUEUE } from "./queue/tree.ts";
import { checkQueueIsLeaf, checkQueueOpen } from "./submission.ts";
import { isSwitchedOn, webhookMutation, webhookRule } from "./webhooks.ts";

const queueOf = (group: Field<PodGroup>) => group.get("spec").get("queue");

const checkTierLimits = (group: Field<PodGroup>) =>
  [group.get("spec"), ...group.get("spec").get("subGroupPolicy").items()].flatMap(checkTierLimit);

export const podGroupQueueOfNamespace = webhookMutation({
  id: "volcano/pod-group-namespace-queue",
  kind: PodGroup,
  summary: "Where `/podgroups/mutate` is on, the namespace's queue takes the place of `default`.",
  reads: [Namespace],
  apply({ spec }, { cluster, namespace }) {
    if (spec?.queue !== DEFAULT_QUEUE || !isSwitchedOn("/podgroups/mutate", cluster)) return;
    const annotations = cluster.find(Namespace, namespace).object?.value?.metadata?.annotations;
    spec.queue = own(annotations, "scheduling.volcano.sh/queue-name") ?? DEFAULT_QUEUE;
  },
});

const queue = webhookRule({
  id: "volcano/pod-group-queue",
  upstream: { function: "checkQueueState" },
  kind: PodGroup,
  effect: "refused",
  operations: ["CREATE"],
  summary: "A new pod group's queue exists and is open.",
  reads: [Queue],
  check: (group, { cluster }) => checkQueueOpen(queueOf(group), cluster),
});

const tierLimit = webhookRule({
  id: "volcano/pod-group-tier-limit",
  kind: PodGroup,
  effect: "refused",
  operations: ["CREATE"],
  summary: "A pod group's or a subgroup's network topology limits the tier by number or by name, not by both.",
  check: checkTierLimits,
});

function* checkUpdate(group: Field<PodGroup>, { old, cluster }: Context<PodGroup>): Iterable<Problem> {
  if (!old) return;
  if (queueOf(group).value !== queueOf(old).value) yield* checkQueueOpen(queueOf(group), cluster);
  yield* checkTierLimits(group);
}

const unchecked = defineRule({
  id: "volcano/pod-group-unchecked",
  kind: PodGroup,
  effect: "harms",
  summary: "What Volcano lets through in a pod group: a queue that is no leaf, negative amounts, and any update.",
  reads: [Queue],
  *check(group, context) {
    yield* checkQueueIsLeaf(queueOf(group), context.cluster);
    for (const [name, field] of group.get("spec").get("minResources").entries()) {
      if (field.quantity()?.sign === -1)
        yield invalid(field, `${quote(name)} must not be negative, but is ${field.value}`);
    }
    for (const [, count] of group.get("spec").get("minTaskMember").entries()) yield* notNegative(count);
    yield* checkUpdate(group, context);
  },
});

export const podGroupRules = [queue, tierLimit, unchecked];
