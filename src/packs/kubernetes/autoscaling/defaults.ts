import { defineMutation } from "../../../admission/rule.ts";
import { Field } from "../../../field/field.ts";
import { isOn } from "../gates.ts";
import { HorizontalPodAutoscaler, HorizontalPodAutoscalerV1 } from "../kinds.generated.ts";
import { drop } from "../pod/gated-fields.ts";
import { cpuMetric } from "./versions.ts";

const CPU_UTILIZATION = 80;

const doubling = () => ({ type: "Percent", value: 100, periodSeconds: 15 });

export const autoscalerDefaults = defineMutation({
  id: "kubernetes/autoscaler-defaults",
  kind: HorizontalPodAutoscaler,
  stage: "default",
  summary: "An autoscaler keeps one replica and aims at 80% of CPU; a `behavior` is completed in both directions.",
  apply({ spec }) {
    if (!spec) return;
    spec.minReplicas ??= 1;
    if (!spec.metrics?.length) spec.metrics = [cpuMetric(CPU_UTILIZATION)];
    const { behavior } = spec;
    if (!behavior) return;
    const policies = [{ type: "Pods", value: 4, periodSeconds: 15 }, doubling()];
    behavior.scaleUp = { stabilizationWindowSeconds: 0, selectPolicy: "Max", policies, ...behavior.scaleUp };
    behavior.scaleDown = { selectPolicy: "Max", policies: [doubling()], ...behavior.scaleDown };
  },
});

export const autoscalerV1Defaults = defineMutation({
  id: "kubernetes/autoscaler-v1-defaults",
  kind: HorizontalPodAutoscalerV1,
  stage: "default",
  summary: "An autoscaler of `autoscaling/v1` keeps one replica and aims at 80% of CPU.",
  apply({ metadata, spec }) {
    if (!spec) return;
    spec.minReplicas ??= 1;
    if (!metadata?.annotations?.["autoscaling.alpha.kubernetes.io/metrics"])
      spec.targetCPUUtilizationPercentage ??= CPU_UTILIZATION;
  },
});

export const autoscalerGatedFields = defineMutation({
  id: "kubernetes/autoscaler-gated-field",
  kind: HorizontalPodAutoscaler,
  stage: "prepare",
  effect: "harms",
  summary: "An autoscaler's `tolerance` is dropped where its feature gate is off.",
  *apply({ spec }, { target }) {
    if (!spec?.behavior || isOn("HPAConfigurableTolerance", target)) return;
    const behavior = new Field({ spec }).get("spec").get("behavior");
    for (const rules of [behavior.get("scaleUp"), behavior.get("scaleDown")]) {
      yield* drop(rules.get("tolerance"), "HPAConfigurableTolerance", target);
    }
  },
});
