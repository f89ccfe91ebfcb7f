import { expect, test } from "vitest";
import { Engine } from "../../../src/admission/engine.ts";
import { builtInPacks } from "../../../src/packs/index.ts";
import { finds } from "../../support/rules.ts";
import { checkText, folderWith, usher } from "../../support/usher.ts";
import { testRuleOf, v1beta1 } from "./builders.ts";

const kueue = (kind, name, spec = {}) => ({ apiVersion: "kueue.x-k8s.io/v1beta2", kind, metadata: { name }, spec });
const on = (release) => ({ target: { versions: { kueue: release } } });

const ofV05 = v1beta1(kueue("ClusterQueue", "team", { preemption: { reclaimWithinCohort: "Never" } }));
testRuleOf("missing-borrow-policy", {
  allowed: {
    "in the next candidate": { object: ofV05, old: ofV05, ...on("0.6.0-rc.2") },
    "a new queue, which the webhook fills in": { object: ofV05, ...on("0.6.0-rc.1") },
  },
  denied: {
    "a queue that v0.5 stored": finds(
      { object: ofV05, old: ofV05, ...on("0.6.0-rc.1") },
      "spec.preemption.borrowWithinCohort Required",
    ),
  },
});

const [x, y] = [kueue("Cohort", "x", { parentName: "y" }), kueue("Cohort", "y", { parentName: "x" })];
const leaf = kueue("Cohort", "leaf", { parentName: "y" });
const queueIn = (cohortName) => kueue("ClusterQueue", "team", { cohortName });
testRuleOf("cohort-cycle-with-queue", {
  allowed: {
    "a cycle with no queue": { object: x, existing: [y, queueIn("other")] },
    "in v0.20": { object: x, existing: [y, queueIn("y")], ...on("0.20") },
    "in v0.17": { object: x, existing: [y, queueIn("y")], ...on("0.17") },
  },
  denied: {
    "a queue in the cycle": finds({ object: x, existing: [y, queueIn("y")] }, "spec.parentName"),
    "a queue below it": finds({ object: x, existing: [y, leaf, queueIn("leaf")] }, "spec.parentName"),
  },
});
testRuleOf("queue-in-cohort-cycle", {
  allowed: {
    "a tree": { object: queueIn("leaf"), existing: [leaf, x] },
    "a queue that is there already": { object: queueIn("x"), old: queueIn("x"), existing: [x, y] },
  },
  denied: { "below a cycle": finds({ object: queueIn("leaf"), existing: [leaf, x, y] }, "spec.cohortName") },
});

const flavor = (pool) => kueue("ResourceFlavor", "a", { topologyName: "racks", nodeLabels: { pool } });
const levels = (...labels) => kueue("Topology", "a", { levels: labels.map((nodeLabel) => ({ nodeLabel })) });
const HOST = "kubernetes.io/hostname";
const concurrent = (count) =>
  kueue("ClusterQueue", "a", {
    concurrentAdmissionPolicy: { migration: { mode: "TryPreferredFlavors" } },
    resourceGroups: [
      {
        coveredResources: ["cpu"],
        flavors: Array.from({ length: count }, (_, i) => ({
          name: `f${i}`,
          resources: [{ name: "cpu", nominalQuota: 1 }],
        })),
      },
    ],
  });
const gated = {
  apiVersion: "config.kueue.x-k8s.io/v1beta2",
  kind: "Configuration",
  featureGates: { ConcurrentAdmission: true },
};
const workload = kueue("Workload", "a", {
  podSets: [{ name: "main", count: 1, minCount: 0, template: { spec: { containers: [] } } }],
});

test.each([
  ["v1beta1", v1beta1(kueue("ResourceFlavor", "a")), undefined, [0, 1]],
  ["other node labels", flavor("a"), flavor("b"), [1, 0]],
  ["other levels above the host", levels("rack", HOST), levels(HOST), [1, 0]],
  ["levels that lose the host", levels("rack"), levels(HOST), [1, 1]],
  ["32 flavors at once", concurrent(32), gated, [1, 0]],
  ["33 flavors at once", concurrent(33), gated, [1, 1]],
  ["a `minCount` of 0", workload, undefined, [1, 0]],
])("v0.19 and v0.20 judge %s", async (_, object, stored, statuses) => {
  const statusOn = async (release) =>
    (await checkText([object], { existing: stored && [stored], args: ["--kueue-version", release] })).status;
  expect([await statusOn("0.19"), await statusOn("0.20")]).toEqual(statuses);
});

const manager = (image, name = "kueue-controller-manager") => ({
  apiVersion: "apps/v1",
  kind: "Deployment",
  metadata: { name, namespace: "kueue-system" },
  spec: {
    selector: { matchLabels: { a: "b" } },
    template: { metadata: { labels: { a: "b" } }, spec: { containers: [{ name: "manager", image }] } },
  },
});
const running = (release, name?) => manager(`registry.k8s.io/kueue/kueue:v${release}`, name);
const former = v1beta1(kueue("ResourceFlavor", "a"));

test.each([
  ["an input", [running("0.20.0")], [], [], 1],
  ["what is stored", [], [running("0.20.0")], [], 1],
  ["a mirror, by digest", [manager(`example.com/kueue:v0.20.1@sha256:${"0".repeat(64)}`)], [], [], 1],
  ["an input, over what is stored", [running("0.19.2")], [running("0.20.0")], [], 0],
  ["the flag, over both", [running("0.20.0")], [], ["--kueue-version=v0.19.2"], 0],
  ["no inputs that disagree", [running("0.20.0"), running("0.18.0", "other")], [], [], 0],
  ["no other image", [manager("example.com/my-kueue:v0.20.0")], [], [], 0],
])("the release comes from %s", async (_, inputs, existing, args, status) => {
  expect((await checkText([former, ...inputs], { existing, args })).status).toBe(status);
});

test("an engine follows the manager that a watch reports", () => {
  const engine = new Engine({ packs: builtInPacks });
  const verdict = () => engine.apply(structuredClone(former)).verdict;
  engine.store(running("0.19.2"));
  expect(verdict()).toBe("allowed");
  engine.store(running("0.20.0"));
  expect(verdict()).toBe("denied");
  engine.discard(running("0.20.0"));
  expect(verdict()).toBe("allowed");
});

test("usher.yaml names the release, with or without quotes", async () => {
  const folder = folderWith({ "usher.yaml": "version: 1\nkueueVersion: 0.20\n" });
  expect((await checkText([former], { args: ["--config", `${folder}/usher.yaml`] })).status).toBe(1);
});

test("a version in another form is refused", async () => {
  expect(await usher(["check", "-", "--kueue-version", "latest"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("0.19.2"),
  });
});

test("an audit takes the release of `--to`, and not that of the manager that it replaces", async () => {
  const stored = (...objects) =>
    objects.map((object) => JSON.stringify({ ...object, metadata: { ...object.metadata, uid: "u" } })).join("\n");
  const folder = folderWith({
    "dump.json": stored(ofV05, running("0.6.0-rc.1")),
    "rc.json": stored(running("0.6.0-rc.1")),
  });
  const audit = (...args) => usher(["audit", `${folder}/dump.json`, ...args]);
  expect(await audit("--to", `${folder}/rc.json`)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("kueue/missing-borrow-policy"),
  });
  expect((await audit()).status).toBe(0);
});

test("a fault that a supplied CRD and the webhook both refuse is reported once, at the limit", async () => {
  const openAPIV3Schema = {
    type: "object",
    properties: {
      spec: {
        type: "object",
        "x-kubernetes-preserve-unknown-fields": true,
        "x-kubernetes-validations": [{ rule: "false" }],
      },
    },
  };
  const crd = {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: "clusterqueues.kueue.x-k8s.io" },
    spec: {
      group: "kueue.x-k8s.io",
      scope: "Cluster",
      names: { kind: "ClusterQueue", plural: "clusterqueues" },
      versions: [{ name: "v1beta2", served: true, storage: true, schema: { openAPIV3Schema } }],
    },
  };
  const flavors = [{ name: "a", resources: [{ name: "cpu", nominalQuota: 1, borrowingLimit: 1 }] }];
  const queue = kueue("ClusterQueue", "a", {
    namespaceSelector: {},
    resourceGroups: [{ coveredResources: ["cpu"], flavors }],
  });
  const { findings } = await checkText([queue], { existing: [crd] });
  expect(findings.map(({ rule }) => rule)).toEqual(["kueue/borrowing-limit-needs-cohort"]);
});
