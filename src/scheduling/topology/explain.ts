import { listOf, quote } from "../../field/problem.ts";
import { addTo, copiesIn, describeAmount, formatAmount, max } from "../resources.ts";
import { counted, firstOf } from "../words.ts";
import { type Domain, leavesBelow } from "./domains.ts";
import type { Room } from "./room.ts";

export interface Explanation {
  readonly message: string;
  readonly details: readonly string[];
}

/** `example.com/rack` is a rack. */
function levelNoun(level: string): string {
  const last = level.slice(level.lastIndexOf("/") + 1);
  if (last === "hostname") return "node";
  return /^(\w+-)*(block|subblock|rack|zone|region|host|row)$/.exec(last)?.[2] ?? quote(level);
}

/** The resource that most often runs out in the domain, and how much of it is free on the nodes that the pods may use. */
function bottleneck(room: Room, domain: Domain): { resource: string; free: bigint } | undefined {
  const votes = new Map<string, bigint>();
  const frees = leavesBelow(domain).flatMap((leaf) => (room.exclusionFrom(leaf) ? [] : room.freeIn(leaf)));
  for (const free of frees) addTo(votes, new Map([[copiesIn(free, room.requests).scarcest ?? "pods", 1n]]));
  const [resource] = [...votes].sort(([, a], [, b]) => Number(b - a))[0] ?? [];
  if (resource === undefined) return undefined;
  return { resource, free: frees.reduce((sum, free) => sum + max(0n, free.get(resource) ?? 0n), 0n) };
}

function exclusions(room: Room): string[] {
  const counts = new Map<string, number>();
  for (const leaf of room.tree.leaves.values()) {
    const reason = room.exclusionFrom(leaf);
    if (reason) counts.set(reason, (counts.get(reason) ?? 0) + 1);
  }
  return firstOf([...counts].map(([reason, nodes]) => `left out: ${counted(nodes, "node")} with ${reason}`));
}

/** For a pod set that does not fit even by itself. */
export function explainLack(room: Room, isOneOfSeveral: boolean): Explanation {
  const { podSet, flavor, tree, requests } = room;
  const { level = "", required = false, slices = [] } = podSet.topology ?? {};
  const details = exclusions(room);
  const scored = room.choices.map((domain) => ({ domain, pods: room.in(domain), limit: bottleneck(room, domain) }));
  const [best] = scored.sort((a, b) => b.pods - a.pods || Number((b.limit?.free ?? -1n) - (a.limit?.free ?? -1n)));
  if (tree.leaves.size === 0) {
    const message = `no ready node has the labels of the flavor ${quote(flavor.name)} and of its topology`;
    const labels = Object.entries(flavor.nodeLabels).map(([key, value]) => `${key}: ${value}`);
    return { message, details: [`a node needs ${listOf([...labels, ...tree.levels], "and")}`] };
  }
  if (!best?.limit) return { message: `the pods may use no node of ${quote(flavor.name)}`, details };
  const { resource, free } = best.limit;
  const each = requests.get(resource) ?? 0n;
  const pods = `${counted(podSet.count, "pod")} of ${describeAmount(resource, each)}${isOneOfSeveral ? ` (${quote(podSet.name)})` : ""}`;
  const noun = levelNoun(level);
  const usable = free / max(1n, each) > best.pods ? `, in pieces that hold ${counted(best.pods, "pod")}` : "";
  const has = `${formatAmount(resource, free)} free${usable}`;
  const message = required
    ? `${pods} must share one ${noun}, and the largest ${noun} has ${has}`
    : `it has ${pods}, and the nodes of ${quote(flavor.name)} have ${has}`;
  const sliced = slices.map((slice) => `each ${counted(slice.size, "pod")} must share one ${levelNoun(slice.level)}`);
  const largest = `of ${counted(scored.length, "domain")} of ${quote(level)}, ${quote(best.domain.path.join("/"))} holds the most`;
  return {
    message,
    details: [...(required ? [`${largest}: ${counted(best.pods, "pod")}`] : []), ...sliced, ...details],
  };
}

/** For pod sets that each fit by themselves. */
export function explainCrowding(group: readonly Room[], afterOthers: boolean): Explanation {
  const names = listOf(
    group.map(({ podSet }) => podSet.name),
    "and",
  );
  const { level = "", required = false } = group[0]?.podSet.topology ?? {};
  const where = required ? `no ${levelNoun(level)} holds` : "the nodes do not hold";
  const message = `${where} the pods of ${names} ${afterOthers ? "beside those of the earlier pod sets" : "together"}`;
  return { message, details: [] };
}
