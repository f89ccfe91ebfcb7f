// A scheduler with queues of its own, such as Volcano or KAI: first the queue's limits, and then the nodes.
import { fewestOf, type Job, type PodSet } from "./job.ts";
import { type NodePolicy, type NodeStage, UNKNOWN_GANG } from "./nodes/stage.ts";
import { describeAmount, formatAmount, totalOf } from "./resources.ts";
import { blocks, endsAt, type Load, type Passage, partly, type Stage, type Step, unlessThat } from "./stage.ts";
import { describeProduct, describeSum } from "./words.ts";

export interface QueueLimit {
  readonly resource: string;
  readonly most: bigint;
  readonly used: bigint;
  /** Whose limit it is, and which: "the capability of the queue `small`". */
  readonly title: string;
}

type Sized = Pick<PodSet, "name" | "count" | "requests">;

function describeTotal(resource: string, podSets: readonly Sized[]): string {
  const asking = podSets.filter(({ count, requests }) => count > 0 && requests.get(resource));
  const [only] = asking.length === 1 ? asking : [];
  if (only) return describeProduct(resource, only.requests.get(resource) ?? 0n, only.count);
  const parts = asking.map((podSet) => [podSet.name, totalOf([podSet]).get(resource) ?? 0n] as const);
  return `${describeAmount(resource, totalOf(asking).get(resource) ?? 0n)} (${describeSum(resource, parts)})`;
}

/** The first limit that these pods exceed together, in words that follow "they need". */
export function excessOf(podSets: readonly Sized[], limits: readonly QueueLimit[], load: Load) {
  const total = totalOf(podSets);
  for (const { resource, most, used, title } of limits) {
    const [needed, taken] = [total.get(resource) ?? 0n, load === "current" ? used : 0n];
    if (needed === 0n || needed + taken <= most) continue;
    const inUse = taken > 0n ? `, with ${formatAmount(resource, taken)} in use` : "";
    return {
      resource,
      words: `${describeTotal(resource, podSets)}, and ${title} is ${formatAmount(resource, most)}${inUse}`,
    };
  }
  return undefined;
}

/** Where the pods are no gang, one that fits is a start. */
export function refusalBy(limits: readonly QueueLimit[], podSets: readonly PodSet[], isGang: boolean, load: Load) {
  const starts = isGang
    ? [podSets.map(fewestOf)]
    : podSets.flatMap((each) => (each.count > 0 ? [[{ ...each, count: 1 }]] : []));
  const excesses = starts.map((start) => excessOf(start, limits, load));
  const [first] = excesses.every(Boolean) ? excesses : [];
  return (
    first && {
      ...first,
      message: `${isGang ? "the pods that must start together need" : "one pod needs"} ${first.words}`,
    }
  );
}

export interface GangQueue {
  /** About the queue itself. */
  readonly step: Step;
  /** Without them, the way ends at `step`. */
  readonly limits?: readonly QueueLimit[];
  /** Why a limit that is reached now may give way, to follow "but". */
  readonly hope?: string | undefined;
}

export function gangStage({ step, limits, hope }: GangQueue, { gang }: NodePolicy, nodes: NodeStage): Stage {
  function pass(job: Job, load: Load, brief?: boolean): Passage {
    if (!limits) return endsAt(step);
    // What its own pods hold is among what is in use.
    const seen = nodes.boundPods() > 0 ? "empty" : load;
    const refusal = refusalBy(limits, job.podSets, gang === true, seen);
    if (refusal) {
      const passage = { steps: [step, blocks("quota", refusal.message)] };
      return hope && load === "current" ? unlessThat(hope, passage) : passage;
    }
    const excess = excessOf(job.podSets, limits, seen);
    const message = `all its pods need ${excess?.words}`;
    if (excess && gang === "unknown") return unlessThat(UNKNOWN_GANG, { steps: [step, blocks("quota", message)] });
    const placed = nodes.pass(job, load, brief);
    return { ...placed, steps: [step, ...(excess ? [partly("quota", message)] : []), ...placed.steps] };
  }
  return { pass, variants: (job) => nodes.variants(job) };
}
