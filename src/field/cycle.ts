import { quote } from "./problem.ts";

const MAX_PRINTED = 20;

/** "`a` → `b` → `a`", from the node at `start`. A long cycle is cut at `most`, so that each member can afford to print it. */
export function formatCycle(cycle: readonly string[], start = 0, most = MAX_PRINTED): string {
  const length = Math.min(cycle.length, most);
  const words = Array.from({ length }, (_, i) => quote(cycle[(start + i) % cycle.length]));
  if (length < cycle.length) words.push(`${cycle.length - length} more`);
  return [...words, words[0]].join(" → ");
}
