import { defineRule } from "../../../admission/rule.ts";
import { checkLabels } from "../../../field/labels.ts";
import { dns1123LabelFault } from "../../../field/names.ts";
import { duplicate } from "../../../field/problem.ts";
import { fingerprint } from "../../../util/json.ts";
import { neededName, repeats } from "../checks.ts";
import { isOn } from "../gates.ts";
import { immutable } from "../immutable.ts";
import { RuntimeClass } from "../kinds.generated.ts";
import { checkAmount } from "../pod/resources.ts";
import { checkToleration } from "../pod/scheduling.ts";

export const runtimeClass = defineRule({
  id: "kubernetes/runtime-class",
  upstream: { function: "ValidateRuntimeClass" },
  kind: RuntimeClass,
  effect: "refused",
  summary: "A RuntimeClass names one handler for good, and its overhead and placement are valid for a pod.",
  *check(object, { old, target }) {
    if (old) yield* immutable(object.get("handler"), old.get("handler"), "delete the class and create it again");
    yield* neededName(object.get("handler"), dns1123LabelFault);
    for (const [name, amount] of object.get("overhead").get("podFixed").entries()) yield* checkAmount(name, amount);
    yield* checkLabels(object.get("scheduling").get("nodeSelector"));
    const tolerations = object.get("scheduling").get("tolerations").items();
    for (const toleration of tolerations)
      yield* checkToleration(toleration, isOn("TaintTolerationComparisonOperators", target));
    for (const again of repeats(tolerations, ({ value }) => fingerprint({ ...value, tolerationSeconds: 0 }))) {
      yield duplicate(again, "an earlier toleration is the same");
    }
  },
});
