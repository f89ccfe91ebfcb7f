import { defineRule, type Rule } from "../../../admission/rule.ts";
import { invalid } from "../../../field/problem.ts";
import { releaseOf } from "../../kubernetes/gates.ts";
import { Crd } from "../kind.ts";
import { harmfulDefaults } from "./defaults.ts";
import { schemaHazards } from "./hazards.ts";
import { compoundSets, mustBe } from "./lists.ts";
import { isGiven, type SiteRule } from "./sites.ts";
import { keywordsOf } from "./structure.ts";
import { DEFAULT_RULES, isWaived, KEYWORD_RULES, STRUCTURE_RULES, schemasOf } from "./versions.ts";

function overEverySchema(rule: SiteRule): Rule<Crd> {
  const { id, effect, summary, isForDesigner } = rule;
  return {
    id,
    effect,
    summary,
    isForDesigner,
    kind: Crd,
    check(crd, { old, target }) {
      const found = (one: SiteRule | undefined) =>
        one ? schemasOf(crd).flatMap((schema) => schema.problems(one)) : [];
      // An earlier form finds no more than the rule itself.
      const problems =
        found(rule).length > 0 && releaseOf(target) < (rule.since ?? 0) ? found(rule.earlier) : found(rule);
      return problems.length > 0 && isWaived(rule, old) ? [] : problems;
    },
  };
}

/** These could tie `status` to the rest of the object, which the subresource writes apart from it. */
const NOT_WITH_STATUS = /^(?:allOf|anyOf|oneOf|not|enum|default|m..Properties|x-kubernetes-(?!preserve|validations))/;
const EVEN_IF_EMPTY = ["enum", "patternProperties"] as const;

const rootWithStatus = defineRule({
  id: "crd/root-with-status",
  kind: Crd,
  effect: "refused",
  summary: "With the status subresource, the root of a schema has no branches, default, enum or size limit.",
  *check(crd) {
    for (const { version, root, schema, builds } of schemasOf(crd)) {
      if (!version.value?.subresources?.status) continue;
      // In a schema that builds, the rule on declared types reports this.
      if (!builds && schema.type) yield* mustBe(root.get("type"), "object", "the root");
      const empty = EVEN_IF_EMPTY.filter((name) => schema[name] !== undefined && !isGiven(schema, name));
      for (const keyword of [...keywordsOf(schema).filter((name) => NOT_WITH_STATUS.test(name)), ...empty]) {
        const help = "move it under `spec`, or state it as a CEL rule";
        yield invalid(root.get(keyword), `with the status subresource, the root cannot have \`${keyword}\``, { help });
      }
    }
  },
});

export const schemaRules: readonly Rule[] = [
  ...[...KEYWORD_RULES, ...STRUCTURE_RULES, ...DEFAULT_RULES, harmfulDefaults, compoundSets, ...schemaHazards].map(
    overEverySchema,
  ),
  rootWithStatus,
];
