import { spawn } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { load } from "js-yaml";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { digestOf } from "../../src/cluster/crd-digest.ts";
import { groveConfig, KUEUE, object, podCliqueSet } from "../cluster/objects.ts";
import { clusterQueue, review } from "../support/reviews.ts";
import { call, certificate } from "../support/tls.ts";
import { eventually, execute, freePort, ROOT, startCluster, UPSTREAM } from "./cluster.ts";

let cluster;

const json = JSON.stringify;
const usher = (args: string[], stdin = "") => execute(process.execPath, ["bin/usher.js", ...args], stdin);
const apply = (...objects) => cluster.must(["apply", "-f", "-"], objects.map((one) => json(one)).join("\n"));
const installCrds = (operator: string) => cluster.installCrds(join(UPSTREAM, operator, "crds"));
const admissionCheck = (controllerName: string) => object(KUEUE, "AdmissionCheck", "a", { spec: { controllerName } });
const secret = (value: string) => object("v1", "Secret", "s", { immutable: true, data: { key: btoa(value) } });

async function check(kubeconfig: string, objects: object[]) {
  const args = ["check", "-", "--live", "--kubeconfig", kubeconfig, "--output=json", "--show-object", "--no-config"];
  const ran = await usher(args, objects.map((one) => json(one)).join("\n"));
  return { ...ran, results: JSON.parse(ran.stdout).results };
}

async function kubeconfigOf(namespace: string, account: string) {
  return cluster.kubeconfigFor(account, (await cluster.must(["create", "token", account, "-n", namespace])).trim());
}

beforeAll(async () => {
  cluster = await startCluster();
  await installCrds("kueue");
  const { operatorNamespaces } = load(readFileSync(join(ROOT, "deploy/chart/values.yaml"), "utf8"));
  const namespaces = ["usher-system", ...operatorNamespaces].map((name) => object("v1", "Namespace", name));
  await apply(...namespaces, admissionCheck("example.com/a"), secret("hunter2"));
});
afterAll(() => cluster?.stop());

test("check --live gives the verdicts of a dry run, with a token and with a plugin", async () => {
  const objects = [
    admissionCheck("example.com/a"),
    admissionCheck("example.com/b"),
    secret("changed"),
    clusterQueue(),
    clusterQueue({ borrowingLimit: "1" }),
    object("example.com/v1", "Widget", "w"),
  ];
  const dryRuns = objects.map((one) => cluster.kubectl(["apply", "--dry-run=server", "-f", "-"], json(one)));
  const expected = (await Promise.all(dryRuns)).map(({ status }) => (status === 0 ? "allowed" : "denied"));
  expect(expected).toEqual(["allowed", "denied", "denied", "allowed", "denied", "denied"]);

  const config = JSON.parse(readFileSync(cluster.kubeconfig, "utf8"));
  const credential = json({ kind: "ExecCredential", status: { token: config.users[0].user.token } });
  config.users[0].user = {
    exec: { apiVersion: "client.authentication.k8s.io/v1", command: "echo", args: [credential] },
  };
  for (const kubeconfig of [cluster.kubeconfig, cluster.save("plugin.kubeconfig", json(config))]) {
    const { status, results, stdout } = await check(kubeconfig, objects);
    expect([status, results.map(({ verdict }) => verdict)]).toEqual([1, expected]);
    expect(results[1].findings).toMatchObject([{ rule: "file/repeated-object" }, { field: "spec.controllerName" }]);
    expect(results[3].findings).toMatchObject([{ rule: "kueue/missing-flavor" }]);
    expect(results[4].findings.filter(({ severity }) => severity === "error")).toMatchObject([
      { rule: "kueue/borrowing-limit-needs-cohort" },
    ]);
    expect(stdout).not.toContain(btoa("hunter2"));
  }
});

test("a restricted user is told what could not be read", async () => {
  await cluster.must(["create", "serviceaccount", "narrow", "-n", "default"]);
  const resources = "--resource=customresourcedefinitions,clusterqueues";
  await cluster.must(["create", "clusterrole", "narrow", "--verb=get", resources]);
  await cluster.must([
    "create",
    "clusterrolebinding",
    "narrow",
    "--clusterrole=narrow",
    "--serviceaccount=default:narrow",
  ]);
  const kubeconfig = await kubeconfigOf("default", "narrow");
  expect(await check(kubeconfig, [clusterQueue()])).toMatchObject({
    status: 0,
    results: [{ verdict: "allowed", findings: [] }],
    stderr: expect.stringContaining("resourceflavors.kueue.x-k8s.io"),
  });
  expect(await check(kubeconfig, [secret("changed")])).toMatchObject({
    status: 2,
    results: [{ skipReason: "unread" }],
  });
});

test("crds pull saves CRDs that usher and the cluster both take", async () => {
  const folder = join(cluster.folder, "crds");
  expect(await usher(["crds", "pull", folder, "--kubeconfig", cluster.kubeconfig])).toMatchObject({ status: 0 });
  const names = (await cluster.must(["get", "crds", "-o", "jsonpath={.items[*].metadata.name}"])).split(" ");
  expect(readdirSync(folder).sort()).toEqual(names.map((name) => `${name}.json`).sort());
  await cluster.must(["apply", "--server-side", "--dry-run=server", "-f", folder]);
  const offline = await usher(["check", "-", "--crds", folder], json(clusterQueue({ borrowingLimit: "1" })));
  expect(offline).toMatchObject({
    status: 1,
    stderr: "",
    stdout: expect.stringContaining("[kueue/borrowing-limit-needs-cohort]"),
  });
});

test("it works as a kubectl plugin", async () => {
  const bin = join(cluster.folder, "bin");
  mkdirSync(bin);
  symlinkSync(join(ROOT, "bin/usher.js"), join(bin, "kubectl-usher"));
  const environment = [`PATH=${bin}:${process.env.PATH}`, `KUBECONFIG=${cluster.kubeconfig}`];
  const plugin = (args: string[], stdin = "") => execute("env", [...environment, "kubectl", "usher", ...args], stdin);
  expect((await plugin(["check", "--help"])).stdout).toMatch(
    /^Usage: kubectl usher check[\s\S]*^ {2}kubectl usher check/m,
  );
  expect((await plugin(["check", "-", "--live"], json(admissionCheck("example.com/b")))).status).toBe(1);
});

test("serve --live follows the cluster, with the chart's rights and no others", async () => {
  const render = ["template", "usher", "deploy/chart", "--namespace=usher-system", "--set=live=true"];
  const only = async (name: string) =>
    (await execute("helm", [...render, `--show-only=templates/${name}.yaml`])).stdout;
  expect(await only("deployment")).toMatch(/- --live\n.*- --operator-namespace=kueue-system/s);
  await cluster.must(["apply", "-f", "-"], await only("access"));

  const [{ cert, key }, port] = [await certificate(), await freePort()];
  const flags = [
    `--tls-cert-file=${cluster.save("usher.crt", cert)}`,
    `--tls-key-file=${cluster.save("usher.key", key)}`,
    `--kubeconfig=${await kubeconfigOf("usher-system", "usher")}`,
    `--port=${port}`,
  ];
  const args = ["bin/usher.js", "serve", "--live", "--host=127.0.0.1", "--no-config", ...flags];
  const child = spawn(process.execPath, args, { cwd: ROOT, stdio: "ignore" });
  onTestFinished(() => void child.kill("SIGKILL"));
  const send = (path: string, body?: object) => call({ port, path, body, ca: cert });
  const ask = async (about: object) => (await send("/validate", review(about))).json.response;
  await eventually(async () => expect((await send("/readyz")).status).toBe(200));

  expect(json(await ask(clusterQueue()))).toContain("kueue/missing-flavor");
  await apply(object(KUEUE, "ResourceFlavor", "spot"));
  await eventually(async () => expect(json(await ask(clusterQueue()))).not.toContain("kueue/missing-flavor"));

  await installCrds("grove");
  await installCrds("volcano");
  await eventually(async () => expect((await send("/metrics")).text).toContain('"grove-system/configmaps"} 1'));
  expect((await ask(podCliqueSet("lpx-scheduler"))).allowed).toBe(false);
  await apply(groveConfig("lpx-scheduler"));
  await eventually(async () => expect((await ask(podCliqueSet("lpx-scheduler"))).allowed).toBe(true));

  await eventually(async () => expect((await send("/metrics")).text).toContain('"queues.scheduling.volcano.sh"} 1'));
  expect((await send("/metrics")).text).not.toMatch(/^usher_watch_up.* 0$/m);
  child.kill("SIGINT");
  await eventually(() => expect(child.exitCode).toBe(0));
});

test.each(["kueue", "grove", "volcano"])("the stored CRDs of %s have the digests of its table", async (operator) => {
  await installCrds(operator);
  const { items } = JSON.parse(await cluster.must(["get", "-f", join(UPSTREAM, operator, "crds"), "-o", "json"]));
  const { kinds } = JSON.parse(readFileSync(join(ROOT, "tables", `${operator}.json`), "utf8"));
  expect(new Set(items.map(digestOf))).toEqual(new Set(kinds.map(({ crdDigest }) => crdDigest)));
});
