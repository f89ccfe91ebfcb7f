// The arithmetic behind a decision on quota.
import { listOf, quote } from "../../field/problem.ts";
import type { Job, ObjectRef, PodSet } from "../job.ts";
import { describeAmount, formatAmount } from "../resources.ts";
import { blocks, type Passage, passes, type Step } from "../stage.ts";
import { describeProduct, describeSum, firstOf, ofPodSet } from "../words.ts";
import type { Attempt } from "./admission.ts";
import { chargeOf } from "./assignment.ts";
import type { Search, Share, Trial } from "./flavors.ts";
import { mayPreempt, type Queue, type Snapshot } from "./queue.ts";
import { type Pair, potentialOf, type QuotaNode, queuesBelow, quotaOf, rootOf, splitPair } from "./tree.ts";
import type { Usage } from "./usage.ts";

const nodesOf = (node: QuotaNode): QuotaNode[] => [node, ...node.children.flatMap(nodesOf)];

/** The most that a queue can have of a pair, and where that comes from: "16 (8 of `a` + 8 of `b`)". */
function describePotential(queue: QuotaNode, pair: Pair): string {
  const { resource } = splitPair(pair);
  const [most, own] = [potentialOf(queue, pair), quotaOf(queue, pair)];
  const format = (amount: bigint) => formatAmount(resource, amount);
  if (most === own) return format(most);
  const owners = nodesOf(rootOf(queue)).map(({ name, limits }) => [name, limits.get(pair)?.nominal ?? 0n] as const);
  const isAll = owners.reduce((sum, [, amount]) => sum + amount, 0n) === most;
  return `${format(most)} (${isAll ? describeSum(resource, owners) : `${format(own)} + ${format(most - own)} borrowed`})`;
}

/** "3 × 8 = 24 `nvidia.com/gpu`", and what earlier pod sets took of the same flavor. */
function describeNeed({ pair, amount }: Share, podSets: readonly PodSet[], queue: Queue): string {
  const { resource } = splitPair(pair);
  const eachOf = (podSet: PodSet) => chargeOf(podSet, queue).get(resource) ?? 0n;
  const own = podSets.reduce((sum, podSet) => sum + eachOf(podSet) * BigInt(podSet.count), 0n);
  const [only] = podSets.length === 1 ? podSets : [];
  const product = only ? describeProduct(resource, eachOf(only), only.count) : describeAmount(resource, own);
  return own === amount ? product : `${product} beside the ${formatAmount(resource, amount - own)} of earlier pod sets`;
}

const lacking = ({ shares }: Trial, queue: Queue) =>
  shares.find(({ pair, amount }) => amount > potentialOf(queue.node, pair)) ??
  shares.find(({ mode }) => mode !== "fit");

/** Why a flavor was not simply taken. */
export function describeTrial(trial: Trial, { podSets }: Search, queue: Queue, usage: Usage): string | undefined {
  const share = lacking(trial, queue);
  if (!share) return trial.mismatch;
  const { pair, amount } = share;
  const { flavor, resource } = splitPair(pair);
  const most = describePotential(queue.node, pair);
  const free = formatAmount(resource, usage.availableTo(queue.node, pair));
  const has = amount > potentialOf(queue.node, pair) ? `holds at most ${most}` : `has ${free} free of ${most}`;
  return `it needs ${describeNeed(share, podSets, queue)}, and ${quote(flavor)} ${has}`;
}

function describeUse(queue: QuotaNode, pair: Pair, usage: Usage): string[] {
  const { resource } = splitPair(pair);
  const users = queuesBelow(rootOf(queue)).map((node) => [node.name, usage.usedBy(node, pair)] as const);
  const sum = describeSum(resource, users);
  return sum ? [`in use: ${sum}`] : [];
}

/** The Workloads that hold these pairs, those of the queue itself first. */
function holdersOf(pairs: readonly Pair[], { node }: Queue, { admittedIn, usage }: Snapshot): ObjectRef[] {
  const borrowers = queuesBelow(rootOf(node)).filter(
    (other) => other !== node && pairs.some((pair) => !usage.hasRoom(other, pair, 0n)),
  );
  const holding = (queues: readonly QuotaNode[]) =>
    queues.flatMap(admittedIn).flatMap(({ quotas, ref }) => (pairs.some((pair) => quotas.get(pair)) ? ref : []));
  const nearest = holding([node, ...borrowers]);
  return nearest.length > 0 ? nearest : holding(queuesBelow(rootOf(node)));
}

export function explainRefusal({ assignment, seating }: Attempt, job: Job, queue: Queue, snapshot: Snapshot): Passage {
  const { usage } = snapshot;
  if (seating?.failure) {
    const { message, details } = seating.failure.explain();
    const waitsOn = holdersOf([...assignment.quotas.keys()], queue, snapshot);
    return {
      steps: [...explainGrant(assignment.searches, job, queue, usage), blocks("topology", message, details)],
      waitsOn,
    };
  }
  const search = assignment.failed ?? assignment.searches.find(({ chosen }) => chosen && lacking(chosen, queue));
  const { trials = [], chosen, podSets: [podSet] = [] } = search ?? {};
  const reasonOf = (trial: Trial) => (search && describeTrial(trial, search, queue, usage)) ?? [];
  const weighed = trials.filter(({ mismatch }) => !mismatch);
  const isPossible = ({ shares }: Trial) => shares.every(({ pair, amount }) => amount <= potentialOf(queue.node, pair));
  const nearest = chosen ?? weighed.find(isPossible) ?? weighed[0];
  const others = firstOf(trials.filter((trial) => trial !== nearest).flatMap(reasonOf));
  const [name, whose] = [quote(queue.node.name), podSet ? ofPodSet(podSet, job) : ""];
  if (!nearest)
    return { steps: [blocks("flavors", `no flavor of the ClusterQueue ${name} takes the pods${whose}`, others)] };
  const pairs = weighed.filter(isPossible).flatMap((trial) => lacking(trial, queue)?.pair ?? []);
  const use = isPossible(nearest) ? describeUse(queue.node, lacking(nearest, queue)?.pair ?? "\n", usage) : [];
  const policy = mayPreempt(queue)
    ? "the evictions that it may ask for would not make room"
    : `the ClusterQueue ${name} does not preempt`;
  const message = `in the ClusterQueue ${name}${whose && `, for the pods${whose},`} ${reasonOf(nearest)}`;
  const details = [...use, ...others, ...(pairs.length > 0 ? [policy] : [])];
  return { steps: [blocks("quota", message, details)], waitsOn: holdersOf(pairs, queue, snapshot) };
}

/** The flavors that were chosen, and what each has free. */
export function explainGrant(searches: readonly Search[], job: Job, queue: Queue, usage: Usage): Step[] {
  const names = [...new Set(searches.flatMap(({ chosen }) => chosen?.flavor.name ?? []))];
  const passedOver = searches.flatMap((search) =>
    search.trials.flatMap((trial) => (trial !== search.chosen && describeTrial(trial, search, queue, usage)) || []),
  );
  const shares = searches.flatMap(({ chosen, podSets }) =>
    (chosen?.shares ?? []).map((share) => {
      const { flavor, resource } = splitPair(share.pair);
      const free = formatAmount(resource, usage.availableTo(queue.node, share.pair));
      const whose = podSets[0] && ofPodSet(podSets[0], job);
      const need = `${whose ? `the pods${whose} need` : "it needs"} ${describeNeed(share, podSets, queue)}`;
      return `${need}, and ${quote(flavor)} has ${free} free${share.level > 0 ? ", so it borrows" : ""}`;
    }),
  );
  const flavors = names.length > 0 ? `it gets ${listOf(names, "and")}` : "it asks for nothing that needs a flavor";
  return [
    passes("flavors", flavors, firstOf(passedOver)),
    passes("quota", `the ClusterQueue ${quote(queue.node.name)} gives it its quota`, firstOf(shares, 8)),
  ];
}
