import { defineRule } from "../../../admission/rule.ts";
import { checkSelector } from "../../../field/labels.ts";
import { invalid } from "../../../field/problem.ts";
import { isSet, needed } from "../checks.ts";
import { ClusterRole, Role } from "../kinds.generated.ts";

export const roleRules = defineRule<Role>({
  id: "kubernetes/role-rules",
  upstream: { function: "ValidatePolicyRule" },
  kind: [Role, ClusterRole],
  effect: "refused",
  summary: "A role's rule has verbs, and either API groups and resources or, in a ClusterRole, only URLs.",
  *check(role, { definition }) {
    for (const rule of role.get("rules").items()) {
      yield* needed(rule.get("verbs"));
      const urls = rule.get("nonResourceURLs");
      if (!isSet(urls)) {
        yield* needed(rule.get("apiGroups"), 'the core group, of Pods and Services, is written `[""]`');
        yield* needed(rule.get("resources"));
      } else if (definition.namespaced) {
        yield invalid(urls, "a Role cannot grant `nonResourceURLs`", { help: "use a ClusterRole" });
      } else if ([rule.get("apiGroups"), rule.get("resources"), rule.get("resourceNames")].some(isSet)) {
        yield invalid(urls, "a rule cannot grant both resources and `nonResourceURLs`", { help: "make it two rules" });
      }
    }
  },
});

export const roleAggregation = defineRule({
  id: "kubernetes/role-aggregation",
  upstream: { function: "ValidateClusterRole" },
  kind: ClusterRole,
  effect: "refused",
  summary: "An aggregated ClusterRole has at least one selector, and each is valid.",
  *check(role) {
    if (!role.get("aggregationRule").present) return;
    const selectors = role.get("aggregationRule").get("clusterRoleSelectors");
    yield* needed(selectors);
    for (const selector of selectors.items()) yield* checkSelector(selector);
  },
});
