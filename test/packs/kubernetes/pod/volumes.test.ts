import { app, on, testPods } from "./table.ts";

const volume = (source) => ({ volumes: [{ name: "data", ...source }] });
const claim = { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } };
const ephemeral = (spec, metadata) =>
  volume({ ephemeral: { volumeClaimTemplate: { spec: { ...claim, ...spec }, metadata } } });
const V = "volumes[0]";
const CLAIM = `${V}.ephemeral.volumeClaimTemplate`;
const files = (...paths) => ({ name: "a", items: paths.map((path) => ({ key: "a", path })) });

testPods("volumes", {
  "no source is an empty folder": [volume({})],
  "a name twice": [{ volumes: [{ name: "a" }, { name: "a" }] }, "volumes volumes[1].name Duplicate"],
  "two sources": [volume({ configMap: { name: "a" }, emptyDir: {} }), `volumes ${V}.configMap Forbidden`],
  "names of any form": [volume({ secret: { secretName: "A_" } })],
  "no secret": [volume({ secret: {} }), `volumes ${V}.secret.secretName Required`],
  "the widest mode": [volume({ configMap: { name: "a", defaultMode: 511 } })],
  "a mode in decimal": [
    volume({ configMap: { name: "a", defaultMode: 644 } }),
    `volumes ${V}.configMap.defaultMode Invalid`,
  ],
  "a reserved path": [volume({ configMap: files("..a") }), `volumes ${V}.configMap.items[0].path Invalid`],
  "a host path that climbs": [volume({ hostPath: { path: "/a/../b" } }), `volumes ${V}.hostPath.path Invalid`],
  "a relative export": [volume({ nfs: { server: "a", path: "a" } }), `volumes ${V}.nfs.path Invalid`],
  "a negative size": [volume({ emptyDir: { sizeLimit: -1 } }), `volumes ${V}.emptyDir.sizeLimit Forbidden`],
  "no driver": [volume({ csi: {} }), `volumes ${V}.csi.driver Required`],
  "a file of the pod's address": [
    volume({ downwardAPI: { items: [{ path: "a", fieldRef: { fieldPath: "status.podIP" } }] } }),
    `volumes ${V}.downwardAPI.items[0].fieldRef.fieldPath NotSupported`,
  ],
  "a limit of no container": [
    volume({ downwardAPI: { items: [{ path: "a", resourceFieldRef: { resource: "limits.cpu" } }] } }),
    `volumes ${V}.downwardAPI.items[0].resourceFieldRef.containerName Required`,
  ],
  "a projected path twice": [
    volume({ projected: { sources: [{ secret: files("a") }, { configMap: files("a") }] } }),
    `volumes ${V}.projected.sources[1].configMap.items[0].path Duplicate`,
  ],
  "a short-lived token": [
    volume({ projected: { sources: [{ serviceAccountToken: { path: "a", expirationSeconds: 599 } }] } }),
    `volumes ${V}.projected.sources[0].serviceAccountToken.expirationSeconds Invalid`,
  ],
  "the bundles of a signer with no domain": [
    volume({ projected: { sources: [{ clusterTrustBundle: { path: "a", signerName: "a/b" } }] } }),
    `volumes ${V}.projected.sources[0].clusterTrustBundle.signerName Invalid`,
    on(34, { ClusterTrustBundleProjection: true }),
  ],
  "an ephemeral claim": [ephemeral({}, { labels: { a: "b" } })],
  "with a name": [ephemeral({}, { name: "a" }), `volumes ${CLAIM}.metadata.name Forbidden`],
  "with no size": [ephemeral({ resources: {} }), `volumes ${CLAIM}.spec.resources.requests.storage Required`],
  "with an exclusive mode and another": [
    ephemeral({ accessModes: ["ReadWriteOncePod", "ReadWriteOnce"] }),
    `volumes ${CLAIM}.spec.accessModes Forbidden`,
  ],
  "with a snapshot of no group": [
    ephemeral({ dataSource: { kind: "VolumeSnapshot", name: "a" } }),
    `volumes ${CLAIM}.spec.dataSource Invalid`,
  ],
  "whose name is too long": [
    ephemeral({}),
    `volumes ${V}.name Invalid`,
    { as: "pod", metadata: { name: "a".repeat(250) } },
  ],
  "an iSCSI target": [volume({ iscsi: { targetPortal: "a", iqn: "iqn.2001-04.com.example:a" } })],
  "a bad one": [
    volume({ iscsi: { targetPortal: "a", iqn: "a", lun: 256 } }),
    `volumes ${V}.iscsi.iqn Invalid, volumes ${V}.iscsi.lun Invalid`,
  ],
  "a Fibre Channel target with no unit": [volume({ fc: { targetWWNs: ["a"] } }), `volumes ${V}.fc.lun Required`],
  "a managed disk as a blob": [
    volume({ azureDisk: { diskName: "a", diskURI: "/subscriptions/a" } }),
    `volumes ${V}.azureDisk.diskURI Invalid`,
  ],
});

const mount = (more) => ({ name: "data", mountPath: "data", ...more });
const mounts = (more, source = {}) => app({ volumeMounts: [mount(more)] }, volume(source));
const M = "C.volumeMounts[0]";
const device = { volumeDevices: [{ name: "data", devicePath: "/dev/a" }] };

testPods("mounts", {
  "a relative path": [mounts({})],
  "no such volume": [mounts({ name: "date" }), `volume-mounts ${M}.name NotFound`],
  "one that the operator adds": [mounts({ name: "shared" }), "", { extraVolumes: ["shared"] }],
  "a faulty one": [
    mounts({}, { secret: {} }),
    `volumes ${V}.secret.secretName Required, volume-mounts ${M}.name NotFound`,
  ],
  "a path twice": [
    app({ volumeMounts: [mount(), mount()] }, volume({})),
    "volume-mounts C.volumeMounts[1].mountPath Duplicate",
  ],
  "an absolute sub-path": [mounts({ subPath: "/a" }), `volume-mounts ${M}.subPath Invalid`],
  "both kinds of sub-path": [mounts({ subPath: "a", subPathExpr: "a" }), `volume-mounts ${M}.subPathExpr Forbidden`],
  "both directions, unprivileged": [
    mounts({ mountPropagation: "Bidirectional" }),
    `volume-mounts ${M}.mountPropagation Forbidden`,
  ],
  "recursive and writable": [
    mounts({ recursiveReadOnly: "Enabled" }),
    `volume-mounts ${M}.recursiveReadOnly Forbidden`,
  ],
  "a dropped image volume is not checked": [
    mounts({ subPath: "/a" }, { image: { pullPolicy: "a" } }),
    `gated-pod-field ${V}.image Forbidden?`,
  ],
  "nor does it shift the others": [
    { volumes: [{ name: "a", image: {} }, { name: "B" }] },
    `gated-pod-field ${V}.image Forbidden?, volumes volumes[1].name Invalid`,
  ],
  "it is checked from 1.35": [
    mounts({}, { image: {} }),
    `volumes ${V}.image.reference Required, volume-mounts ${M}.name NotFound`,
    { ...on(35), as: "pod" },
  ],
  "a claim as a device": [app(device, ephemeral({}))],
  "a folder as a device": [app(device, volume({})), "volume-devices C.volumeDevices[0].name Invalid"],
  "a device that is mounted too": [
    app({ ...device, volumeMounts: [mount()] }, ephemeral({})),
    `volume-devices ${M}.name Invalid, volume-devices C.volumeDevices[0].name Invalid`,
  ],
});
