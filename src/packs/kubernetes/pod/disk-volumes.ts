// The volume sources of storage systems, from before CSI.
import type { Field } from "../../../field/field.ts";
import { checkName, dns1123LabelFault, type NameValidator } from "../../../field/names.ts";
import { invalid, type Problem, quote, required } from "../../../field/problem.ts";
import { exactlyOneOf, inRange, needed, neededName, oneOfIfPresent, optionalName } from "../checks.ts";
import type { LocalObjectReference, Volume } from "../kinds.generated.ts";

export type SourceName = Exclude<keyof Volume, "name">;
export type SourceChecks = {
  readonly [Name in SourceName]?: (source: Field<NonNullable<Volume[Name]>>) => Iterable<Problem>;
};

const allNeeded = <T extends object>(source: Field<T>, ...keys: (keyof T & string)[]) =>
  keys.flatMap((key) => needed(source.get(key)));

const checkSecretRef = (secret: Field<LocalObjectReference>) => (secret.present ? needed(secret.get("name")) : []);

const iscsiNameFault: NameValidator = (text) =>
  /^(?:iqn\.\d{4}-\d\d\.[-.A-Za-z0-9]+:[^,;*&$|\s]+|eui.[A-Za-z0-9]{16}|naa.[A-Za-z0-9]{32})$/.test(text)
    ? undefined
    : "is not an iSCSI name, such as `iqn.2001-04.com.example:disk1`";

const hostsWithPortsFault: NameValidator = (text) =>
  text.split(",").every((pair) => /^(?:\[[^[\]]*\]|[^:[\]]*):[^:[\]]*$/.test(pair))
    ? undefined
    : "must be `host:port`, or several such pairs with commas between them";

export const DISK_CHECKS: SourceChecks = {
  awsElasticBlockStore: (disk) => [...needed(disk.get("volumeID")), ...inRange(disk.get("partition"), 0, 255)],
  gcePersistentDisk: (disk) => [...needed(disk.get("pdName")), ...inRange(disk.get("partition"), 0, 255)],
  azureFile: (share) => allNeeded(share, "secretName", "shareName"),
  cephfs: (share) => needed(share.get("monitors")),
  cinder: (disk) => [...needed(disk.get("volumeID")), ...checkSecretRef(disk.get("secretRef"))],
  glusterfs: (share) => allNeeded(share, "endpoints", "path"),
  photonPersistentDisk: (disk) => needed(disk.get("pdID")),
  portworxVolume: (disk) => needed(disk.get("volumeID")),
  rbd: (disk) => allNeeded(disk, "monitors", "image"),
  scaleIO: (disk) => allNeeded(disk, "gateway", "system", "volumeName"),
  vsphereVolume: (disk) => needed(disk.get("volumePath")),

  *azureDisk(disk) {
    yield* allNeeded(disk, "diskName", "diskURI");
    yield* oneOfIfPresent(disk.get("cachingMode"), ["None", "ReadOnly", "ReadWrite"]);
    yield* oneOfIfPresent(disk.get("kind"), ["Shared", "Dedicated", "Managed"]);
    const start = disk.value?.kind === "Managed" ? "/subscriptions/" : "https://";
    const form: NameValidator = (uri) =>
      uri.startsWith(start) ? undefined : `must start with \`${start}\` for the kind ${quote(disk.value?.kind)}`;
    yield* optionalName(disk.get("diskURI"), form);
  },

  *fc(disk) {
    const { targetWWNs = [], wwids = [] } = disk.value ?? {};
    if (targetWWNs.length > 0 === wwids.length > 0) {
      yield invalid(disk.get("targetWWNs"), "a Fibre Channel volume needs exactly one of `targetWWNs` and `wwids`");
    }
    if (targetWWNs.length > 0) yield* [...needed(disk.get("lun")), ...inRange(disk.get("lun"), 0, 255)];
  },

  *flexVolume(volume) {
    yield* needed(volume.get("driver"));
    for (const [key, option] of volume.get("options").entries()) {
      const domain = `.${key.split("/", 1)[0]?.toLowerCase()}`;
      if (domain.endsWith(".kubernetes.io") || domain.endsWith(".k8s.io")) {
        yield invalid(option, `the option ${quote(key)} is in a domain that Kubernetes keeps for itself`);
      }
    }
  },

  *flocker(volume) {
    yield* exactlyOneOf(volume, ["datasetName", "datasetUUID"]);
    yield* optionalName(volume.get("datasetName"), (name) => (name.includes("/") ? "must not hold `/`" : undefined));
  },

  *iscsi(disk) {
    const { chapAuthDiscovery, chapAuthSession, secretRef } = disk.value ?? {};
    yield* needed(disk.get("targetPortal"));
    yield* neededName(disk.get("iqn"), iscsiNameFault);
    yield* checkName(disk.get("initiatorName"), iscsiNameFault);
    yield* inRange(disk.get("lun"), 0, 255);
    if ((chapAuthDiscovery || chapAuthSession) && !secretRef) {
      yield required(disk.get("secretRef"), "CHAP authentication needs a `secretRef`");
    }
  },

  *quobyte(volume) {
    yield* neededName(volume.get("registry"), hostsWithPortsFault);
    yield* needed(volume.get("volume"));
    yield* optionalName(volume.get("tenant"), (name) => (name.length > 64 ? "has more than 64 characters" : undefined));
  },

  *storageos(volume) {
    yield* neededName(volume.get("volumeName"), dns1123LabelFault);
    yield* optionalName(volume.get("volumeNamespace"), dns1123LabelFault);
    yield* checkSecretRef(volume.get("secretRef"));
  },
};
