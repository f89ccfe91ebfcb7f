import { defineMutation, defineRule } from "../../../admission/rule.ts";
import { forbidden } from "../../../field/problem.ts";
import { oneOfIfPresent } from "../checks.ts";
import { frozen, immutable } from "../immutable.ts";
import { PriorityClass } from "../kinds.generated.ts";

const MAX_PRIORITY = 1_000_000_000;
export const SYSTEM_CLASSES = new Map([
  ["system-cluster-critical", 2_000_000_000],
  ["system-node-critical", 2_000_001_000],
]);

export const priorityClassDefaults = defineMutation({
  id: "kubernetes/priority-class-defaults",
  kind: PriorityClass,
  stage: "default",
  summary: "A PriorityClass has the value 0, and preempts lower priorities.",
  apply(object) {
    object.value ??= 0;
    object.preemptionPolicy ??= "PreemptLowerPriority";
  },
});

export const priorityClass = defineRule({
  id: "kubernetes/priority-class",
  upstream: { function: "ValidatePriorityClass" },
  kind: PriorityClass,
  effect: "refused",
  summary: "A PriorityClass leaves the highest values and the prefix `system-` to Kubernetes, and keeps its value.",
  *check(object, { old }) {
    if (old) {
      const help = "delete the class and create it again; pods that exist keep their priority";
      yield* frozen(object.get("value"), old.get("value"), help);
      yield* immutable(object.get("preemptionPolicy"), old.get("preemptionPolicy"), help);
      return;
    }
    const { value = 0, globalDefault } = object.value ?? {};
    const name = object.get("metadata").get("name");
    if (!name.value?.startsWith("system-")) {
      if (value > MAX_PRIORITY)
        yield forbidden(object.get("value"), `\`value\` is ${value}, and ${MAX_PRIORITY} is the most`);
    } else if (SYSTEM_CLASSES.get(name.value) !== value || globalDefault) {
      yield forbidden(name, "names that start with `system-` are kept for Kubernetes' own two classes, as they are");
    }
    yield* oneOfIfPresent(object.get("preemptionPolicy"), ["PreemptLowerPriority", "Never"]);
  },
});
