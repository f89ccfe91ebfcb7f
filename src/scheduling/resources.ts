// Amounts as schedulers count them: thousandths of a CPU, and whole units of anything else, rounded up.
import { quote } from "../field/problem.ts";
import { Quantity } from "../field/quantity.ts";
import type { PodSpec } from "../packs/kubernetes/kinds.generated.ts";
import { type Amounts, amountsOf, isHugePages, podRequests } from "../packs/kubernetes/pod/requests.ts";

/** Amounts by resource name. A resource that is not listed is 0. */
export type Resources = ReadonlyMap<string, bigint>;

export const NO_RESOURCES: Resources = new Map();

export const min = (a: bigint, b: bigint) => (a < b ? a : b);
export const max = (a: bigint, b: bigint) => (a > b ? a : b);

export const amountOf = (resource: string, quantity: Quantity) =>
  resource === "cpu" ? quantity.millis : quantity.units;

function counted(amounts: Amounts): Resources {
  const resources = new Map<string, bigint>();
  for (const [name, quantity] of amounts) resources.set(name, max(0n, amountOf(name, quantity)));
  return resources;
}

export const resourcesOf = (list: Parameters<typeof amountsOf>[0]) => counted(amountsOf(list));

/** What one pod asks for. */
export const requestsOf = (spec: PodSpec) => counted(podRequests(spec, { limitsAsRequests: true }));

/** A node also has only so many places for pods. */
export const withPodSlot = (requests: Resources): Resources => new Map(requests).set("pods", 1n);

/** Adds in place. A negative `count` takes away. */
export function addTo<K>(total: Map<K, bigint>, more: ReadonlyMap<K, bigint>, count = 1): Map<K, bigint> {
  const factor = BigInt(count);
  for (const [key, amount] of more) total.set(key, (total.get(key) ?? 0n) + amount * factor);
  return total;
}

export const plus = (base: Resources, more: Resources, count = 1): Resources => addTo(new Map(base), more, count);

/** What some pod sets ask for together. */
export function totalOf(sets: readonly { readonly requests: Resources; readonly count: number }[]): Resources {
  return sets.reduce((total, { requests, count }) => addTo(total, requests, count), new Map<string, bigint>());
}

/** More than any job has, and small enough for sums over a cluster to stay exact. */
const MAX_COPIES = 2n ** 32n;

/** How many times `each` fits into `free`, and the resource that runs out first. */
export function copiesIn(free: Resources, each: Resources): { count: number; scarcest: string | undefined } {
  let [fewest, scarcest]: [bigint, string | undefined] = [MAX_COPIES, undefined];
  for (const [name, amount] of each) {
    const copies = amount > 0n ? max(0n, free.get(name) ?? 0n) / amount : MAX_COPIES;
    if (copies < fewest) [fewest, scarcest] = [copies, name];
  }
  return { count: Number(fewest), scarcest };
}

const isBytes = (resource: string) => resource === "memory" || resource.endsWith("storage") || isHugePages(resource);

/** As it would be written in a manifest. */
export function formatAmount(resource: string, amount: bigint): string {
  if (resource === "cpu") return amount % 1000n === 0n ? `${amount / 1000n}` : `${amount}m`;
  if (!isBytes(resource)) return `${amount}`;
  const { nanos } = Quantity.of(amount);
  const [binary, decimal] = [`${new Quantity(nanos, "binary")}`, `${new Quantity(nanos, "decimal")}`];
  return binary.length <= decimal.length + 1 ? binary : decimal;
}

/** "8 `nvidia.com/gpu`" */
export const describeAmount = (resource: string, amount: bigint) =>
  `${formatAmount(resource, amount)} ${quote(resource)}`;
