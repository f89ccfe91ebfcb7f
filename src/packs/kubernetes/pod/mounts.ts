import type { Field } from "../../../field/field.ts";
import { forbidden, invalid, notFound, type Problem, quote } from "../../../field/problem.ts";
import { didYouMean } from "../../../field/suggest.ts";
import {
  NONE,
  needed,
  neededName,
  notAllowed,
  oneOfIfPresent,
  optionalName,
  type Problems,
  unique,
} from "../checks.ts";
import type { Container, VolumeMount } from "../kinds.generated.ts";
import { parentStepFault, relativePathFault } from "./paths.ts";
import { inContainers, type PodCheck, type PodView } from "./view.ts";
import { volumeIndex } from "./volumes.ts";

function checkVolumeName(name: Field<string>, pod: PodView): Problems {
  if (!name.value) return needed(name);
  const { byName, sound, faultPaths } = volumeIndex(pod);
  if (sound.has(name.value)) return NONE;
  if (byName.has(name.value)) {
    const message = `the volume ${quote(name.value)} cannot be used until its own fault is mended`;
    return [notFound(name, message, { dueTo: faultPaths.get(name.value) })];
  }
  const help = didYouMean(name.value, byName.keys()) ?? "declare it under the pod's `volumes`";
  return [notFound(name, `the pod has no volume ${quote(name.value)}`, { help })];
}

const hasOptions = ({ subPath, subPathExpr, mountPropagation, recursiveReadOnly }: VolumeMount = {}) =>
  (subPath ?? subPathExpr ?? mountPropagation ?? recursiveReadOnly) !== undefined;

function* checkMountOptions(mount: Field<VolumeMount>, container: Field<Container>): Iterable<Problem> {
  const { subPath, readOnly, mountPropagation = "None", recursiveReadOnly } = mount.value ?? {};
  yield* optionalName(mount.get("subPath"), relativePathFault);
  if (subPath) yield* notAllowed(mount.get("subPathExpr"), "together with `subPath`");
  else yield* optionalName(mount.get("subPathExpr"), relativePathFault);
  yield* oneOfIfPresent(mount.get("mountPropagation"), ["None", "HostToContainer", "Bidirectional"]);
  if (mountPropagation === "Bidirectional" && !container.value?.securityContext?.privileged) {
    yield forbidden(mount.get("mountPropagation"), "only a privileged container can have a `Bidirectional` mount");
  }
  const recursive = mount.get("recursiveReadOnly");
  yield* oneOfIfPresent(recursive, ["Disabled", "IfPossible", "Enabled"]);
  if (recursiveReadOnly !== "IfPossible" && recursiveReadOnly !== "Enabled") return;
  if (!readOnly) yield* notAllowed(recursive, "without `readOnly: true`");
  else if (mountPropagation !== "None") yield* notAllowed(recursive, "together with `mountPropagation`");
}

export const volumeMounts: PodCheck = {
  id: "kubernetes/volume-mounts",
  upstream: { function: "ValidateVolumeMounts" },
  effect: "refused",
  summary: "A mount names a volume of the pod and a path of its own, and stays inside the volume.",
  when: inContainers("volumeMounts"),
  *check(pod) {
    for (const container of pod.containers) {
      const mounts = pod.mountsOf(container);
      for (const mount of mounts) {
        yield* checkVolumeName(mount.get("name"), pod);
        yield* needed(mount.get("mountPath"));
        if (hasOptions(mount.value)) yield* checkMountOptions(mount, container);
      }
      const paths = mounts.map((mount) => mount.get("mountPath"));
      yield* unique(paths, "mount path");
    }
  },
};

/** The API server reports a clash on both sides. */
function* checkApart(ofMounts: Field<string>[], ofDevices: Field<string>[]): Iterable<Problem> {
  for (const [ours, theirs] of [
    [ofMounts, ofDevices],
    [ofDevices, ofMounts],
  ] as const) {
    const taken = new Set(theirs.map(({ value }) => value));
    for (const field of ours) {
      if (!field.value || !taken.has(field.value)) continue;
      yield invalid(field, `${quote(field.value)} is in both \`volumeMounts\` and \`volumeDevices\``);
    }
  }
}

export const volumeDevices: PodCheck = {
  id: "kubernetes/volume-devices",
  upstream: { function: "ValidateVolumeDevices" },
  effect: "refused",
  summary: "A block device is a claim that the container does not also mount, at a path of its own.",
  when: inContainers("volumeDevices"),
  *check(pod) {
    for (const container of pod.containers) {
      if (!container.value?.volumeDevices) continue;
      const devices = container.get("volumeDevices").items();
      const names = devices.map((device) => device.get("name"));
      const paths = devices.map((device) => device.get("devicePath"));
      for (const name of names) {
        yield* checkVolumeName(name, pod);
        const volume = volumeIndex(pod).byName.get(name.value ?? "");
        if (!volume || volume.persistentVolumeClaim || volume.ephemeral) continue;
        yield invalid(name, "only a `persistentVolumeClaim` or `ephemeral` volume can be a block device");
      }
      for (const path of paths) yield* neededName(path, parentStepFault);
      yield* unique(names, "device");
      yield* unique(paths, "device path");
      const mounted = (key: "name" | "mountPath") => pod.mountsOf(container).map((mount) => mount.get(key));
      yield* checkApart(mounted("name"), names);
      yield* checkApart(mounted("mountPath"), paths);
    }
  },
};
