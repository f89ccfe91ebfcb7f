import { defineRule } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import { invalid, notSupported, type Problem, quote } from "../../../field/problem.ts";
import { needed, neededOneOf } from "../checks.ts";
import type { MatchResources, Mutation } from "../kinds.generated.ts";
import { checkBinding, checkPolicy, neededExpression } from "./policies.ts";
import { MUTATING_BINDINGS, MUTATING_POLICIES } from "./policy-kinds.ts";

const PATCH_FIELDS = { ApplyConfiguration: "applyConfiguration", JSONPatch: "jsonPatch" } as const;

function* checkMutation(mutation: Field<Mutation>): Iterable<Problem> {
  const chosen = mutation.value?.patchType ?? "";
  yield* neededOneOf(mutation.get("patchType"), Object.keys(PATCH_FIELDS));
  if (!Object.hasOwn(PATCH_FIELDS, chosen)) return;
  for (const [patchType, key] of Object.entries(PATCH_FIELDS)) {
    const patch = mutation.get(key);
    if (patchType === chosen) yield* patch.present ? neededExpression(patch.get("expression")) : needed(patch);
    else if (patch.present) yield invalid(patch, `${quote(key)} is not for the patch type ${quote(chosen)}`);
  }
}

const checkNoDelete = (match: Field<MatchResources>): Problem[] =>
  match
    .get("resourceRules")
    .items()
    .flatMap((rule) => rule.get("operations").items())
    .filter(({ value }) => value === "DELETE")
    .map((operation) => notSupported(operation, "a delete has no object to mutate"));

export const mutatingPolicy = defineRule({
  id: "kubernetes/mutating-policy",
  kind: MUTATING_POLICIES,
  effect: "refused",
  summary: "A mutating policy says which resources it matches, how it patches them, and whether it runs twice.",
  *check(policy) {
    const spec = policy.get("spec");
    yield* checkPolicy(policy);
    yield* checkNoDelete(spec.get("matchConstraints"));
    yield* needed(spec.get("mutations"));
    for (const mutation of spec.get("mutations").items()) yield* checkMutation(mutation);
    yield* neededOneOf(spec.get("reinvocationPolicy"), ["IfNeeded", "Never"]);
  },
});

export const mutatingPolicyBinding = defineRule({
  id: "kubernetes/mutating-policy-binding",
  kind: MUTATING_BINDINGS,
  effect: "refused",
  summary: "The binding of a mutating policy names the policy and its parameters.",
  *check(binding) {
    yield* checkBinding(binding);
    yield* checkNoDelete(binding.get("spec").get("matchResources"));
  },
});
