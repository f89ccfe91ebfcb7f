import { defineRule } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import { dns1123LabelFault, dns1123SubdomainFault } from "../../../field/names.ts";
import { forbidden, invalid, type Problem, required } from "../../../field/problem.ts";
import { needed, neededName, notAllowed } from "../checks.ts";
import { type CSIPersistentVolumeSource, PersistentVolume, type PersistentVolumeSpec } from "../kinds.generated.ts";
import { parentStepFault } from "../pod/paths.ts";
import { checkSource, driverNameFault } from "../pod/volumes.ts";

/** In the API server's order, which decides the one that is reported as too many. */
// biome-ignore format: a plain list
export const SOURCES = [
  "hostPath", "gcePersistentDisk", "awsElasticBlockStore", "glusterfs", "flocker", "nfs", "rbd", "quobyte", "cephfs",
  "iscsi", "cinder", "fc", "flexVolume", "azureFile", "vsphereVolume", "photonPersistentDisk", "portworxVolume",
  "azureDisk", "scaleIO", "local", "storageos", "csi",
] as const;

const CSI_SECRETS = [
  "controllerPublishSecretRef",
  "controllerExpandSecretRef",
  "nodePublishSecretRef",
  "nodeExpandSecretRef",
] as const;

function* checkCsi(csi: Field<CSIPersistentVolumeSource>): Iterable<Problem> {
  yield* neededName(csi.get("driver"), driverNameFault);
  yield* needed(csi.get("volumeHandle"));
  for (const secret of CSI_SECRETS.map((key) => csi.get(key)).filter(({ present }) => present)) {
    yield* neededName(secret.get("name"), dns1123SubdomainFault);
    yield* neededName(secret.get("namespace"), dns1123LabelFault);
  }
}

/** A PersistentVolume is in no namespace, so its references need more than those of a pod's volume. */
function* checkReferences(spec: Field<PersistentVolumeSpec>): Iterable<Problem> {
  for (const secret of [spec.get("cinder").get("secretRef"), spec.get("storageos").get("secretRef")]) {
    if (secret.present) yield* needed(secret.get("namespace"));
  }
  const chap = spec.get("iscsi").get("secretRef");
  if (chap.present) yield* needed(chap.get("name"));
  const [azure, gluster] = [
    spec.get("azureFile").get("secretNamespace"),
    spec.get("glusterfs").get("endpointsNamespace"),
  ];
  if (azure.present) yield* needed(azure);
  if (gluster.present) yield* neededName(gluster, dns1123LabelFault);
}

/** What a source asks of the rest of the volume, and the other way round. */
function* checkFit(spec: Field<PersistentVolumeSpec>, name: Field<string>): Iterable<Problem> {
  const { local, hostPath, iscsi, nodeAffinity } = spec.value ?? {};
  if (local && !nodeAffinity) {
    yield required(spec.get("nodeAffinity"), "a `local` volume needs `nodeAffinity`, to say which node has it");
  }
  const policy = spec.get("persistentVolumeReclaimPolicy");
  if (policy.value === "Recycle" && /^\/[/.]*$/.test(hostPath?.path ?? "")) {
    yield forbidden(policy, "`Recycle` would wipe the node's root folder");
  }
  if (iscsi?.initiatorName !== undefined && `${name.value}:${iscsi.targetPortal ?? ""}`.length > 64) {
    yield invalid(name, "with `initiatorName`, the volume's name and portal may total 63 characters");
  }
}

function checkOne(spec: Field<PersistentVolumeSpec>, source: (typeof SOURCES)[number]): Iterable<Problem> {
  if (source === "csi") return checkCsi(spec.get("csi"));
  return source === "local" ? neededName(spec.get("local").get("path"), parentStepFault) : checkSource(spec, source);
}

export const volumeSource = defineRule({
  id: "kubernetes/persistent-volume-source",
  kind: PersistentVolume,
  effect: "refused",
  summary: "A PersistentVolume has exactly one source, with the fields that the source needs.",
  *check(volume) {
    const spec = volume.get("spec");
    const [first, ...others] = SOURCES.filter((key) => spec.value?.[key]);
    if (first) yield* checkOne(spec, first);
    else yield required(spec, "a PersistentVolume needs a source, such as `csi`, `nfs`, `local` or `hostPath`");
    for (const other of others) {
      // The API server lets a `flexVolume` stand beside an earlier source.
      if (other === "flexVolume") yield* checkOne(spec, other);
      else yield* notAllowed(spec.get(other), `together with \`${first}\``, "keep only one of them");
    }
    yield* checkReferences(spec);
    yield* checkFit(spec, volume.get("metadata").get("name"));
  },
});
