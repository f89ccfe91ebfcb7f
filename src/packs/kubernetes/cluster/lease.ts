import { defineRule } from "../../../admission/rule.ts";
import { notNegative, positive } from "../checks.ts";
import { Lease } from "../kinds.generated.ts";

export const lease = defineRule({
  id: "kubernetes/lease",
  upstream: { function: "ValidateLeaseSpec" },
  kind: Lease,
  effect: "refused",
  summary: "A Lease lasts a second at least, and its count of transitions is not negative.",
  *check(object) {
    yield* positive(object.get("spec").get("leaseDurationSeconds"));
    yield* notNegative(object.get("spec").get("leaseTransitions"));
  },
});
