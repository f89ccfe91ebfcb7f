// Whether a flavor suits a pod set at all, whatever the quota.
import { listOf, quote } from "../../field/problem.ts";
import type { PodSpec } from "../../packs/kubernetes/kinds.generated.ts";
import { own } from "../../util/json.ts";
import type { PodSet, TopologyRequest } from "../job.ts";
import { describeTaint, meets, requiredAffinity, untolerated } from "../nodes/selection.ts";
import type { Flavor, Queue } from "./queue.ts";

/** Only the labels that the flavor has are compared. */
function conflictWith({ name, nodeLabels, taints, tolerations }: Flavor, spec: PodSpec): string | undefined {
  const taint = untolerated(taints, [...(spec.tolerations ?? []), ...tolerations]);
  if (taint) return `${quote(name)} has the taint ${describeTaint(taint)}, which is not tolerated`;
  for (const [key, value] of Object.entries(nodeLabels)) {
    const wanted = own(spec.nodeSelector, key) ?? value;
    if (wanted !== value) return `${quote(name)} has ${quote(`${key}: ${value}`)}, not ${quote(wanted)}`;
  }
  const terms = requiredAffinity(spec)?.nodeSelectorTerms ?? [];
  const allowed = terms.some(({ matchExpressions = [] }) =>
    matchExpressions.every((each) => !Object.hasOwn(nodeLabels, each.key ?? "") || meets(nodeLabels, each)),
  );
  return allowed || terms.length === 0 ? undefined : `the node affinity rules out the labels of ${quote(name)}`;
}

export const levelsIn = ({ level, slices }: TopologyRequest) => [
  ...(level === undefined ? [] : [level]),
  ...slices.map((slice) => slice.level),
];

export function lackOfLevels({ name, levels }: Flavor, wanted: readonly string[]): string | undefined {
  if (!levels) return `${quote(name)} has no topology`;
  if (wanted.every((level) => levels.includes(level))) return undefined;
  return `the topology of ${quote(name)} has only ${listOf(levels, "and")}`;
}

/** `asksOfGroup` is false for a leader that takes nothing of the flavor's resources, and only follows its workers. */
export function mismatch(flavor: Flavor, podSet: PodSet, queue: Queue, asksOfGroup: boolean): string | undefined {
  const { topology, spec } = podSet;
  if (!topology && flavor.levels && !queue.topologyOnly) {
    return `${quote(flavor.name)} takes only pods that ask for a topology, since other flavors of the queue have none`;
  }
  const lack = topology && (flavor.levels || asksOfGroup) ? lackOfLevels(flavor, levelsIn(topology)) : undefined;
  return lack ?? conflictWith(flavor, spec);
}
