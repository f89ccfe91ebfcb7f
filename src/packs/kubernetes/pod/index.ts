import { FieldIndex } from "../../../admission/field-index.ts";
import type { Draft, Target } from "../../../admission/rule.ts";
import { Field } from "../../../field/field.ts";
import { asWarning, type Problem } from "../../../field/problem.ts";
import { clone } from "../../../util/json.ts";
import { lazy } from "../../../util/lazy.ts";
import type { ObjectMeta, PodSpec } from "../kinds.generated.ts";
import { nodeAffinity, podAffinity } from "./affinity.ts";
import { podAnnotations } from "./annotations.ts";
import { containerPorts, containers, resizePolicies, restartPolicies } from "./containers.ts";
import { defaultImageVolumes, defaultPod, defaultPodSpec } from "./defaults.ts";
import { deprecatedAnnotations, deprecatedNodeLabels, removedVolumeDrivers } from "./deprecations.ts";
import { environment } from "./environment.ts";
import { dropGatedFields } from "./gated-fields.ts";
import { volumeDevices, volumeMounts } from "./mounts.ts";
import { dns, hostnames } from "./network.ts";
import { operatingSystem, windowsOptions } from "./operating-system.ts";
import { lifecycleHooks, probes } from "./probes.ts";
import { resourceClaims } from "./resource-claims.ts";
import { containerResources, hugePages, podResources } from "./resources.ts";
import { scheduling, tolerations, topologySpread } from "./scheduling.ts";
import { containerSecurity, hostNamespaces, podSecurity } from "./security.ts";
import { podSettings, templateMetadata } from "./settings.ts";
import { type PodCheck, PodView } from "./view.ts";
import { volumes } from "./volumes.ts";
import {
  ambiguousValues,
  emptyProjections,
  emptySelectors,
  fractionalBytes,
  overlappingFiles,
  repeatedEntries,
  repeatedPorts,
  repeatedVariables,
} from "./warnings.ts";

export const podChecks: readonly PodCheck[] = [
  ...[templateMetadata, podAnnotations, podSettings, dns, hostnames],
  ...[containers, containerPorts, environment, probes, lifecycleHooks, restartPolicies, resizePolicies],
  ...[containerResources, hugePages, podResources, resourceClaims],
  ...[volumes, volumeMounts, volumeDevices],
  ...[scheduling, nodeAffinity, podAffinity, tolerations, topologySpread],
  ...[containerSecurity, podSecurity, hostNamespaces, operatingSystem, windowsOptions],
  ...[repeatedVariables, repeatedPorts, repeatedEntries, fractionalBytes, emptySelectors, overlappingFiles],
  ...[emptyProjections, ambiguousValues, deprecatedNodeLabels, deprecatedAnnotations, removedVolumeDrivers],
];

const dispatch = lazy(() => {
  const fields = new FieldIndex();
  return { fields, slots: podChecks.map(({ when }) => when && fields.add(() => when)) };
});

/** The checks that have something to look at in a pod that no pipeline has dispatched. */
export function checksFor({ metadata, spec }: PodView): PodCheck[] {
  const { fields, slots } = dispatch();
  const present = fields.presentIn({ metadata: metadata.value, spec: spec.value }, undefined);
  return podChecks.filter((_, i) => slots[i] === undefined || present[slots[i]]);
}

interface PodSpecOptions {
  /** The template's metadata, whose labels and annotations are then checked too. */
  readonly metadata?: Field<ObjectMeta>;
  /** Judge the Pod that will be made from the spec, or (the default) a template. */
  readonly as?: "pod" | "template";
  /** Volumes that the operator adds to each pod, so that mounts may name them. */
  readonly extraVolumes?: Iterable<string>;
  /** As Volcano validates a task: every optional relaxation is off, and gated fields are kept and validated. */
  readonly strict?: boolean;
  /** Also give, as warnings, what the API server would warn of or drop. */
  readonly warnings?: boolean;
  /** `context.target`, for the release and its feature gates. */
  readonly target?: Target;
}

const DEFAULT_TARGET: Target = {};

/**
 * What the API server would refuse in a pod spec, at whatever path it is. The spec need not be defaulted,
 * and is not changed.
 */
export function checkPodSpec(spec: Field<PodSpec>, options: PodSpecOptions = {}): Problem[] {
  const { metadata = new Field<ObjectMeta>(undefined), target = DEFAULT_TARGET, strict, extraVolumes } = options;
  const isPod = options.as === "pod";
  const copy = clone(spec.value ?? {});
  const draft = copy as Draft<PodSpec>;
  defaultPodSpec(draft);
  if (isPod) defaultPod(draft);
  if (!strict) defaultImageVolumes(draft);
  const pod = new PodView(metadata, new Field(copy, spec.parent, spec.step), { target, isPod, strict, extraVolumes });
  const dropped = strict ? [] : dropGatedFields(pod);
  const problems = options.warnings ? dropped.map(asWarning) : [];
  for (const check of checksFor(pod)) {
    if (check.effect === "harms" && !options.warnings) continue;
    for (const problem of check.check(pod)) problems.push(check.effect === "harms" ? asWarning(problem) : problem);
  }
  return problems;
}
