// What a change to a queue or a cohort, or its deletion, does to the work that is in it.
import { type Context, defineRule } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import { invalid, listOf, type Problem, quote } from "../../../field/problem.ts";
import { fewestOf, pathOf } from "../../../scheduling/job.ts";
import { uncoveredIn } from "../../../scheduling/quota/assignment.ts";
import {
  type Pair,
  potentialOf,
  type QuotaNode,
  queuesBelow,
  quotaOf,
  rootOf,
  splitPair,
} from "../../../scheduling/quota/tree.ts";
import { Usage } from "../../../scheduling/quota/usage.ts";
import { describeAmount, formatAmount } from "../../../scheduling/resources.ts";
import { counted, describeSum } from "../../../scheduling/words.ts";
import { equal } from "../../../util/json.ts";
import { NONE } from "../../kubernetes/checks.ts";
import { Namespace } from "../../kubernetes/kinds.generated.ts";
import { settingsOf } from "../configuration/settings.ts";
import { ClusterQueue, Cohort, LocalQueue, Workload } from "../kinds.generated.ts";
import { selectsNamespace } from "../namespaces.ts";
import { stopPolicyOf } from "../scheduling/activity.ts";
import { podSetsOfWorkload } from "../scheduling/pod-sets.ts";
import { QUEUE_READS, valuesOf } from "../scheduling/queues.ts";
import { admittedOf, isFinished, refOf, reservedBy, residentsOf } from "../scheduling/workloads.ts";
import { type Holder, nameOf, type Side, sidesOf } from "./sides.ts";
import { deadEndOf } from "./size.ts";

const shared = {
  effect: "harms",
  isAboutWrite: true,
  operations: ["UPDATE", "DELETE"],
  reads: [...QUEUE_READS, LocalQueue, Workload, Namespace],
} as const;

const namesOf = (workloads: readonly Workload[]) =>
  listOf(
    workloads.map((each) => pathOf(refOf(each))),
    "and",
  );

const isIn = (localQueue: Field<Holder>, namespace: string, workload: Workload) =>
  workload.spec?.queueName === nameOf(localQueue.value) && refOf(workload).namespace === namespace;

function holdersIn(queue: Field<Holder>, { cluster, definition, namespace, old }: Context<Holder>) {
  const name = nameOf(queue.value);
  if (definition.kind === ClusterQueue.kind) return residentsOf(name, cluster).holding;
  const { holding } = residentsOf(old?.value?.spec?.clusterQueue ?? "", cluster);
  return holding.filter((each) => isIn(queue, namespace, each));
}

const evicts = defineRule<Holder>({
  id: "kueue/change-evicts",
  kind: [ClusterQueue, LocalQueue],
  ...shared,
  operations: ["UPDATE"],
  when: ["spec.stopPolicy"],
  summary: "Setting `stopPolicy: HoldAndDrain` evicts every Workload that has quota in the queue.",
  *check(queue, context) {
    const { value: old } = context.old ?? {};
    if (stopPolicyOf(queue.value) !== "HoldAndDrain" || stopPolicyOf(old) === "HoldAndDrain") return;
    const holding = holdersIn(queue, context);
    const count = holding.length || (old?.status?.reservingWorkloads ?? old?.status?.admittedWorkloads ?? 0);
    if (count === 0) return;
    const message = `this evicts ${counted(count, "Workload")}${holding.length > 0 ? `: ${namesOf(holding)}` : ""}`;
    yield invalid(queue.get("spec").get("stopPolicy"), message, {
      help: "`Hold` admits nothing new, and lets what runs finish",
    });
  },
});

/** By pair and name, the queues and root cohorts that use more than they can have. */
function excessesIn(
  { queues }: Side,
  names: readonly string[],
  stored: Side,
  { cluster }: Context<Holder>,
): Map<string, string> {
  const usage = new Usage();
  const used = new Map<QuotaNode, Set<Pair>>();
  for (const queue of names.flatMap((name) => queues.get(name) ?? [])) {
    const { node } = queue;
    const known = residentsOf(node.name, cluster).holding.map((workload) => admittedOf(workload, queue));
    const holdings = known.length > 0 ? known : [reservedBy(stored.objects.get(node.name) ?? {}, node)];
    for (const holding of holdings) usage.add(holding);
    const pairs = holdings.flatMap(({ quotas }) => [...quotas.keys()]);
    for (const user of [node, rootOf(node)]) used.set(user, new Set([...(used.get(user) ?? []), ...pairs]));
  }
  const excesses = new Map<string, string>();
  for (const [node, pairs] of [...used].sort(([a], [b]) => Number(b.isQueue) - Number(a.isQueue))) {
    for (const pair of pairs) {
      const { flavor, resource } = splitPair(pair);
      const [amount, most] = [usage.usedBy(node, pair), node.isQueue ? potentialOf(node, pair) : quotaOf(node, pair)];
      if (amount <= most) continue;
      const members = node.isQueue
        ? ""
        : ` (${describeSum(
            resource,
            queuesBelow(node).map((each) => [each.name, usage.usedBy(each, pair)]),
          )})`;
      const who = `the ${node.isQueue ? "ClusterQueue" : "cohort"} ${quote(node.name)}`;
      excesses.set(
        `${who} ${pair} ${most}`,
        `${who} uses ${describeAmount(resource, amount)} of ${quote(flavor)}${members}, and can now have ${formatAmount(resource, most)}`,
      );
    }
  }
  return excesses;
}

const placeOf = (object: Field<Holder>, { old, operation }: Context<Holder>) => {
  const groups = object.get("spec").get("resourceGroups");
  return operation === "DELETE" || equal(groups.value, old?.value?.spec?.resourceGroups) ? object.get("spec") : groups;
};

const overQuota = defineRule<Holder>({
  id: "kueue/change-over-quota",
  kind: [ClusterQueue, Cohort],
  ...shared,
  summary: "Cutting quota evicts nobody, but nothing more is admitted while more is in use than the queue can have.",
  *check(object, context) {
    const { before, after, touched = [] } = sidesOf(object, context) ?? {};
    if (!before || !after) return;
    const known = excessesIn(before, touched, before, context);
    const [first, ...more] = [...excessesIn(after, touched, before, context)].filter(([key]) => !known.has(key));
    if (!first) return;
    const others = more.length > 0 ? `, with ${counted(more.length, "more such excess")}` : "";
    yield invalid(placeOf(object, context), `after this, ${first[1]}${others}`, {
      help: "what runs is not evicted for that, but nothing new gets this resource until enough has ended",
    });
  },
});

/** Why a pending Workload cannot be admitted even on an empty cluster. */
function obstacleTo(
  workload: Workload,
  name: string,
  { objects, queues }: Side,
  { cluster }: Context<Holder>,
): string | undefined {
  const [object, queue] = [objects.get(name), queues.get(name)];
  if (!object) return "its ClusterQueue is gone";
  if (stopPolicyOf(object)) return "its ClusterQueue is stopped";
  const selector = object.spec?.namespaceSelector;
  if (!selector || selectsNamespace(selector, refOf(workload).namespace, cluster) === false)
    return "its namespace is not selected";
  if (!queue) return "its cohorts form a cycle";
  const settings = settingsOf(cluster);
  const podSets = podSetsOfWorkload(workload, settings).map(fewestOf);
  const uncovered = settings.ignoresUndeclared
    ? undefined
    : podSets.flatMap((podSet) => uncoveredIn(podSet, queue)).find(settings.counts);
  return uncovered ? `there is no quota for ${quote(uncovered)}` : deadEndOf(podSets, queue, cluster)?.reasons;
}

function strandedBy(object: Field<Holder>, context: Context<Holder>): { workload: Workload; reason: string }[] {
  if (context.definition.kind === LocalQueue.kind) {
    const isGone = context.operation === "DELETE";
    if (stopPolicyOf(context.old?.value) || !(isGone || stopPolicyOf(object.value))) return [];
    const reason = `its LocalQueue is ${isGone ? "gone" : "stopped"}`;
    return valuesOf(context.cluster.list(Workload))
      .filter((each) => isIn(object, context.namespace, each) && !each.status?.admission && !isFinished(each))
      .map((workload) => ({ workload, reason }));
  }
  const { before, after, touched = [] } = sidesOf(object, context) ?? {};
  return touched.flatMap((name) =>
    residentsOf(name, context.cluster).waiting.flatMap((workload) => {
      const reason = after && obstacleTo(workload, name, after, context);
      return reason && before && !obstacleTo(workload, name, before, context) ? { workload, reason } : [];
    }),
  );
}

const strands = defineRule<Holder>({
  id: "kueue/change-strands",
  kind: [ClusterQueue, Cohort, LocalQueue],
  ...shared,
  whenKnown: [Workload],
  summary: "A change to a queue or a cohort, or its deletion, can leave pending Workloads that are never admitted.",
  check(object, context): Iterable<Problem> {
    const stranded = strandedBy(object, context);
    const [first] = stranded;
    if (!first) return NONE;
    const message = `after this, ${counted(stranded.length, "pending Workload")} can no longer be admitted: ${namesOf(stranded.map(({ workload }) => workload))}`;
    return [invalid(placeOf(object, context), message, { help: `for ${namesOf([first.workload])}, ${first.reason}` })];
  },
});

export const changeHazards = [evicts, overQuota, strands];
