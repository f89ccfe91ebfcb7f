// How a namespace's quotas fill up while the inputs are applied, one after the other.

import type { Change } from "../../../admission/changes.ts";
import { flatten } from "../../../admission/children.ts";
import { ANY_KIND, groupKind } from "../../../admission/kind.ts";
import type { Context } from "../../../admission/rule.ts";
import { listAt, valueAt } from "../../../field/path.ts";
import type { KindId } from "../../../schema/definition.ts";
import type { JsonObject } from "../../../util/json.ts";
import { ResourceQuota } from "../../kubernetes/kinds.generated.ts";
import { allOf } from "../known.ts";
import {
  alone,
  amountIn,
  type Charge,
  chargeOf,
  growthOf,
  isDormant,
  type Limit,
  limitsOf,
  NOTHING,
  sum,
  withSign,
} from "./charges.ts";
import { resourceOf, resourceUsing } from "./usage.ts";

/** What is taken when an input's turn comes. */
export interface Taken {
  /** By what the cluster holds. */
  readonly stored: Charge;
  /** By the earlier inputs, less what any input gives up. */
  readonly inputs: Charge;
  /** By pods and claims that controllers will have made, perhaps not yet: those of stored workloads and of inputs. */
  readonly storedBelow: Charge;
  readonly inputsBelow: Charge;
}

export interface Budget {
  readonly limits: readonly Limit[];
  before(kind: KindId, name: string): Taken;
}

type Children = Context<unknown>["children"];

const keyOf = (kind: KindId, name: string) => `${groupKind(kind)}/${name}`;

const isControlled = (object: JsonObject) =>
  listAt(object, "metadata", "ownerReferences").some((owner) => valueAt(owner, ["controller"]) === true);

/** The limits under which a growth would go past what is allowed. */
export const exceeded = (growth: Charge, ...taken: readonly Charge[]): Limit[] => {
  const total = sum(growth, ...taken);
  return [...withSign(growth, 1).keys()].filter((limit) => amountIn(total, limit).compare(limit.hard) > 0);
};

/** Where a quota has no status, the stored objects give a lower bound, and their workloads stand in for unseen pods. */
function storedUse(changes: readonly Change<JsonObject>[], limits: readonly Limit[], children: Children) {
  const reported: Charge = new Map(limits.flatMap((limit) => (limit.reported ? [[limit, limit.reported]] : [])));
  const unreported = limits.filter((limit) => !limit.reported);
  if (unreported.length === 0) return { stored: reported, storedBelow: NOTHING };
  const held = changes.flatMap(({ stored, definition }) => (stored?.value ? alone(stored.value, definition) : []));
  const seen = new Set(held.map(({ object }) => object.kind));
  const unseen = held
    .filter(({ object }) => !isControlled(object) && !isDormant(object))
    .flatMap(({ object }) => flatten(children(object)))
    .filter(({ object }) => !seen.has(object.kind));
  return { stored: sum(reported, chargeOf(held, unreported)), storedBelow: chargeOf(unseen, unreported) };
}

function drawUp({ cluster, namespace, children }: Context<unknown>): Budget {
  const limits = allOf(cluster, ResourceQuota, namespace).flatMap(limitsOf);
  const counted = new Set(limits.map(({ key }) => resourceUsing(key)));
  const changes = cluster
    .changes(ANY_KIND, namespace)
    .filter(({ definition, hasController }) => hasController || counted.has(resourceOf(definition)));
  const growths = changes.flatMap(({ input, definition, name, stored }) => {
    const object = input?.value;
    if (!object) return [];
    const write = { object, old: stored?.value, definition, descendants: flatten(children(object)) };
    const { own, below } = growthOf(write, limits, children);
    return { key: keyOf(definition, name), own, below: isDormant(object) ? NOTHING : below };
  });

  let taken: Taken = {
    ...storedUse(changes, limits, children),
    inputs: growths.reduce((total, { own }) => sum(total, withSign(own, -1)), NOTHING),
    inputsBelow: growths.reduce((total, { below }) => sum(total, withSign(below, -1)), NOTHING),
  };
  const turns = new Map<string, Taken>();
  for (const { key, own, below } of growths) {
    turns.set(key, taken);
    // What is refused takes nothing.
    if (exceeded(own, taken.stored, taken.inputs).length > 0) continue;
    taken = { ...taken, inputs: sum(taken.inputs, withSign(own, 1)) };
    if (exceeded(below, ...Object.values(taken)).length > 0) continue;
    taken = { ...taken, inputsBelow: sum(taken.inputsBelow, withSign(below, 1)) };
  }
  return { limits, before: (kind, name) => turns.get(keyOf(kind, name)) ?? taken };
}

/** Of the namespace of the object that is being judged. */
export const budgetOf = (context: Context<unknown>): Budget =>
  context.cluster.derive(() => drawUp(context), `the budget of ${context.namespace}`);
