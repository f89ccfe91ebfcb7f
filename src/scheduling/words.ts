// The phrases that the answers share.
import { quote } from "../field/problem.ts";
import type { Job, PodSet } from "./job.ts";
import { describeAmount, formatAmount } from "./resources.ts";

const MAX_TERMS = 4;

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** " of `workers`", where the job has more than one pod set. */
export const ofPodSet = ({ name }: Pick<PodSet, "name">, { podSets }: Pick<Job, "podSets">) =>
  podSets.length > 1 ? ` of ${quote(name)}` : "";

/** "3 × 8 = 24 `nvidia.com/gpu`" */
export function describeProduct(resource: string, each: bigint, count: number): string {
  const total = describeAmount(resource, each * BigInt(count));
  return count === 1 ? total : `${count} × ${formatAmount(resource, each)} = ${total}`;
}

/** The members of a sum, the largest first: "8 of `a` + 4 of `b`". A long list is cut. */
export function describeSum(resource: string, members: readonly (readonly [name: string, amount: bigint])[]): string {
  const sorted = members.filter(([, amount]) => amount > 0n).sort(([, a], [, b]) => Number(b - a));
  const terms = sorted
    .slice(0, MAX_TERMS)
    .map(([name, amount]) => `${formatAmount(resource, amount)} of ${quote(name)}`);
  const rest = sorted.slice(MAX_TERMS);
  const others = rest.reduce((sum, [, amount]) => sum + amount, 0n);
  if (rest.length > 0) terms.push(`${formatAmount(resource, others)} of ${rest.length} more`);
  return terms.join(" + ");
}

/** The first few of many reasons. */
export function firstOf(reasons: readonly string[], most = 4): string[] {
  const others = reasons.length - most;
  return others > 0 ? [...reasons.slice(0, most), `and so on for ${others} more`] : [...reasons];
}
