import type { PodSet } from "../../../scheduling/job.ts";
import type { Job } from "../kinds.generated.ts";

/**
 * The `minAvailable` pods of a job, as its controller picks them: each task's own minimum and then further replicas,
 * tasks of higher priority first. `isExact` unless the scheduler could make up that number from other tasks.
 */
export function gangOf({ spec }: Job, podSets: readonly PodSet[]): { podSets: PodSet[]; isExact: boolean } {
  const minimums = new Map(
    spec?.tasks?.map(({ name, minAvailable, replicas = 0 }) => [name, minAvailable ?? replicas]),
  );
  const own = (podSet: PodSet) => Math.max(0, Math.min(podSet.count, minimums.get(podSet.name) ?? podSet.count));
  const sum = podSets.reduce((total, podSet) => total + own(podSet), 0);
  const wanted = Math.max(0, spec?.minAvailable || sum);
  const base = (podSet: PodSet) => (wanted >= sum ? own(podSet) : 0);
  let rest = wanted >= sum ? wanted - sum : wanted;
  const sized = podSets
    .toSorted((a, b) => (b.spec.priority ?? 0) - (a.spec.priority ?? 0))
    .map((podSet) => {
      const more = Math.min(rest, podSet.count - base(podSet));
      rest -= more;
      return { ...podSet, minCount: base(podSet) + more };
    });
  return {
    podSets: sized,
    isExact: podSets.length === 1 || wanted === sum || sized.every(({ count, minCount }) => count === minCount),
  };
}
