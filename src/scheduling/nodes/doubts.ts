// What may keep pods off nodes that have room for them, and is not worked out here.
import type { Cluster } from "../../admission/cluster.ts";
import { quote } from "../../field/problem.ts";
import {
  DeviceClass,
  PersistentVolume,
  PersistentVolumeClaim,
  RuntimeClass,
} from "../../packs/kubernetes/kinds.generated.ts";
import type { Surroundings } from "../batch-system.ts";
import type { PodSet } from "../job.ts";
import type { Load } from "../stage.ts";
import type { Host } from "./inventory.ts";
import { dependsOnOwnLabels } from "./neighbours.ts";
import { untolerated } from "./selection.ts";

export const DOUBT_READS = [PersistentVolumeClaim, PersistentVolume, DeviceClass, RuntimeClass];

/** A bound claim restricts nothing if its volume is in reach of all nodes, and can be shared where it must be. */
function doubtAboutClaim(name: string, { count }: PodSet, namespace: string, cluster: Cluster): string | undefined {
  const { spec } = cluster.find(PersistentVolumeClaim, name, namespace).object?.value ?? {};
  if (!spec) return `the claim ${quote(name)}, which is not known`;
  const isShared = spec.accessModes?.some((mode) => mode.endsWith("Many"));
  if (!isShared && (count > 1 || spec.accessModes?.includes("ReadWriteOncePod")))
    return `the claim ${quote(name)}, which cannot be shared`;
  const volume = cluster.find(PersistentVolume, spec.volumeName ?? "").object?.value;
  return volume && !volume.spec?.nodeAffinity
    ? undefined
    : `where the volume of the claim ${quote(name)} can be reached`;
}

/** Each completes "it depends on …". */
export function* doubtsAbout(podSet: PodSet, namespace: string, cluster: Cluster): Iterable<string> {
  const {
    volumes = [],
    resourceClaims = [],
    affinity,
    topologySpreadConstraints = [],
    schedulingGates = [],
  } = podSet.spec;
  for (const { name, persistentVolumeClaim: claim, ephemeral } of volumes) {
    const doubt = claim && doubtAboutClaim(claim.claimName ?? "", podSet, namespace, cluster);
    if (doubt) yield doubt;
    if (ephemeral) yield `where the volume ${quote(name)} can be provisioned`;
  }
  for (const { name } of resourceClaims) yield `the devices for the claim ${quote(name)}`;
  for (const { name } of schedulingGates) yield `whoever removes the scheduling gate ${quote(name)}`;
  if (affinity?.podAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.length) yield "its required pod affinity";
  if (affinity?.podAntiAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.some(dependsOnOwnLabels)) {
    yield "the label keys in its anti-affinity";
  }
  if (topologySpreadConstraints.some(({ whenUnsatisfiable }) => whenUnsatisfiable === "DoNotSchedule")) {
    yield "its topology spread constraints";
  }
  const exclusive = Object.keys(podSet.metadata.annotations ?? {}).find((key) => key.endsWith("/exclusive-topology"));
  if (exclusive) yield `the domains that are free for ${quote(exclusive)}`;
}

/** These providers run the admission plugin ExtendedResourceToleration. */
const PROVIDER_LABELS = [
  "cloud.google.com/gke-nodepool",
  "eks.amazonaws.com/nodegroup",
  "kubernetes.azure.com/cluster",
];

/** What may let pods onto nodes that seem to have no room for them. */
export function hopeFor({ requests, spec }: PodSet, { cluster, hosts }: Surroundings, load: Load): string | undefined {
  const { priority, priorityClassName, runtimeClassName } = spec;
  if (load === "current" && priorityClassName && priority === undefined) {
    return `the PriorityClass ${quote(priorityClassName)}, which is not known, may let it evict others`;
  }
  const isRuntimeUnknown = runtimeClassName && cluster.find(RuntimeClass, runtimeClassName).state === "unknown";
  if (isRuntimeUnknown && hosts().some(({ taints }) => untolerated(taints, spec.tolerations))) {
    return `the RuntimeClass ${quote(runtimeClassName)}, which is not known, may add tolerations`;
  }
  const backed = cluster.list(DeviceClass).find(({ value }) => requests.get(value?.spec?.extendedResourceName ?? ""));
  return (
    backed &&
    `the DeviceClass ${quote(backed.value?.metadata?.name)} may supply ${quote(backed.value?.spec?.extendedResourceName)}`
  );
}

/** On a provider's nodes, a pod tolerates the taint that is named after a device which it asks for. */
export function withProviderTolerations(podSet: PodSet, hosts: readonly Host[]): PodSet {
  const devices = [...podSet.requests.keys()].filter((name) => name.includes("/"));
  if (devices.length === 0 || !hosts.some(({ labels }) => PROVIDER_LABELS.some((key) => key in labels))) return podSet;
  const added = devices.map((key) => ({ key, operator: "Exists", effect: "NoSchedule" }));
  return { ...podSet, spec: { ...podSet.spec, tolerations: [...(podSet.spec.tolerations ?? []), ...added] } };
}
