import type { Labels } from "../../field/labels.ts";
import type { ObjectMeta, OwnerReference } from "../../packs/kubernetes/kinds.generated.ts";
import type { ObjectRef } from "../job.ts";

/** What shows whose a pod is. */
export interface Origin extends ObjectRef {
  readonly labels: Labels | undefined;
  readonly owner: OwnerReference | undefined;
}

export const originOf = ({ namespace = "default", name = "", labels, ownerReferences }: ObjectMeta = {}): Origin => ({
  kind: "Pod",
  namespace,
  name,
  labels,
  owner: ownerReferences?.find(({ controller }) => controller),
});

/** What a Deployment or a RayJob adds to its name, for the object that owns its pods. */
const GENERATED_SUFFIX = /-(raycluster-)?[bcdfghjklmnpqrstvwxz2-9]{5,10}$/;

/**
 * Whether a pod is one of those that these objects run. Its owner may be a Job or the like in between, which is not
 * read: such an owner is named after the object, and the pod has the object's name in a label, or the rest is generated.
 */
export function belongsTo(refs: readonly ObjectRef[]): (pod: Origin) => boolean {
  const exact = new Set(refs.map(({ kind, namespace, name }) => `${namespace}/${name}/${kind}`));
  const named = new Set(
    refs.flatMap(({ kind, namespace, name }) => (kind === "Pod" || kind === "Job" ? [] : `${namespace}/${name}`)),
  );
  const namespaces = new Set(refs.map(({ namespace }) => namespace));
  return ({ namespace, name, owner, labels = {} }) => {
    if (!namespaces.has(namespace)) return false;
    if (exact.has(`${namespace}/${name}/Pod`)) return true;
    const { kind, name: ownerName } = owner ?? {};
    if (ownerName === undefined) return false;
    if (exact.has(`${namespace}/${ownerName}/${kind}`)) return true;
    const prefixes = Object.values(labels).filter((value) => ownerName === value || ownerName.startsWith(`${value}-`));
    return [ownerName.replace(GENERATED_SUFFIX, ""), ...prefixes].some((prefix) => named.has(`${namespace}/${prefix}`));
  };
}
