import { join } from "node:path";
import jsonPatch from "fast-json-patch";
import { describe, expect, test } from "vitest";
import { clusterQueue, review, startServing } from "../support/reviews.ts";

const negative = (options = {}) => clusterQueue({ nominalQuota: "-1" }, options);
const operationsOf = ({ patch = btoa("[]") }) => JSON.parse(atob(patch));
const patched = (object, response) => jsonPatch.applyPatch(object, operationsOf(response), true, false).newDocument;
const fieldsOf = ({ status }) => status?.details.causes.map(({ field }) => field);

function podCliqueSet(cliques) {
  return {
    apiVersion: "grove.io/v1alpha1",
    kind: "PodCliqueSet",
    metadata: { name: "serving" },
    spec: { replicas: 1, template: { cliques } },
  };
}
const clique = (podSpec = {}) => ({
  name: "worker",
  spec: { roleName: "worker", replicas: 1, podSpec: { containers: [{ name: "main", image: "app:1" }], ...podSpec } },
});

describe("it never traps anyone", () => {
  const finalizers = ["kueue.x-k8s.io/resource-in-use"];
  const terminating = { deletionTimestamp: "2026-01-01T00:00:00Z" };
  const borrowing = (borrowingLimit) => clusterQueue({ borrowingLimit });
  const lending = (nominalQuota) => clusterQueue({ nominalQuota, lendingLimit: "9" }, { spec: { cohortName: "a" } });
  const covering = (length) => {
    const coveredResources = Array.from({ length }, (_, i) => `example.com/r${i}`);
    return clusterQueue({}, { spec: { resourceGroups: [{ coveredResources }] } });
  };
  test.each([
    ["another bad value under the same message", borrowing("9"), borrowing("4"), false],
    ["a stored bad quantity in another spelling", borrowing("4"), borrowing("4000m"), true],
    ["a stored bad value whose message names a field that changes", lending("8"), lending("7"), true],
    ["a list that is still too long, by less", covering(280), covering(300), true],
    ["a stored fault that an update keeps", negative({ spec: { stopPolicy: "Hold" } }), negative(), true],
    ["a fault that an update brings", negative(), clusterQueue(), false],
    ["a new fault beside a stored one", clusterQueue({ nominalQuota: "-1", lendingLimit: "1" }), negative(), false],
    [
      "removing a finalizer",
      negative({ metadata: terminating }),
      clusterQueue({}, { metadata: { ...terminating, finalizers } }),
      true,
    ],
    ["a new fault under the cover of a finalizer", negative(), clusterQueue({}, { metadata: { finalizers } }), false],
    [
      "deleting a broken CRD",
      null,
      {
        apiVersion: "apiextensions.k8s.io/v1",
        kind: "CustomResourceDefinition",
        spec: { versions: [{ schema: { openAPIV3Schema: { $ref: "#/a" } } }] },
      },
      true,
    ],
  ])("%s", async (_, object, old, allowed) => {
    const { ask } = await startServing();
    expect((await ask("/validate", object, old)).allowed).toBe(allowed);
  });

  test("a stored fault is still shown", async () => {
    const { ask } = await startServing();
    expect((await ask("/validate", negative(), negative())).warnings).toEqual([
      expect.stringContaining("nominalQuota"),
    ]);
  });

  test("a subresource and a CONNECT pass", async () => {
    const { ask } = await startServing();
    expect((await ask("/validate", negative(), clusterQueue(), { subResource: "status" })).allowed).toBe(true);
    expect((await ask("/validate", {}, null, { operation: "CONNECT" })).allowed).toBe(true);
  });
});

test("the object cannot silence a rule", async () => {
  const { ask } = await startServing();
  expect(
    (await ask("/validate", negative({ metadata: { annotations: { "kube-usher/ignore": "kueue/*" } } }))).allowed,
  ).toBe(false);
});

test("nor can it, or a document in it, pass for an encrypted one", async () => {
  const { ask } = await startServing();
  const text =
    "apiVersion: operator.config.grove.io/v1alpha1\nkind: OperatorConfiguration\nlogLevel: loud\nsops: {mac: a}";
  const host = { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "a" }, data: { "config.yaml": text } };
  for (const object of [{ ...negative(), sops: { mac: "a" } }, host]) {
    expect((await ask("/validate", object)).allowed).toBe(false);
  }
});

describe("a rule that fails", () => {
  const pack = (
    body: string,
  ) => `module.exports = { name: "team", rules: ["team/first", "team/second"].map((id) => ({ id, summary: "A test.",
    effect: "refused", kind: { group: "kueue.x-k8s.io", version: "v1beta2", kind: "ClusterQueue" }, check() { ${body} } })) };`;
  const start = (body: string, options = {}) =>
    startServing((at) => ({ pack: [join(at, "pack.cjs")], ...options }), { "pack.cjs": pack(body) });

  test("is counted, logged, and left to the failure policy", async () => {
    const { send, logs } = await start("throw new RangeError('hunter2\\n    at hunter2')");
    expect((await send("/validate", review(clusterQueue()))).status).toBe(500);
    const logged = logs.find(({ rule }) => rule === "team/first");
    expect(logged).toMatchObject({ level: "error", error: "RangeError" });
    expect(logged.at[0]).toContain("pack.cjs:2");
    // A message may quote the object.
    expect(JSON.stringify(logs)).not.toContain("hunter2");
    expect((await send("/metrics")).text).toContain('usher_rule_crashes_total{rule="team/first"} 1');
  });

  test("does not hide another rule's denial", async () => {
    expect((await (await start("throw 1")).ask("/validate", negative())).allowed).toBe(false);
  });

  test("denies nothing in the mode `warn`", async () => {
    const { allowed, warnings } = await (await start("throw 1", { mode: "warn" })).ask("/validate", clusterQueue());
    expect([allowed, warnings[0]]).toEqual([true, expect.stringContaining("team/first")]);
  });

  test("includes one that comes after the deadline", async () => {
    const { send } = await start("Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 30); return []", {
      deadlineMilliseconds: 20,
    });
    expect((await send("/validate", review(clusterQueue()))).status).toBe(500);
  });
});

describe("the shield", () => {
  test.each([
    ["clientConnection: {qps: 5}", true],
    ["clientConnection: {rate: 5}", false],
    ["waitForPodsReady: {enable: true}", false],
  ])("judges a configuration with `%s` as its manager would", async (section, allowed) => {
    const { ask } = await startServing();
    const text = `apiVersion: config.kueue.x-k8s.io/v1beta2\nkind: Configuration\n${section}`;
    const data = { "controller_manager_config.yaml": text };
    const host = { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "a" }, data };
    expect((await ask("/mutate", host)).allowed).toBe(allowed);
  });

  test.each([
    [
      "an unknown scheduler",
      [clique({ schedulerName: "kaikai-scheduler" })],
      "spec.template.cliques[0].spec.podSpec.schedulerName",
    ],
    ["no cliques", [], "spec.template.cliques"],
    ["a null clique", [clique(), null], "spec.template.cliques[1]"],
  ])("keeps %s from Grove's webhook", async (_, cliques, field) => {
    expect(fieldsOf(await (await startServing()).ask("/mutate", podCliqueSet(cliques)))).toEqual([field]);
  });

  test("leaves other faults, and the defaults, to the operator", async () => {
    expect(await (await startServing()).ask("/mutate", negative())).toEqual({ uid: "call-1", allowed: true });
  });

  test("adds what an old queue lacks, once", async () => {
    const { ask } = await startServing();
    const old = clusterQueue({}, { spec: { preemption: { reclaimWithinCohort: "Never" } } });
    const first = await ask("/mutate", old, old);
    expect(operationsOf(first)).toEqual([
      { op: "add", path: "/spec/preemption/borrowWithinCohort", value: { policy: "Never" } },
    ]);
    expect(await ask("/mutate", patched(old, first), old)).not.toHaveProperty("patch");
  });
});

describe("a stand-in", () => {
  test("applies the rules of the release that had its path", async () => {
    const { ask } = await startServing();
    const check = (spec) => ({
      apiVersion: "kueue.x-k8s.io/v1beta1",
      kind: "AdmissionCheck",
      metadata: { name: "a" },
      spec,
    });
    const path = "/validate-kueue-x-k8s-io-v1beta1-admissioncheck";
    const parameters = { apiGroup: "", kind: "1x", name: "A" };
    expect(fieldsOf(await ask(path, check({ controllerName: "", parameters })))).toHaveLength(4);
    expect(fieldsOf(await ask(path, check({ controllerName: "a" }), check({ controllerName: "b" })))).toEqual([
      "spec.controllerName",
    ]);
    expect((await ask(path, null, check({}))).allowed).toBe(true);
  });

  const flow = (target) => ({
    apiVersion: "flow.volcano.sh/v1alpha1",
    kind: "JobFlow",
    metadata: { name: "a" },
    spec: { flows: [{ name: "first" }, { name: "second", dependsOn: { targets: [target] } }] },
  });
  const pod = (budget) => ({
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name: "a", annotations: { "volcano.sh/jdb-min-available": budget } },
    spec: { schedulerName: "volcano", containers: [{ name: "a", image: "a" }] },
  });
  test.each([
    ["/jobflows/validate", flow("first"), flow("third")],
    ["/pods/validate", pod("50%"), pod("0")],
  ])("at the opt-in path %s denies what the guard only warns of", async (path, good, bad) => {
    const { ask } = await startServing();
    expect(await ask(path, good)).toEqual({ uid: "call-1", allowed: true });
    expect(fieldsOf(await ask(path, bad))).toHaveLength(1);
    expect(await ask("/validate", bad)).toMatchObject({ allowed: true, warnings: [expect.any(String)] });
  });

  test("patches in the operator's defaults, and keeps fields that it does not know", async () => {
    const { ask } = await startServing();
    const set = podCliqueSet([clique({ newerField: "kept" })]);
    const result = patched(set, await ask("/webhooks/default-podcliqueset", set));
    expect(result.spec.template).toMatchObject({
      terminationDelay: "4h0m0s",
      cliques: [{ spec: { minAvailable: 1, podSpec: { newerField: "kept" } } }],
    });
    expect(await ask("/webhooks/default-podcliqueset", result)).not.toHaveProperty("patch");
    expect((await ask("/webhooks/validate-podcliqueset", result)).allowed).toBe(true);
  });

  test("escapes keys, and keeps large integers exact", async () => {
    const { send } = await startServing();
    const container = { name: "a", image: "a", resources: { limits: { "nvidia.com/gpu": 1 } } };
    const tasks = [{ replicas: 1, template: { spec: { containers: [container], activeDeadlineSeconds: "@" } } }];
    const job = { apiVersion: "batch.volcano.sh/v1alpha1", kind: "Job", metadata: { name: "a" }, spec: { tasks } };
    const { json } = await send("/jobs/mutate", JSON.stringify(review(job)).replace('"@"', "9007199254740993"));
    expect(patched(job, json.response).spec.tasks[0]).toMatchObject({
      name: "default0",
      template: {
        spec: { activeDeadlineSeconds: "@", containers: [{ resources: { limits: { "nvidia.com/gpu": "1" } } }] },
      },
    });
  });
});
