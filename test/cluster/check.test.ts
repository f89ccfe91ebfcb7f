import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { clusterQueue } from "../support/reviews.ts";
import { checkText, folderWith, usher } from "../support/usher.ts";
import {
  clusterWith,
  crd,
  groveConfig,
  KUEUE,
  object,
  podCliqueSet,
  podCliqueSets,
  widget,
  widgets,
} from "./objects.ts";

const IN_DEFAULT = { namespace: "default" };
const queues = [crd(KUEUE, "ClusterQueue"), crd(KUEUE, "ResourceFlavor")];

async function check(api, input: object[], ...args: string[]) {
  const ran = await checkText(input, { args: ["--live", "--kubeconfig", api.kubeconfig, ...args] });
  const found = ran.findings.map(({ severity, rule }) => `${severity} ${rule}`);
  const read = api.requests.filter((path) => !/^\/(version|apis?)$/.test(path)).map((path) => path.split("?")[0]);
  return { ...ran, found, read: read.sort() };
}

describe("what it fetches", () => {
  it("is the CRD and the old object, in the context's namespace", async () => {
    const api = await clusterWith([widgets, ...queues, widget(1, { namespace: "team" }), widget(2, IN_DEFAULT)]);
    const kubeconfig = api.kubeconfigWith({ context: { namespace: "team" } });
    expect(await check({ ...api, kubeconfig }, [widget(2), widget(1)])).toMatchObject({
      status: 1,
      stderr: "",
      results: [
        { operation: "UPDATE", verdict: "denied", findings: [{ field: "spec.size" }] },
        { operation: "UPDATE", verdict: "allowed" },
      ],
      read: [
        "/api/v1/namespaces/team",
        "/apis/apiextensions.k8s.io/v1/customresourcedefinitions/widgets.example.com",
        "/apis/example.com/v1/namespaces/team/widgets/w",
      ],
    });
    expect((await check({ ...api, kubeconfig }, [widget(2)], "-n", "default")).status).toBe(0);
  });

  it("includes what the input's rules look up, which is then complete", async () => {
    const api = await clusterWith(queues);
    const { found, read } = await check(api, [clusterQueue()]);
    expect(found).toEqual(["warning kueue/missing-flavor"]);
    expect(read.filter((path) => path.startsWith("/api/"))).toEqual([
      "/api/v1/namespaces",
      "/api/v1/namespaces/kueue-system/configmaps",
    ]);
    api.put(object(KUEUE, "ResourceFlavor", "spot"));
    expect((await check(api, [clusterQueue()])).found).toEqual([]);
  });

  it("is nothing for a kind that usher.yaml skips", async () => {
    const config = join(folderWith({ "usher.yaml": "version: 1\nskipKinds: [Secret]" }), "usher.yaml");
    expect((await check(await clusterWith(), [object("v1", "Secret", "s")], "--config", config)).read).toEqual([]);
  });

  it("includes the names of the other CRDs, for a CRD", async () => {
    const widgets = crd("example.com/v1", "Widget");
    const rival = crd("example.com/v1", "Gadget");
    rival.spec.names.shortNames = ["widgets"];
    const { found, results } = await check(await clusterWith([rival, widgets]), [widgets]);
    expect([found, results[0].operation]).toEqual([["warning crd/name-clash"], "UPDATE"]);
  });

  it("is no object of a CRD whose `$ref` could crash the server", async () => {
    const api = await clusterWith([crd("example.com/v1", "Widget", { spec: { $ref: "#/nothing" } })]);
    const { status, read } = await check(api, [widget(1)]);
    expect([status, read.filter((path) => path.startsWith("/apis/example.com"))]).toEqual([2, []]);
  });
});

describe("what the cluster serves", () => {
  const policy = object("admissionregistration.k8s.io/v1beta1", "MutatingAdmissionPolicyBinding", "b", {
    spec: { policyName: "p" },
  });

  it("counts as switched on", async () => {
    const resources = [{ apiVersion: policy.apiVersion, kind: policy.kind, plural: "bindings" }];
    expect((await check(await clusterWith([], { resources }), [policy])).found).toEqual([]);
    expect((await check(await clusterWith(), [policy])).found).toEqual(["error api/unserved-version"]);
  });

  it("has the cluster's release, unless the flag names another", async () => {
    const containers = [{ name: "a", image: "a" }];
    const pod = object("v1", "Pod", "p", { spec: { containers, resources: {} } });
    const api = await clusterWith([], { gitVersion: "v1.30.2-eks-1" });
    expect((await check(api, [pod])).findings).toMatchObject([{ severity: "error", field: "spec.resources" }]);
    expect((await check(api, [pod], "--kubernetes-version=1.34")).findings).toEqual([]);
  });

  it("lacks a kind whose CRD is neither installed nor given", async () => {
    const api = await clusterWith();
    const { found } = await check(api, [widget(1), clusterQueue()]);
    expect(found).toEqual(["error api/unknown-kind", "error api/unknown-kind"]);
    expect((await check(api, [widget(1), widgets])).status).toBe(0);
    const folder = folderWith({ "another-tool.json": JSON.stringify(widget(1)) });
    expect((await usher(["check", folder, "--live", "--kubeconfig", api.kubeconfig])).status).toBe(0);
  });

  it("may be more than our tables know", async () => {
    const resources = [{ apiVersion: "apps/v1", kind: "Novelty", plural: "novelties" }];
    const { results } = await check(await clusterWith([], { resources }), [object("apps/v1", "Novelty", "n")]);
    expect(results).toMatchObject([{ verdict: "skipped", findings: [] }]);
  });
});

describe("an operator's configuration", () => {
  const set = [podCliqueSet("lpx-scheduler")];

  it("is the newest in its usual namespace", async () => {
    const newer = groveConfig("lpx-scheduler", { creationTimestamp: "2026-02-01T00:00:00Z" });
    const older = groveConfig("volcano", { creationTimestamp: "2026-01-01T00:00:00Z" });
    const api = await clusterWith([podCliqueSets, newer, older]);
    expect(await check(api, set)).toMatchObject({ found: [], stderr: "" });
  });

  it("is the default install's where none is found, until its namespace is named", async () => {
    const api = await clusterWith([podCliqueSets, groveConfig("lpx-scheduler", { namespace: "ml" })]);
    expect(await check(api, set)).toMatchObject({
      found: ["error grove/unknown-scheduler"],
      stderr: expect.stringContaining("--operator-namespace"),
    });
    expect((await check(api, set, "--operator-namespace=ml")).found).toEqual([]);
  });

  it("gives no error while it cannot be read, unless `--existing` has it", async () => {
    const api = await clusterWith([podCliqueSets]);
    api.fail({ match: /configmaps/, answer: 403 });
    expect(await check(api, set)).toMatchObject({
      found: ["warning grove/unknown-scheduler"],
      stderr: expect.stringContaining("OperatorConfiguration"),
    });
    const existing = folderWith({ "cm.json": JSON.stringify(groveConfig("kai-scheduler")) });
    expect((await check(api, set, "--existing", existing)).found).toEqual(["error grove/unknown-scheduler"]);
  });

  it("gives no error about a Job where the operator is not installed", async () => {
    const spec = { template: { spec: { restartPolicy: "Never", containers: [{ name: "a", image: "a" }] } } };
    const job = object("batch/v1", "Job", "j", { spec }, { labels: { "kueue.x-k8s.io/queue-name": "Not_A_Name" } });
    expect(await check(await clusterWith(), [job])).toMatchObject({
      found: ["warning kueue/queue-name"],
      read: ["/api/v1/namespaces/default", "/apis/batch/v1/namespaces/default/jobs/j"],
    });
    expect((await check(await clusterWith(queues), [job])).found).toEqual(["error kueue/queue-name"]);
  });
});

describe("what cannot be read", () => {
  it("leaves a referenced kind unknown, and is named", async () => {
    const api = await clusterWith(queues);
    api.fail({ match: /resourceflavors/, answer: 403 });
    const stderr = expect.stringContaining("resourceflavors.kueue.x-k8s.io");
    expect(await check(api, [clusterQueue()])).toMatchObject({ status: 0, found: [], stderr });
  });

  it.each([
    ["an old object", /widgets\/w/, "Widget"],
    ["a CRD", /customresourcedefinitions/, "widgets.example.com"],
  ])("is no pass and no error where it is %s", async (_, match, named) => {
    const api = await clusterWith([widgets]);
    api.fail({ match, answer: 403 });
    expect(await check(api, [widget("large"), object("v1", "ConfigMap", "c")])).toMatchObject({
      status: 2,
      summary: { errors: 0 },
      results: [{ verdict: "skipped", skipReason: "unread" }, { verdict: "allowed" }],
      stderr: expect.stringContaining(named),
    });
  });

  it("may be a CRD that `--crds` makes up for", async () => {
    const api = await clusterWith([widgets]);
    api.fail({ match: /customresourcedefinitions/, answer: 403 });
    const crds = folderWith({ "widgets.json": JSON.stringify(widgets) });
    expect(await check(api, [widget(1)], "--crds", crds)).toMatchObject({ status: 0, stderr: "" });
  });

  it("may be a stale group", async () => {
    const { status, results } = await check(await clusterWith([], { stale: ["example.com/v1"] }), [widget(1)]);
    expect([status, results[0].skipReason]).toEqual([2, "unread"]);
  });

  it("is not asked for again and again", async () => {
    const api = await clusterWith();
    api.fail({ match: /configmaps/, answer: 503, retryAfter: 0 });
    const many = Array.from({ length: 100 }, (_, index) => object("v1", "ConfigMap", `c${index}`));
    const { summary, read, stderr } = await check(api, many);
    expect([summary.skipped, new Set(read).size, stderr.trim().split("\n").length]).toEqual([100, 9, 1]);
  });

  it("may be the whole cluster", async () => {
    const api = await clusterWith();
    const kubeconfig = api.kubeconfigWith({ user: { token: "revoked" } });
    const ran = await usher(["check", "-", "--live", "--kubeconfig", kubeconfig], { stdin: JSON.stringify(widgets) });
    expect(ran).toMatchObject({ status: 2, stderr: expect.stringContaining(api.cluster.server) });
  });
});

it.each(["json", "text"])("judges a Secret's update, and shows no stored value as %s", async (format) => {
  const [value, encoded] = ["hunter2-stored", btoa("hunter2-stored")];
  const copy = JSON.stringify({ stringData: { password: value } });
  const annotations = { "kubectl.kubernetes.io/last-applied-configuration": copy, "kapp.k14s.io/original": copy };
  const rest = { immutable: true, data: { password: encoded, other: encoded } };
  const api = await clusterWith([object("v1", "Secret", "s", rest, { ...IN_DEFAULT, annotations })]);
  const stdin = JSON.stringify(object("v1", "Secret", "s", { data: { password: btoa("new") } }));
  const args = ["check", "-", "--live", "--kubeconfig", api.kubeconfig, "--show-object", "-o", format];
  const { status, stdout, stderr } = await usher(args, { stdin });
  expect(status).toBe(1);
  expect(stdout + stderr).not.toMatch(new RegExp(`${value}|${encoded}`));
});

it("judges a delete by the stored object", async () => {
  const queue = (name: string, spec = {}) => object("scheduling.volcano.sh/v1beta1", "Queue", name, { spec });
  const api = await clusterWith([crd(queue("").apiVersion, "Queue"), queue("a"), queue("b", { parent: "a" })]);
  expect((await check(api, [queue("a")], "--delete")).found).toEqual(["error volcano/queue-delete"]);
  expect((await check(api, [queue("a"), queue("b")], "--delete")).found).toEqual([]);
});

it("refuses to name a cluster without `--live`", async () => {
  const { status, stderr } = await usher(["check", "-", "--context", "production"]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("--live")]);
});
