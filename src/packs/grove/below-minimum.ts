import { defineRule } from "../../admission/rule.ts";
import { withConsequence } from "../../field/problem.ts";
import { PodCliqueScalingGroup } from "./kinds.generated.ts";
import { notBelow } from "./set.ts";

/** No webhook sees a scaling group once its set has made it. */
export const belowMinimum = defineRule({
  id: "grove/group-below-minimum",
  kind: PodCliqueScalingGroup,
  effect: "harms",
  summary: "A PodCliqueScalingGroup is not scaled below its `minAvailable`.",
  check(group) {
    const spec = group.get("spec");
    return withConsequence(notBelow(spec.get("replicas"), spec.get("minAvailable")), "its gang is never complete");
  },
});
