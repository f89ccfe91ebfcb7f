import type { Cluster } from "../../admission/cluster.ts";
import type { Context } from "../../admission/rule.ts";
import { type Labels, selects } from "../../field/labels.ts";
import { Namespace, type Pod } from "../kubernetes/kinds.generated.ts";
import { Config } from "./kinds.generated.ts";

/** How KAI runs. */
export interface Settings {
  readonly schedulerName: string;
  readonly namespace: string;
  /** Unknown without a Config: it is off by default, but whoever asks for a share has most likely switched it on. */
  readonly sharesGpus: boolean | undefined;
  /** Empty for none. */
  readonly runtimeClassName: string;
  readonly namespaceLabels: Labels;
  readonly podLabels: Labels;
}

function readSettings(cluster: Cluster): Settings {
  const config = cluster.find(Config, "kai-config").object?.value;
  const { admission, global, namespace } = config?.spec ?? {};
  return {
    schedulerName: global?.schedulerName ?? "kai-scheduler",
    namespace: namespace || "kai-scheduler",
    sharesGpus: config && admission?.gpuSharing === true,
    runtimeClassName: admission?.gpuFractionRuntimeClassName ?? admission?.gpuPodRuntimeClassName ?? "nvidia",
    namespaceLabels: global?.namespaceLabelSelector ?? {},
    podLabels: global?.podLabelSelector ?? {},
  };
}

/** The caller's `reads` must name `Config`. */
export const settingsOf = (cluster: Cluster) => cluster.derive(readSettings);

export const POD_READS = [Config, Namespace];

/** Whether KAI's webhooks are certain to see the pod. */
export function reachesWebhook(pod: Pod | undefined, { cluster, namespace }: Context<unknown>): boolean {
  const settings = settingsOf(cluster);
  if (pod?.spec?.schedulerName !== settings.schedulerName) return false;
  if (namespace === "kube-system" || namespace === settings.namespace) return false;
  const labels = cluster.find(Namespace, namespace).object?.value?.metadata?.labels;
  return (
    selects({ matchLabels: settings.podLabels }, pod.metadata?.labels) &&
    selects({ matchLabels: settings.namespaceLabels }, { ...labels, "kubernetes.io/metadata.name": namespace })
  );
}
