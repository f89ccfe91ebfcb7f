import { expect, test } from "vitest";
import { builtInPacks } from "../../../src/packs/index.ts";
import { jobset } from "../../../src/packs/jobset/index.ts";
import { finds, outcomeOf, rulesOf } from "../../support/rules.ts";
import { container, jobSet, podTemplate, registration, replicatedJob, requesting } from "../../support/workloads.ts";

const { testRuleOf } = rulesOf(jobset);
const R = "spec.replicatedJobs[0]";
const J = `${R}.template.spec`;
const F = "spec.failurePolicy.rules[0]";
const V = "spec.volumeClaimPolicies[0]";

const withJob = (spec = {}, more = {}, set = {}) =>
  jobSet({ replicatedJobs: [replicatedJob("worker", more, spec)], ...set });
const configuration = (fields = {}) => ({
  apiVersion: "config.jobset.x-k8s.io/v1alpha1",
  kind: "Configuration",
  ...fields,
});
const gated = (gate, row) => ({ ...row, existing: [configuration({ featureGates: { [gate]: true } })] });
const failing = (rule = {}, more = {}) =>
  withJob({}, more, { failurePolicy: { rules: [{ action: "FailJobSet", ...rule }] } });
const after = (name) => ({ dependsOn: [{ name, status: "Ready" }] });
const twoJobs = (second, set = {}) =>
  jobSet({ replicatedJobs: [replicatedJob("fetch"), replicatedJob("worker", second)], ...set });

testRuleOf("spec", {
  allowed: { "a dependency": twoJobs(after("fetch")) },
  denied: {
    "a dependency under InOrder": finds(
      twoJobs(after("fetch"), { startupPolicy: { startupPolicyOrder: "InOrder" } }),
      "spec",
    ),
    "a claim's namespace": finds(
      jobSet({ volumeClaimPolicies: [{ templates: [{ metadata: { namespace: "a" } }] }] }),
      V,
    ),
  },
});

testRuleOf("fixed-policies", {
  allowed: { "a policy is added": { object: jobSet({ failurePolicy: { maxRestarts: 1 } }), old: jobSet() } },
  denied: {
    "a policy changes": finds(
      { object: jobSet({ failurePolicy: { maxRestarts: 2 } }), old: jobSet({ failurePolicy: { maxRestarts: 1 } }) },
      "spec.failurePolicy",
    ),
  },
});

const CPU = `${J}.template.spec.containers[0].resources.requests.cpu`;
const withCpu = (cpu) => withJob({ template: podTemplate(requesting({ cpu })) });
testRuleOf("decodable", {
  allowed: { "a fraction": withCpu("0.5") },
  denied: { "a fraction as an exponent": finds(withCpu("1e0.5"), CPU) },
});
testRuleOf("huge-exponent", {
  allowed: { small: withCpu("1e-3") },
  denied: { huge: finds(withCpu("1e-999999999"), CPU) },
});

const named = (length, spec) => ({ ...withJob(spec), metadata: { name: "a".repeat(length) } });
testRuleOf("names", {
  allowed: { "a short name": jobSet(), "pods of 63": named(46, { completions: 10 }), "Jobs of 63": named(54, {}) },
  denied: {
    "a dot": finds(jobSet({}, { name: "llama-3.1" }), `${R}.name`),
    "pods of 64": finds(named(46, { completions: 11 }), `${R}.name`),
    "a group's name": finds(withJob({}, { groupName: "A" }), `${R}.groupName`),
  },
});

testRuleOf("pod-count", {
  allowed: { few: withJob({ parallelism: 8 }, { replicas: 4 }) },
  denied: { "2³¹": finds(withJob({ parallelism: 65536 }, { replicas: 32768 }), R) },
});

testRuleOf("depends-on", {
  allowed: { earlier: twoJobs(after("fetch")), itself: twoJobs(after("worker")) },
  denied: {
    misspelt: finds(twoJobs(after("fech")), "spec.replicatedJobs[1].dependsOn[0].name"),
    "an empty list on the first": finds(withJob({}, { dependsOn: [] }), `${R}.dependsOn Forbidden`),
  },
});

testRuleOf("subdomain", {
  allowed: { "a label": jobSet({ network: { subdomain: "train" } }) },
  denied: { "a dot": finds(jobSet({ network: { subdomain: "a.b" } }), "spec.network.subdomain") },
});

testRuleOf("managed-by", {
  allowed: { "a path": jobSet({ managedBy: "example.com/placer" }) },
  denied: {
    "no domain": finds(jobSet({ managedBy: "placer" }), "spec.managedBy"),
    long: finds(jobSet({ managedBy: `a.b/${"c".repeat(60)}` }), "spec.managedBy TooLong"),
  },
});

const targeting = (name) => jobSet({ successPolicy: { operator: "All", targetReplicatedJobs: [name] } });
testRuleOf("success-targets", {
  allowed: { known: targeting("worker") },
  denied: { misspelt: finds(targeting("workers"), "spec.successPolicy.targetReplicatedJobs[0]") },
});

const coordinated = (more, spec: object = { completions: 2 }) =>
  withJob(spec, {}, { coordinator: { replicatedJob: "worker", ...more } });
testRuleOf("coordinator", {
  allowed: {
    "the last pod": coordinated({ podIndex: 1 }),
    "none any more": { object: withJob({}), old: coordinated({}) },
  },
  denied: {
    "past the last pod": finds(coordinated({ podIndex: 2 }), "spec.coordinator.podIndex"),
    "past the last Job": finds(coordinated({ jobIndex: 1 }), "spec.coordinator.jobIndex"),
    "no such job": finds(coordinated({ replicatedJob: "a" }), "spec.coordinator.replicatedJob"),
    "no completions": finds(coordinated({}, {}), "spec.coordinator"),
    "a long address": finds({ ...coordinated({}), metadata: { name: "a".repeat(26) } }, "spec.coordinator"),
  },
});

testRuleOf("failure-rules", {
  allowed: { "a name": failing({ name: "on_deadline" }), "no name": failing() },
  denied: {
    "a dash": finds(failing({ name: "on-deadline" }), `${F}.name`),
    "a reason": finds(failing({ onJobFailureReasons: ["OOMKilled"] }), `${F}.onJobFailureReasons[0] NotSupported`),
    "a target": finds(failing({ targetReplicatedJobs: ["a"] }), `${F}.targetReplicatedJobs[0]`),
  },
});

testRuleOf("restart-job", {
  allowed: { "the gate is on": gated("RestartJob", { object: failing({ action: "RestartJob" }) }) },
  denied: {
    "the gate is off": finds(failing({ action: "RestartJob" }), `${F}.action Forbidden`),
    "1025 replicas": finds(
      gated("RestartJob", { object: failing({ action: "RestartJob" }, { replicas: 1025 }) }),
      `${R}.replicas`,
    ),
  },
});

const inPlace = (spec) => withJob(spec, {}, { failurePolicy: { restartStrategy: "InPlaceRestart" } });
const ENDLESS = { backoffLimit: 2147483647, podReplacementPolicy: "Failed", completions: 2, parallelism: 2 };
testRuleOf("in-place-restart", {
  allowed: { "the gate is on": gated("InPlaceRestart", { object: inPlace(ENDLESS) }) },
  denied: {
    "the gate is off": finds(inPlace(ENDLESS), "spec.failurePolicy.restartStrategy Forbidden"),
    "a plain job": finds(
      gated("AllAlpha", { object: inPlace({}) }),
      `${J}.backoffLimit`,
      `${J}.podReplacementPolicy`,
      `${J}.completions`,
    ),
  },
});

testRuleOf("failure-pattern", {
  allowed: { valid: failing({ onJobFailureMessagePatterns: ["exit (1|2)"] }) },
  denied: {
    unclosed: finds(failing({ onJobFailureMessagePatterns: ["exit (1"] }), `${F}.onJobFailureMessagePatterns[0]`),
  },
});

const CLAIM = { accessModes: ["ReadWriteMany"], resources: { requests: { storage: "1Gi" } } };
function claiming(name, { pod = {}, spec = CLAIM, ...policy } = {}) {
  const template = podTemplate({
    containers: [container({ volumeMounts: [{ name: "data", mountPath: "/data" }] })],
    ...pod,
  });
  return withJob({ template }, {}, { volumeClaimPolicies: [{ templates: [{ metadata: { name }, spec }], ...policy }] });
}
testRuleOf("claim-names", {
  allowed: { short: claiming("data") },
  denied: { long: finds(claiming("a".repeat(58)), `${V}.templates[0].metadata.name`) },
});
testRuleOf("claim-mounts", {
  allowed: { mounted: claiming("data") },
  denied: {
    unmounted: finds(claiming("cache"), "spec.replicatedJobs"),
    "also a volume": finds(
      claiming("data", { pod: { volumes: [{ name: "data" }] } }),
      `${J}.template.spec.volumes[0].name`,
    ),
  },
});
const existing = [{ apiVersion: "v1", kind: "PersistentVolumeClaim", metadata: { name: "data-train" }, spec: CLAIM }];
const retained = { retentionPolicy: { whenDeleted: "Retain" }, spec: { ...CLAIM, volumeMode: "Filesystem" } };
testRuleOf("existing-claim", {
  allowed: { "retained, and the same": { object: claiming("data", retained), existing } },
  denied: {
    "deleted, and without a default": finds(
      { object: claiming("data"), existing },
      `${V}.retentionPolicy.whenDeleted`,
      `${V}.templates[0].spec`,
    ),
  },
});

const sized = (count, more = {}) =>
  withJob({ completionMode: "Indexed", parallelism: count, completions: count, ...more });
const placed = (pool, suspend) => withJob({ template: podTemplate({ nodeSelector: { pool } }) }, {}, { suspend });
const completed = { ...sized(2), status: { conditions: [{ type: "Completed", status: "True" }] } };
testRuleOf("jobs-change", {
  allowed: {
    "placement while suspended": { object: placed("h100", false), old: placed("a100", true) },
    "size, with the gate": gated("ElasticJobSet", { object: sized(4), old: sized(2) }),
  },
  denied: {
    "placement while running": finds(
      { object: placed("h100", false), old: placed("a100", false) },
      `${J}.template.spec.nodeSelector.pool`,
    ),
    "a 0 is added": finds({ object: sized(2, { backoffLimit: 0 }), old: sized(2) }, `${J}.backoffLimit`),
    "a job is added": finds({ object: twoJobs({}), old: jobSet() }, "spec.replicatedJobs"),
    "unequal sizes": finds(
      gated("ElasticJobSet", { object: sized(4, { parallelism: 3 }), old: sized(2) }),
      `${J}.completions`,
    ),
    "size, once completed": finds(gated("ElasticJobSet", { object: sized(4), old: completed }), `${J} Forbidden`),
  },
});

testRuleOf("manager-change", {
  allowed: { kept: { object: jobSet({ managedBy: "a.b/c" }), old: jobSet({ managedBy: "a.b/c" }) } },
  denied: { removed: finds({ object: jobSet(), old: jobSet({ managedBy: "a.b/c" }) }, "spec.managedBy") },
});

testRuleOf("huge-replicas", {
  allowed: { "a million": withJob({}, { replicas: 1_000_000 }) },
  denied: { "one more": finds(withJob({}, { replicas: 1_000_001 }), `${R}.replicas`) },
});

testRuleOf("idle-jobs", {
  allowed: { "a job": jobSet() },
  denied: {
    "depends on itself": finds(twoJobs(after("worker")), "spec.replicatedJobs[1].dependsOn[0].name"),
    "no jobs": finds(jobSet({ replicatedJobs: [] }), "spec.replicatedJobs Required"),
  },
});

testRuleOf("config-values", {
  allowed: { "a duration": configuration({ leaderElection: { leaseDuration: "15s" } }) },
  denied: {
    "no unit": finds(configuration({ leaderElection: { leaseDuration: "15" } }), "leaderElection.leaseDuration"),
    "a Service's name": finds(
      configuration({ internalCertManagement: { webhookServiceName: "a.b" } }),
      "internalCertManagement.webhookServiceName",
    ),
    "TLS 1.1": finds(configuration({ tls: { minVersion: "VersionTLS11" } }), "tls.minVersion NotSupported"),
  },
});

testRuleOf("config-gates", {
  allowed: { known: configuration({ featureGates: { RestartJob: true } }) },
  denied: {
    misspelt: finds(configuration({ featureGates: { RestartJobs: true } }), "featureGates.RestartJobs NotSupported"),
  },
});

const findingsOf = (object, existing = []) =>
  outcomeOf({ object, existing }, builtInPacks).findings.map(({ severity, rule }) => `${severity} ${rule}`);

test("the rewrite of a new set turns an absent list into a null that is refused", () => {
  const template = podTemplate({ volumes: [{ name: "a", projected: {} }] });
  expect(findingsOf(withJob({ template }))).toEqual(["error jobset/defaults"]);
});

test("a ConfigMap's Configuration is read strictly, and switches a gate on", () => {
  const configMap = (fields) => ({
    apiVersion: "v1",
    kind: "ConfigMap",
    metadata: { name: "jobset-manager-config" },
    data: { "controller_manager_config.yaml": JSON.stringify(configuration(fields)) },
  });
  expect(findingsOf(configMap({ leaderElection: { enable: true } }))).toEqual(["error schema/unknown-field"]);
  expect(findingsOf(failing({ action: "RestartJob" }), [configMap({ featureGates: { RestartJob: true } })])).toEqual(
    [],
  );
});

test("a set makes its claims and Jobs, unless another controller manages it", () => {
  const made = (set) =>
    outcomeOf({ object: set }, builtInPacks)
      .children()
      .map(({ object }) => object.metadata.name);
  expect(made(claiming("data"))).toEqual(["data-train", "train-worker-0"]);
  expect(made(jobSet({ managedBy: "example.com/other" }))).toEqual([]);
});

test("with a CRD alone, the webhook's refusals are warnings", () => {
  const openAPIV3Schema = { type: "object", "x-kubernetes-preserve-unknown-fields": true };
  const crd = {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: "jobsets.jobset.x-k8s.io" },
    spec: {
      group: "jobset.x-k8s.io",
      scope: "Namespaced",
      names: { kind: "JobSet", plural: "jobsets" },
      versions: [{ name: "v1alpha2", served: true, storage: true, schema: { openAPIV3Schema } }],
    },
  };
  const webhook = registration("/validate-jobset-x-k8s-io-v1alpha2-jobset");
  expect(findingsOf(targeting("a"), [crd])).toEqual(["warning jobset/success-targets"]);
  expect(findingsOf(targeting("a"), [crd, webhook])).toEqual(["error jobset/success-targets"]);
});
