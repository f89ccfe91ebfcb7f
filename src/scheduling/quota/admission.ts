// Whether Kueue gives one Workload its quota: attempt after attempt, as its scheduler does.
import { countPods, fewestOf, type PodSet } from "../job.ts";
import { firstWhere } from "../search.ts";
import { type Seating, TopologyFit } from "../topology/fit.ts";
import { type Assignment, assign, type Cursors } from "./assignment.ts";
import { FlavorFinder } from "./flavors.ts";
import type { Admitted, Request, Snapshot } from "./queue.ts";
import { pairOf } from "./tree.ts";
import { findVictims, without } from "./victims.ts";

/** Each search can stop at each flavor, so the attempts for many pod sets can be past counting. */
export const MAX_ATTEMPTS = 1000;

export interface Attempt {
  readonly assignment: Assignment;
  readonly admitted: boolean;
  readonly victims: readonly Admitted[];
  /** Where the pods go, or why they do not; absent if quota stopped it first. */
  readonly seating?: Seating | undefined;
}

export interface Decision {
  /** The one that succeeded, if any did. */
  readonly success: Attempt | undefined;
  readonly failures: readonly Attempt[];
  /** Whether `MAX_ATTEMPTS` ended it. */
  readonly cutShort: boolean;
}

function attempt(request: Request, assignment: Assignment, snapshot: Snapshot): Attempt {
  const refused = { assignment, admitted: false, victims: [] };
  if (assignment.failed) return refused;
  const { usage } = snapshot;
  const topology = new TopologyFit(assignment.podSets, request.queue, snapshot);
  const chosen = assignment.searches.flatMap((search) => search.chosen ?? []);
  let seating: Seating | undefined;
  if (chosen.every(({ grade }) => grade.mode === "fit")) {
    // A flavor can rank as fitting while one of its resources does not, and then no victims are sought.
    if (chosen.some(({ shares }) => shares.some(({ mode }) => mode !== "fit"))) return refused;
    seating = topology.seat();
    if (!seating.failure) return { assignment, admitted: true, victims: [], seating };
  }
  const short = [
    ...chosen.flatMap(({ shares }) => shares.filter(({ mode }) => mode !== "fit").map(({ pair }) => pair)),
    ...topology.podSets.flatMap(({ flavors }) => [...flavors].map(([resource, { name }]) => pairOf(name, resource))),
  ];
  const quotas = new Map([...assignment.quotas].filter(([, amount]) => amount > 0n));
  const victims = findVictims(request, { quotas, short, alsoFits: () => topology.fits() }, snapshot);
  if (victims.length === 0) return { ...refused, seating };
  return { assignment, admitted: true, victims, seating: without(victims, usage, () => topology.seat()) };
}

/** Partial admission: all pod sets shrink in step, to the largest counts that are admitted. */
function shrink(podSets: readonly PodSet[], tryWith: (podSets: readonly PodSet[]) => Attempt): Attempt | undefined {
  const slack = countPods(podSets) - countPods(podSets.map(fewestOf));
  if (slack === 0) return undefined;
  const lessBy = (cut: number) =>
    podSets.map((podSet) => {
      const own = podSet.count - fewestOf(podSet).count;
      return { ...podSet, count: podSet.count - Number((BigInt(own) * BigInt(cut)) / BigInt(slack)) };
    });
  const cut = firstWhere(1, slack, (each) => tryWith(lessBy(each)).admitted);
  return cut === undefined ? undefined : tryWith(lessBy(cut));
}

export function decide(request: Request, snapshot: Snapshot): Decision {
  const finder = new FlavorFinder(request, snapshot);
  const failures: Attempt[] = [];
  const tried = new Set<string>();
  let cursors: Cursors = new Map();
  const tryWith = (podSets: readonly PodSet[]) =>
    attempt(request, assign(podSets, request.queue, finder, cursors), snapshot);
  while (failures.length < MAX_ATTEMPTS) {
    tried.add(`${[...cursors]}`);
    const whole = tryWith(request.podSets);
    const success = whole.admitted ? whole : shrink(request.podSets, tryWith);
    if (success) return { success, failures, cutShort: false };
    failures.push(whole);
    cursors = whole.assignment.cursors;
    if (tried.has(`${[...cursors]}`)) return { success: undefined, failures, cutShort: false };
  }
  return { success: undefined, failures, cutShort: true };
}
