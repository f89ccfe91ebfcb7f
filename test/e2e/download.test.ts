// Remote charts and bases, from a Helm repository, a registry and a Git server on loopback.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import {
  application,
  chart,
  checkFolder,
  checkRepository,
  configMap,
  declared,
  release,
  repositoryWith,
  setEnvironment,
  sync,
} from "../build/support.ts";
import { folderWith } from "../support/usher.ts";
import { eventually, execute, freePort } from "./cluster.ts";

const SHOP = chart({ "a.yaml": configMap("port: {{ .Values.port }}", "name: shop") }, "port: a\n");
const NEEDS_DOWNLOAD = [{ because: "needs `--download`" }];

beforeEach(() => {
  const home = folderWith({});
  setEnvironment(
    Object.fromEntries(["USHER_CACHE_DIR", "HELM_CONFIG_HOME", "HELM_CACHE_HOME"].map((name) => [name, home])),
  );
});

async function run(program: string, ...args: string[]) {
  const { status, stderr } = await execute(program, args);
  expect(status, stderr).toBe(0);
}

async function start(program: string, args: string[], port: number) {
  const server = spawn(program, args, { stdio: "ignore" });
  const stop = async () =>
    void (server.exitCode === null && server.signalCode === null && server.kill() && (await once(server, "exit")));
  onTestFinished(stop);
  await eventually(() => once(connect(port, "127.0.0.1").end(), "connect"));
  return stop;
}

async function packed() {
  const folder = repositoryWith(SHOP);
  await run("helm", "package", join(folder, "chart"), "--destination", folder);
  return folder;
}

/** It lists what it is asked for. With `password`, it refuses a request without that. */
async function helmRepository(password?: string) {
  const folder = await packed();
  await run("helm", "repo", "index", folder);
  const asked: string[] = [];
  const server = createServer(({ url, headers }, response) => {
    asked.push(url);
    if (password && headers.authorization !== `Basic ${btoa(`user:${password}`)}`) response.writeHead(401).end();
    else if (existsSync(join(folder, url))) response.end(readFileSync(join(folder, url)));
    else response.writeHead(404).end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, asked };
}

const source = (kind, spec) =>
  declared("source.toolkit.fluxcd.io/v1", kind, "remote", "flux-system", { interval: "1m", ...spec });

const fromRepository = (url, version = "1.0.0") => ({
  "release.yaml": release({
    values: { port: 80 },
    chart: { spec: { chart: "shop", version, sourceRef: { kind: "HelmRepository", name: "remote" } } },
  }),
  "source.yaml": source("HelmRepository", { url }),
});

test("a chart is fetched only with --download, and once for each version", async () => {
  const { url, asked } = await helmRepository();
  const folder = repositoryWith(fromRepository(url));
  expect([(await checkFolder(folder)).summary.notBuilt, asked]).toMatchObject([NEEDS_DOWNLOAD, []]);
  expect((await checkFolder(folder, "--download")).found).toEqual(["release.yaml:5 schema/type"]);
  asked.length = 0;
  for (const flags of [[], ["--download"]])
    expect((await checkFolder(folder, ...flags)).found).toEqual(["release.yaml:5 schema/type"]);
  expect(asked).toEqual([]);
  expect((await checkRepository(fromRepository(url, "2.0.0"), "--download")).found).toEqual([
    "release.yaml:6 build/failed",
  ]);
});

test("the credentials are those that the user gave to helm", async () => {
  const { url } = await helmRepository("secret");
  const folder = repositoryWith(fromRepository(url, "1.x"));
  expect((await checkFolder(folder, "--download")).summary.notBuilt).toMatchObject([
    { because: expect.stringContaining("401") },
  ]);
  await run("helm", "repo", "add", "ours", url, "--username=user", "--password=secret");
  expect((await checkFolder(folder, "--download")).found).toEqual(["release.yaml:5 schema/type"]);
});

test("Argo CD, a chart and a kustomization fetch charts too, and none does so unasked", async () => {
  const { url, asked } = await helmRepository();
  const folder = repositoryWith({
    "argocd/app.yaml": application({ repoURL: url, path: undefined, chart: "shop", targetRevision: "1.0.0" }),
    "all/Chart.yaml": `apiVersion: v2\nname: all\nversion: 1.0.0\ndependencies: [{name: shop, version: 1.0.0, repository: "${url}"}]`,
    "prod/kustomization.yaml": `helmCharts: [{name: shop, version: 1.0.0, repo: "${url}"}]`,
    ...chart({}, "", "schema"),
    "schema/values.schema.json": { $ref: `${url}/schema.json` },
  });
  expect([(await checkFolder(folder)).summary.notBuilt.length, asked]).toEqual([3, []]);
  const { results } = await checkFolder(folder, "--download");
  expect(results.filter(({ name, verdict }) => name === "shop" && verdict === "allowed")).toHaveLength(3);
});

test("a chart and an artifact come from a registry", async () => {
  const [port, storage] = [await freePort(), mkdtempSync(join(tmpdir(), "usher-registry-"))];
  onTestFinished(() => rmSync(storage, { recursive: true }));
  const config = {
    version: "0.1",
    storage: { filesystem: { rootdirectory: storage } },
    http: { addr: `127.0.0.1:${port}` },
  };
  const stop = await start(
    "docker-registry",
    ["serve", join(repositoryWith({ "config.yml": config }), "config.yml")],
    port,
  );
  const registry = `oci://127.0.0.1:${port}`;
  await run("helm", "push", join(await packed(), "shop-1.0.0.tgz"), `${registry}/charts`, "--plain-http");
  const manifests = folderWith({ "app/a.yaml": configMap("port: 80") });
  await run("flux", "push", "artifact", `${registry}/app:1.0.0`, `--path=${manifests}`, "--source=a", "--revision=b");

  const remote = { kind: "OCIRepository", name: "remote" };
  const from = (path) => source("OCIRepository", { url: `${registry}/${path}`, insecure: true, ref: { tag: "1.0.0" } });
  const folder = repositoryWith({
    "clusters/a/release.yaml": release({ values: { port: 80 }, chartRef: remote }) + from("charts/shop"),
    "clusters/b/sync.yaml": sync({ sourceRef: remote }) + from("app"),
  });
  const expected = ["clusters/a/release.yaml:5 schema/type", "clusters/b/sync.yaml:5 schema/type"];
  expect((await checkFolder(folder, "--download")).found).toEqual(expected);
  await stop();
  expect((await checkFolder(folder)).found).toEqual(expected);
});

test("a remote base and another repository come from Git", async () => {
  const served = folderWith({
    "org/repo/app/a.yaml": configMap("port: 80"),
    "org/repo/app/kustomization.yaml": "resources: [a.yaml]",
  });
  const git = (...args) =>
    run("git", "-C", join(served, "org/repo"), "-c", "user.name=t", "-c", "user.email=t@example.com", ...args);
  for (const args of [["init"], ["add", "-A"], ["commit", "-m", "first"], ["tag", "v1.0.0"]]) await git(...args);
  const port = await freePort();
  const programs = (await execute("git", ["--exec-path"])).stdout.trim();
  const stop = await start(
    join(programs, "git-daemon"),
    ["--export-all", "--listen=127.0.0.1", `--port=${port}`, `--base-path=${served}`],
    port,
  );

  const url = `git://127.0.0.1:${port}/org/repo`;
  const folder = repositoryWith({
    "prod/kustomization.yaml": `namespace: default\nresources:\n- ${url}//app?ref=v1.0.0`,
    "argocd/app.yaml": application({ repoURL: url, targetRevision: "v1.0.0" }),
  });
  expect((await checkFolder(folder)).summary.notBuilt).toMatchObject([...NEEDS_DOWNLOAD, ...NEEDS_DOWNLOAD]);
  const expected = ["argocd/app.yaml:5 schema/type", "prod/kustomization.yaml:3 schema/type"];
  expect((await checkFolder(folder, "--download")).found).toEqual(expected);
  await stop();
  expect((await checkFolder(folder)).found).toEqual(expected);
});
