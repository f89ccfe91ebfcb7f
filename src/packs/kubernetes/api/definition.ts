import { LAST_APPLIED } from "../../../admission/last-applied.ts";
import type { Target } from "../../../admission/rule.ts";
import {
  dns1035LabelFault,
  dns1123LabelFault,
  dns1123SubdomainFault,
  type NameValidator,
  pathSegmentFault,
} from "../../../field/names.ts";
import type { KindDefinition } from "../../../schema/definition.ts";
import type { TableKind } from "../../../schema/table.ts";
import { isOn } from "../gates.ts";
import { kubernetesTable } from "../table.ts";

const CLUSTER_SCOPED = new Set([
  "APIService",
  "CertificateSigningRequest",
  "ClusterRole",
  "ClusterRoleBinding",
  "ClusterTrustBundle",
  "ComponentStatus",
  "CSIDriver",
  "CSINode",
  "DeviceClass",
  "DeviceTaintRule",
  "FlowSchema",
  "IngressClass",
  "IPAddress",
  "MutatingAdmissionPolicy",
  "MutatingAdmissionPolicyBinding",
  "MutatingWebhookConfiguration",
  "Namespace",
  "Node",
  "PersistentVolume",
  "PriorityClass",
  "PriorityLevelConfiguration",
  "ResourceClass",
  "ResourcePoolStatusRequest",
  "ResourceSlice",
  "RuntimeClass",
  "ServiceCIDR",
  "StorageClass",
  "StorageVersion",
  "StorageVersionMigration",
  "ValidatingAdmissionPolicy",
  "ValidatingAdmissionPolicyBinding",
  "ValidatingWebhookConfiguration",
  "VolumeAttachment",
  "VolumeAttributesClass",
]);

const NAMED_BY_PATH_SEGMENT = new Set([
  "APIService",
  "CertificateSigningRequest",
  "ClusterRole",
  "ClusterRoleBinding",
  "ClusterTrustBundle",
  "IPAddress",
  "LeaseCandidate",
  "PodDisruptionBudget",
  "Role",
  "RoleBinding",
  "StorageVersion",
]);

const SECRET_PATHS = [["data"], ["stringData"], ["metadata", "annotations", LAST_APPLIED]];

/** From 1.36, the name of a Service may start with a digit. */
export const serviceNameForm = (target: Target) =>
  isOn("RelaxedServiceNameValidation", target) ? dns1123LabelFault : dns1035LabelFault;

function nameFormOf({ group, kind }: TableKind, target: Target): NameValidator {
  if (kind === "Service") return serviceNameForm(target);
  if (kind === "Namespace" || kind === "StatefulSet") return dns1123LabelFault;
  return NAMED_BY_PATH_SEGMENT.has(kind) || (kind === "Event" && group === "")
    ? pathSegmentFault
    : dns1123SubdomainFault;
}

export function pluralOf(kind: string): string {
  const word = kind.toLowerCase();
  if (word.endsWith("ss") || word.endsWith("us")) return `${word}es`;
  if (word.endsWith("y")) return `${word.slice(0, -1)}ies`;
  return word.endsWith("s") ? word : `${word}s`;
}

export function definitionOf(
  entry: TableKind,
  release: NonNullable<KindDefinition["release"]>,
  target: Target,
): KindDefinition {
  const { group, version, kind } = entry;
  const schema = kubernetesTable.schemaOf(entry);
  return {
    group,
    version,
    kind,
    style: "built-in",
    schema,
    namespaced: !CLUSTER_SCOPED.has(kind),
    plural: pluralOf(kind),
    nameForm: nameFormOf(entry, target),
    statusSubresource: schema.properties?.status !== undefined,
    release,
    secretPaths: kind === "Secret" ? SECRET_PATHS : undefined,
  };
}
