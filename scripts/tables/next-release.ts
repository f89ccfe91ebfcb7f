// Kubernetes 1.37, whose OpenAPI is not among our sources: that of 1.36, with what its API types change.
import type { Definitions, OpenApiNode } from "./openapi.ts";

export const NEXT_RELEASE = 37;

const API = "io.k8s.api";
const TEXT: OpenApiNode = { type: "string" };
const USER: OpenApiNode = { type: "integer", format: "int64" };
const ANYTHING: OpenApiNode = { $ref: "#/definitions/io.k8s.apimachinery.pkg.runtime.RawExtension" };

const each = (types: string, fields: Definitions) => types.split(" ").map((type) => [type, fields] as const);

/** The new fields of a pod and of a Job. All are alpha. */
const FIELDS = [
  ...each("batch.v1.JobSpec", { scheduling: ANYTHING }),
  ...each("core.v1.PodSpec", { evictionResponders: ANYTHING }),
  ...each("core.v1.HTTPGetAction", { protocol: TEXT }),
  ...each("core.v1.GRPCAction", { mode: TEXT }),
  ...each("core.v1.EmptyDirVolumeSource", { mode: { type: "integer", format: "int32" } }),
  ...each("core.v1.VolumeMount", { bindMountOptions: { type: "array", items: TEXT } }),
  ...each("core.v1.SecretVolumeSource core.v1.ConfigMapVolumeSource", { defaultUser: USER }),
  ...each("core.v1.ProjectedVolumeSource core.v1.DownwardAPIVolumeSource", { defaultUser: USER }),
  ...each("core.v1.KeyToPath core.v1.DownwardAPIVolumeFile core.v1.ServiceAccountTokenProjection", { user: USER }),
  ...each("core.v1.ClusterTrustBundleProjection core.v1.PodCertificateProjection", { user: USER }),
];

/** Each new version of a kind, and the version that it has the fields of. Without one, its fields are not known. */
const KINDS = [
  ["certificates", "v1", "ClusterTrustBundle", "v1beta1"],
  ["certificates", "v1", "PodCertificateRequest", "v1beta1"],
  ["resource", "v1", "DeviceTaintRule", "v1beta2"],
  ["storagemigration", "v1", "StorageVersionMigration", "v1beta1"],
  ...["Workload", "PodGroup"].map((kind) => ["scheduling", "v1beta1", kind]),
  ...["Workload", "PodGroup", "CompositePodGroup"].map((kind) => ["scheduling", "v1alpha3", kind]),
  ...["EvictionRequest", "Eviction"].map((kind) => ["lifecycle", "v1alpha1", kind]),
];

const GONE = /^io\.k8s\.api\.(scheduling\.v1alpha2|networking\.v1beta1|storage\.v1beta1|certificates\.v1alpha1)\./;

export function nextRelease(previous: Definitions): Definitions {
  const next = Object.fromEntries(Object.entries(previous).filter(([name]) => !GONE.test(name)));
  for (const [type, fields] of FIELDS) {
    const before = next[`${API}.${type}`];
    if (!before) throw new Error(`there is no type ${type} to add fields to`);
    next[`${API}.${type}`] = { ...before, properties: { ...before.properties, ...fields } };
  }
  const metadata = { $ref: "#/definitions/io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta" };
  const open = {
    type: "object",
    properties: { apiVersion: TEXT, kind: TEXT, metadata, spec: ANYTHING, status: ANYTHING },
  };
  for (const [group, version = "", kind = "", like] of KINDS) {
    next[`${API}.${group}.${version}.${kind}`] = {
      ...(previous[`${API}.${group}.${like}.${kind}`] ?? open),
      "x-kubernetes-group-version-kind": [{ group: `${group}.k8s.io`, version, kind }],
    };
  }
  return next;
}
