import { defineRule } from "../../../admission/rule.ts";
import { CompileFault } from "../../../cel/faults.ts";
import type { Program } from "../../../cel/program.ts";
import type { Field } from "../../../field/field.ts";
import { invalid, type Problem } from "../../../field/problem.ts";
import { compileNode } from "../../../schema/cel/compile.ts";
import { checkExpression, checkFault } from "../../kubernetes/expressions/check.ts";
import { Crd } from "../kind.ts";
import { schemasOf } from "../schema/versions.ts";
import { ancestry, compiledSites, entriesOf, seenByRules, VALIDATIONS } from "./entries.ts";

function storedExpressions(old: Field<Crd> | undefined): Set<string | undefined> {
  const rules = schemasOf(old).flatMap(({ sites }) => sites.flatMap(({ schema }) => schema[VALIDATIONS] ?? []));
  return new Set(rules.flatMap(({ rule, messageExpression }) => [rule, messageExpression]));
}

export const compiles = defineRule({
  id: "crd/cel-compiles",
  upstream: { function: "ValidateCustomResourceDefinitionOpenAPISchema" },
  kind: Crd,
  effect: "refused",
  summary: "A `rule` must compile to a boolean against its schema, and a `messageExpression` to a string.",
  *check(crd, context) {
    const stored = storedExpressions(context.old);
    function faults(field: Field<string>, program: Program | CompileFault | undefined): Problem[] {
      if (program instanceof CompileFault) return checkFault(field, program, context);
      // What is stored already may use all that the release can run.
      return program && !stored.has(field.value) ? checkExpression(field, program, context) : [];
    }
    for (const site of schemasOf(crd).flatMap((schema) => compiledSites(schema, context.old))) {
      if (!compileNode(seenByRules(site))) {
        const help = "give this node a `type`, and its items or values too";
        const problem = invalid(site.field.get(VALIDATIONS), "rules cannot see a value that has no type", { help });
        yield { ...problem, reason: "InternalError" };
      }
      for (const { field, program, messageProgram } of entriesOf(site)) {
        yield* faults(field.get("rule"), program);
        if (!(program instanceof CompileFault)) yield* faults(field.get("messageExpression"), messageProgram());
      }
    }
  },
});

export const transitions = defineRule({
  id: "crd/cel-old-self",
  kind: Crd,
  effect: "refused",
  summary: "`oldSelf` needs a value that can be paired with its old one, and `optionalOldSelf` needs `oldSelf`.",
  *check(crd, { old }) {
    const sites = schemasOf(crd).flatMap((schema) => compiledSites(schema, old));
    for (const { field, program, site, source } of sites.flatMap(entriesOf)) {
      if (program instanceof CompileFault || !program.uses("oldSelf")) {
        if (source.optionalOldSelf === undefined) continue;
        yield invalid(field.get("optionalOldSelf"), "`optionalOldSelf` is only for a valid rule that uses `oldSelf`");
      } else if (
        [...ancestry(site)].some((at) => at.role === "item" && at.parent?.schema["x-kubernetes-list-type"] !== "map")
      ) {
        const help = "put the rule on the list itself, or give the list `x-kubernetes-list-type: map` and keys";
        yield invalid(field.get("rule"), "`oldSelf` cannot be used in the items of a list that has no keys", { help });
      }
    }
  },
});
