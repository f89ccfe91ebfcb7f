import type { Field } from "../../field/field.ts";
import type { Place } from "../../field/problem.ts";
import { Quantity } from "../../field/quantity.ts";
import type { PodSpec } from "../kubernetes/kinds.generated.ts";
import { allContainers } from "../kubernetes/pod/all-containers.ts";
import { type Amounts, amountsOf, containersTotal, isPodLevel } from "../kubernetes/pod/requests.ts";

export type Side = "requests" | "limits";

/** A pod's requests or limits without its overhead: its own, or else its containers'. */
export function podTotal(spec: PodSpec, side: Side): Amounts {
  const total = containersTotal(spec, (resources) => resources[side]);
  for (const [name, amount] of amountsOf(spec.resources?.[side])) if (isPodLevel(name)) total.set(name, amount);
  return total;
}

/** Where to change a total: at the pod's own amount, or else at that of the container which has the most. */
export function largestShare(spec: Field<PodSpec>, side: Side, resource: string): Place {
  const own = spec.get("resources").get(side).entry(resource);
  if (own.present) return own;
  const sizeOf = (share: Field<string | number | bigint>) => share.quantity() ?? Quantity.zero;
  const shares = allContainers(spec).map((container) => container.get("resources").get(side).entry(resource));
  return shares.sort((a, b) => sizeOf(b).compare(sizeOf(a)))[0] ?? spec;
}
