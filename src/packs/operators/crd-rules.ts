// The CEL rules of an operator's CRD, which its table leaves behind and its pack states anew.
import type { Context, Rule } from "../../admission/rule.ts";
import type { Field } from "../../field/field.ts";
import { invalid } from "../../field/problem.ts";
import { NONE, nameOf, type Problems } from "../kubernetes/checks.ts";

/** Its problems must be at the field that carries the CEL rule: an update that leaves that field alone is excused. */
export function crdRule<T>(rule: Omit<Rule<T>, "effect" | "restatesCrd">): Rule<T> {
  return {
    ...rule,
    effect: "refused",
    restatesCrd: true,
    check: (object, context) => [...rule.check(object, context)].filter((problem) => !context.unchanged(problem)),
  };
}

/** `self == oldSelf`, which holds only where both objects have the field. */
export function fixedOnceSet<V>(
  field: Field<V>,
  old: Field<V> | undefined,
  { unchanged, definition }: Pick<Context<unknown>, "unchanged" | "definition">,
): Problems {
  if (!field.present || !old?.present || unchanged(field)) return NONE;
  const help = `delete the ${definition.kind} and create it anew`;
  return [invalid(field, `${nameOf(field)} cannot be changed`, { help })];
}

/** Finds a list's items by a key. */
export function indexBy<T>(list: Field<readonly T[]>, keyOf: (item: T) => string | undefined) {
  const items = new Map(list.items().map((item) => [item.value && keyOf(item.value), item]));
  return (key: string | undefined): Field<T> | undefined => items.get(key);
}

export const byName = <T extends { readonly name?: string }>(list: Field<readonly T[]>) =>
  indexBy(list, ({ name }) => name);
