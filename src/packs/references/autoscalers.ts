import { defineKind } from "../../admission/kind.ts";
import { defineRule } from "../../admission/rule.ts";
import type { Field } from "../../field/field.ts";
import { HorizontalPodAutoscaler } from "../kubernetes/kinds.generated.ts";
import { checkReferences, type Reference } from "./reference.ts";
import { fieldAt, textOf } from "./untyped.ts";

const SCALABLE = ["Deployment", "StatefulSet", "ReplicaSet", "ReplicationController"];

function ofTarget(autoscaler: Field<unknown>): Reference[] {
  const isVertical = textOf(autoscaler, "kind").value === "VerticalPodAutoscaler";
  const target = fieldAt(autoscaler, "spec", isVertical ? "targetRef" : "scaleTargetRef");
  const kind = textOf(target, "kind").value || "Deployment";
  // A group with a dot is a CRD's, and may have a kind of the same name.
  if (!SCALABLE.includes(kind) || textOf(target, "apiVersion").value?.includes(".")) return [];
  return [{ kind, name: textOf(target, "name"), consequence: "nothing is scaled", siblings: SCALABLE }];
}

export const autoscalerTarget = defineRule({
  id: "references/autoscaler-target",
  kind: [
    HorizontalPodAutoscaler,
    defineKind("autoscaling.k8s.io/v1", "VerticalPodAutoscaler"),
    defineKind("keda.sh/v1alpha1", "ScaledObject"),
  ],
  effect: "harms",
  summary: "The workload that an autoscaler scales must exist.",
  check: (autoscaler, context) => checkReferences(autoscaler, context, ofTarget),
});
