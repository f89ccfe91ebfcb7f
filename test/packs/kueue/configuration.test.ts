import { expect, test } from "vitest";
import { isOn } from "../../../src/packs/kueue/configuration/gates.ts";
import { DEFAULT_GATES } from "../../../src/packs/kueue/configuration/names.ts";
import { Release } from "../../../src/packs/kueue/version.ts";
import { finds } from "../../support/rules.ts";
import { checkText } from "../../support/usher.ts";
import { configuration, pod, testRuleOf, v1beta1 } from "./builders.ts";

const on = (kueue, object) => ({ object, target: { versions: { kueue } } });
const external = (kind) => configuration({ integrations: { frameworks: ["batch/job"], externalFrameworks: [kind] } });
const listing = (...frameworks) => configuration({ integrations: { frameworks } });
testRuleOf("config-frameworks", {
  allowed: { known: listing("batch/job", "ray.io/rayjob"), external: external("Foo.v1.example.com") },
  denied: {
    misspelt: finds(v1beta1(listing("batch/jobs")), "integrations.frameworks[0] NotSupported"),
    twice: finds(listing("pod", "pod"), "integrations.frameworks[1] Duplicate"),
    removed: finds(listing("kubeflow.org/mxjob"), "integrations.frameworks[0] NotSupported"),
    "of a later release": finds(on("0.16", listing("ray.io/rayservice")), "integrations.frameworks[0] NotSupported"),
    "an external kind with no group": finds(external("Foo"), "integrations.externalFrameworks[0]"),
    "an external kind that is built in": finds(
      external("Job.v1.batch"),
      "integrations.externalFrameworks[0] Duplicate",
    ),
  },
});

const gates = (featureGates) => configuration({ featureGates });
const withGate = (name, severity) => ({
  object: configuration({ featureGates: { [name]: true } }),
  causes: [{ field: `featureGates.${name}`, severity }],
});
testRuleOf("config-gates", {
  allowed: {
    known: configuration({ featureGates: { PriorityBoost: true, MultiKueue: false } }),
    "in a release that has it": on("0.13", v1beta1(gates({ ManagedJobsNamespaceSelector: true }))),
    "in the patch that brought it": on("0.19.1", gates({ LWSImmutableGroupSize: false })),
  },
  denied: {
    misspelt: withGate("PriorityBost", "error"),
    "perhaps a library's": withGate("WatchListClient", "warning"),
    "made up": withGate("Teleport", "error"),
    removed: withGate("ManagedJobsNamespaceSelector", "error"),
    "newer than the assumed release": withGate("FairSharingRefill", "warning"),
    "before the patch that brought it": {
      ...withGate("LWSImmutableGroupSize", "error"),
      target: { versions: { kueue: "0.19.0" } },
    },
    "locked on": finds(gates({ HierarchicalCohorts: false }), "featureGates.HierarchicalCohorts"),
    "locked off": withGate("MultiKueueAllowInsecureKubeconfigs", "error"),
  },
});

testRuleOf("config-gate-dependencies", {
  allowed: {
    "both on": gates({ UnadmittedWorkloadsObservability: true, UnadmittedWorkloadsExplicitStatus: true }),
    "before the dependent came": gates({ AdmissionFairSharing: false }),
  },
  denied: {
    "its dependents on by default": finds(
      gates({ TopologyAwareScheduling: false }),
      "featureGates.TopologyAwareScheduling",
    ),
    "its need off by default": finds(
      gates({ UnadmittedWorkloadsExplicitStatus: true }),
      "featureGates.UnadmittedWorkloadsExplicitStatus",
    ),
    "a dependent of v0.20": finds(
      on("0.20", gates({ AdmissionFairSharing: false })),
      "featureGates.AdmissionFairSharing",
    ),
  },
});

test("the gates that rules read have the defaults of the recorded release", () => {
  const defaults = Object.keys(DEFAULT_GATES).map((gate) => [gate, isOn(gate, new Release(undefined), {})]);
  expect(Object.fromEntries(defaults)).toEqual(DEFAULT_GATES);
});

const except = (...values) => ({
  managedJobsNamespaceSelector: {
    matchExpressions: [{ key: "kubernetes.io/metadata.name", operator: "NotIn", values }],
  },
});
testRuleOf("config-namespaces", {
  allowed: { "both left out": configuration({ namespace: "batch", ...except("kube-system", "batch") }) },
  denied: {
    "its own namespace": finds(configuration(except("kube-system")), "managedJobsNamespaceSelector"),
    malformed: finds(configuration(except()), "managedJobsNamespaceSelector.matchExpressions[0].values Required"),
  },
});

const IGNORING = { quotaCheckStrategy: "IgnoreUndeclared" };
testRuleOf("config-quota-check", {
  allowed: { ignoring: configuration({ resources: IGNORING }) },
  denied: {
    unknown: finds(
      configuration({ resources: { quotaCheckStrategy: "Ignore" } }),
      "resources.quotaCheckStrategy NotSupported",
    ),
    excluding: finds(
      configuration({ resources: { ...IGNORING, excludeResourcePrefixes: ["a"] } }),
      "resources.quotaCheckStrategy",
    ),
  },
});

const inConfigMap = (text) => `apiVersion: v1
kind: ConfigMap
metadata: {name: kueue-manager-config, namespace: kueue-system}
data:
  controller_manager_config.yaml: |
    apiVersion: config.kueue.x-k8s.io/v1beta1
    kind: Configuration
    waitForPodsReady: {enable: true}
    ${text}
`;
const badPod = pod({ labels: { "queue-name": "A" } });

test("an unknown field is found at its line in the ConfigMap", async () => {
  const { findings } = await checkText(inConfigMap("manageJobsWithoutQueue: true"));
  expect(findings).toMatchObject([{ severity: "error", reason: "UnknownField", line: 9 }]);
});

test("a finding that rests on the default install says how to pass the real configuration", async () => {
  expect((await checkText([badPod])).findings).toMatchObject([{ help: expect.stringContaining("--existing") }]);
  const { findings } = await checkText([badPod], { existing: inConfigMap("integrations: {frameworks: [pod]}") });
  expect(findings.map(({ rule, help }) => [rule, help])).toEqual([["kueue/queue-name", undefined]]);
});

test("a configuration in its ConfigMap turns a framework off", async () => {
  expect((await checkText([badPod], { existing: inConfigMap("") })).findings).toEqual([]);
});

test.each([
  ["a leftover `enable`", { waitForPodsReady: { enable: true } }, "0.19", "error kueue/config-values"],
  [
    "the same, past the source that was read",
    { fairSharing: { enable: false, preemptionStrategies: ["LessThanInitialShare"] } },
    "0.21",
    "error kueue/config-values",
  ],
  ["a duration in days", { waitForPodsReady: { timeout: "1d" } }, "0.19", "error kueue/config-values"],
  ["a number for a duration", { multiKueue: { gcInterval: 60 } }, "0.19", "error schema/type"],
  [
    "no quantity",
    { resources: { transformations: [{ input: "a", outputs: { b: "1 Gi" } }] } },
    "0.19",
    "error kueue/config-values",
  ],
  ["a later release's field", { visibilityServer: { bindPort: 80 } }, "0.16", "error kueue/config-values"],
  ["an unknown field in a section", { clientConnection: { rate: 5 } }, "0.19", "error schema/unknown-field"],
  [
    "the same, in a release whose fields were not read",
    { clientConnection: { rate: 5 } },
    "0.20",
    "warning schema/newer-field",
  ],
  ["a version that is not there yet", {}, "0.14", "error api/unserved-version"],
])("decoding finds %s", async (_, sections, release, expected) => {
  const { findings } = await checkText([configuration(sections)], { args: ["--kueue-version", release] });
  expect(findings.map(({ severity, rule }) => `${severity} ${rule}`)).toEqual([expected]);
});

test("a section that is not enabled must still decode, and before v0.8 may hold anything", async () => {
  const disabled = (more) => [v1beta1(configuration({ waitForPodsReady: { enable: false, ...more } }))];
  expect((await checkText(disabled({ timeout: "-1s" }))).findings).toEqual([]);
  expect((await checkText(disabled({ timeout: "soon" }))).status).toBe(1);
  expect((await checkText(disabled({ soon: true }), { args: ["--kueue-version=0.7"] })).findings).toEqual([]);
});
