import { defineMutation, defineRule } from "../../../admission/rule.ts";
import { dns1123LabelFault } from "../../../field/names.ts";
import { asWarning, invalid, type Problem, quote } from "../../../field/problem.ts";
import { NONE } from "../checks.ts";
import { isOn } from "../gates.ts";
import { CronJob, Deployment, Job, Pod, ReplicaSet, ReplicationController } from "../kinds.generated.ts";
import { defaultImageVolumes, defaultPod, defaultPodSpec } from "../pod/defaults.ts";
import { dropGatedFields, removeDroppedVolumes } from "../pod/gated-fields.ts";
import { checksFor, podChecks } from "../pod/index.ts";
import type { PodView } from "../pod/view.ts";
import { draftPodSpec, fieldOf, inPodOf, POD_HOLDERS, type PodHolder, podOf, viewOf } from "./templates.ts";

const isRefused = (pod: PodView) =>
  checksFor(pod).some((check) => check.effect === "refused" && [...check.check(pod)].some(({ severity }) => !severity));

/** A StatefulSet's pod spec is validated only from 1.34, and only if the stored one is valid. Its pods always are. */
function inStatefulSet(pod: PodView, problems: Iterable<Problem>): Problem[] {
  // The controller overwrites these two fields of `spec.template.spec`.
  const found = [...problems].filter(({ path }) => path[3] !== "hostname" && path[3] !== "subdomain");
  const excused = found.length > 0 && (pod.release < 34 || (pod.old !== undefined && isRefused(pod.old)));
  // The set's own validation always looks at `restartPolicy`.
  return found.map((problem) => (excused && problem.path[3] !== "restartPolicy" ? asWarning(problem) : problem));
}

export const podSpecRules = podChecks.map(({ when, check, ...info }) =>
  defineRule<PodHolder>({
    ...info,
    kind: POD_HOLDERS,
    when: when && inPodOf(when),
    check(object, context) {
      const pod = podOf(object, context);
      const problems = pod.spec.present ? check(pod) : NONE;
      return object.value?.kind === "StatefulSet" ? inStatefulSet(pod, problems) : problems;
    },
  }),
);

export const hostnameFromName = defineRule<PodHolder>({
  id: "kubernetes/name-is-no-hostname",
  kind: [Pod, ReplicationController, ReplicaSet, Deployment, Job, CronJob],
  effect: "harms",
  operations: ["CREATE"],
  summary: "A name that becomes the host name of a pod should be a DNS label.",
  *check(object) {
    const name = object.get("metadata").get("name");
    const fault = name.value && dns1123LabelFault(name.value);
    if (fault) yield invalid(name, `${quote(name.value)} goes into the host name of a pod, where it ${fault}`);
  },
});

export const podDefaults = defineMutation<PodHolder>({
  id: "kubernetes/pod-defaults",
  kind: POD_HOLDERS,
  stage: "default",
  summary: "A pod or a template gets the defaults of its containers, probes and volumes.",
  apply(object, { target }) {
    const spec = draftPodSpec(object);
    if (!spec) return;
    defaultPodSpec(spec);
    if (object.kind === "Pod") defaultPod(spec);
    if (isOn("ImageVolume", target)) defaultImageVolumes(spec);
  },
});

export const gatedPodFields = defineMutation<PodHolder>({
  id: "kubernetes/gated-pod-field",
  kind: POD_HOLDERS,
  stage: "prepare",
  effect: "harms",
  summary: "A field of a pod whose feature gate is off is dropped without a word.",
  apply: (object, context) => dropGatedFields(viewOf(fieldOf<PodHolder>(object), context)),
});

export const gatedImageVolumes = defineMutation<PodHolder>({
  id: "kubernetes/gated-image-volume",
  kind: POD_HOLDERS,
  stage: "store",
  summary: "Where image volumes are switched off, they and their mounts are not stored.",
  apply(object, context) {
    const spec = draftPodSpec(object);
    if (!spec?.volumes?.some((volume) => volume?.image)) return;
    removeDroppedVolumes(spec, viewOf(fieldOf<PodHolder>(object), context));
  },
});
