// Which fields name something else, for an editor to complete and to follow.
import type { Path } from "../field/path.ts";

/** Where the things that can be named are written in an object: `*` is any item, and a last `KEY` is any key. */
type Parts = readonly string[];

export type Referent =
  /** An object. Without a kind, the field `kind` beside the name gives it. */
  | { readonly is: "object"; readonly kind?: string }
  /** A part of the object that another field names, `up` maps further out. */
  | { readonly is: "part"; readonly kind: string; readonly up: number; readonly parts: Parts }
  /** A part of the nearest map around the field that has such parts. */
  | { readonly is: "sibling"; readonly parts: Parts }
  /** A port of the pods that the object selects. */
  | { readonly is: "pod port"; readonly parts: Parts };

const object = (kind?: string): Referent => ({ is: "object", kind });
const sibling = (...parts: Parts): Referent => ({ is: "sibling", parts });
const keyOf = (kind: string, up: number): Referent => ({
  is: "part",
  kind,
  up,
  parts: ["data.KEY", "stringData.KEY", "binaryData.KEY"],
});
const servicePort = (up: number, field: string): Referent => ({
  is: "part",
  kind: "Service",
  up,
  parts: [`spec.ports.*.${field}`],
});

/** A field by the last keys of its path, which spaces separate; what it names; and the API group that must hold it. */
const FIELDS: readonly (readonly [fields: readonly string[], referent: Referent, group?: string])[] = [
  [["configMapRef name", "configMapKeyRef name", "configMap name"], object("ConfigMap")],
  [["secretRef name", "secretKeyRef name", "secret name", "imagePullSecrets name", "secretName"], object("Secret")],
  [["configMapKeyRef key"], keyOf("ConfigMap", 0)],
  [["configMap items key"], keyOf("ConfigMap", 2)],
  [["secretKeyRef key"], keyOf("Secret", 0)],
  [["secret items key"], keyOf("Secret", 2)],
  [["serviceAccountName"], object("ServiceAccount")],
  [["claimName"], object("PersistentVolumeClaim")],
  [["priorityClassName"], object("PriorityClass")],
  [["runtimeClassName"], object("RuntimeClass")],
  [["storageClassName"], object("StorageClass")],
  [["ingressClassName"], object("IngressClass")],
  [["resourceClaimTemplateName"], object("ResourceClaimTemplate")],
  [["metadata namespace"], object("Namespace")],
  [["service name", "serviceName", "backendRefs name"], object("Service")],
  [["parentRefs name"], object("Gateway")],
  [["service port name"], servicePort(1, "name")],
  [["service port number"], servicePort(1, "port")],
  [["backendRefs port"], servicePort(0, "port")],
  [["ports targetPort"], { is: "pod port", parts: ["ports.*.name", "ports.*.containerPort"] }, ""],
  [["httpGet port", "tcpSocket port"], sibling("ports.*.name", "ports.*.containerPort")],
  [["volumeMounts name", "volumeDevices name"], sibling("volumes.*.name", "volumeClaimTemplates.*.metadata.name")],

  [["labels kueue.x-k8s.io/queue-name"], object("LocalQueue")],
  [["labels kueue.x-k8s.io/priority-class"], object("WorkloadPriorityClass")],
  [["spec queueName"], object("LocalQueue"), "kueue.x-k8s.io"],
  [["spec clusterQueue"], object("ClusterQueue"), "kueue.x-k8s.io"],
  [["spec cohortName", "spec cohort", "spec parentName"], object("Cohort"), "kueue.x-k8s.io"],
  [["flavors name", "onFlavors"], object("ResourceFlavor"), "kueue.x-k8s.io"],
  [["admissionChecks", "admissionChecks name"], object("AdmissionCheck"), "kueue.x-k8s.io"],
  [["spec topologyName"], object("Topology"), "kueue.x-k8s.io"],

  [["spec queue", "spec parent", "spec parentQueue", "labels kai.scheduler/queue"], object("Queue")],
  [["annotations scheduling.volcano.sh/queue-name"], object("Queue")],
  [["topologyConstraint topologyName"], object("ClusterTopologyBinding"), "grove.io"],
  [["cliqueNames", "startsAfter"], sibling("cliques.*.name"), "grove.io"],
];

/** What the field at a path names, in an object of an API group. `hasKind` says whether a `kind` stands beside it. */
export function referentOf(path: Path, group: string, hasKind: boolean): Referent | undefined {
  if (hasKind && path.length > 1 && path.at(-1) === "name") return object();
  const keys = ` ${path.filter((step) => typeof step === "string").join(" ")}`;
  return FIELDS.find(
    ([fields, , only = group]) => only === group && fields.some((field) => keys.endsWith(` ${field}`)),
  )?.[1];
}
