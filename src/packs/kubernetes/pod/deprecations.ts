import type { Field } from "../../../field/field.ts";
import { notSupported, type Problem, quote } from "../../../field/problem.ts";
import { own } from "../../../util/json.ts";
import { podAffinityTerms, preferredNodeTerms, requiredNodeTerms } from "./affinity.ts";
import { APP_ARMOR, CONTAINER_SECCOMP, POD_SECCOMP } from "./annotations.ts";
import type { PodCheck } from "./view.ts";

const NODE_LABEL_SUCCESSORS: Readonly<Record<string, string>> = {
  "beta.kubernetes.io/arch": "kubernetes.io/arch",
  "beta.kubernetes.io/os": "kubernetes.io/os",
  "beta.kubernetes.io/instance-type": "node.kubernetes.io/instance-type",
  "failure-domain.beta.kubernetes.io/region": "topology.kubernetes.io/region",
  "failure-domain.beta.kubernetes.io/zone": "topology.kubernetes.io/zone",
  "node-role.kubernetes.io/master": "node-role.kubernetes.io/control-plane",
};

const ANNOTATION_SUCCESSORS: Readonly<Record<string, string>> = {
  "scheduler.alpha.kubernetes.io/critical-pod": "priorityClassName",
  "security.alpha.kubernetes.io/sysctls": "securityContext.sysctls",
  "security.alpha.kubernetes.io/unsafe-sysctls": "securityContext.sysctls",
  [POD_SECCOMP]: "securityContext.seccompProfile",
};

export const REMOVED_DRIVERS = [
  "photonPersistentDisk",
  "scaleIO",
  "flocker",
  "storageos",
  "quobyte",
  "glusterfs",
  "cephfs",
  "rbd",
];

export function checkNodeLabel(place: Field<unknown>, key: string | undefined): Problem[] {
  const successor = own(NODE_LABEL_SUCCESSORS, key ?? "");
  return successor
    ? [notSupported(place, `the node label ${quote(key)} is deprecated`, { help: `use \`${successor}\`` })]
    : [];
}

export const deprecatedNodeLabels: PodCheck = {
  id: "kubernetes/deprecated-node-label",
  effect: "harms",
  summary: "A pod should not be placed by a deprecated node label, which nodes may stop carrying.",
  when: ["spec.nodeSelector", "spec.affinity", "spec.topologySpreadConstraints"],
  *check({ spec }) {
    for (const [key, entry] of spec.get("nodeSelector").entries()) yield* checkNodeLabel(entry, key);
    const keys = [
      ...[...requiredNodeTerms(spec), ...preferredNodeTerms(spec)]
        .flatMap((term) => term.get("matchExpressions").items())
        .map((requirement) => requirement.get("key")),
      ...podAffinityTerms(spec).map((term) => term.get("topologyKey")),
      ...spec
        .get("topologySpreadConstraints")
        .items()
        .map((constraint) => constraint.get("topologyKey")),
    ];
    for (const key of keys) yield* checkNodeLabel(key, key.value);
  },
};

function successorOf(annotation: string): string | undefined {
  if (annotation.startsWith(APP_ARMOR)) return "securityContext.appArmorProfile";
  return own(ANNOTATION_SUCCESSORS, annotation.startsWith(CONTAINER_SECCOMP) ? POD_SECCOMP : annotation);
}

export const deprecatedAnnotations: PodCheck = {
  id: "kubernetes/deprecated-pod-annotation",
  effect: "harms",
  summary: "A pod should use fields in place of the annotations that they replaced.",
  when: ["metadata.annotations"],
  *check({ metadata }) {
    for (const [key, annotation] of metadata.get("annotations").entries()) {
      const successor = successorOf(key);
      if (!successor) continue;
      const state = key.startsWith(APP_ARMOR) ? "is deprecated" : "no longer has any effect";
      yield notSupported(annotation, `the annotation ${quote(key)} ${state}`, { help: `set \`${successor}\`` });
    }
  },
};

/** Only a pod can have a `gitRepo` volume. */
const REMOVED_FROM_PODS = ["gitRepo", ...REMOVED_DRIVERS];

export const removedVolumeDrivers: PodCheck = {
  id: "kubernetes/removed-volume-driver",
  effect: "harms",
  summary: "A volume whose driver has left Kubernetes is admitted, and never mounted.",
  when: REMOVED_FROM_PODS.map((driver) => `spec.volumes[*].${driver}`),
  *check({ volumes }) {
    for (const volume of volumes) {
      for (const key of Object.keys(volume.value ?? {})) {
        if (!REMOVED_FROM_PODS.includes(key)) continue;
        const help = key === "gitRepo" ? "clone into an `emptyDir` from an init container" : "use a CSI driver";
        yield notSupported({ path: [...volume.path, key] }, `current nodes cannot mount a \`${key}\` volume`, { help });
      }
    }
  },
};
