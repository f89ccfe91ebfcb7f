import { defineRule } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import { pathSegmentFault } from "../../../field/names.ts";
import { invalid, type Problem, quote } from "../../../field/problem.ts";
import { atLeast, inRange, needed, neededName, neededOneOf, oneOfIfPresent, positive } from "../checks.ts";
import { isOn, needs, releaseOf } from "../gates.ts";
import { type CrossVersionObjectReference, HorizontalPodAutoscaler } from "../kinds.generated.ts";

/** Earlier releases do not look at a reference's `apiVersion`. */
export const CHECKS_API_VERSION_SINCE = 34;

export function* checkObjectReference(reference: Field<CrossVersionObjectReference>): Iterable<Problem> {
  yield* neededName(reference.get("kind"), pathSegmentFault);
  yield* neededName(reference.get("name"), pathSegmentFault);
}

export function checkApiVersion(apiVersion: Field<string>, group: "needed" | "optional"): Problem[] {
  const { value = "" } = apiVersion;
  const slash = value.indexOf("/");
  if (slash !== value.lastIndexOf("/")) return [invalid(apiVersion, `${quote(value)} may hold only one \`/\``)];
  if (slash > 0 || group === "optional") return [];
  return [invalid(apiVersion, "the `apiVersion` of the target must name its API group", { help: "such as `apps/v1`" })];
}

export const autoscalerTarget = defineRule({
  id: "kubernetes/autoscaler-target",
  upstream: { function: "ValidateCrossVersionObjectReference" },
  kind: HorizontalPodAutoscaler,
  effect: "refused",
  summary: "An autoscaler names the API group, the kind and the name of what it scales.",
  *check(autoscaler, { old, target }) {
    const reference = autoscaler.get("spec").get("scaleTargetRef");
    yield* checkObjectReference(reference);
    const { apiVersion, kind } = reference.value ?? {};
    const stored = old?.value?.spec?.scaleTargetRef;
    const excused = stored && stored.apiVersion === apiVersion && stored.kind === kind;
    if (excused || releaseOf(target) < CHECKS_API_VERSION_SINCE) return;
    yield* checkApiVersion(reference.get("apiVersion"), kind === "ReplicationController" ? "optional" : "needed");
  },
});

export const autoscalerReplicas = defineRule({
  id: "kubernetes/autoscaler-replicas",
  upstream: { function: "validateHorizontalPodAutoscalerSpec" },
  kind: HorizontalPodAutoscaler,
  effect: "refused",
  summary: "An autoscaler's `minReplicas` is at least 1, and its `maxReplicas` is no less.",
  *check(autoscaler, { old, target }) {
    const spec = autoscaler.get("spec");
    const { minReplicas = 1, maxReplicas, metrics = [] } = spec.value ?? {};
    const mayStop = isOn("HPAScaleToZero", target) || old?.value?.spec?.minReplicas === 0;
    for (const problem of atLeast(spec.get("minReplicas"), mayStop ? 0 : 1)) {
      const help = `0 ${needs("HPAScaleToZero", target)}; if the cluster has it on, name it under \`featureGates\` in usher.yaml`;
      yield minReplicas === 0 ? { ...problem, help } : problem;
    }
    yield* needed(spec.get("maxReplicas"));
    if (maxReplicas !== undefined && maxReplicas < minReplicas) {
      yield invalid(
        spec.get("maxReplicas"),
        `\`maxReplicas\` is ${maxReplicas}, below \`minReplicas\` of ${minReplicas}`,
      );
    } else yield* positive(spec.get("maxReplicas"));
    if (minReplicas === 0 && !metrics.some(({ type }) => type === "Object" || type === "External")) {
      yield invalid(spec.get("metrics"), "scaling to zero needs a metric of type `Object` or `External`");
    }
  },
});

export const autoscalerBehavior = defineRule({
  id: "kubernetes/autoscaler-behavior",
  upstream: { function: "validateBehavior" },
  kind: HorizontalPodAutoscaler,
  effect: "refused",
  summary: "An autoscaler's windows are an hour at most, and its policies have a type, a step and a period.",
  *check(autoscaler) {
    const behavior = autoscaler.get("spec").get("behavior");
    if (!behavior.present) return;
    for (const rules of [behavior.get("scaleUp"), behavior.get("scaleDown")].filter(({ present }) => present)) {
      yield* inRange(rules.get("stabilizationWindowSeconds"), 0, 3600);
      yield* oneOfIfPresent(rules.get("selectPolicy"), ["Max", "Min", "Disabled"]);
      yield* needed(rules.get("policies"));
      const tolerance = rules.get("tolerance");
      if (tolerance.quantity()?.sign === -1) yield invalid(tolerance, "`tolerance` must not be negative");
      for (const policy of rules.get("policies").items()) {
        yield* neededOneOf(policy.get("type"), ["Pods", "Percent"]);
        yield* needed(policy.get("value"));
        yield* positive(policy.get("value"));
        yield* needed(policy.get("periodSeconds"));
        yield* inRange(policy.get("periodSeconds"), 1, 1800);
      }
    }
  },
});
