import type { Cluster } from "../../../admission/cluster.ts";
import { defineRule } from "../../../admission/rule.ts";
import { formatCycle } from "../../../field/cycle.ts";
import { invalid } from "../../../field/problem.ts";
import { findCycles } from "../../../util/graph.ts";
import { Cohort } from "../kinds.generated.ts";

interface PlaceInCycle {
  readonly cycle: readonly string[];
  readonly index: number;
}

export function indexCohorts(cluster: Cluster) {
  const parents = new Map<string, string>();
  for (const { value } of cluster.list(Cohort)) {
    if (value?.spec?.parentName) parents.set(value.metadata?.name ?? "", value.spec.parentName);
  }
  const places = new Map<string, PlaceInCycle>();
  for (const cycle of findCycles(parents.keys(), (name) => [parents.get(name) ?? ""])) {
    for (const [index, name] of cycle.entries()) places.set(name, { cycle, index });
  }
  return { parents, places };
}

export function cycleThrough(name: string, parent: string, cluster: Cluster): PlaceInCycle | undefined {
  const { parents, places } = cluster.derive(indexCohorts);
  if (parents.get(name) === parent) return places.get(name);
  // The index has another version of this cohort, or none, as when a webhook is asked before it is stored.
  const chain = new Set([name]);
  for (let at: string | undefined = parent; at !== undefined; at = parents.get(at)) {
    if (chain.has(at)) return at === name ? { cycle: [...chain], index: 0 } : undefined;
    chain.add(at);
  }
  return undefined;
}

export const cohortCycle = defineRule({
  id: "kueue/cohort-cycle",
  kind: Cohort,
  effect: "harms",
  reads: [Cohort],
  summary: "The queues below a cohort admit nothing while its parents lead back to it.",
  *check(cohort, { cluster }) {
    const parent = cohort.get("spec").get("parentName");
    const found = parent.value && cycleThrough(cohort.value?.metadata?.name ?? "", parent.value, cluster);
    if (!found) return;
    // One member prints even the longest cycle whole. If all did, the report would grow with its square.
    const cycle = formatCycle(found.cycle, found.index, found.index === 0 ? found.cycle.length : undefined);
    yield invalid(parent, `the cohort's parents lead back to it, so the queues below it admit nothing: ${cycle}`, {
      help: "remove `parentName` from the cohort that is meant to be the root",
    });
  },
});
