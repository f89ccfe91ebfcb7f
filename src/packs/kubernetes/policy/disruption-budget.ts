import { defineRule } from "../../../admission/rule.ts";
import { checkSelector } from "../../../field/labels.ts";
import { invalid } from "../../../field/problem.ts";
import { countOrPercent, oneOfIfPresent } from "../checks.ts";
import { PodDisruptionBudget } from "../kinds.generated.ts";

export const disruptionBudget = defineRule({
  id: "kubernetes/disruption-budget",
  upstream: { function: "ValidatePodDisruptionBudgetSpec" },
  kind: PodDisruptionBudget,
  effect: "refused",
  summary: "A disruption budget has a valid selector, and one bound at most: a count, or a percentage to 100.",
  *check(budget) {
    const spec = budget.get("spec");
    const bounds = [spec.get("minAvailable"), spec.get("maxUnavailable")];
    if (bounds.every(({ present }) => present)) {
      yield invalid(spec.get("maxUnavailable"), "`minAvailable` and `maxUnavailable` exclude each other", {
        help: "keep only one of them",
      });
    }
    for (const bound of bounds) yield* countOrPercent(bound, 100);
    yield* checkSelector(spec.get("selector"));
    yield* oneOfIfPresent(spec.get("unhealthyPodEvictionPolicy"), ["IfHealthyBudget", "AlwaysAllow"]);
  },
});
