// The search for one flavor, for what some pod sets ask of one resource group.
import type { PodSet } from "../job.ts";
import type { Resources } from "../resources.ts";
import { mismatch } from "./matching.ts";
import type { Flavor, Queue, Request, ResourceGroup, Snapshot } from "./queue.ts";
import { type Pair, pairOf, potentialOf, quotaOf } from "./tree.ts";
import type { Quotas } from "./usage.ts";
import { findVictims, without } from "./victims.ts";

/** From the worst. `blocked` needs victims and has none; `reclaim` has them all in other queues. */
const MODES = ["no", "blocked", "preempt", "reclaim", "fit"] as const;

interface Grade {
  readonly mode: (typeof MODES)[number];
  /** How high in the cohort tree it borrows. */
  readonly level: number;
}

/** How one resource fares in one flavor. */
export interface Share extends Grade {
  readonly pair: Pair;
  /** With what earlier pod sets have taken. */
  readonly amount: bigint;
}

export interface Trial {
  readonly flavor: Flavor;
  /** That of its worst resource. */
  readonly grade: Grade;
  readonly shares: readonly Share[];
  /** Why it was passed over before any quota was looked at. */
  readonly mismatch?: string;
}

export interface Search {
  readonly podSets: readonly PodSet[];
  readonly trials: readonly Trial[];
  readonly chosen: Trial | undefined;
  /** Where the next attempt starts. */
  readonly resumeAt: number;
}

const NO: Grade = { mode: "no", level: 0 };

function isBetter(a: Grade, b: Grade, { prefersPreemption }: Queue): boolean {
  if (a.mode === "no" || b.mode === "no") return a.mode !== "no";
  if ((a.mode === "blocked") !== (b.mode === "blocked")) return b.mode === "blocked";
  const [byMode, byLevel] = [MODES.indexOf(a.mode) - MODES.indexOf(b.mode), b.level - a.level];
  return (prefersPreemption ? byLevel || byMode : byMode || byLevel) > 0;
}

function endsSearch({ mode, level }: Grade, queue: Queue): boolean {
  if (mode === "no" || mode === "blocked") return false;
  return (mode === "fit" || queue.stopsAtPreemption) && (level === 0 || queue.stopsAtBorrowing);
}

/** Searches for one Workload. Its attempts ask the same questions again and again, so the grades are kept. */
export class FlavorFinder {
  private readonly request: Request;
  private readonly snapshot: Snapshot;
  private readonly grades = new Map<string, Grade>();

  constructor(request: Request, snapshot: Snapshot) {
    this.request = request;
    this.snapshot = snapshot;
  }

  /** `wanted` is what the pod sets ask of the group, and `taken` what earlier ones got. */
  search(group: ResourceGroup, podSets: readonly PodSet[], wanted: Resources, taken: Quotas, from: number): Search {
    const { queue } = this.request;
    const trials: Trial[] = [];
    let chosen: Trial | undefined;
    for (const flavor of group.flavors.slice(from)) {
      const trial = this.passOver(flavor, group, podSets) ?? this.weigh(flavor, wanted, taken);
      trials.push(trial);
      if (endsSearch(trial.grade, queue)) {
        return { podSets, trials, chosen: trial, resumeAt: (from + trials.length) % group.flavors.length };
      }
      if (isBetter(trial.grade, chosen?.grade ?? NO, queue)) chosen = trial;
    }
    return { podSets, trials, chosen, resumeAt: 0 };
  }

  private passOver(flavor: Flavor, group: ResourceGroup, podSets: readonly PodSet[]): Trial | undefined {
    for (const podSet of podSets) {
      const asks = [...podSet.requests.keys()].some((resource) => group.resources.has(resource));
      const reason = mismatch(flavor, podSet, this.request.queue, asks);
      if (reason) return { flavor, grade: NO, shares: [], mismatch: reason };
    }
    return undefined;
  }

  private weigh(flavor: Flavor, wanted: Resources, taken: Quotas): Trial {
    let grade: Grade = { mode: "fit", level: 0 };
    const shares = [...wanted].map(([resource, asked]) => {
      const pair = pairOf(flavor.name, resource);
      const amount = asked + (taken.get(pair) ?? 0n);
      const key = `${pair}\n${amount}`;
      const own = this.grades.get(key) ?? this.grade(pair, amount);
      this.grades.set(key, own);
      if (isBetter(grade, own, this.request.queue)) grade = own;
      return { pair, amount, mode: own.mode, level: own.level };
    });
    return { flavor, grade, shares };
  }

  private grade(pair: Pair, amount: bigint): Grade {
    const { node, borrowingThreshold } = this.request.queue;
    const { usage } = this.snapshot;
    if (amount > potentialOf(node, pair)) return NO;
    const { level, belowRoot } = usage.borrowingLevel(node, pair, amount);
    if (amount <= usage.availableTo(node, pair)) return { mode: "fit", level };
    if (amount > quotaOf(node, pair) && !belowRoot && borrowingThreshold === undefined) return NO;
    const victims = findVictims(this.request, { quotas: new Map([[pair, amount]]), short: [pair] }, this.snapshot);
    if (victims.length === 0) return { mode: "blocked", level };
    return {
      mode: victims.some((victim) => victim.node === node) ? "preempt" : "reclaim",
      level: without(victims, usage, () => usage.borrowingLevel(node, pair, amount).level),
    };
  }
}
