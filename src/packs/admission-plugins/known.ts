// Offline, absence is no proof, so a plugin refuses a name only where all objects of the kind are known.
import { type Cluster, checkReference } from "../../admission/cluster.ts";
import type { Kind } from "../../admission/kind.ts";
import type { Field } from "../../field/field.ts";
import type { Problem } from "../../field/problem.ts";

/** Whether the cluster's own objects of the kind are in sight. No object has the empty name. */
export function isListed(cluster: Cluster, kind: Kind, namespace?: string): boolean {
  const lookup = cluster.find(kind, "", namespace);
  return lookup.state === "absent" && lookup.certain;
}

export function checkExists(name: Field<string>, kind: Kind, cluster: Cluster, namespace?: string): Problem[] {
  if (!name.value) return [];
  return checkReference(name, cluster, { kind, name: name.value, namespace }).filter(({ severity }) => !severity);
}

/** The objects of one namespace, or of a cluster-scoped kind. */
export const allOf = <T>(cluster: Cluster, kind: Kind<T>, namespace?: string): T[] =>
  [...cluster.names(kind, namespace)].flatMap((name) => cluster.find(kind, name, namespace).object?.value ?? []);
