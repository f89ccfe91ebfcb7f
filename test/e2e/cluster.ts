// A real kube-apiserver and etcd on loopback. They, kubectl and helm must be on PATH: `npm run test:e2e` sees to that.
import { spawn } from "node:child_process";
import { generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { Agent } from "node:https";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { vi } from "vitest";
import { call, certificate } from "../support/tls.ts";

export const ROOT = join(import.meta.dirname, "../..");
export { UPSTREAM } from "../support/upstream.ts";

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Runs a program to its end, without blocking the servers that live in this process. */
export async function execute(program: string, args: string[], stdin = "") {
  const child = spawn(program, args, { cwd: ROOT });
  child.stdin.on("error", () => {}).end(stdin);
  const [stdout, stderr, [status]] = await Promise.all([
    child.stdout.toArray(),
    child.stderr.toArray(),
    once(child, "exit"),
  ]);
  return { status, stdout: Buffer.concat(stdout).toString(), stderr: Buffer.concat(stderr).toString() };
}

/** Waits until `attempt` no longer throws. */
export const eventually = (attempt) => vi.waitFor(attempt, { timeout: 120_000, interval: 250 });

export async function startCluster({ apiServer = "kube-apiserver", allPlugins = false } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "usher-cluster-"));
  const save = (name: string, content: string) => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
  const [port, client, peer] = [await freePort(), await freePort(), await freePort()];
  const { cert, key } = await certificate("kube-apiserver");
  const token = randomUUID();
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const signingKey = save("sa.key", privateKey.export({ type: "pkcs1", format: "pem" }));
  const [clientUrl, peerUrl] = [client, peer].map((number) => `http://127.0.0.1:${number}`);
  const start = (program: string, flags: object) =>
    spawn(
      program,
      Object.entries(flags).map(([name, value]) => `--${name}=${value}`),
      { stdio: "ignore" },
    );
  const processes = [
    start("etcd", {
      "data-dir": join(folder, "etcd"),
      "listen-client-urls": clientUrl,
      "advertise-client-urls": clientUrl,
      "listen-peer-urls": peerUrl,
      "initial-advertise-peer-urls": peerUrl,
      "initial-cluster": `default=${peerUrl}`,
      "unsafe-no-fsync": true,
    }),
    start(apiServer, {
      "etcd-servers": clientUrl,
      "bind-address": "127.0.0.1",
      "advertise-address": "127.0.0.1",
      "secure-port": port,
      "endpoint-reconciler-type": "none",
      "cert-dir": folder,
      "tls-cert-file": save("tls.crt", cert),
      "tls-private-key-file": save("tls.key", key),
      "token-auth-file": save("tokens.csv", `${token},admin,1,system:masters\n`),
      "authorization-mode": "RBAC",
      "service-cluster-ip-range": "10.96.0.0/12",
      "allow-privileged": true,
      "service-account-issuer": "https://127.0.0.1",
      "service-account-key-file": signingKey,
      "service-account-signing-key-file": signingKey,
      // These judge by what else the cluster holds, not by the manifest.
      "disable-admission-plugins": allPlugins ? "" : "ServiceAccount,NamespaceLifecycle,Priority,RuntimeClass",
    }),
  ];

  /** A kubeconfig for whoever has this token. */
  const kubeconfigFor = (name: string, bearer: string) =>
    save(
      `${name}.kubeconfig`,
      JSON.stringify({
        apiVersion: "v1",
        kind: "Config",
        "current-context": name,
        clusters: [
          { name, cluster: { server: `https://127.0.0.1:${port}`, "certificate-authority": join(folder, "tls.crt") } },
        ],
        users: [{ name, user: { token: bearer } }],
        contexts: [{ name, context: { cluster: name, user: name, namespace: "default" } }],
      }),
    );
  const kubeconfig = kubeconfigFor("admin", token);
  const agent = new Agent({ ca: cert, keepAlive: true });
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  const api = (method: string, path: string, body?: object) => call({ port, path, body, method, agent, headers });
  const kubectl = (args: string[], stdin = "") =>
    execute("kubectl", [`--kubeconfig=${kubeconfig}`, `--cache-dir=${join(folder, randomUUID())}`, ...args], stdin);

  /** kubectl, where a failure is the test's. */
  async function must(args: string[], stdin = "") {
    const { status, stdout, stderr } = await kubectl(args, stdin);
    if (status !== 0) throw new Error(`kubectl ${args.join(" ")}: ${stderr}`);
    return stdout;
  }

  async function installCrds(path: string) {
    await must(["apply", "--server-side", "--force-conflicts", "-f", path]);
    await eventually(() => must(["wait", "--for=condition=Established", "-f", path]));
  }

  async function stop() {
    agent.destroy();
    await Promise.all(processes.map((child) => child.kill("SIGKILL") && once(child, "exit")));
    rmSync(folder, { recursive: true, force: true });
  }

  try {
    await Promise.all(processes.map((child) => once(child, "spawn")));
    await eventually(async () => {
      if ((await api("GET", "/readyz")).status !== 200) throw new Error("the API server is not ready");
    });
  } catch (error) {
    await stop();
    throw error;
  }
  return { folder, save, kubeconfig, kubeconfigFor, api, kubectl, must, installCrds, stop };
}
