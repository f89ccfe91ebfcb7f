// What a write adds under each limit of a namespace's quotas.
import { flatten } from "../../../admission/children.ts";
import type { Context } from "../../../admission/rule.ts";
import { type Path, valueAt } from "../../../field/path.ts";
import { Quantity } from "../../../field/quantity.ts";
import type { KindDefinition } from "../../../schema/definition.ts";
import type { JsonObject } from "../../../util/json.ts";
import type { ResourceQuota } from "../../kubernetes/kinds.generated.ts";
import { amountsOf } from "../../kubernetes/pod/requests.ts";
import { isInScope } from "./scopes.ts";
import { usageOf } from "./usage.ts";

/** One key of one quota. */
export interface Limit {
  readonly quota: ResourceQuota;
  readonly key: string;
  readonly hard: Quantity;
  /** What the quota's status says is used. */
  readonly reported: Quantity | undefined;
}

/** Amounts by limit. What is left out is zero. */
export type Charge = ReadonlyMap<Limit, Quantity>;

/** An object, or one that stands for several descendants. */
export interface Member {
  readonly object: JsonObject;
  readonly definition?: KindDefinition | undefined;
  readonly count: number;
  pathIn(path: Path): Path;
}

export const NOTHING: Charge = new Map();

export const amountIn = (charge: Charge, limit: Limit) => charge.get(limit) ?? Quantity.zero;

export function sum(...charges: readonly Charge[]): Charge {
  const total = new Map<Limit, Quantity>();
  for (const charge of charges)
    for (const [limit, amount] of charge) total.set(limit, amountIn(total, limit).plus(amount));
  return total;
}

const negated = (charge: Charge): Charge => new Map([...charge].map(([limit, amount]) => [limit, amount.times(-1)]));

/** The amounts that are above zero, or those that are below. */
export const withSign = (charge: Charge, sign: 1 | -1): Charge =>
  new Map([...charge].filter(([, one]) => one.sign === sign));

export const limitsOf = (quota: ResourceQuota): Limit[] => {
  const used = amountsOf(quota.status?.used);
  return [...amountsOf(quota.spec?.hard)].map(([key, hard]) => ({ quota, key, hard, reported: used.get(key) }));
};

export const alone = (object: JsonObject, definition: KindDefinition): Member => ({
  object,
  definition,
  count: 1,
  pathIn: (path) => path,
});

/** Each use that a member makes of a limit. */
export function* usesOf(members: readonly Member[], limits: readonly Limit[]) {
  for (const member of members) {
    const { object, definition, count } = member;
    if (!definition || count === 0) continue;
    for (const { key, amount, place } of usageOf(object, definition)) {
      for (const limit of limits) {
        if (limit.key === key && isInScope(limit.quota, object))
          yield { limit, member, place, amount: amount.times(count) };
      }
    }
  }
}

export const chargeOf = (members: readonly Member[], limits: readonly Limit[]): Charge =>
  sum(...Array.from(usesOf(members, limits), ({ limit, amount }) => new Map([[limit, amount]])));

/** A workload that is suspended, or runs on a schedule, has no pods most of the time. */
export const isDormant = (object: JsonObject) =>
  valueAt(object, ["spec", "suspend"]) === true || valueAt(object, ["spec", "schedule"]) !== undefined;

export interface Write {
  readonly object: JsonObject;
  readonly old: JsonObject | undefined;
  readonly definition: KindDefinition;
  readonly descendants: readonly Member[];
}

/** By how much a write changes what is used: at once, and through the object's descendants. */
export function growthOf(write: Write, limits: readonly Limit[], children: Context<unknown>["children"]) {
  const { object, old, definition, descendants } = write;
  const isWaking = old && isDormant(old) && !isDormant(object);
  const difference = (now: readonly Member[], before: readonly Member[]) =>
    sum(chargeOf(now, limits), negated(chargeOf(before, limits)));
  return {
    own: difference([alone(object, definition)], old ? [alone(old, definition)] : []),
    below: difference(descendants, old && !isWaking ? flatten(children(old)) : []),
  };
}
