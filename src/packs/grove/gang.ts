// Grove, for `usher why`: the gang that it hands to its scheduler.
import { groupKind } from "../../admission/kind.ts";
import type { BatchSystem } from "../../scheduling/batch-system.ts";
import { own } from "../../util/json.ts";
import { OperatorConfiguration } from "./configuration.ts";
import { PodCliqueSet } from "./kinds.generated.ts";
import { backendOf } from "./schedulers.ts";
import { byName, type CliqueSet, cliquesOf, constraintsOf, groupsOf } from "./set.ts";
import { QUEUE_ANNOTATION } from "./volcano-queue.ts";

export const groveSystem: BatchSystem = {
  reads: [OperatorConfiguration],
  /** Each replica of the set is a gang, of `minAvailable` pods of each clique in `minAvailable` replicas of its group. */
  gang({ object, context, cluster, job }) {
    if (groupKind(context.definition) !== groupKind(PodCliqueSet)) return undefined;
    const set: CliqueSet = object;
    const cliques = byName(cliquesOf(set));
    const podSets = job.podSets.map((podSet) => {
      const { minAvailable, replicas = 1 } = cliques.get(podSet.name)?.value?.spec ?? {};
      const group = groupsOf(set).find(({ value }) => value?.cliqueNames?.includes(podSet.name));
      const { schedulingGates, schedulerName } = podSet.spec;
      const spec = {
        ...podSet.spec,
        schedulerName: backendOf(set, cluster)?.name ?? schedulerName,
        schedulingGates: schedulingGates?.filter(({ name }) => !name?.startsWith(PodCliqueSet.group)),
      };
      return { ...podSet, spec, minCount: (minAvailable ?? replicas) * (group?.value?.minAvailable ?? 1) };
    });
    const annotations = [set.value?.metadata?.annotations, ...cliquesOf(set).map(({ value }) => value?.annotations)];
    return {
      podSets,
      queue: annotations.map((each) => own(each, QUEUE_ANNOTATION)?.trim()).find(Boolean),
      doubts: constraintsOf(set).some(({ present }) => present) ? ["its topology constraints"] : [],
    };
  },
};
