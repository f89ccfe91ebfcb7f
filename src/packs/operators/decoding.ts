// An operator reads its objects into Go structures, which take less than its schema does.
import type { Kind } from "../../admission/kind.ts";
import { type Context, defineRule, type Rule } from "../../admission/rule.ts";
import type { Field } from "../../field/field.ts";
import { valueAt } from "../../field/path.ts";
import { type Problem, withConsequence } from "../../field/problem.ts";
import { isOversized } from "../../field/quantity.ts";
import { checkDecoding } from "../../schema/round-trip.ts";
import { isObject } from "../../util/json.ts";
import { memoizeLast } from "../../util/lazy.ts";

const undecodable = memoizeLast(({ value }: Field<unknown>, { definition }: Context<unknown>) =>
  checkDecoding(value, definition.schema),
);

function isHugeQuantity({ value }: Field<unknown>, { path }: Problem): boolean {
  const text = isObject(value) ? valueAt(value, path) : undefined;
  return typeof text === "string" && isOversized(text);
}

/** For kinds that a webhook decodes. `pack` begins the rules' ids. */
export function webhookDecodingRules(pack: string, kind: readonly Kind[]): Rule[] {
  return [
    defineRule({
      id: `${pack}/decodable`,
      kind,
      effect: "refused",
      summary: "The webhook refuses an integer that is too wide for its field, and a quantity that does not parse.",
      check: (object, context) => undecodable(object, context).filter((fault) => !isHugeQuantity(object, fault)),
    }),
    defineRule({
      id: `${pack}/huge-exponent`,
      kind,
      effect: "crashes",
      summary: "No quantity has an exponent beyond 1000: the webhook expands it, and goes on after its timeout.",
      check: (object, context) =>
        withConsequence(
          undecodable(object, context).filter((fault) => isHugeQuantity(object, fault)),
          "the operator's webhook would hang on it",
        ),
    }),
  ];
}
