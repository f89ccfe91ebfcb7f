// What the API server has added to an object by the time that a policy sees it.
import { groupKind } from "../../../admission/kind.ts";
import { LAST_APPLIED } from "../../../admission/last-applied.ts";
import { Quantity } from "../../../field/quantity.ts";
import type { KindDefinition } from "../../../schema/definition.ts";
import { equal } from "../../../util/json.ts";
import { allocatesNodePorts, hasClusterIP, hasHealthCheck } from "../../kubernetes/network/service-traits.ts";
import { isMap, mapAt, mapsAt, OPEN, PERHAPS, type Seen, type SeenMap, UNKNOWN } from "./seen.ts";

const WITHOUT_GENERATION = new Set([
  ...["ConfigMap", "Endpoints", "Event", "LimitRange", "Namespace", "Node", "PersistentVolume"].map(
    (kind) => `/${kind}`,
  ),
  ...["PersistentVolumeClaim", "ResourceQuota", "Secret", "Service", "ServiceAccount"].map((kind) => `/${kind}`),
  ...["ClusterRole", "ClusterRoleBinding", "Role", "RoleBinding"].map((kind) => `rbac.authorization.k8s.io/${kind}`),
  "autoscaling/HorizontalPodAutoscaler",
  "coordination.k8s.io/Lease",
  "node.k8s.io/RuntimeClass",
  "storage.k8s.io/StorageClass",
]);

const WITH_GENERATION = new Set([
  ...["Pod", "PodTemplate", "ReplicationController"].map((kind) => `/${kind}`),
  ...["DaemonSet", "Deployment", "ReplicaSet", "StatefulSet"].map((kind) => `apps/${kind}`),
  ...["CronJob", "Job"].map((kind) => `batch/${kind}`),
  ...["Ingress", "IngressClass", "NetworkPolicy"].map((kind) => `networking.k8s.io/${kind}`),
  ...["Mutating", "Validating"].map((sort) => `admissionregistration.k8s.io/${sort}WebhookConfiguration`),
  "apiextensions.k8s.io/CustomResourceDefinition",
  "discovery.k8s.io/EndpointSlice",
  "policy/PodDisruptionBudget",
  "scheduling.k8s.io/PriorityClass",
]);

function firstGeneration(definition: KindDefinition): Seen | undefined {
  if (definition.style !== "built-in" || WITH_GENERATION.has(groupKind(definition))) return 1;
  return WITHOUT_GENERATION.has(groupKind(definition)) ? undefined : PERHAPS;
}

/** What a change of which makes a new generation. */
function desiredState({ metadata, status, ...rest }: SeenMap, definition: KindDefinition): unknown {
  if (groupKind(definition) === "apps/Deployment") return [rest, isMap(metadata) ? (metadata.annotations ?? {}) : {}];
  return definition.statusSubresource ? rest : [rest, status];
}

function qosClassOf(spec: SeenMap): string {
  const containers = [...mapsAt(spec, "containers"), ...mapsAt(spec, "initContainers")];
  const amounts = (isMap(spec.resources) ? [spec] : containers).flatMap((holder) =>
    ["cpu", "memory"].map((name) =>
      ["requests", "limits"].map((bound) => {
        const amount = mapAt(mapAt(holder, "resources"), bound)[name];
        return (typeof amount === "string" && Quantity.parse(amount)?.nanos) || 0n;
      }),
    ),
  );
  if (amounts.flat().every((amount) => amount === 0n)) return "BestEffort";
  return amounts.every(([request, limit]) => limit !== 0n && request === limit) ? "Guaranteed" : "Burstable";
}

function freshStatus(object: SeenMap, definition: KindDefinition): Seen | undefined {
  const spec = mapAt(object, "spec");
  switch (groupKind(definition)) {
    case "/Pod":
      return { phase: "Pending", qosClass: qosClassOf(spec), ...(spec.schedulingGates && { conditions: UNKNOWN }) };
    case "/Namespace":
      return { phase: "Active" };
    case "/PersistentVolumeClaim":
      return { phase: "Pending" };
    case "/PersistentVolume":
      return { phase: "Pending", lastPhaseTransitionTime: UNKNOWN };
    case "/Node":
    case "apiextensions.k8s.io/CustomResourceDefinition":
    case "apiregistration.k8s.io/APIService":
      return UNKNOWN;
    default:
      return object.status;
  }
}

function allocate(object: SeenMap, definition: KindDefinition): void {
  const [metadata, spec] = [mapAt(object, "metadata"), mapAt(object, "spec")];
  if (groupKind(definition) === "apps/DaemonSet") {
    metadata.annotations = { ...mapAt(metadata, "annotations"), "deprecated.daemonset.template.generation": UNKNOWN };
  }
  if (groupKind(definition) !== "/Service") return;
  const traits: object = spec;
  if (hasClusterIP(traits)) for (const key of ["clusterIP", "clusterIPs", "ipFamilies"]) spec[key] ??= UNKNOWN;
  if (hasHealthCheck(traits)) spec.healthCheckNodePort ??= UNKNOWN;
  if (allocatesNodePorts(traits)) for (const port of mapsAt(spec, "ports")) port.nodePort ??= UNKNOWN;
}

/** The field manager and the plugins run before any policy does. */
export function markAsSent(object: SeenMap, definition: KindDefinition): void {
  mapAt(object, "metadata").managedFields = UNKNOWN;
  if (groupKind(definition) !== "/Pod") return;
  // The plugins take these from classes, which may not be in sight.
  const spec = mapAt(object, "spec");
  if (spec.priorityClassName) for (const key of ["priority", "preemptionPolicy"]) spec[key] ??= UNKNOWN;
  if (spec.runtimeClassName) spec.overhead ??= PERHAPS;
}

export function markAsCreated(object: SeenMap, definition: KindDefinition): void {
  const [generation, status] = [firstGeneration(definition), freshStatus(object, definition)];
  Object.assign(mapAt(object, "metadata"), { uid: UNKNOWN, creationTimestamp: UNKNOWN }, generation && { generation });
  if (status !== undefined) object.status = status;
  markAsSent(object, definition);
  allocate(object, definition);
}

/** One that the cluster holds. If it is given as a manifest, we do not know what has become of it since. */
export function markAsStored(object: SeenMap, definition: KindDefinition, hasStatus: boolean): void {
  const metadata = mapAt(object, "metadata");
  const generation = metadata.generation ?? firstGeneration(definition);
  Object.assign(metadata, { resourceVersion: UNKNOWN }, generation && { generation });
  for (const key of ["uid", "creationTimestamp"]) metadata[key] ??= UNKNOWN;
  if (!hasStatus && definition.statusSubresource) object.status = object.status ? { [OPEN]: true } : PERHAPS;
  markAsSent(object, definition);
  allocate(object, definition);
}

/** Both are marked as stored already. */
export function advanceGeneration(object: SeenMap, old: SeenMap, definition: KindDefinition): void {
  const { generation } = mapAt(old, "metadata");
  if (typeof generation !== "number") return;
  const isChanged = !equal(desiredState(object, definition), desiredState(old, definition));
  mapAt(object, "metadata").generation = generation + Number(isChanged);
}

/** `kubectl apply` leaves an annotation, and other deployers do not. So the map is there, and shows only the others. */
export function markAsApplied(object: SeenMap): void {
  const metadata = mapAt(object, "metadata");
  const { [LAST_APPLIED]: _applied, ...others } = mapAt(metadata, "annotations");
  metadata.annotations = others;
}
