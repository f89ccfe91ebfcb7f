import type { Field } from "../../../field/field.ts";
import { checkName, dns1123LabelFault, dns1123SubdomainFault, type NameValidator } from "../../../field/names.ts";
import { forbidden, invalid, type Problem, quote } from "../../../field/problem.ts";
import { neededOneOf, notAllowed } from "../checks.ts";
import type { PodSecurityContext, SecurityContext, WindowsSecurityContextOptions } from "../kinds.generated.ts";
import { inContainers, type PodCheck, type PodView } from "./view.ts";

const ON_WINDOWS = "on a Windows pod";
const MAX_CREDENTIAL_BYTES = 65_536;

function contextsOf({ spec, containers }: PodView): Field<SecurityContext | PodSecurityContext>[] {
  return [spec.get("securityContext"), ...containers.map((container) => container.get("securityContext"))];
}

function* checkWindowsPod(pod: PodView): Iterable<Problem> {
  const { spec } = pod;
  for (const key of ["hostPID", "hostIPC"] as const)
    if (spec.value?.[key]) yield* notAllowed(spec.get(key), ON_WINDOWS);
  yield* notAllowed(spec.get("hostUsers"), ON_WINDOWS);
  yield* notAllowed(spec.get("shareProcessNamespace"), ON_WINDOWS);
  for (const context of contextsOf(pod)) {
    for (const [key, value] of Object.entries(context.value ?? {})) {
      if (key === "runAsNonRoot" || key === "windowsOptions" || (key === "sysctls" && value.length === 0)) continue;
      yield forbidden({ path: [...context.path, key] }, `${quote(key)} cannot be set ${ON_WINDOWS}`);
    }
  }
}

export const operatingSystem: PodCheck = {
  id: "kubernetes/pod-os",
  upstream: { function: "validateOS" },
  effect: "refused",
  summary: "A pod that names its operating system sets no field of the other one.",
  when: ["spec.os"],
  *check(pod) {
    const os = pod.spec.get("os");
    if (!os.present) return;
    yield* neededOneOf(os.get("name"), ["linux", "windows"]);
    if (os.value?.name === "windows") yield* checkWindowsPod(pod);
    if (os.value?.name !== "linux") return;
    for (const context of contextsOf(pod)) yield* notAllowed(context.get("windowsOptions"), "on a Linux pod");
  },
};

function isWindowsDomain(domain: string): boolean {
  const isNetBios = /^[^\\/:*?"<>|.][^\\/:*?"<>|]{0,14}$/.test(domain);
  const isDns = domain.split(".").every((part) => dns1123LabelFault(part.toLowerCase()) === undefined);
  return domain.length < 256 && (isNetBios || isDns);
}

const windowsUserFault: NameValidator = (text) => {
  const parts = text.split("\\");
  const [user = "", domain] = parts.toReversed();
  if (parts.length > 2) return "may hold only one backslash";
  if ([...text].some((character) => character < " " || character === "\x7f")) return "must not hold control characters";
  if (domain !== undefined && !isWindowsDomain(domain)) return "must have a NetBIOS or DNS name before the backslash";
  if (/^[. ]*$/.test(user)) return "must name a user";
  if (user.length > 104) return "names a user of more than 104 characters";
  return /^[^"/:;|=,+*?<>@[\]]*$/.test(user) ? undefined : 'must not hold any of `"/:;|=,+*?<>@[]` in the user';
};

function* checkOptions(options: Field<WindowsSecurityContextOptions>): Iterable<Problem> {
  const credentials = options.get("gmsaCredentialSpec");
  yield* checkName(options.get("gmsaCredentialSpecName"), dns1123SubdomainFault);
  yield* checkName(options.get("runAsUserName"), windowsUserFault);
  if (credentials.value === "" || Buffer.byteLength(credentials.value ?? "") > MAX_CREDENTIAL_BYTES) {
    yield invalid(credentials, `\`gmsaCredentialSpec\` must hold from 1 to ${MAX_CREDENTIAL_BYTES} bytes`);
  }
}

function* checkHostProcess({ spec, containers }: PodView): Iterable<Problem> {
  const ofPod = spec.value?.securityContext?.windowsOptions?.hostProcess;
  const flags = containers.map((one) => one.get("securityContext").get("windowsOptions").get("hostProcess"));
  for (const flag of flags) {
    if (ofPod !== undefined && flag.value === !ofPod)
      yield invalid(flag, "`hostProcess` must be the same as the pod's");
  }
  const count = flags.filter(({ value }) => value ?? ofPod).length;
  if (count === 0) return;
  if (count < flags.length) yield invalid(spec, "if one container is a host process, all must be");
  if (!spec.value?.hostNetwork) yield invalid(spec.get("hostNetwork"), "a host process needs `hostNetwork: true`");
}

export const windowsOptions: PodCheck = {
  id: "kubernetes/windows-options",
  upstream: { function: "validateWindowsSecurityContextOptions" },
  effect: "refused",
  summary:
    "Windows options name a valid user and credentials, and host processes come together, on the host's network.",
  when: ["spec.securityContext.windowsOptions", ...inContainers("securityContext.windowsOptions")],
  *check(pod) {
    for (const context of contextsOf(pod)) yield* checkOptions(context.get("windowsOptions"));
    yield* checkHostProcess(pod);
  },
};
