import { defineRule } from "../../../admission/rule.ts";
import { estimateCost } from "../../../cel/estimate.ts";
import { CompileFault } from "../../../cel/faults.ts";
import type { Field } from "../../../field/field.ts";
import { forbidden, type Problem } from "../../../field/problem.ts";
import { boundOf, mostInRequest } from "../../../schema/cel/types.ts";
import { equal } from "../../../util/json.ts";
import { formatCost } from "../../kubernetes/expressions/check.ts";
import { releaseOf } from "../../kubernetes/gates.ts";
import { Crd } from "../kind.ts";
import type { Site } from "../schema/sites.ts";
import { schemasOf, type VersionSchema } from "../schema/versions.ts";
import { ancestry, compiledSites, type Entry, entriesOf, seenByRules } from "./entries.ts";
import { sizedType } from "./sizes.ts";

const MAX_FOR_EXPRESSION = 10_000_000;
const MAX_FOR_SCHEMA = 100_000_000;
const MIN_BLAMED = MAX_FOR_SCHEMA / 100;
const MAX_BLAMED = 4;

const BOUND_IT =
  "add `maxItems`, `maxProperties` and `maxLength` to what it reads, and to the lists and maps around it";

interface Charge {
  readonly field: Field<string>;
  readonly cost: number;
  /** How many values the expression may run on. */
  readonly times: number;
  readonly total: number;
}

function cardinality(site: Site): number {
  let count = 1;
  for (const { schema } of site.parent ? ancestry(site.parent) : []) {
    const isMap = schema.type === "object" && schema.additionalProperties !== undefined;
    const bound = schema.type === "array" ? boundOf(schema.maxItems) : isMap ? boundOf(schema.maxProperties) : 1;
    if (bound === undefined) return mostInRequest(seenByRules(site));
    count *= bound;
  }
  return count;
}

function chargesOf({ field, site, type: usual, program, messageProgram }: Entry, release: number): Charge[] {
  if (program instanceof CompileFault) return [];
  const type = sizedType(site, release) ?? usual;
  const charge = (of: Field<string>, cost: number, times: number) => ({ field: of, cost, times, total: cost * times });
  const ofRule = charge(field.get("rule"), estimateCost(program.checked, type, release), cardinality(site));
  const message = messageProgram();
  if (!message || message instanceof CompileFault) return [ofRule];
  return [ofRule, charge(field.get("messageExpression"), estimateCost(message.checked, type, release), 1)];
}

function describe({ cost, times }: Charge): string {
  return `the estimated cost is ${formatCost(cost)}${times > 1 ? ` for each of up to ${formatCost(times)} values` : ""}`;
}

function* checkCharges(schema: VersionSchema, charges: Charge[], isUnchanged: () => boolean): Iterable<Problem> {
  const dear = charges.filter(({ total }) => total > MAX_FOR_EXPRESSION);
  const refused = new Set(dear.length > 0 && isUnchanged() ? [] : dear);
  for (const charge of refused) {
    const message = `${describe(charge)}, and ${formatCost(MAX_FOR_EXPRESSION)} in all is the most`;
    yield forbidden(charge.field, message, { help: BOUND_IT });
  }
  const sum = charges.reduce((before, { total }) => before + total, 0);
  if (sum <= MAX_FOR_SCHEMA) return;
  const limit = formatCost(MAX_FOR_SCHEMA);
  yield forbidden(
    schema.root,
    `the estimated cost of this schema's rules is ${formatCost(sum)}, and ${limit} is the most`,
  );
  // Of equal charges the API server picks at random, so all that tie for the last place are named.
  const lastBlamed = charges.toSorted((a, b) => b.total - a.total)[MAX_BLAMED - 1]?.total ?? 0;
  for (const charge of charges) {
    if (charge.total < Math.max(lastBlamed, MIN_BLAMED) || refused.has(charge)) continue;
    const message = `${describe(charge)}, among the highest in a schema that is over its limit`;
    yield forbidden(charge.field, message, { help: BOUND_IT });
  }
}

export const cost = defineRule({
  id: "crd/cel-cost",
  upstream: { function: "ValidateCustomResourceDefinitionOpenAPISchema" },
  kind: Crd,
  effect: "refused",
  summary: "The estimated cost is 10,000,000 at most for one CEL expression, and 100,000,000 for a schema.",
  *check(crd, { old, target }) {
    const stored = new Map(schemasOf(old).map(({ version, schema }) => [version.value?.name, schema]));
    for (const schema of schemasOf(crd)) {
      const charges = compiledSites(schema, old)
        .flatMap(entriesOf)
        .flatMap((entry) => chargesOf(entry, releaseOf(target)));
      yield* checkCharges(schema, charges, () => equal(stored.get(schema.version.value?.name), schema.schema));
    }
  },
});
