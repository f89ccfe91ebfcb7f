import type { Cluster } from "../../../admission/cluster.ts";
import { defineRule } from "../../../admission/rule.ts";
import { invalid } from "../../../field/problem.ts";
import { Parents } from "../../operators/parents.ts";
import { Cohort } from "../kinds.generated.ts";

export const indexCohorts = (cluster: Cluster) =>
  new Parents(cluster.list(Cohort).map(({ value }) => [value?.metadata?.name, value?.spec?.parentName]));

export const cycleThrough = (name: string, parent: string, cluster: Cluster) =>
  cluster.derive(indexCohorts).cycleThrough(name, parent);

export const cohortCycle = defineRule({
  id: "kueue/cohort-cycle",
  kind: Cohort,
  effect: "harms",
  reads: [Cohort],
  summary: "The queues below a cohort admit nothing while its parents lead back to it.",
  *check(cohort, { cluster }) {
    const parent = cohort.get("spec").get("parentName");
    const cycle = parent.value && cycleThrough(cohort.value?.metadata?.name ?? "", parent.value, cluster);
    if (!cycle) return;
    yield invalid(parent, `the cohort's parents lead back to it, so the queues below it admit nothing: ${cycle}`, {
      help: "remove `parentName` from the cohort that is meant to be the root",
    });
  },
});
