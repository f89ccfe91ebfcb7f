// Signs that nodes are added on demand, after which the nodes of today rule nothing out.
import type { Cluster } from "../../admission/cluster.ts";
import { defineKind } from "../../admission/kind.ts";
import { metadataText } from "../../admission/metadata.ts";
import { quote } from "../../field/problem.ts";
import { ConfigMap, Node, Pod } from "../../packs/kubernetes/kinds.generated.ts";
import type { JsonObject } from "../../util/json.ts";

/** The ConfigMap that Cluster Autoscaler writes. */
export const AUTOSCALER_STATUS = { name: "cluster-autoscaler-status", namespace: "kube-system" };

export const NodePool = defineKind("karpenter.sh/v1", "NodePool");

const MARKS = /^(karpenter\.sh|cluster-autoscaler\.kubernetes\.io)\/|gke-autoprovisioned|ClusterAutoscaler$/;
const POD_NAMES = /(^|-)(cluster-autoscaler|karpenter)(-|$)/;

/** The caller's `reads` must name `Node`. */
export function markOfAutoscaler(cluster: Cluster): string | undefined {
  for (const { value: { metadata = {}, spec } = {} } of cluster.list(Node)) {
    const taints = (spec?.taints ?? []).map(({ key = "" }) => key);
    const keys = [...Object.keys(metadata.labels ?? {}), ...Object.keys(metadata.annotations ?? {}), ...taints];
    const mark = keys.find((key) => MARKS.test(key));
    if (mark) return `the node ${quote(metadata.name)} has an autoscaler's mark ${quote(mark)}`;
  }
  return undefined;
}

/** `held` are the cluster's objects as they were read. */
export function signOfGrowth(cluster: Cluster, held: readonly JsonObject[]): string | undefined {
  const { name } = AUTOSCALER_STATUS;
  const isStatus = (object: JsonObject) => object.kind === ConfigMap.kind && metadataText(object, "name") === name;
  if (held.some(isStatus)) return `the ConfigMap ${quote(name)} shows an autoscaler`;
  const [pool] = cluster.names(NodePool);
  if (pool !== undefined) return `Karpenter has the NodePool ${quote(pool)}`;
  const pod = cluster.list(Pod).find(({ value }) => POD_NAMES.test(value?.metadata?.name ?? ""));
  return pod ? `the pod ${quote(pod.value?.metadata?.name)} is an autoscaler` : markOfAutoscaler(cluster);
}
