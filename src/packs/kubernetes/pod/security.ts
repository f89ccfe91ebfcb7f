import type { Field } from "../../../field/field.ts";
import { checkName, type NameValidator } from "../../../field/names.ts";
import { asWarning, invalid, notSupported, type Problem, quote, required } from "../../../field/problem.ts";
import { inRange, MAX_INT32, neededName, neededOneOf, notAllowed, oneOfIfPresent, uniqueBy } from "../checks.ts";
import { needs } from "../gates.ts";
import type { PodSecurityContext, SeccompProfile, SecurityContext } from "../kinds.generated.ts";
import { relativePathFault } from "./paths.ts";
import { inContainers, type PodCheck, type PodView } from "./view.ts";

const PROFILE_TYPES = ["RuntimeDefault", "Unconfined", "Localhost"];
const IPC_SYSCTL = /^(?:kernel\.(?:sem|shm(?:all|max|mni|_rmid_forced)?|msg(?:max|mnb|mni)?)$|fs\.mqueue\.)/;

const checkId = (id: Field<number | bigint>) => inRange(id, 0, MAX_INT32);

export const appArmorNameFault: NameValidator = (name) => {
  if (name === "") return "must not be empty";
  if (name !== name.trim()) return "must not start or end with white space";
  return name.length > 4095 ? "has more than 4095 characters" : undefined;
};

const sysctlNameFault: NameValidator = (name) => {
  const isPart = (part: string) => /^[a-z0-9][-_a-z0-9]*$/.test(part) && /^[a-z0-9]/.test(part.slice(-1));
  const sound = name.length <= 253 && name.split(/[./]/).every(isPart);
  return sound ? undefined : "is not the name of a kernel parameter, such as `net.core.somaxconn`";
};

function* checkProfile(profile: Field<SeccompProfile>, form: NameValidator): Iterable<Problem> {
  const local = profile.get("localhostProfile");
  yield* neededOneOf(profile.get("type"), PROFILE_TYPES);
  if (profile.value?.type !== "Localhost") {
    if (local.present) yield invalid(local, "`localhostProfile` needs `type: Localhost`");
  } else if (local.present) yield* checkName(local, form);
  else yield required(local, "`type: Localhost` needs a `localhostProfile`");
}

/** What the contexts of a pod and of a container share. */
function* checkShared(context: Field<SecurityContext | PodSecurityContext>): Iterable<Problem> {
  yield* checkId(context.get("runAsUser"));
  yield* checkId(context.get("runAsGroup"));
  if (context.value?.seccompProfile) yield* checkProfile(context.get("seccompProfile"), relativePathFault);
  if (context.value?.appArmorProfile) yield* checkProfile(context.get("appArmorProfile"), appArmorNameFault);
}

export const containerSecurity: PodCheck = {
  id: "kubernetes/container-security-context",
  upstream: { function: "ValidateSecurityContext" },
  effect: "refused",
  summary: "A container's security context has valid ids and profiles, and does not contradict itself.",
  when: inContainers("securityContext"),
  *check(pod) {
    for (const container of pod.containers) {
      const context = container.get("securityContext");
      if (!context.value) continue;
      const { allowPrivilegeEscalation, privileged, capabilities, procMount } = context.value;
      yield* checkShared(context);
      yield* oneOfIfPresent(context.get("procMount"), ["Default", "Unmasked"]);
      if (procMount === "Unmasked" && pod.spec.value?.hostUsers !== false) {
        yield invalid(context.get("procMount"), "`procMount: Unmasked` needs `hostUsers: false` on the pod");
      }
      if (allowPrivilegeEscalation !== false || !(privileged || capabilities?.add?.includes("CAP_SYS_ADMIN"))) continue;
      const cause = privileged ? "is privileged" : "adds `CAP_SYS_ADMIN`";
      const message = `a container that ${cause} cannot have \`allowPrivilegeEscalation: false\``;
      const problem = invalid(context.get("allowPrivilegeEscalation"), message);
      // Some release after 1.36 admits the capability.
      yield privileged || pod.release <= 36 ? problem : asWarning(problem);
    }
  },
};

function* checkSysctls({ spec }: PodView): Iterable<Problem> {
  const sysctls = spec.get("securityContext").get("sysctls");
  yield* uniqueBy(sysctls, (sysctl) => sysctl.get("name"), "kernel parameter");
  for (const sysctl of sysctls.items()) {
    const name = sysctl.get("name");
    yield* neededName(name, sysctlNameFault);
    const dotted = name.value?.replaceAll("/", ".") ?? "";
    const namespace = dotted.startsWith("net.") ? "hostNetwork" : IPC_SYSCTL.test(dotted) && "hostIPC";
    if (namespace && spec.value?.[namespace]) {
      yield invalid(name, `a pod with \`${namespace}\` cannot set ${quote(name.value)}, which would change the node`);
    }
  }
}

function checkMountOption({ spec, target }: PodView): Problem[] {
  const policy = spec.get("securityContext").get("seLinuxChangePolicy");
  return policy.value === "MountOption"
    ? [notSupported(policy, `\`MountOption\` ${needs("SELinuxMount", target)}`)]
    : [];
}

export const podSecurity: PodCheck = {
  id: "kubernetes/pod-security-context",
  upstream: { function: "validatePodSpecSecurityContext" },
  effect: "refused",
  summary: "A pod's security context has valid ids, profiles, policies and kernel parameters.",
  when: ["spec.securityContext.*"],
  *check(pod) {
    const context = pod.spec.get("securityContext");
    yield* checkShared(context);
    yield* checkId(context.get("fsGroup"));
    for (const group of context.get("supplementalGroups").items()) yield* checkId(group);
    yield* oneOfIfPresent(context.get("fsGroupChangePolicy"), ["OnRootMismatch", "Always"]);
    yield* oneOfIfPresent(context.get("supplementalGroupsPolicy"), ["Merge", "Strict"]);
    yield* oneOfIfPresent(context.get("seLinuxChangePolicy"), ["Recursive", "MountOption"]);
    if (!pod.allows("SELinuxMount")) yield* pod.ratcheted(checkMountOption);
    if (context.value?.sysctls) yield* checkSysctls(pod);
  },
};

const IN_USER_NAMESPACE = "together with `hostUsers: false`";

const checkNoDevices = ({ containers, spec }: PodView) =>
  spec.value?.hostUsers === false
    ? containers.flatMap((container) => notAllowed(container.get("volumeDevices"), IN_USER_NAMESPACE))
    : [];

export const hostNamespaces: PodCheck = {
  id: "kubernetes/host-namespaces",
  upstream: { function: "validateHostUsers" },
  effect: "refused",
  summary: "A pod with a user or process namespace of its own does not also share the node's namespaces.",
  when: ["spec.shareProcessNamespace", "spec.hostUsers"],
  *check(pod) {
    const { spec } = pod;
    if (spec.value?.shareProcessNamespace && spec.value.hostPID) {
      yield invalid(spec.get("shareProcessNamespace"), "`shareProcessNamespace` and `hostPID` exclude each other");
    }
    if (spec.value?.hostUsers !== false) return;
    for (const key of ["hostNetwork", "hostPID", "hostIPC"] as const) {
      const excused = key === "hostNetwork" && pod.allows("UserNamespacesHostNetworkSupport");
      if (spec.value[key] && !excused) yield* notAllowed(spec.get(key), IN_USER_NAMESPACE);
    }
    yield* pod.ratcheted(checkNoDevices, 34);
  },
};
