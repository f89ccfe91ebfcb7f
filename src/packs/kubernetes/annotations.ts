import { defineRule } from "../../admission/rule.ts";
import { invalid, notSupported, quote } from "../../field/problem.ts";
import { parseInteger } from "../../field/strconv.ts";
import {
  DaemonSet,
  Deployment,
  Ingress,
  type ObjectMeta,
  PersistentVolume,
  PersistentVolumeClaim,
  Service,
  ServiceAccount,
} from "./kinds.generated.ts";
import { CLASS_ANNOTATION } from "./network/ingress.ts";
import { TOPOLOGY_HINTS, TOPOLOGY_MODE } from "./network/service.ts";
import { STORAGE_CLASS_ANNOTATION } from "./storage/claim.ts";

const DEPRECATED = [
  [Ingress, CLASS_ANNOTATION, "set `spec.ingressClassName`, if your controller reads it"],
  [PersistentVolume, STORAGE_CLASS_ANNOTATION, "set `spec.storageClassName`"],
  [PersistentVolume, "volume.beta.kubernetes.io/mount-options", "set `spec.mountOptions`"],
  [PersistentVolumeClaim, STORAGE_CLASS_ANNOTATION, "set `spec.storageClassName`"],
  [Service, TOPOLOGY_HINTS, `use the annotation \`${TOPOLOGY_MODE}\``],
  [ServiceAccount, "kubernetes.io/enforce-mountable-secrets", "keep Secrets apart by namespace"],
] as const;

export const deprecatedAnnotation = defineRule<{ readonly metadata?: ObjectMeta }>({
  id: "kubernetes/deprecated-annotation",
  kind: [Ingress, PersistentVolume, PersistentVolumeClaim, Service, ServiceAccount],
  effect: "harms",
  summary: "An object should not rely on an annotation that Kubernetes has deprecated.",
  when: DEPRECATED.map(([, key]) => `metadata.annotations[${key}]`),
  *check(object, { definition }) {
    const annotations = object.get("metadata").get("annotations");
    for (const [{ kind }, key, help] of DEPRECATED) {
      if (kind !== definition.kind || !annotations.entry(key).present) continue;
      yield notSupported(annotations.entry(key), `the annotation \`${key}\` is deprecated`, { help });
    }
  },
});

const COUNTERS = new Map([
  [Deployment.kind, "deprecated.deployment.rollback.to"],
  [DaemonSet.kind, "deprecated.daemonset.template.generation"],
]);

export const counterAnnotation = defineRule<{ readonly metadata?: ObjectMeta }>({
  id: "kubernetes/counter-annotation",
  kind: [Deployment, DaemonSet],
  effect: "refused",
  when: ["metadata.annotations[deprecated.*]"],
  summary: "The annotations that stand for a Deployment's rollback and a DaemonSet's generation hold whole numbers.",
  *check(object, { definition }) {
    const annotation = object
      .get("metadata")
      .get("annotations")
      .entry(COUNTERS.get(definition.kind) ?? "");
    const isRollback = definition.kind === Deployment.kind;
    if (annotation.value === undefined || (isRollback && annotation.value === "")) return;
    const count = parseInteger(annotation.value, 64);
    if (count === undefined) yield invalid(annotation, `${quote(annotation.value)} is not a whole number`);
    else if (count < 0 && isRollback) {
      yield { ...invalid(annotation, "a revision must not be negative"), namedAs: ["spec", "rollback", "version"] };
    }
  },
});
