import type { Cluster } from "../../admission/cluster.ts";
import type { Kind } from "../../admission/kind.ts";
import type { Field } from "../../field/field.ts";
import { ClusterQueue, LocalQueue } from "./kinds.generated.ts";

/** Whether the cluster's own objects of a kind are in sight, and not only some inputs. No object has an empty name. */
export function knowsAll(kind: Kind, cluster: Cluster): boolean {
  const lookup = cluster.find(kind, "");
  return lookup.state === "absent" && lookup.certain;
}

/** The ClusterQueue that a LocalQueue leads to, if both are found. The caller's `reads` must name both kinds. */
export function clusterQueueBehind(name: string, namespace: string, cluster: Cluster): Field<ClusterQueue> | undefined {
  const target = cluster.find(LocalQueue, name, namespace).object?.value?.spec?.clusterQueue;
  return target === undefined ? undefined : cluster.find(ClusterQueue, target).object;
}
