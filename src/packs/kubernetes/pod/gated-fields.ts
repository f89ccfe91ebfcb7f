import type { Draft, Target } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import { forbidden, type Problem } from "../../../field/problem.ts";
import { memoize } from "../../../util/lazy.ts";
import { isSet, nameOf } from "../checks.ts";
import { type Gate, isOn, needs, releaseOf } from "../gates.ts";
import type { Container, PodSpec } from "../kinds.generated.ts";
import { podAffinityTerms } from "./affinity.ts";
import { ALPHA_FIELDS, ALPHA_FIELDS_SINCE } from "./alpha-fields.ts";
import { containersOf, itemsOf } from "./defaults.ts";
import { isSidecar } from "./requests.ts";
import type { PodView } from "./view.ts";

type Places = (pod: PodView) => readonly Field<unknown>[];

/** `uses` spares the usual container, which has none of these fields, from being walked. */
const inContainers =
  (uses: (container: Container) => unknown, places: (container: Field<Container>) => Field<unknown>[]): Places =>
  (pod) =>
    pod.containers.filter(({ value }) => value && uses(value)).flatMap(places);

const inProjections =
  (key: "clusterTrustBundle" | "podCertificate"): Places =>
  (pod) =>
    pod.volumes
      .filter(({ value }) => value?.projected)
      .flatMap((volume) => volume.get("projected").get("sources").items())
      .map((source) => source.get(key));

const restartSettings: Places = inContainers(
  ({ restartPolicy, restartPolicyRules }) => restartPolicy !== undefined || restartPolicyRules,
  (container) =>
    container.parent?.step === "initContainers" && isSidecar(container.value)
      ? [container.get("restartPolicyRules")]
      : [container.get("restartPolicy"), container.get("restartPolicyRules")],
);

const GATED: readonly (readonly [Gate, Places])[] = [
  ["ClusterTrustBundleProjection", inProjections("clusterTrustBundle")],
  ["PodCertificateRequest", inProjections("podCertificate")],
  // Before 1.34 a policy is refused, not dropped.
  ["ContainerRestartRules", (pod) => (pod.release < 34 ? [] : restartSettings(pod))],
  [
    "ContainerStopSignals",
    inContainers(
      ({ lifecycle }) => lifecycle,
      (container) => [container.get("lifecycle").get("stopSignal")],
    ),
  ],
  [
    "EnvFiles",
    inContainers(
      ({ env }) => env?.some(({ valueFrom }) => valueFrom?.fileKeyRef),
      (container) =>
        container
          .get("env")
          .items()
          .map((variable) => variable.get("valueFrom").get("fileKeyRef")),
    ),
  ],
  ["HostnameOverride", ({ spec }) => [spec.get("hostnameOverride")]],
  // Before 1.35 these are unknown fields, and reported as such.
  [
    "GenericWorkload",
    ({ spec, release }) => (release < 35 ? [] : [spec.get("workloadRef"), spec.get("schedulingGroup")]),
  ],
  [
    "DynamicResourceAllocation",
    ({ spec, containers }) => [spec.get("resourceClaims"), ...containers.map((c) => c.get("resources").get("claims"))],
  ],
  ["InPlacePodVerticalScaling", ({ containers }) => containers.map((container) => container.get("resizePolicy"))],
  [
    "MatchLabelKeysInPodAffinity",
    (pod) => podAffinityTerms(pod.spec).flatMap((term) => [term.get("matchLabelKeys"), term.get("mismatchLabelKeys")]),
  ],
  ["PodLevelResources", ({ spec }) => [spec.get("resources")]],
  [
    "ProcMountType",
    inContainers(
      ({ securityContext }) => securityContext?.procMount !== "Default",
      (container) => [container.get("securityContext").get("procMount")],
    ),
  ],
  [
    "RecursiveReadOnlyMounts",
    (pod) => pod.containers.flatMap((container) => pod.mountsOf(container).map((m) => m.get("recursiveReadOnly"))),
  ],
  ["SELinuxChangePolicy", ({ spec }) => [spec.get("securityContext").get("seLinuxChangePolicy")]],
  ["SupplementalGroupsPolicy", ({ spec }) => [spec.get("securityContext").get("supplementalGroupsPolicy")]],
  ["UserNamespacesSupport", ({ spec }) => [spec.get("hostUsers")]],
];

const switchedOff = memoize((target: Target) =>
  [...GATED, ...(releaseOf(target) >= ALPHA_FIELDS_SINCE ? ALPHA_FIELDS : [])].filter(([gate]) => !isOn(gate, target)),
);

function dropped(field: Field<unknown>, gate: Gate, target: Target, what = nameOf(field)): Problem {
  return forbidden(field, `the API server drops ${what} without a word`, { help: `it ${needs(gate, target)}` });
}

/** Removes a field from its object, and says so. */
export function drop(field: Field<unknown>, gate: Gate, target: Target): Problem[] {
  const holder = field.parent?.value;
  if (!field.present || typeof holder !== "object" || holder === null || field.step === undefined) return [];
  Reflect.deleteProperty(holder, field.step);
  return isSet(field) ? [dropped(field, gate, target)] : [];
}

/** Edits the object under the view. A feature that the stored pod already uses is kept. */
export function dropGatedFields(pod: PodView): Problem[] {
  const problems: Problem[] = [];
  for (const [gate, places] of switchedOff(pod.target)) {
    const used = places(pod).filter(({ present }) => present);
    if (used.length === 0 || (pod.old && places(pod.old).some(({ present }) => present))) continue;
    for (const field of used) {
      problems.push(...drop(field, gate, pod.target));
      if (gate === "ProcMountType") Object.assign(field.parent?.value ?? {}, { procMount: "Default" });
      // A `lifecycle` that held nothing else goes with its signal.
      const { parent } = field;
      if (parent?.step === "lifecycle" && Object.keys(parent.value ?? {}).length === 0) drop(parent, gate, pod.target);
    }
  }
  for (const volume of pod.droppedVolumes.size > 0 ? pod.spec.get("volumes").items() : []) {
    if (!volume.value?.image) continue;
    problems.push(dropped(volume.get("image"), "ImageVolume", pod.target, "an `image` volume and its mounts"));
  }
  return problems;
}

export function removeDroppedVolumes(spec: Draft<PodSpec>, { droppedVolumes }: PodView): void {
  if (droppedVolumes.size === 0) return;
  spec.volumes = itemsOf(spec.volumes).filter(({ image }) => !image);
  if (spec.volumes.length === 0) delete spec.volumes;
  for (const container of containersOf(spec)) {
    container.volumeMounts = itemsOf(container.volumeMounts).filter(({ name }) => !droppedVolumes.has(name));
    if (container.volumeMounts.length === 0) delete container.volumeMounts;
  }
}
