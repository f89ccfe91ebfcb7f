// What makes a queue admit nothing, whatever its quota.
import type { Cluster } from "../../../admission/cluster.ts";
import type { Kind } from "../../../admission/kind.ts";
import { quote } from "../../../field/problem.ts";
import { settingsOf } from "../configuration/settings.ts";
import { GROUP, MULTIKUEUE, PROVISIONING_REQUEST } from "../keys.ts";
import {
  AdmissionCheck,
  type ClusterQueue,
  type LocalQueue,
  MultiKueueConfig,
  ProvisioningRequestConfig,
  ResourceFlavor,
  Topology,
} from "../kinds.generated.ts";

/** The kind of `parameters` without which each of Kueue's own controllers leaves its check inactive. */
export const PARAMETERS_OF: ReadonlyMap<string, Kind> = new Map<string, Kind>([
  [PROVISIONING_REQUEST, ProvisioningRequestConfig],
  [MULTIKUEUE, MultiKueueConfig],
]);

export const isTrue = (conditions: readonly { type?: string; status?: string }[] | undefined, wanted: string) =>
  conditions?.some(({ type, status }) => type === wanted && status === "True") === true;

export function stopPolicyOf({ spec }: ClusterQueue | LocalQueue = {}): string | undefined {
  return spec?.stopPolicy === "None" ? undefined : spec?.stopPolicy || undefined;
}

export function lacksParameters({ spec }: AdmissionCheck): boolean {
  const wanted = PARAMETERS_OF.get(spec?.controllerName ?? "");
  return wanted !== undefined && (spec?.parameters?.apiGroup !== GROUP || spec.parameters.kind !== wanted.kind);
}

export const checksIn = ({ spec }: ClusterQueue) => spec?.admissionChecksStrategy?.admissionChecks ?? [];

/** The objects without which a queue is inactive. */
export function* requirementsOf(queue: ClusterQueue, cluster: Cluster): Iterable<{ kind: Kind; name: string }> {
  for (const { name = "" } of (queue.spec?.resourceGroups ?? []).flatMap(({ flavors = [] }) => flavors)) {
    yield { kind: ResourceFlavor, name };
    const topology = cluster.find(ResourceFlavor, name).object?.value?.spec?.topologyName;
    const isLocal = () => !checksIn(queue).some((check) => controllerOf(check.name, cluster) === MULTIKUEUE);
    if (topology && settingsOf(cluster).gates.TopologyAwareScheduling && isLocal())
      yield { kind: Topology, name: topology };
  }
  for (const { name = "" } of checksIn(queue)) yield { kind: AdmissionCheck, name };
}

export const controllerOf = (check: string | undefined, cluster: Cluster) =>
  cluster.find(AdmissionCheck, check ?? "").object?.value?.spec?.controllerName;

/** Completes "the ClusterQueue …"; `undefined` unless it is certainly inactive. The caller's `reads` must name `AdmissionCheck`. */
export function inactivityOf(queue: ClusterQueue, cluster: Cluster): string | undefined {
  if (stopPolicyOf(queue)) return `is stopped by ${quote(`stopPolicy: ${stopPolicyOf(queue)}`)}`;
  if (queue.metadata?.deletionTimestamp) return "is being deleted";
  for (const { kind, name } of requirementsOf(queue, cluster)) {
    const lookup = cluster.find(kind, name);
    if (lookup.state === "absent" && lookup.certain)
      return `is inactive, since there is no ${kind.kind} ${quote(name)}`;
  }
  for (const { name = "" } of checksIn(queue)) {
    const check = cluster.find(AdmissionCheck, name).object?.value;
    const isOff = check?.status?.conditions?.some(({ type, status }) => type === "Active" && status === "False");
    if (check && (isOff || lacksParameters(check))) return `is inactive, since its AdmissionCheck ${quote(name)} is`;
  }
  return undefined;
}
