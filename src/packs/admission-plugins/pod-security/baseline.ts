// The level that stops known ways out of a container.
import type { Field } from "../../../field/field.ts";
import { quote } from "../../../field/problem.ts";
import { own } from "../../../util/json.ts";
import type { LifecycleHandler } from "../../kubernetes/kinds.generated.ts";
import { APP_ARMOR } from "../../kubernetes/pod/annotations.ts";
import { type Check, forbids, type Subject, type Violation } from "./subject.ts";

const CAPABILITIES = [
  ...["AUDIT_WRITE", "CHOWN", "DAC_OVERRIDE", "FOWNER", "FSETID", "KILL", "MKNOD", "NET_BIND_SERVICE"],
  ...["SETFCAP", "SETGID", "SETPCAP", "SETUID", "SYS_CHROOT"],
];

/** Each with the first version that allows it. */
const SELINUX_TYPES = { container_t: 0, container_init_t: 0, container_kvm_t: 0, container_engine_t: 31 };
const SYSCTLS = {
  "kernel.shm_rmid_forced": 0,
  "net.ipv4.ip_local_port_range": 0,
  "net.ipv4.tcp_syncookies": 0,
  "net.ipv4.ping_group_range": 0,
  "net.ipv4.ip_unprivileged_port_start": 0,
  "net.ipv4.ip_local_reserved_ports": 27,
  "net.ipv4.tcp_keepalive_time": 29,
  "net.ipv4.tcp_keepalive_intvl": 29,
  "net.ipv4.tcp_keepalive_probes": 29,
  "net.ipv4.tcp_fin_timeout": 29,
  "net.ipv4.tcp_rmem": 32,
  "net.ipv4.tcp_wmem": 32,
  "net.ipv4.tcp_slow_start_after_idle": 37,
  "net.ipv4.tcp_notsent_lowat": 37,
};

const isAllowed = (since: Readonly<Record<string, number>>, name: string, version: number) =>
  version >= (own(since, name) ?? Number.POSITIVE_INFINITY);

const isLocalProfile = (value: string) => value === "runtime/default" || value.startsWith("localhost/");

function* hostAccess({ spec, contexts, ofContainers }: Subject): Iterable<Violation> {
  const switches = [
    ...(["hostNetwork", "hostPID", "hostIPC"] as const).map((key) => spec.get(key)),
    ...ofContainers.map((context) => context.get("privileged")),
    ...contexts.map((context) => context.get("windowsOptions").get("hostProcess")),
  ];
  for (const field of switches) if (field.value) yield forbids(field, `\`${field.step}: true\``);
}

export function* addedCapabilities({ ofContainers }: Subject, allowed = CAPABILITIES): Iterable<Violation> {
  for (const added of ofContainers.flatMap((context) => context.get("capabilities").get("add").items())) {
    if (!allowed.includes(added.value ?? "")) yield forbids(added, `the capability ${quote(added.value)}`);
  }
}

function* hostPaths({ spec }: Subject): Iterable<Violation> {
  for (const volume of spec.get("volumes").items()) {
    if (volume.value?.hostPath) yield forbids(volume.get("hostPath"), "a `hostPath` volume");
  }
}

function* hostPorts({ containers }: Subject): Iterable<Violation> {
  for (const port of containers.flatMap((container) => container.get("ports").items())) {
    if (port.value?.hostPort) yield forbids(port.get("hostPort"), `the host port ${port.value.hostPort}`);
  }
}

function* probedHosts({ containers, version }: Subject): Iterable<Violation> {
  for (const container of version >= 34 ? containers : []) {
    const handlers: Field<LifecycleHandler>[] = [
      ...(["livenessProbe", "readinessProbe", "startupProbe"] as const).map((probe) => container.get(probe)),
      ...(["postStart", "preStop"] as const).map((hook) => container.get("lifecycle").get(hook)),
    ];
    for (const host of handlers.flatMap((one) => [one.get("httpGet").get("host"), one.get("tcpSocket").get("host")])) {
      if (host.value) yield forbids(host, "a `host` in a probe or a hook");
    }
  }
}

function* appArmor({ metadata, spec, containers }: Subject): Iterable<Violation> {
  const annotated = metadata
    .get("annotations")
    .entries()
    .filter(([key, { value }]) => key.startsWith(APP_ARMOR) && value && !isLocalProfile(value));
  for (const [, field] of annotated) yield forbids(field, `the AppArmor profile ${quote(field.value)}`);
  // The API server copies an annotation into its container's field, which is no second mistake.
  const names = new Set(annotated.map(([key]) => key.slice(APP_ARMOR.length)));
  const others = containers.filter(({ value }) => !names.has(value?.name ?? ""));
  const profiles = [
    spec.get("securityContext").get("appArmorProfile"),
    ...others.map((container) => container.get("securityContext").get("appArmorProfile")),
  ];
  for (const type of profiles.map((profile) => profile.get("type"))) {
    if (type.value === "Unconfined") yield forbids(type, "an unconfined AppArmor profile");
  }
}

function* seLinux({ contexts, version }: Subject): Iterable<Violation> {
  for (const options of contexts.map((context) => context.get("seLinuxOptions"))) {
    const { type, user, role } = options.value ?? {};
    if (user) yield forbids(options.get("user"), "an SELinux user");
    if (role) yield forbids(options.get("role"), "an SELinux role");
    if (type && !isAllowed(SELINUX_TYPES, type, version))
      yield forbids(options.get("type"), `the SELinux type ${quote(type)}`);
  }
}

export function* procMount({ ofContainers }: Subject): Iterable<Violation> {
  for (const field of ofContainers.map((context) => context.get("procMount"))) {
    if (field.present && field.value !== "Default") yield forbids(field, "a `procMount` other than `Default`");
  }
}

const maskedProc: Check = (subject) => (subject.isUnprivilegedOnHost ? [] : procMount(subject));

function* seccompAnnotations({ metadata, containers }: Subject): Iterable<Violation> {
  const keys = containers.map(({ value }) => `container.seccomp.security.alpha.kubernetes.io/${value?.name}`);
  for (const key of ["seccomp.security.alpha.kubernetes.io/pod", ...keys]) {
    const field = metadata.get("annotations").entry(key);
    if (field.value === undefined || field.value === "docker/default" || isLocalProfile(field.value)) continue;
    yield forbids(field, `the seccomp profile ${quote(field.value)}`);
  }
}

function* seccomp(subject: Subject): Iterable<Violation> {
  if (subject.version < 19) return yield* seccompAnnotations(subject);
  for (const type of subject.contexts.map((context) => context.get("seccompProfile").get("type"))) {
    if (type.value === "Unconfined") yield forbids(type, "an unconfined seccomp profile");
  }
}

function* sysctls({ spec, version }: Subject): Iterable<Violation> {
  for (const name of spec
    .get("securityContext")
    .get("sysctls")
    .items()
    .map((sysctl) => sysctl.get("name"))) {
    if (!isAllowed(SYSCTLS, name.value ?? "", version)) yield forbids(name, `the sysctl ${quote(name.value)}`);
  }
}

/** The checks that the restricted level takes over as they are. */
export const COMMON: readonly Check[] = [hostAccess, hostPorts, probedHosts, appArmor, seLinux, seccomp, sysctls];

export const BASELINE: readonly Check[] = [...COMMON, addedCapabilities, hostPaths, maskedProc];
