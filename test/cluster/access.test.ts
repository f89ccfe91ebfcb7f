import { readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { Connection, connect } from "../../src/cluster/connection.ts";
import { findAccess } from "../../src/cluster/kubeconfig.ts";
import { orClusterError } from "../../src/cluster/read-error.ts";
import { certificate } from "../support/tls.ts";
import { folderWith } from "../support/usher.ts";
import { proxy } from "../support/web.ts";
import { clusterWith } from "./objects.ts";

// No test may find the kubeconfig, or the cluster, of whoever runs it.
beforeEach(() => {
  vi.stubEnv("KUBECONFIG", join(folderWith({}), "none"));
  vi.stubEnv("KUBERNETES_SERVICE_HOST", "");
});
afterEach(() => vi.unstubAllEnvs());

const WORKS = { minor: 34 };
const versionWith = async (kubeconfig: string) => orClusterError((await connect({ kubeconfig })).version());

describe("a kubeconfig", () => {
  const config = (current: string, port: number, ...names: string[]) =>
    JSON.stringify({
      "current-context": current,
      clusters: names.map((name) => ({ name, cluster: { server: `https://127.0.0.1:${port}` } })),
      contexts: names.map((name) => ({ name, context: { cluster: name, namespace: name } })),
    });

  it("is merged from a list, in which the first wins and a missing file is passed over", () => {
    const folder = folderWith({ empty: "", a: config("one", 1, "one"), b: config("two", 2, "one", "two") });
    vi.stubEnv("KUBECONFIG", ["missing", "empty", "a", "b"].map((name) => join(folder, name)).join(delimiter));
    expect(findAccess({})).toMatchObject({ cluster: { server: "https://127.0.0.1:1" }, namespace: "one" });
    expect(findAccess({ context: "two", namespace: "x" })).toMatchObject({ cluster: { name: "two" }, namespace: "x" });
    expect(findAccess({ kubeconfig: join(folder, "b") }).namespace).toBe("two");
  });

  it.each([
    ["has no such context", config("prod", 1, "prod1"), /did you mean `prod1`/],
    ["has no current context", config("", 1, "prod"), /--context/],
    ["lacks the cluster", "{current-context: a, contexts: [{name: a, context: {cluster: b}}]}", /cluster `b`/],
    ["does not parse", "users: [{token: hunter2", /^cannot read the kubeconfig (?!.*hunter2)[^\n]*$/],
  ])("that %s is named", (_, text, message) => {
    expect(() => findAccess({ kubeconfig: join(folderWith({ text }), "text") })).toThrow(message);
  });

  it("is never guessed", () => expect(() => findAccess({})).toThrow(/no kubeconfig/));
});

describe("credentials", () => {
  it("may be a client certificate", async () => {
    const { cert, key } = await certificate("client");
    const api = await clusterWith([], { tls: { ca: cert, requestCert: true, rejectUnauthorized: false } });
    const user = { "client-certificate-data": btoa(cert), "client-key-data": btoa(key) };
    expect(await versionWith(api.kubeconfigWith({ user }))).toMatchObject(WORKS);
    expect(await versionWith(api.kubeconfigWith({ user: {} }))).toMatchObject({ reason: "forbidden" });
  });

  it("go only to a server that the authority vouches for", async () => {
    const api = await clusterWith();
    const cluster = { "certificate-authority-data": btoa((await certificate()).cert) };
    expect(await versionWith(api.kubeconfigWith({ cluster }))).toMatchObject({ reason: "unavailable" });
    expect(api.requests).toEqual([]);
  });

  it("may be a token file, which is read again after a minute or a 401", async () => {
    const api = await clusterWith();
    const rotate = (token: string) => {
      writeFileSync(join(api.folder, "token"), `${token}\n`);
      api.tokens.clear();
      api.tokens.add(token);
    };
    const connection = await connect({ kubeconfig: api.kubeconfigWith({ user: { tokenFile: "token" } }) });
    rotate("first");
    await connection.version();
    rotate("second");
    await connection.version();
    expect(api.requests).toHaveLength(3);
    rotate("third");
    const now = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 61_000);
    await connection.version().finally(() => now.mockRestore());
    expect(api.requests).toHaveLength(4);
  });

  async function withPlugin(script: string, rest = {}) {
    const api = await clusterWith();
    writeFileSync(join(api.folder, "login"), `#!/bin/sh\n${script}`, { mode: 0o755 });
    const exec = { apiVersion: "client.authentication.k8s.io/v1", command: "./login" };
    return { api, kubeconfig: api.kubeconfigWith({ user: { exec, ...rest } }) };
  }

  it("may come from a plugin beside the kubeconfig, which runs once", async () => {
    const script = `echo "$KUBERNETES_EXEC_INFO" >> "$0.log"; echo '{"status":{"token":"mock-token"}}'`;
    const { api, kubeconfig } = await withPlugin(script);
    const connection = await connect({ kubeconfig });
    await Promise.all([connection.version(), connection.discover()]);
    await connection.version();
    expect(JSON.parse(readFileSync(join(api.folder, "login.log"), "utf8"))).toMatchObject({ kind: "ExecCredential" });
  });

  it.each([
    ["exit 3", /login: it ended with the status 3$/],
    ["echo '{}'", /login: it printed no ExecCredential$/],
    ["echo hunter2", /login: it printed no ExecCredential$/],
  ])("that the plugin `%s` does not give are named", async (script, message) => {
    expect((await versionWith((await withPlugin(script)).kubeconfig)).message).toMatch(message);
  });

  const ISSUE = `echo '{"status":{"token":"mock-token"}}'`;

  it("come from a plugin that gets the end of input, and whose remarks are shown", async () => {
    const { kubeconfig } = await withPlugin(`cat; echo 'open the browser' >&2; ${ISSUE}`);
    const shown = vi.spyOn(process.stderr, "write").mockReturnValue(true);
    onTestFinished(() => shown.mockRestore());
    expect(await versionWith(kubeconfig)).toMatchObject(WORKS);
    expect(shown.mock.calls.join()).toContain("open the browser");
  });

  it("are not waited for without end", async () => {
    const connection = await connect(
      { kubeconfig: (await withPlugin("exec sleep 30")).kubeconfig },
      { deadlineMilliseconds: 100 },
    );
    expect((await orClusterError(connection.version())).message).toContain("it gave none in 0.1 s");
  });

  it("come from no plugin where there is a token", async () => {
    expect(await versionWith((await withPlugin("exit 1", { token: "mock-token" })).kubeconfig)).toMatchObject(WORKS);
  });

  it("may be a certificate from a plugin", async () => {
    const { cert, key } = await certificate("client");
    const api = await clusterWith([], { tls: { ca: cert, requestCert: true, rejectUnauthorized: false } });
    const printed = JSON.stringify({ status: { clientCertificateData: cert, clientKeyData: key } });
    const exec = { command: "printf", args: ["%s", printed] };
    expect(await versionWith(api.kubeconfigWith({ user: { exec } }))).toMatchObject(WORKS);
  });

  it("of a plugin that is not installed come with its hint", async () => {
    const exec = { command: "./absent", installHint: "Ask the\nplatform team." };
    const { message } = await versionWith((await clusterWith()).kubeconfigWith({ user: { exec } }));
    expect(message).toMatch(/absent: there is no such file or folder. Ask the platform team.$/);
  });

  it("may be the pod's service account", async () => {
    const api = await clusterWith();
    const at = "var/run/secrets/kubernetes.io/serviceaccount";
    const ca = atob(api.cluster["certificate-authority-data"]);
    const root = folderWith({ [`${at}/token`]: "mock-token", [`${at}/ca.crt`]: ca, [`${at}/namespace`]: "usher" });
    vi.stubEnv("KUBERNETES_SERVICE_HOST", "127.0.0.1");
    vi.stubEnv("KUBERNETES_SERVICE_PORT", new URL(api.cluster.server).port);
    const connection = new Connection(findAccess({}, root));
    expect([connection.namespace, await connection.version()]).toMatchObject(["usher", WORKS]);
  });
});

describe("a proxy", () => {
  it("of the kubeconfig carries the requests", async () => {
    const api = await clusterWith();
    const { host, tunnels } = await proxy();
    const cluster = { "proxy-url": `http://${host}` };
    expect(await versionWith(api.kubeconfigWith({ cluster }))).toMatchObject(WORKS);
    expect(tunnels).toHaveLength(1);
  });
});
