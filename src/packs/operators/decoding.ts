// An operator reads its objects into Go structures, which take less than its schema does.
import type { Kind } from "../../admission/kind.ts";
import type { Resolution } from "../../admission/pack.ts";
import { type Context, defineRule, type Rule } from "../../admission/rule.ts";
import type { Field } from "../../field/field.ts";
import { formatPath, valueAt } from "../../field/path.ts";
import { type Problem, withConsequence } from "../../field/problem.ts";
import { isOversized } from "../../field/quantity.ts";
import type { KindId } from "../../schema/definition.ts";
import { checkDecoding, type GoTypes } from "../../schema/round-trip.ts";
import { isObject } from "../../util/json.ts";
import { memoizeLast } from "../../util/lazy.ts";

/** The values of an object that its operator cannot decode. */
export type Decoder = (object: Field<unknown>, context: Context<unknown>) => Problem[];

/** The pack's table tells the Go types where a supplied CRD says less, and that CRD where it has newer fields. */
export const decoderOf = (resolve: (id: KindId) => Resolution | undefined, types?: GoTypes): Decoder =>
  memoizeLast(({ value }: Field<unknown>, { definition }: Context<unknown>) => {
    const own = definition.supplied && resolve(definition)?.definition?.schema;
    const faults = [definition.schema, ...(own ? [own] : [])].flatMap((schema) => checkDecoding(value, schema, types));
    return [...new Map(faults.map((fault) => [formatPath(fault.path), fault])).values()];
  });

function isHugeQuantity({ value }: Field<unknown>, { path }: Problem): boolean {
  const text = isObject(value) ? valueAt(value, path) : undefined;
  return typeof text === "string" && isOversized(text);
}

/** For kinds that a webhook decodes. `pack` begins the rules' ids. */
export function webhookDecodingRules(pack: string, kind: readonly Kind[], undecodable: Decoder): Rule[] {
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
