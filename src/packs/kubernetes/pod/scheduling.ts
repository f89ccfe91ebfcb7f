import type { Field } from "../../../field/field.ts";
import { checkLabels, checkSelector } from "../../../field/labels.ts";
import { dns1123SubdomainFault, labelValueFault, qualifiedNameFault } from "../../../field/names.ts";
import { duplicate, invalid, type Problem, quote } from "../../../field/problem.ts";
import {
  needed,
  neededName,
  neededOneOf,
  notAllowed,
  oneOf,
  oneOfIfPresent,
  optionalName,
  positive,
  repeats,
  uniqueBy,
} from "../checks.ts";
import type { Toleration } from "../kinds.generated.ts";
import { checkLabelKeys } from "./affinity.ts";
import type { PodCheck, PodView } from "./view.ts";

const EFFECTS = ["NoSchedule", "PreferNoSchedule", "NoExecute"];

export const scheduling: PodCheck = {
  id: "kubernetes/pod-scheduling",
  upstream: { function: "ValidatePodSpec" },
  effect: "refused",
  summary: "A pod's node selector, node name, priority class and scheduling gates are well formed.",
  when: [
    "spec.nodeSelector",
    "spec.nodeName",
    "spec.priorityClassName",
    "spec.preemptionPolicy",
    "spec.schedulingGates",
  ],
  *check({ spec, isPod, old }) {
    if (spec.value?.nodeSelector) yield* checkLabels(spec.get("nodeSelector"));
    yield* optionalName(spec.get("nodeName"), dns1123SubdomainFault);
    yield* optionalName(spec.get("priorityClassName"), dns1123SubdomainFault);
    yield* oneOfIfPresent(spec.get("preemptionPolicy"), ["PreemptLowerPriority", "Never"]);
    if (!spec.value?.schedulingGates?.length) return;
    const gates = spec.get("schedulingGates");
    for (const gate of gates.items()) yield* neededName(gate.get("name"), qualifiedNameFault);
    yield* uniqueBy(gates, (gate) => gate.get("name"), "scheduling gate");
    if (isPod && !old) yield* notAllowed(spec.get("nodeName"), "while the pod has `schedulingGates`");
  },
};

/** `comparisons` allows the operators `Lt` and `Gt`. The API server reports a bad value at `operator`. */
export function* checkToleration(toleration: Field<Toleration>, comparisons = false): Iterable<Problem> {
  const { key, value = "", effect, tolerationSeconds } = toleration.value ?? {};
  const operator = toleration.get("operator");
  const operators = comparisons ? ["Equal", "Exists", "Lt", "Gt"] : ["Equal", "Exists"];
  const verb = operator.value || "Equal";
  yield* optionalName(toleration.get("key"), qualifiedNameFault);
  if (!operators.includes(verb)) yield* oneOf(operator, operators);
  else if (verb === "Exists") {
    if (value) yield invalid(operator, "`Exists` takes no `value`", { help: "use `Equal`, or remove `value`" });
  } else if (!key) yield invalid(operator, "a toleration with no `key` needs `operator: Exists`");
  else if (verb === "Equal") {
    const fault = labelValueFault(value);
    if (fault) yield invalid(operator, `the tolerated value ${quote(value)} ${fault}`);
  } else if (!/^(?:0|-?[1-9]\d*)$/.test(value)) {
    yield invalid(toleration.get("value"), `\`${verb}\` needs an integer, but the value is ${quote(value)}`);
  }
  if (effect && !EFFECTS.includes(effect)) yield* oneOf(toleration.get("effect"), EFFECTS);
  else if (tolerationSeconds !== undefined && effect !== "NoExecute") {
    yield invalid(toleration.get("effect"), "`tolerationSeconds` needs `effect: NoExecute`");
  }
}

export const tolerations: PodCheck = {
  id: "kubernetes/tolerations",
  upstream: { function: "ValidateTolerations" },
  effect: "refused",
  summary: "A toleration's key, operator, value and effect fit together.",
  when: ["spec.tolerations"],
  *check(pod) {
    for (const toleration of pod.spec.get("tolerations").items()) {
      yield* checkToleration(toleration, pod.allows("TaintTolerationComparisonOperators"));
    }
  },
};

const constraintsOf = ({ spec }: PodView) => spec.get("topologySpreadConstraints").items();

export const topologySpread: PodCheck = {
  id: "kubernetes/topology-spread",
  upstream: { function: "validateTopologySpreadConstraints" },
  effect: "refused",
  summary: "A spread constraint has a positive skew, a topology key and an action, and repeats no other.",
  when: ["spec.topologySpreadConstraints"],
  *check(pod) {
    const constraints = constraintsOf(pod);
    for (const constraint of constraints) {
      const [skew, action] = [constraint.get("maxSkew"), constraint.get("whenUnsatisfiable")];
      yield* skew.present ? positive(skew) : needed(skew);
      yield* needed(constraint.get("topologyKey"));
      yield* neededOneOf(action, ["DoNotSchedule", "ScheduleAnyway"]);
      if (action.value === "DoNotSchedule") yield* positive(constraint.get("minDomains"));
      else yield* notAllowed(constraint.get("minDomains"), "without `whenUnsatisfiable: DoNotSchedule`");
      yield* oneOfIfPresent(constraint.get("nodeAffinityPolicy"), ["Honor", "Ignore"]);
      yield* oneOfIfPresent(constraint.get("nodeTaintsPolicy"), ["Honor", "Ignore"]);
    }
    const most = pod.allows("MatchLabelKeysInPodTopologySpreadSelectorMerge") ? 1 : 0;
    yield* pod.ratcheted((either) => constraintsOf(either).flatMap((one) => [...checkLabelKeys(one, either, most)]));
    yield* pod.ratcheted((either) =>
      constraintsOf(either).flatMap((one) => [...checkSelector(one.get("labelSelector"))]),
    );
    for (const later of repeats(constraints, ({ value }) => `${value?.whenUnsatisfiable} ${value?.topologyKey}`)) {
      yield duplicate(later, `another constraint has the key ${quote(later.value?.topologyKey)} and the same action`);
    }
  },
};
