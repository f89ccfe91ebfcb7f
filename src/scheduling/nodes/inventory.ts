// The nodes and the pods that are bound to them, reduced to what scheduling depends on.
import type { Labels } from "../../field/labels.ts";
import type { Node, Pod, PodAffinityTerm, PodSpec, Taint } from "../../packs/kubernetes/kinds.generated.ts";
import { isSidecar } from "../../packs/kubernetes/pod/requests.ts";
import type { PodSet } from "../job.ts";
import { addTo, type Resources, requestsOf, resourcesOf } from "../resources.ts";
import { type Origin, originOf } from "./ownership.ts";

export const HOST_NAME = "kubernetes.io/hostname";
const CORDON: Taint = { key: "node.kubernetes.io/unschedulable", effect: "NoSchedule" };

export interface HostPort {
  readonly port: number;
  readonly protocol: string;
  /** Empty for all addresses. */
  readonly address: string;
}

/** A pod on a node, or several alike that a job is about to put there. */
export interface Tenant extends Origin {
  readonly annotations: Labels | undefined;
  readonly requests: Resources;
  readonly count: number;
  readonly ports: readonly HostPort[];
  readonly antiAffinity: readonly PodAffinityTerm[];
  readonly priority: number;
  readonly schedulerName: string | undefined;
}

export interface Host {
  readonly name: string;
  readonly labels: Labels;
  /** With the taint that a cordon stands for. */
  readonly taints: readonly Taint[];
  readonly allocatable: Resources;
  /** Ready, and not cordoned. */
  readonly healthy: boolean;
  readonly tenants: Tenant[];
}

const NONE: readonly never[] = [];

function hostPortsOf({ containers = NONE, initContainers = NONE, hostNetwork }: PodSpec): readonly HostPort[] {
  const found: HostPort[] = [];
  for (const container of [...containers, ...initContainers.filter(isSidecar)]) {
    for (const { hostPort, containerPort, protocol = "TCP", hostIP = "" } of container.ports ?? NONE) {
      const port = hostPort || (hostNetwork && containerPort);
      if (port) found.push({ port, protocol, address: hostIP === "0.0.0.0" ? "" : hostIP });
    }
  }
  return found.length > 0 ? found : NONE;
}

function tenantOf({ metadata = {}, spec = {} }: Pod, requests: Resources, count: number): Tenant {
  const { kind, namespace, name, labels, owner } = originOf(metadata);
  return {
    kind,
    namespace,
    name,
    labels,
    owner,
    annotations: metadata.annotations,
    requests,
    count,
    ports: hostPortsOf(spec),
    antiAffinity: spec.affinity?.podAntiAffinity?.requiredDuringSchedulingIgnoredDuringExecution ?? NONE,
    priority: spec.priority ?? 0,
    schedulerName: spec.schedulerName,
  };
}

/** One pod of a pod set. */
export const newTenant = ({ metadata, spec, requests }: PodSet, namespace: string) =>
  tenantOf({ metadata: { ...metadata, namespace, name: "" }, spec }, requests, 1);

function hostOf({ metadata, spec, status }: Node): Host {
  const { taints = NONE, unschedulable = false } = spec ?? {};
  const ready = status?.conditions?.some((condition) => condition.type === "Ready" && condition.status === "True");
  return {
    name: metadata?.name ?? "",
    labels: metadata?.labels ?? {},
    taints: unschedulable ? [CORDON, ...taints] : taints,
    allocatable: resourcesOf(status?.allocatable ?? status?.capacity),
    healthy: ready === true && !unschedulable,
    tenants: [],
  };
}

/** A pod that is nominated for a node holds its room there, as a bound one does. */
export function hostsOf(nodes: readonly Node[], pods: readonly Pod[]): Host[] {
  const hosts = new Map(nodes.map(hostOf).map((host) => [host.name, host]));
  for (const pod of pods) {
    const { spec = {}, status } = pod;
    if (status?.phase === "Succeeded" || status?.phase === "Failed") continue;
    hosts.get(spec.nodeName || (status?.nominatedNodeName ?? ""))?.tenants.push(tenantOf(pod, requestsOf(spec), 1));
  }
  return [...hosts.values()];
}

/** The pods of a DaemonSet, and a kubelet's own, are still there when all work has ended. */
export const isPermanent = ({ owner }: Tenant) => owner?.kind === "DaemonSet" || owner?.kind === "Node";

/** What the tenants leave of a node. */
export function freeOn({ allocatable }: Host, tenants: readonly Tenant[]): Resources {
  const free = new Map(allocatable);
  let pods = 0;
  for (const { requests, count } of tenants) {
    addTo(free, requests, -count);
    pods += count;
  }
  return free.set("pods", (free.get("pods") ?? 0n) - BigInt(pods));
}
