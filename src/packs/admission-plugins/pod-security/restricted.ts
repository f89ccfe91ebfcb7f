// The level that asks for a hardened pod.
import { listOf, quote } from "../../../field/problem.ts";
import { addedCapabilities, COMMON, procMount } from "./baseline.ts";
import { type Check, forbids, needs, type Subject, type Violation } from "./subject.ts";

const VOLUME_TYPES = [
  ...["configMap", "csi", "downwardAPI", "emptyDir", "ephemeral", "image"],
  ...["persistentVolumeClaim", "projected", "secret"],
];

/** Whether a check of Linux's settings holds, which came with this version. */
const holdsOnLinux = ({ version, spec }: Subject, since: number) =>
  version >= since && !(version >= 25 && spec.value?.os?.name === "windows");

function* volumeTypes({ spec }: Subject): Iterable<Violation> {
  for (const volume of spec.get("volumes").items()) {
    const types = Object.keys(volume.value ?? {}).filter((key) => key !== "name");
    // One with no type becomes an `emptyDir`.
    if (types.length === 0 || types.some((type) => VOLUME_TYPES.includes(type))) continue;
    yield forbids({ path: [...volume.path, ...types.slice(0, 1)] }, `a volume of type ${quote(types[0])}`);
  }
}

/** A setting that each container must have, unless the pod has it. If none has, the pod is the place to put it. */
function* inherited(subject: Subject, key: "runAsNonRoot" | "seccompProfile", setting: string): Iterable<Violation> {
  const ofPod = subject.spec.get("securityContext").get(key);
  const lacking = ofPod.present
    ? []
    : subject.ofContainers.map((context) => context.get(key)).filter((one) => !one.present);
  const places = lacking.length > 0 && lacking.length === subject.containers.length ? [ofPod] : lacking;
  for (const place of places)
    yield needs(place, `${setting} in the \`securityContext\` of the pod or of each container`);
}

function* nonRoot(subject: Subject): Iterable<Violation> {
  if (subject.isUnprivilegedOnHost) return;
  for (const context of subject.contexts) {
    const { runAsNonRoot, runAsUser } = context.value ?? {};
    if (runAsNonRoot === false) yield forbids(context.get("runAsNonRoot"), "`runAsNonRoot: false`");
    if (runAsUser === 0 && subject.version >= 23) yield forbids(context.get("runAsUser"), "`runAsUser: 0`");
  }
  yield* inherited(subject, "runAsNonRoot", "`runAsNonRoot: true`");
}

function* escalation(subject: Subject): Iterable<Violation> {
  for (const context of holdsOnLinux(subject, 8) ? subject.ofContainers : []) {
    const field = context.get("allowPrivilegeEscalation");
    if (field.value) yield forbids(field, "`allowPrivilegeEscalation: true`");
    else if (!field.present)
      yield needs(field, "`allowPrivilegeEscalation: false` in each container's `securityContext`");
  }
}

const seccompProfile: Check = (subject) =>
  holdsOnLinux(subject, 19)
    ? inherited(subject, "seccompProfile", `a \`seccompProfile\` of type ${listOf(["RuntimeDefault", "Localhost"])}`)
    : [];

function* capabilities(subject: Subject): Iterable<Violation> {
  // The check that replaces baseline's spares a Windows pod altogether.
  if (!holdsOnLinux(subject, 22)) return yield* subject.version < 22 ? addedCapabilities(subject) : [];
  for (const drop of subject.ofContainers.map((context) => context.get("capabilities").get("drop"))) {
    if (!drop.value?.includes("ALL"))
      yield needs(drop, "`capabilities: {drop: [ALL]}` in each container's `securityContext`");
  }
  yield* addedCapabilities(subject, ["NET_BIND_SERVICE"]);
}

export const RESTRICTED: readonly Check[] = [
  ...COMMON,
  procMount,
  volumeTypes,
  nonRoot,
  escalation,
  seccompProfile,
  capabilities,
];
