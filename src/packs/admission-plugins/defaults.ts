// What a new claim, volume or Ingress gets from the cluster.
import type { Cluster } from "../../admission/cluster.ts";
import type { Kind } from "../../admission/kind.ts";
import { defineMutation } from "../../admission/rule.ts";
import { own } from "../../util/json.ts";
import {
  Ingress,
  IngressClass,
  type ObjectMeta,
  PersistentVolume,
  PersistentVolumeClaim,
  StorageClass,
  VolumeAttributesClass,
} from "../kubernetes/kinds.generated.ts";
import { STORAGE_CLASS_ANNOTATION } from "../kubernetes/storage/claim.ts";
import { allOf } from "./known.ts";

interface Named {
  readonly metadata?: ObjectMeta;
}

/** Sorts after every timestamp: an object that has none is still to be created. */
const NOT_YET = "9999";

const compare = (left = "", right = "") => Number(left > right) - Number(left < right);

/** Of several, the newest, and then the first by name. */
function defaultClass(cluster: Cluster, kind: Kind<Named>, groups: readonly string[]): string | undefined {
  const marked = allOf(cluster, kind)
    .map(({ metadata = {} }) => metadata)
    .filter(({ annotations }) => groups.some((group) => own(annotations, `${group}/is-default-class`) === "true"));
  return marked.sort(
    (a, b) => compare(b.creationTimestamp ?? NOT_YET, a.creationTimestamp ?? NOT_YET) || compare(a.name, b.name),
  )[0]?.name;
}

export const defaultStorageClass = defineMutation({
  id: "admission-plugins/default-storage-class",
  kind: PersistentVolumeClaim,
  stage: "plugin",
  operations: ["CREATE"],
  reads: [StorageClass],
  whenKnown: [StorageClass],
  summary: "A new claim that names no StorageClass gets the default one.",
  apply({ metadata, spec }, { cluster }) {
    if (!spec || (spec.storageClassName ?? own(metadata?.annotations, STORAGE_CLASS_ANNOTATION)) !== undefined) return;
    const name = defaultClass(cluster, StorageClass, ["storageclass.kubernetes.io", "storageclass.beta.kubernetes.io"]);
    if (name) spec.storageClassName = name;
  },
});

export const defaultIngressClass = defineMutation({
  id: "admission-plugins/default-ingress-class",
  kind: Ingress,
  stage: "plugin",
  operations: ["CREATE"],
  reads: [IngressClass],
  whenKnown: [IngressClass],
  summary: "A new Ingress that names no IngressClass gets the default one.",
  apply({ metadata, spec }, { cluster }) {
    if (!spec || (spec.ingressClassName ?? own(metadata?.annotations, "kubernetes.io/ingress.class")) !== undefined)
      return;
    const name = defaultClass(cluster, IngressClass, ["ingressclass.kubernetes.io"]);
    if (name) spec.ingressClassName = name;
  },
});

const ABBREVIATIONS = { PersistentVolumeClaim: "pvc", PersistentVolume: "pv", VolumeAttributesClass: "vac" };

export const storageProtection = defineMutation<Named>({
  id: "admission-plugins/storage-protection",
  kind: [PersistentVolumeClaim, PersistentVolume, VolumeAttributesClass],
  stage: "plugin",
  operations: ["CREATE"],
  summary: "A new claim, volume or class of attributes gets a finalizer, which keeps it while it is in use.",
  apply({ metadata }, { definition }) {
    const finalizer = `kubernetes.io/${own(ABBREVIATIONS, definition.kind)}-protection`;
    if (!metadata || metadata.finalizers?.includes(finalizer)) return;
    metadata.finalizers = [...(metadata.finalizers ?? []), finalizer];
  },
});
