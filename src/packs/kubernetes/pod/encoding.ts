// How Go encodes a pod's spec, where a CRD's schema does not tell. Operators' webhooks rewrite pod specs that way.

import type { GoTypes } from "../../../schema/round-trip.ts";
import type { Json } from "../../../util/json.ts";

const CONTAINER = { resources: {} };
const DATA_SOURCE = { apiGroup: null };

export const POD_WHEN_ABSENT = {
  containers: CONTAINER,
  initContainers: CONTAINER,
  ephemeralContainers: CONTAINER,
  resourceFieldRef: { divisor: "0" },
  volumeClaimTemplate: { metadata: {} },
  dataSource: DATA_SOURCE,
  dataSourceRef: DATA_SOURCE,
  projected: { sources: null },
  scaleIO: { secretRef: undefined },
  restartPolicyRules: { action: undefined },
  exitCodes: { operator: undefined },
  podCertificate: { signerName: undefined, keyType: undefined },
} satisfies GoTypes["whenAbsent"];

/** The optional fields that are written even while they hold their zero value: `key` or `owner.key`. */
const ZERO_KEPT = new Set([
  ...["activeDeadlineSeconds", "terminationGracePeriodSeconds", "priority", "tolerationSeconds", "minDomains"],
  ...[
    "runAsUser",
    "runAsGroup",
    "fsGroup",
    "items.mode",
    "defaultMode",
    "expirationSeconds",
    "maxExpirationSeconds",
    "lun",
  ],
  ...["automountServiceAccountToken", "shareProcessNamespace", "enableServiceLinks", "setHostnameAsFQDN", "hostUsers"],
  ...["privileged", "runAsNonRoot", "readOnlyRootFilesystem", "allowPrivilegeEscalation", "hostProcess", "optional"],
  ...["runtimeClassName", "preemptionPolicy", "hostnameOverride", "nodeAffinityPolicy", "nodeTaintsPolicy"],
  ...["procMount", "localhostProfile", "fsGroupChangePolicy", "supplementalGroupsPolicy", "seLinuxChangePolicy"],
  ...["gmsaCredentialSpec", "gmsaCredentialSpecName", "runAsUserName", "mountPropagation", "recursiveReadOnly"],
  ...["storageClassName", "volumeMode", "volumeAttributesClassName", "apiGroup", "dataSourceRef.namespace"],
  ...["resourceClaimName", "resourceClaimTemplateName", "stopSignal", "projected.sources", "grpc.service"],
  ...["containers.restartPolicy", "initContainers.restartPolicy", "options.value", "hostPath.type"],
  ...["csi.readOnly", "csi.fsType", "clusterTrustBundle.name", "clusterTrustBundle.signerName"],
  ...["initiatorName", "cachingMode", "azureDisk.fsType", "azureDisk.readOnly", "azureDisk.kind"],
]);

/** An empty list or map is left out under almost any name. */
export function podOmitsZero(key: string, owner: string, zero: Json): boolean {
  return !ZERO_KEPT.has(`${owner}.${key}`) && (typeof zero === "object" || !ZERO_KEPT.has(key));
}
