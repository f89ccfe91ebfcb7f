import { expect, test } from "vitest";
import {
  claimExpansion,
  claimFractionalBytes,
  claimSpec,
  claimUpdate,
} from "../../../../src/packs/kubernetes/storage/claim.ts";
import {
  storageClass,
  storageClassNodeLabels,
  storageClassTopologies,
  volumeAttributesClass,
} from "../../../../src/packs/kubernetes/storage/classes.ts";
import { csiDriver } from "../../../../src/packs/kubernetes/storage/csi-driver.ts";
import { volumeHazards, volumeSpec, volumeUpdate } from "../../../../src/packs/kubernetes/storage/volume.ts";
import { volumeSource } from "../../../../src/packs/kubernetes/storage/volume-sources.ts";
import { finds, testRule } from "../../../support/rules.ts";
import { applied, on } from "./support.ts";

const claim = (spec = {}, storage = "2Gi") => ({
  spec: { accessModes: ["ReadWriteOnce"], resources: { requests: { storage } }, ...spec },
});
const bound = (storage, spec = {}) => ({
  ...claim(spec, storage),
  status: { phase: "Bound", capacity: { storage: "2Gi" } },
});
const SIZE = "spec.resources.requests.storage";
const annotated = { metadata: { annotations: { "volume.beta.kubernetes.io/storage-class": "fast" } }, ...claim() };

testRule(claimSpec, {
  allowed: { "a source that is dropped unchecked": claim({ dataSource: { kind: "VolumeSnapshot", name: "a" } }) },
  denied: { "no spec": finds({}, "spec.accessModes Required", `${SIZE} Required`) },
});

test("a data source that the API server drops is a warning", async () => {
  const result = await applied(
    "v1",
    "PersistentVolumeClaim",
    claim({ dataSource: { kind: "VolumeSnapshot", name: "a" } }),
  );
  expect(result.findings).toMatchObject([{ severity: "warning", field: "spec.dataSource" }]);
  expect(result.object.spec).not.toHaveProperty("dataSource");
});

testRule(claimUpdate, {
  allowed: {
    "the same size, spelt otherwise": { object: claim({}, "2048Mi"), old: claim() },
    "a first volume and class": { object: claim({ volumeName: "a", storageClassName: "b" }), old: claim() },
    "the class moved to its field": { object: claim({ storageClassName: "fast" }), old: annotated },
    "growth when bound": { object: claim({}, "3Gi"), old: bound("2Gi") },
    "a failed growth taken back": { object: claim({}, "3Gi"), old: bound("9Gi") },
  },
  denied: {
    "growth when not bound": { ...finds(claim({}, "3Gi"), `${SIZE} Forbidden`), old: claim() },
    shrinking: { ...finds(claim({}, "1Gi"), `${SIZE} Forbidden`), old: bound("2Gi") },
    "a failed growth taken back in 1.31": {
      ...finds(claim({}, "3Gi"), `${SIZE} Forbidden`),
      old: bound("9Gi"),
      target: on(31),
    },
    "a class after none": {
      ...finds(claim({ storageClassName: "a" }), "spec.storageClassName Forbidden"),
      old: claim({ storageClassName: "" }),
    },
    "another mode": {
      ...finds(claim({ accessModes: ["ReadWriteMany"] }), "spec.accessModes[0] Forbidden"),
      old: claim(),
    },
  },
});

const growth = (allowVolumeExpansion) => ({
  old: bound("2Gi", { storageClassName: "fast" }),
  object: claim({ storageClassName: "fast" }, "3Gi"),
  existing: [
    { apiVersion: "storage.k8s.io/v1", kind: "StorageClass", metadata: { name: "fast" }, allowVolumeExpansion },
  ],
});
testRule(claimExpansion, {
  allowed: { "a class that allows it": growth(true), "a class that is not known": { ...growth(false), existing: [] } },
  denied: { "a class that does not": { ...growth(false), causes: [{ field: SIZE }] } },
});

testRule(claimFractionalBytes, { denied: { thousandths: finds(claim({}, "500m"), `${SIZE} Invalid`) } });

const volume = (spec) => ({ spec: { accessModes: ["ReadWriteOnce"], capacity: { storage: "1Gi" }, ...spec } });
const csi = (fields = {}) => volume({ csi: { driver: "Disk.example.com", volumeHandle: "a", ...fields } });
const onNode = (key, value = "a") => ({
  required: { nodeSelectorTerms: [{ matchExpressions: [{ key, operator: "In", values: [value] }] }] },
});

testRule(volumeSpec, {
  allowed: {
    "an affinity": volume({ nodeAffinity: onNode("zone") }),
    "a bad label value in 1.32": { object: volume({ nodeAffinity: onNode("zone", "a b") }), target: on(32) },
    "an attributes class that 1.33 drops": { object: volume({ volumeAttributesClassName: "" }), target: on(33) },
  },
  denied: {
    "an empty attributes class": finds(
      volume({ volumeAttributesClassName: "" }),
      "spec.volumeAttributesClassName Invalid",
      "spec.csi Required",
    ),
    "a bad label value": finds(
      volume({ nodeAffinity: onNode("zone", "a b") }),
      "spec.nodeAffinity.required.nodeSelectorTerms[0].matchExpressions[0].values[0] Invalid",
    ),
    "no capacity": finds(volume({ capacity: {} }), "spec.capacity.storage Required"),
    "more than storage": finds(
      volume({ capacity: { storage: 0, cpu: 1 } }),
      "spec.capacity.storage Invalid",
      "spec.capacity.cpu NotSupported",
    ),
    "an empty affinity": finds(volume({ nodeAffinity: {} }), "spec.nodeAffinity.required Required"),
    "an unknown policy": finds(
      volume({ persistentVolumeReclaimPolicy: "Keep" }),
      "spec.persistentVolumeReclaimPolicy NotSupported",
    ),
  },
});

testRule(volumeSource, {
  allowed: {
    CSI: csi(),
    "a flexVolume after another source": volume({ hostPath: { path: "/a" }, flexVolume: { driver: "a" } }),
    "a local disk on a node": volume({ local: { path: "/a" }, nodeAffinity: onNode("host") }),
  },
  denied: {
    none: finds(volume({}), "spec Required"),
    two: finds(volume({ nfs: { server: "a", path: "/" }, hostPath: { path: "/a" } }), "spec.nfs Forbidden"),
    "a relative export": finds(volume({ nfs: { server: "a", path: "a" } }), "spec.nfs.path Invalid"),
    "a local disk on no node": finds(volume({ local: { path: "/a" } }), "spec.nodeAffinity Required"),
    "no handle": finds(csi({ volumeHandle: "" }), "spec.csi.volumeHandle Required"),
    "a secret in no namespace": finds(
      csi({ nodePublishSecretRef: { name: "a" } }),
      "spec.csi.nodePublishSecretRef.namespace Required",
    ),
    "recycling the root": finds(
      volume({ hostPath: { path: "/" }, persistentVolumeReclaimPolicy: "Recycle" }),
      "spec.persistentVolumeReclaimPolicy Forbidden",
    ),
  },
});

testRule(volumeUpdate, {
  allowed: {
    "a first secret for expansion": {
      object: csi({ controllerExpandSecretRef: { name: "a", namespace: "b" } }),
      old: csi(),
    },
    "more capacity, and a first affinity": {
      object: volume({ capacity: { storage: "2Gi" }, nodeAffinity: onNode("a") }),
      old: volume({}),
    },
  },
  denied: {
    "another handle": { ...finds(csi({ volumeHandle: "b" }), "spec.csi.volumeHandle Forbidden"), old: csi() },
    "another mode": { ...finds(volume({ volumeMode: "Block" }), "spec.volumeMode Invalid"), old: volume({}) },
    "no more affinity": {
      ...finds(volume({}), "spec.nodeAffinity Invalid"),
      old: volume({ nodeAffinity: onNode("a") }),
    },
  },
});

testRule(volumeHazards, {
  allowed: { CSI: csi() },
  denied: {
    "a removed driver": finds(volume({ rbd: {} }), "spec.rbd NotSupported"),
    recycling: finds(
      volume({ persistentVolumeReclaimPolicy: "Recycle" }),
      "spec.persistentVolumeReclaimPolicy NotSupported",
    ),
  },
});

const provided = (fields = {}) => ({ provisioner: "Example.com/Disk", ...fields });
testRule(storageClass, {
  allowed: {
    "expansion, later": { object: provided({ allowVolumeExpansion: true, reclaimPolicy: "Delete" }), old: provided() },
  },
  denied: {
    recycling: finds(provided({ reclaimPolicy: "Recycle" }), "reclaimPolicy NotSupported"),
    "a nameless parameter": finds(provided({ parameters: { "": "a" } }), "parameters Invalid"),
    "a change": {
      ...finds(
        provided({ reclaimPolicy: "Retain", volumeBindingMode: "WaitForFirstConsumer" }),
        "reclaimPolicy Forbidden",
        "volumeBindingMode Invalid",
      ),
      old: provided(),
    },
  },
});

const zones = (key, ...terms) => ({
  allowedTopologies: terms.map((values) => ({ matchLabelExpressions: [{ key, values }] })),
});
testRule(storageClassTopologies, {
  allowed: { "two zones": zones("zone", ["a"], ["b"]) },
  denied: {
    "an empty term": finds({ allowedTopologies: [{}] }, "allowedTopologies[0].matchLabelExpressions Required"),
    "no zone": finds(zones("zone", []), "allowedTopologies[0].matchLabelExpressions[0].values Required"),
    "the same in another order": finds(
      zones("zone", ["a", "b"], ["b", "a"]),
      "allowedTopologies[1].matchLabelExpressions Duplicate",
    ),
  },
});

testRule(storageClassNodeLabels, {
  denied: {
    "a beta label": finds(
      zones("failure-domain.beta.kubernetes.io/zone", ["a"]),
      "allowedTopologies[0].matchLabelExpressions[0].key NotSupported",
    ),
  },
});

const tuned = (iops) => ({ driverName: "a", parameters: { iops } });
testRule(volumeAttributesClass, {
  allowed: { "a parameter": tuned("1") },
  denied: {
    none: finds({ driverName: "a" }, "parameters Required"),
    "another value": { ...finds(tuned("2"), "parameters.iops Forbidden"), old: tuned("1") },
  },
});

testRule(csiDriver, {
  allowed: { "pod information, later": { object: { spec: { podInfoOnMount: true } }, old: {} } },
  denied: {
    "two tokens for no audience": finds(
      { spec: { tokenRequests: [{}, {}] } },
      "spec.tokenRequests[1].audience Duplicate",
    ),
    "a short token": finds(
      { spec: { tokenRequests: [{ expirationSeconds: 599 }] } },
      "spec.tokenRequests[0].expirationSeconds Invalid",
    ),
    "no attaching, later": { ...finds({ spec: { attachRequired: false } }, "spec.attachRequired Invalid"), old: {} },
  },
});
