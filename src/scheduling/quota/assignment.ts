// One pass over a Workload's pod sets, which gives each a flavor from every resource group that it asks of.
import type { PodSet } from "../job.ts";
import { addTo, type Resources, totalOf, withPodSlot } from "../resources.ts";
import type { FlavorFinder, Search } from "./flavors.ts";
import type { Flavor, Queue } from "./queue.ts";
import { type Pair, pairOf } from "./tree.ts";
import type { Quotas } from "./usage.ts";

/** For each search that stopped early, the flavor at which it resumes. */
export type Cursors = ReadonlyMap<string, number>;

export interface AssignedPodSet {
  readonly podSet: PodSet;
  /** By resource. */
  readonly flavors: ReadonlyMap<string, Flavor>;
  /** Those of its group: a leader that asks for nothing still goes where its workers go. */
  readonly topologyFlavors: readonly Flavor[];
}

export interface Assignment {
  readonly podSets: readonly AssignedPodSet[];
  readonly quotas: Quotas;
  readonly searches: readonly Search[];
  /** The search that found no flavor, at which the pass ended. */
  readonly failed: Search | undefined;
  readonly cursors: Cursors;
}

const covers = ({ groups }: Queue, resource: string) => groups.some(({ resources }) => resources.has(resource));

/** What one pod counts against the queue's quota. */
export const chargeOf = ({ requests }: PodSet, queue: Queue): Resources =>
  covers(queue, "pods") ? withPodSlot(requests) : requests;

export const uncoveredIn = ({ requests }: PodSet, queue: Queue) =>
  [...requests].filter(([resource, amount]) => amount > 0n && !covers(queue, resource)).map(([resource]) => resource);

/** Pod sets that name the same group are decided as one. */
export function groupPodSets<T>(items: readonly T[], podSetOf: (item: T) => PodSet): T[][] {
  const groups = new Map<string | number, T[]>();
  for (const [index, item] of items.entries()) {
    const key = podSetOf(item).topology?.group ?? index;
    groups.set(key, [...(groups.get(key) ?? []), item]);
  }
  return [...groups.values()];
}

export function assign(podSets: readonly PodSet[], queue: Queue, finder: FlavorFinder, from: Cursors): Assignment {
  const assigned: AssignedPodSet[] = [];
  const searches: Search[] = [];
  const [quotas, cursors] = [new Map<Pair, bigint>(), new Map<string, number>()];
  for (const [index, together] of groupPodSets(podSets, (podSet) => podSet).entries()) {
    const total = totalOf(together.map((podSet) => ({ requests: chargeOf(podSet, queue), count: podSet.count })));
    const flavors = new Map<string, Flavor>();
    const stopped = new Map<string, number>();
    for (const [groupIndex, group] of queue.groups.entries()) {
      const wanted = new Map([...total].filter(([resource]) => group.resources.has(resource)));
      if (wanted.size === 0) continue;
      const key = `${index}/${groupIndex}`;
      const search = finder.search(group, together, wanted, quotas, from.get(key) ?? 0);
      searches.push(search);
      if (!search.chosen) return { podSets: assigned, quotas, searches, failed: search, cursors };
      for (const resource of wanted.keys()) flavors.set(resource, search.chosen.flavor);
      if (search.resumeAt > 0) stopped.set(key, search.resumeAt);
    }
    for (const [key, resumeAt] of stopped) cursors.set(key, resumeAt);
    addTo(quotas, new Map([...flavors].map(([name, flavor]) => [pairOf(flavor.name, name), total.get(name) ?? 0n])));
    for (const podSet of together) {
      const charge = chargeOf(podSet, queue);
      const own = new Map([...flavors].filter(([resource]) => charge.has(resource)));
      const topologyFlavors = [...new Set((own.size > 0 ? own : flavors).values())].filter(({ levels }) => levels);
      assigned.push({ podSet, flavors: own, topologyFlavors });
    }
  }
  return { podSets: assigned, quotas, searches, failed: undefined, cursors };
}
