// Pod sets of several shapes are placed greedily, which may miss a way to fit them. These bounds hold for any way.
import type { PodSet } from "./job.ts";
import { addTo, copiesIn, max, type Resources, totalOf } from "./resources.ts";

type Sized = Pick<PodSet, "requests" | "count">;

const asksAtLeast = (big: Sized, small: Sized) =>
  [...small.requests].every(([name, amount]) => (big.requests.get(name) ?? 0n) >= amount);

/** Whether no placement can exist, given what is free on each node that any of the pods may use. */
export function cannotBePacked(podSets: readonly Sized[], nodes: readonly Resources[]): boolean {
  const free = new Map<string, bigint>();
  for (const node of nodes) addTo(free, new Map([...node].map(([name, amount]) => [name, max(0n, amount)])));
  if (copiesIn(free, totalOf(podSets)).count === 0) return true;
  return podSets.some((small) => {
    const room = nodes.reduce((sum, node) => sum + copiesIn(node, small.requests).count, 0);
    return room < podSets.reduce((sum, big) => sum + (asksAtLeast(big, small) ? big.count : 0), 0);
  });
}
