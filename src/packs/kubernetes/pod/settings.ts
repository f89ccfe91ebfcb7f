import { checkAnnotations, checkLabels } from "../../../field/labels.ts";
import { checkName, dns1123SubdomainFault, qualifiedNameFault } from "../../../field/names.ts";
import { inRange, MAX_INT32, neededName, optionalName } from "../checks.ts";
import type { PodCheck } from "./view.ts";

export const templateMetadata: PodCheck = {
  id: "kubernetes/template-metadata",
  upstream: { function: "ValidatePodTemplateSpec" },
  effect: "refused",
  summary: "The labels and annotations of a pod template are well formed.",
  when: ["metadata.labels", "metadata.annotations"],
  *check({ metadata, isPod }) {
    // A Pod that stands alone has its metadata checked as any object's.
    if (isPod && metadata.path.length === 1) return;
    yield* checkLabels(metadata.get("labels"));
    if (metadata.value?.annotations) yield* checkAnnotations(metadata.get("annotations"));
  },
};

export const podSettings: PodCheck = {
  id: "kubernetes/pod-settings",
  upstream: { function: "ValidatePodSpec" },
  effect: "refused",
  summary: "A pod's service account, runtime class and readiness gates are valid names, and its deadline is positive.",
  when: ["spec.serviceAccountName", "spec.runtimeClassName", "spec.activeDeadlineSeconds", "spec.readinessGates"],
  *check({ spec }) {
    yield* optionalName(spec.get("serviceAccountName"), dns1123SubdomainFault);
    yield* checkName(spec.get("runtimeClassName"), dns1123SubdomainFault);
    yield* inRange(spec.get("activeDeadlineSeconds"), 1, MAX_INT32);
    for (const gate of spec.get("readinessGates").items())
      yield* neededName(gate.get("conditionType"), qualifiedNameFault);
  },
};
