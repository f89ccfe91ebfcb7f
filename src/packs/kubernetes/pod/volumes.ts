import type { Field } from "../../../field/field.ts";
import { checkAnnotations, checkLabels } from "../../../field/labels.ts";
import { dns1123LabelFault, dns1123SubdomainFault, type NameValidator } from "../../../field/names.ts";
import type { Path } from "../../../field/path.ts";
import { forbidden, invalid, type Problem, quote } from "../../../field/problem.ts";
import { memoizeLast } from "../../../util/lazy.ts";
import { exactlyOneOf, needed, neededName, neededOneOf, oneOf, optionalName, unique } from "../checks.ts";
import type { ObjectMeta, Volume } from "../kinds.generated.ts";
import { checkClaimSpec } from "./claim-spec.ts";
import { PULL_POLICIES } from "./containers.ts";
import { DISK_CHECKS, type SourceChecks, type SourceName } from "./disk-volumes.ts";
import { checkDownwardItems, checkKeyItems, checkMode, checkProjected } from "./file-volumes.ts";
import { parentStepFault, relativePathFault } from "./paths.ts";
import type { PodCheck, PodView } from "./view.ts";

/** In the API server's order, which decides the one that is reported as too many. */
// biome-ignore format: a plain list
const SOURCES: readonly SourceName[] = [
  "emptyDir", "hostPath", "gitRepo", "gcePersistentDisk", "awsElasticBlockStore", "secret", "nfs", "iscsi",
  "glusterfs", "flocker", "persistentVolumeClaim", "rbd", "cinder", "cephfs", "quobyte", "downwardAPI", "fc",
  "flexVolume", "configMap", "azureFile", "vsphereVolume", "photonPersistentDisk", "portworxVolume", "azureDisk",
  "storageos", "projected", "scaleIO", "csi", "ephemeral", "image",
];
const isSource = (key: string): key is SourceName => (SOURCES as readonly string[]).includes(key);
const HOST_PATH_TYPES = [
  "Directory",
  "DirectoryOrCreate",
  "File",
  "FileOrCreate",
  "Socket",
  "CharDevice",
  "BlockDevice",
];

const absolutePathFault: NameValidator = (path) => (path.startsWith("/") ? undefined : "must be an absolute path");

export const driverNameFault: NameValidator = (name) =>
  name.length > 63 ? `has ${name.length} characters, and 63 is the most` : dns1123SubdomainFault(name.toLowerCase());

export function* checkClaimMetadata(metadata: Field<ObjectMeta>): Iterable<Problem> {
  yield* checkLabels(metadata.get("labels"));
  yield* checkAnnotations(metadata.get("annotations"));
  for (const [key, value] of Object.entries(metadata.value ?? {})) {
    if (key === "labels" || key === "annotations" || !value) continue;
    const message = `the template of a claim takes only labels and annotations, not ${quote(key)}`;
    yield forbidden({ path: [...metadata.path, key] }, message);
  }
}

const SOURCE_CHECKS: SourceChecks = {
  ...DISK_CHECKS,
  projected: checkProjected,
  downwardAPI: (files) => [...checkMode(files.get("defaultMode")), ...checkDownwardItems(files.get("items"))],
  gitRepo: (git) => [...needed(git.get("repository")), ...optionalName(git.get("directory"), relativePathFault)],
  hostPath: (host) => [...neededName(host.get("path"), parentStepFault), ...oneOf(host.get("type"), HOST_PATH_TYPES)],
  image: (image) => neededOneOf(image.get("pullPolicy"), PULL_POLICIES),
  nfs: (share) => [...needed(share.get("server")), ...neededName(share.get("path"), absolutePathFault)],
  persistentVolumeClaim: (claim) => needed(claim.get("claimName")),

  *configMap(files) {
    yield* needed(files.get("name"));
    yield* checkMode(files.get("defaultMode"));
    yield* checkKeyItems(files.get("items"));
  },

  *secret(files) {
    yield* needed(files.get("secretName"));
    yield* checkMode(files.get("defaultMode"));
    yield* checkKeyItems(files.get("items"));
  },

  *csi(volume) {
    const secret = volume.get("nodePublishSecretRef");
    yield* neededName(volume.get("driver"), driverNameFault);
    if (secret.present) yield* neededName(secret.get("name"), dns1123SubdomainFault);
  },

  *emptyDir(folder) {
    const limit = folder.get("sizeLimit");
    if (limit.quantity()?.sign === -1) yield forbidden(limit, "`sizeLimit` must not be negative");
  },

  *ephemeral(volume) {
    const template = volume.get("volumeClaimTemplate");
    if (!template.present) return yield* needed(template);
    yield* checkClaimMetadata(template.get("metadata"));
    yield* checkClaimSpec(template.get("spec"));
  },
};

export function checkSource<Name extends SourceName>(volume: Field<Volume>, name: Name): Iterable<Problem> {
  const check: SourceChecks[Name] = SOURCE_CHECKS[name];
  return check?.(volume.get(name)) ?? [];
}

function* checkVolume(volume: Field<Volume>, pod: PodView): Iterable<Problem> {
  const { name = "", iscsi, image, ephemeral } = volume.value ?? {};
  const sources = Object.keys(volume.value ?? {}).filter(isSource);
  const source = sources.length > 1 ? SOURCES.find((key) => sources.includes(key)) : sources[0];
  yield* neededName(volume.get("name"), dns1123LabelFault);
  if (sources.length > 1) yield* exactlyOneOf(volume, SOURCES);
  if (source) yield* checkSource(volume, source);
  if (iscsi?.initiatorName !== undefined && `${name}:${iscsi.targetPortal ?? ""}`.length > 64) {
    yield invalid(volume.get("name"), "with `initiatorName`, the volume's name and portal may total 63 characters");
  }
  if (image && pod.isPod) yield* needed(volume.get("image").get("reference"));
  const podName = pod.isPod ? pod.metadata.value?.name : undefined;
  const fault =
    ephemeral && podName && !dns1123LabelFault(name) ? dns1123SubdomainFault(`${podName}-${name}`) : undefined;
  if (fault)
    yield invalid(volume.get("name"), `the name of the volume's claim, ${quote(`${podName}-${name}`)}, ${fault}`);
}

/** The API server lets a container use only the volumes that have no fault. */
export const volumeIndex = memoizeLast((pod: PodView) => {
  const problems: Problem[] = [];
  const byName = new Map<string, Volume>();
  const faultPaths = new Map<string, Path>();
  const sound = new Set([...pod.extraVolumes].filter((name) => !dns1123LabelFault(name)));
  for (const name of pod.extraVolumes) byName.set(name, { persistentVolumeClaim: {} });
  for (const volume of pod.volumes) {
    const before = problems.length;
    for (const problem of checkVolume(volume, pod)) problems.push(problem);
    const name = volume.value?.name ?? "";
    if (volume.value && !sound.has(name)) byName.set(name, volume.value);
    const fault = problems[before];
    if (fault) faultPaths.set(name, fault.path);
    else sound.add(name);
  }
  return { problems, byName, sound, faultPaths };
});

function* checkOwnClaims({ metadata, volumes }: PodView): Iterable<Problem> {
  const ephemeral = volumes.filter(({ value }) => value?.ephemeral);
  const made = new Set(ephemeral.map(({ value }) => `${metadata.value?.name}-${value?.name}`));
  for (const volume of made.size > 0 ? volumes : []) {
    const claim = volume.get("persistentVolumeClaim").get("claimName");
    if (made.has(claim.value ?? "")) yield invalid(claim, `${quote(claim.value)} is the claim of an ephemeral volume`);
  }
}

export const volumes: PodCheck = {
  id: "kubernetes/volumes",
  upstream: { function: "ValidateVolumes" },
  effect: "refused",
  summary: "A volume has a name of its own, and one source with all that this source needs.",
  when: ["spec.volumes"],
  *check(pod) {
    yield* volumeIndex(pod).problems;
    const names = pod.volumes.map((volume) => volume.get("name"));
    yield* unique(names, "volume name");
    if (pod.isPod) yield* checkOwnClaims(pod);
  },
};
