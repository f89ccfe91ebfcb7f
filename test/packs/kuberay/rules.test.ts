import { expect, test } from "vitest";
import { flatten } from "../../../src/admission/children.ts";
import { formatPath } from "../../../src/field/path.ts";
import { builtInPacks } from "../../../src/packs/index.ts";
import { kuberay } from "../../../src/packs/kuberay/index.ts";
import { finds, outcomeOf, rulesOf } from "../../support/rules.ts";
import {
  rayCluster as cluster,
  container,
  rayJob as job,
  podTemplate,
  rayClusterSpec,
  rayWorkers,
  registration,
  rayService as service,
} from "../../support/workloads.ts";

const { testRuleOf } = rulesOf(kuberay);
const W = "spec.workerGroupSpecs[0]";
const H = "spec.headGroupSpec";
const ENV = `${H}.template.spec.containers[0].env[0] Forbidden`;
const D = "spec.deletionStrategy";

const workers = (group, spec = {}) => cluster({ workerGroupSpecs: [rayWorkers(group)], ...spec });
const head = (more) => ({ headGroupSpec: { template: podTemplate(), ...more } });
const headWith = (name, value = "1") =>
  head({ template: podTemplate({ containers: [container({ env: [{ name, value }] })] }) });
const AUTOSCALING = { enableInTreeAutoscaling: true };
const V2 = { ...AUTOSCALING, autoscalerOptions: { version: "v2" } };
const REDIS = { gcsFaultToleranceOptions: { redisAddress: "redis:6379" } };
const SHUTDOWN = { shutdownAfterJobFinishes: true };
const selecting = (spec = {}) => ({ ...job(), spec: { clusterSelector: { "ray.io/cluster": "lab" }, ...spec } });

/** A row that is allowed, and rows that each have one cause. */
const rows = (subject, allowed, denied) =>
  testRuleOf(subject, {
    allowed,
    denied: Object.fromEntries(Object.entries(denied).map(([name, [row, cause]]) => [name, finds(row, cause)])),
  });

rows(
  "managed-by",
  { MultiKueue: cluster({ managedBy: "kueue.x-k8s.io/multikueue" }) },
  {
    another: [cluster({ managedBy: "example.com/a" }), "spec.managedBy"],
    "in a job's cluster": [
      job({ rayClusterSpec: rayClusterSpec({ managedBy: "a" }) }),
      "spec.rayClusterSpec.managedBy",
    ],
  },
);
const backend = (name) => cluster({ gcsFaultToleranceOptions: { backend: name } });
rows(
  "fixed-fields",
  { added: { object: backend("redis"), old: cluster() } },
  {
    changed: [{ object: backend("rocksdb"), old: backend("redis") }, "spec.gcsFaultToleranceOptions.backend"],
  },
);
rows(
  "unreadable",
  { fits: workers({ maxReplicas: 100 }) },
  { "beyond 32 bits": [workers({ maxReplicas: 9999999999 }), `${W}.maxReplicas`] },
);
rows(
  "empty-submitter",
  { "a container": job({ submitterPodTemplate: podTemplate() }) },
  {
    none: [job({ submitterPodTemplate: {} }), "spec.submitterPodTemplate.spec.containers Required"],
  },
);

const long = cluster({}, { name: "a".repeat(54) });
testRuleOf("name", {
  allowed: { short: cluster(), "53 characters": cluster({}, { name: "a".repeat(53) }) },
  denied: {
    "a dot": { object: cluster({}, { name: "ray-2.52" }), causes: [{ field: "metadata.name", severity: "warning" }] },
    "with the webhook": {
      object: long,
      existing: [registration("/validate-ray-io-v1-raycluster")],
      causes: [{ field: "metadata.name", severity: "error" }],
    },
  },
});
rows(
  "group-name",
  { one: workers({}) },
  {
    twice: [
      cluster({ workerGroupSpecs: [rayWorkers(), rayWorkers()] }),
      "spec.workerGroupSpecs[1].groupName Duplicate",
    ],
  },
);
rows(
  "containers",
  { one: cluster() },
  { none: [workers({ template: podTemplate({ containers: [] }) }), `${W}.template.spec.containers Required`] },
);
rows(
  "replica-bounds",
  { equal: workers({ minReplicas: 2, maxReplicas: 2 }) },
  {
    crossed: [workers({ minReplicas: 3, maxReplicas: 2 }), `${W}.minReplicas`],
    negative: [workers({ maxReplicas: -1 }), `${W}.maxReplicas`],
  },
);
rows(
  "start-parameters",
  { "resources alone": workers({ resources: { GPU: "1" } }) },
  {
    "resources twice": [
      workers({ resources: { GPU: "1" }, rayStartParams: { "num-cpus": "0" } }),
      `${W}.resources Forbidden`,
    ],
    "a bad label": [workers({ labels: { zone: "a b" } }), `${W}.labels.zone`],
  },
);
rows(
  "replicas-cut",
  { within: workers({ maxReplicas: 2 }) },
  { above: [workers({ replicas: 4, maxReplicas: 2 }), `${W}.replicas`] },
);

const V2_VARIABLE = headWith("RAY_enable_autoscaler_v2");
rows(
  "autoscaler",
  { "a version": cluster(V2), "the variable": cluster({ ...AUTOSCALING, ...V2_VARIABLE }) },
  {
    both: [cluster({ ...V2, ...V2_VARIABLE }), ENV],
    "without autoscaling": [cluster(V2_VARIABLE), ENV],
    "a suspended group": [workers({ suspend: true }, AUTOSCALING), `${W}.suspend Forbidden`],
  },
);
const restarting = (spec) => workers({ template: podTemplate({ restartPolicy: "Always" }) }, spec);
rows(
  "v2-restart-policy",
  { v1: restarting(AUTOSCALING) },
  { v2: [restarting(V2), `${W}.template.spec.restartPolicy`] },
);
rows(
  "v2-fields",
  {
    v2: workers({ idleTimeoutSeconds: 60 }, V2),
    "a later Ray": workers({ priority: 1 }, { ...V2, rayVersion: "v2.56.0rc1" }),
  },
  {
    v1: [workers({ idleTimeoutSeconds: 60 }, AUTOSCALING), `${W}.idleTimeoutSeconds Forbidden`],
    "an older Ray": [workers({ priority: 1 }, { ...V2, rayVersion: "2.9.0" }), `${W}.priority`],
  },
);

const ADDRESS = headWith("RAY_REDIS_ADDRESS");
rows(
  "fault-tolerance",
  { options: cluster(REDIS), annotation: cluster(ADDRESS, { annotations: { "ray.io/ft-enabled": "True" } }) },
  {
    "an address alone": [cluster(ADDRESS), ENV],
    "a password twice": [cluster({ ...REDIS, ...headWith("REDIS_PASSWORD") }), ENV],
    "a user": [
      cluster(head({ rayStartParams: { "redis-username": "a" } })),
      `${H}.rayStartParams.redis-username Forbidden`,
    ],
  },
);
const token = (rayVersion, more = {}) => ({ rayVersion, authOptions: { mode: "token", ...more } });
const K8S = { enableK8sTokenAuth: true };
rows(
  "authentication",
  { "2.52": cluster(token("2.52.0")), "Kubernetes' tokens": cluster(token("2.55.0", K8S)) },
  {
    "2.51": [cluster(token("2.51.0")), "spec.rayVersion"],
    "a Secret too": [cluster(token("2.55.0", { ...K8S, secretName: "a" })), "spec.authOptions.secretName Forbidden"],
    "in a job": [
      job({ rayClusterSpec: rayClusterSpec(token("2.55.0", K8S)) }),
      "spec.rayClusterSpec.authOptions.enableK8sTokenAuth Forbidden",
    ],
  },
);
const RECREATE = { upgradeStrategy: { type: "Recreate" } };
rows(
  "cluster-upgrade",
  { alone: cluster(RECREATE) },
  {
    "of a job": [
      cluster(RECREATE, { labels: { "ray.io/originated-from-crd": "RayJob" } }),
      "spec.upgradeStrategy.type Forbidden",
    ],
  },
);
rows(
  "feature-gate",
  { Redis: backend("redis") },
  { RocksDB: [backend("rocksdb"), "spec.gcsFaultToleranceOptions.backend Forbidden"] },
);

rows(
  "job-cluster",
  { "its own": job(), selected: selecting() },
  {
    neither: [{ ...job(), spec: {} }, "spec.rayClusterSpec Required"],
    retried: [selecting({ backoffLimit: 1 }), "spec.backoffLimit Forbidden"],
  },
);
rows(
  "job-shutdown",
  { with: job({ ...SHUTDOWN, suspend: true }) },
  { without: [job({ suspend: true }), "spec.suspend Forbidden"] },
);
rows(
  "job-limits",
  { "a deadline": job({ activeDeadlineSeconds: 60 }) },
  {
    "a deadline of 0": [job({ activeDeadlineSeconds: 0 }), "spec.activeDeadlineSeconds"],
    interactive: [job({ submissionMode: "InteractiveMode", backoffLimit: 1 }), "spec.backoffLimit Forbidden"],
  },
);
const environment = (runtimeEnvYAML) => job({ runtimeEnvYAML });
rows(
  "runtime-env",
  {
    "a mapping": environment("pip: [torch]"),
    flow: environment("{pip: [torch]}"),
    JSON: environment('{"pip": []}'),
    "a comment": environment("# none"),
  },
  {
    "a list": [environment("- torch"), "spec.runtimeEnvYAML"],
    unclosed: [environment("pip: [torch"), "spec.runtimeEnvYAML"],
  },
);
rows(
  "sidecar-mode",
  { plain: job({ submissionMode: "SidecarMode" }) },
  {
    "a template": [
      job({ submissionMode: "SidecarMode", submitterPodTemplate: podTemplate() }),
      "spec.submitterPodTemplate Forbidden",
    ],
  },
);
const cron = (schedule) => ({ spec: { schedule, jobTemplate: job().spec } });
rows("schedule", { nightly: cron("0 3 * * *") }, { "four fields": [cron("0 3 * *"), "spec.schedule"] });

const rule = (policy, ttlSeconds = 0, jobStatus = "SUCCEEDED") => ({ policy, condition: { jobStatus, ttlSeconds } });
const ruled = (...deletionRules) => ({ deletionStrategy: { deletionRules } });
const outcomes = (policy) => ({ deletionStrategy: { onSuccess: { policy }, onFailure: { policy: "DeleteSelf" } } });
rows("deletion-strategy", { rules: job(ruled(rule("DeleteSelf"))) }, { empty: [job({ deletionStrategy: {} }), D] });
rows(
  "deletion-policy",
  { "its own cluster": job(outcomes("DeleteCluster")) },
  {
    "a selected cluster": [selecting(outcomes("DeleteCluster")), `${D}.onSuccess.policy Forbidden`],
    "nothing, with shutdown": [job({ ...SHUTDOWN, ...outcomes("DeleteNone") }), `${D}.onSuccess.policy Forbidden`],
    "rules, with shutdown": [job({ ...SHUTDOWN, ...ruled(rule("DeleteSelf")) }), `${D}.deletionRules Forbidden`],
  },
);
rows(
  "deletion-rules",
  { "for two statuses": job(ruled(rule("DeleteWorkers", 60), rule("DeleteCluster", 0, "FAILED"))) },
  {
    "the cluster first": [
      job(ruled(rule("DeleteWorkers", 60), rule("DeleteCluster"))),
      `${D}.deletionRules[1].condition.ttlSeconds`,
    ],
    twice: [job(ruled(rule("DeleteSelf"), rule("DeleteSelf"))), `${D}.deletionRules[1].policy Duplicate`],
  },
);

const TIMEOUT = "ray.io/initializing-timeout";
const waiting = (text) => service({}, { annotations: { [TIMEOUT]: text } });
rows(
  "initializing-timeout",
  { minutes: waiting("30m"), seconds: waiting("1800") },
  { days: [waiting("1d"), `metadata.annotations[${TIMEOUT}]`] },
);
rows(
  "head-service",
  { none: service() },
  {
    named: [
      service({ rayClusterConfig: head({ headService: { metadata: { name: "a" } } }) }),
      "spec.rayClusterConfig.headGroupSpec.headService.metadata.name Forbidden",
    ],
  },
);
const incremental = (stepSizePercent) =>
  service({
    rayClusterConfig: rayClusterSpec(AUTOSCALING),
    upgradeStrategy: {
      type: "NewClusterWithIncrementalUpgrade",
      clusterUpgradeOptions: { maxSurgePercent: 20, stepSizePercent, intervalSeconds: 10, gatewayClassName: "istio" },
    },
  });
rows(
  "service-upgrade",
  { "within the surge": incremental(20) },
  {
    "above it": [incremental(21), "spec.upgradeStrategy.clusterUpgradeOptions.stepSizePercent"],
  },
);
rows(
  "serve-config",
  { "a mapping": service({ serveConfigV2: "applications: []" }) },
  {
    "a list": [service({ serveConfigV2: "- name: chat" }), "spec.serveConfigV2"],
  },
);

const outcome = (object) => outcomeOf({ object }, builtInPacks);
const fieldsOf = (object) => outcome(object).findings.map(({ path }) => formatPath(path));

test("a job makes a cluster, its pods within their bounds, and a submitter", () => {
  const workerGroupSpecs = [rayWorkers({ replicas: 0, minReplicas: 2, numOfHosts: 4 })];
  const all = flatten(outcome(job({ rayClusterSpec: rayClusterSpec({ workerGroupSpecs }) })).children());
  const pods = all.filter(({ object }) => object.kind === "Pod").map(({ role, count }) => `${count} ${role}`);
  expect(pods).toEqual(["1 head", "8 gpu", "1 submitter"]);
});

test("a group that waits for the autoscaler is judged, once, at its own line", () => {
  const idle = rayWorkers({ replicas: 0, template: podTemplate({ containers: [{ name: "ray" }] }) });
  expect(fieldsOf(service({ rayClusterConfig: rayClusterSpec({ workerGroupSpecs: [idle] }) }))).toEqual([
    "spec.rayClusterConfig.workerGroupSpecs[0].template.spec.containers[0].image",
  ]);
});

test("a fault of the autoscaler's container is found in its options, or in the container that has its name", () => {
  const volumeMounts = [{ name: "absent", mountPath: "/a" }];
  expect(fieldsOf(cluster({ ...AUTOSCALING, autoscalerOptions: { volumeMounts } }))).toEqual([
    "spec.autoscalerOptions.volumeMounts[0].name",
  ]);
  const template = podTemplate({ containers: [container({ name: "autoscaler" })] });
  expect(fieldsOf(cluster({ ...AUTOSCALING, ...head({ template }) }))).toEqual([
    `${H}.template.spec.containers[0].name`,
  ]);
});

test("the deprecated version meets the same rules", () => {
  const former = {
    ...workers({ maxReplicas: 9999999999, rayStartParams: {} }, head({ rayStartParams: {} })),
    apiVersion: "ray.io/v1alpha1",
  };
  expect(outcome(former).findings.map(({ rule }) => rule)).toEqual(["api/deprecated-version", "kuberay/unreadable"]);
});
