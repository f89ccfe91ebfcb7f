import { expect, test } from "vitest";
import { kubernetes } from "../../../../src/packs/kubernetes/index.ts";
import { outcomeOf } from "../../../support/rules.ts";
import { app, on, testPods } from "./table.ts";

const context = (securityContext, spec) => app({ securityContext }, spec);
const S = "C.securityContext";
const noEscalation = (more) => context({ allowPrivilegeEscalation: false, ...more });
const sysctl = (name, spec) => ({ securityContext: { sysctls: [{ name }] }, ...spec });

testPods("security contexts", {
  "the largest id": [context({ runAsUser: 2147483647 })],
  "ids out of range": [
    { securityContext: { fsGroup: 2147483648, supplementalGroups: [-1] } },
    "pod-security-context securityContext.fsGroup Invalid, pod-security-context securityContext.supplementalGroups[0] Invalid",
  ],
  "privileged with no escalation": [
    noEscalation({ privileged: true }),
    `container-security-context ${S}.allowPrivilegeEscalation Invalid`,
  ],
  "`SYS_ADMIN` passes": [noEscalation({ capabilities: { add: ["SYS_ADMIN"] } })],
  "its long name does not": [
    noEscalation({ capabilities: { add: ["CAP_SYS_ADMIN"] } }),
    `container-security-context ${S}.allowPrivilegeEscalation Invalid`,
  ],
  "an unmasked /proc": [context({ procMount: "Unmasked" }), `container-security-context ${S}.procMount Invalid`],
  "in a user namespace": [context({ procMount: "Unmasked" }, { hostUsers: false })],
  "which is dropped before 1.33": [
    context({ procMount: "Unmasked" }),
    `gated-pod-field ${S}.procMount Forbidden?`,
    on(32),
  ],
  "no local profile": [
    context({ seccompProfile: { type: "Localhost" } }),
    `container-security-context ${S}.seccompProfile.localhostProfile Required`,
  ],
  "a needless one": [
    context({ appArmorProfile: { type: "Unconfined", localhostProfile: "a" } }),
    `container-security-context ${S}.appArmorProfile.localhostProfile Invalid`,
  ],
  "SELinux by mount option": [
    { securityContext: { seLinuxChangePolicy: "MountOption" } },
    "pod-security-context securityContext.seLinuxChangePolicy NotSupported",
  ],
  "a network parameter": [sysctl("net/core/somaxconn")],
  "of the host": [
    sysctl("net.core.somaxconn", { hostNetwork: true }),
    "pod-security-context securityContext.sysctls[0].name Invalid",
  ],
  "the host's shared memory": [
    sysctl("kernel.shmmax", { hostIPC: true }),
    "pod-security-context securityContext.sysctls[0].name Invalid",
  ],
  "two process namespaces": [
    { hostPID: true, shareProcessNamespace: true },
    "host-namespaces shareProcessNamespace Invalid",
  ],
  "a user namespace on the host's network": [
    { hostUsers: false, hostNetwork: true },
    "host-namespaces hostNetwork Forbidden",
  ],
});

const windows = { os: { name: "windows" } };
const user = (runAsUserName) => context({ windowsOptions: { runAsUserName } });
const hostProcess = { securityContext: { windowsOptions: { hostProcess: true } } };

testPods("operating systems", {
  "an unknown one": [{ os: { name: "Linux" } }, "pod-os os.name NotSupported"],
  "Windows options on Linux": [
    context({ windowsOptions: {} }, { os: { name: "linux" } }),
    `pod-os ${S}.windowsOptions Forbidden`,
  ],
  "what Windows has": [context({ runAsNonRoot: true }, { ...windows, hostPID: false })],
  "what it lacks": [
    context({ privileged: false }, { ...windows, hostUsers: true }),
    `pod-os hostUsers Forbidden, pod-os ${S}.privileged Forbidden`,
  ],
  "a user in a domain": [user("NT AUTHORITY\\SYSTEM")],
  "a user with an at sign": [user("a@b"), `windows-options ${S}.windowsOptions.runAsUserName Invalid`],
  "a host process": [{ ...hostProcess, hostNetwork: true }],
  "off the host's network": [hostProcess, "windows-options hostNetwork Invalid"],
});

test.each([
  ["its operating system", { os: { name: "linux" } }, {}],
  ["the resources of a Windows pod", { ...windows, resources: { limits: { cpu: "1" } } }, windows],
])("an update of a template may remove %s", (_, before, after) => {
  const [old, object] = [before, after].map((spec) => ({
    apiVersion: "v1",
    kind: "PodTemplate",
    metadata: { name: "a" },
    template: { spec: app({}, spec) },
  }));
  expect(outcomeOf({ object, old }, [kubernetes]).findings).toEqual([]);
});

const APP_ARMOR = "container.apparmor.security.beta.kubernetes.io/";
const COST = "controller.kubernetes.io/pod-deletion-cost";
const annotated = (key, value) => ({ metadata: { annotations: { [key]: value } } });

testPods("metadata", {
  "a bad label": [{}, "template-metadata metadata.labels.a Invalid", { metadata: { labels: { a: "a b" } } }],
  "a profile": [{}, "", annotated(`${APP_ARMOR}app`, "localhost/a")],
  "for no container": [
    {},
    `pod-annotations metadata.annotations[${APP_ARMOR}b] Invalid`,
    annotated(`${APP_ARMOR}b`, "unconfined"),
  ],
  "against the field": [
    context({ seccompProfile: { type: "Unconfined" } }),
    `pod-annotations ${S}.seccompProfile.type Forbidden`,
    annotated("container.seccomp.security.alpha.kubernetes.io/app", "runtime/default"),
  ],
  "the lowest deletion cost": [{}, "", annotated(COST, "-2147483648")],
  "one with a sign": [{}, `pod-annotations metadata.annotations[${COST}] Invalid`, annotated(COST, "+1")],
});

const addresses = (count) => ({ dnsConfig: { nameservers: Array(count).fill("192.0.2.1") } });

testPods("names and DNS", {
  "no policy and no server": [{ dnsPolicy: "None" }, "pod-dns dnsConfig.nameservers Required"],
  "three servers": [addresses(3)],
  "four servers": [addresses(4), "pod-dns dnsConfig.nameservers TooMany"],
  "relaxed searches": [{ dnsConfig: { searches: [".", "_a.b_c.d."] } }],
  "a search that ends in `_`": [{ dnsConfig: { searches: ["a_"] } }, "pod-dns dnsConfig.searches[0] Invalid"],
  "an alias of no address": [
    { hostAliases: [{ ip: "a", hostnames: ["a.b"] }] },
    "pod-hostnames hostAliases[0].ip Invalid",
  ],
  "a host name with a dot": [{ hostname: "a.b" }, "pod-hostnames hostname Invalid"],
  "an account under its old name": [{ serviceAccount: "A" }, "pod-settings serviceAccountName Invalid"],
  "an empty runtime class": [{ runtimeClassName: "" }, "pod-settings runtimeClassName Invalid"],
  "no time to run": [{ activeDeadlineSeconds: 0 }, "pod-settings activeDeadlineSeconds Invalid"],
  "a readiness gate of no type": [{ readinessGates: [{}] }, "pod-settings readinessGates[0].conditionType Required"],
});
