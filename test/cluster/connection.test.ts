import { once } from "node:events";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { describe, expect, it, onTestFinished } from "vitest";
import { connect, survey } from "../../src/cluster/connection.ts";
import { orClusterError } from "../../src/cluster/read-error.ts";
import { startApiServer } from "../support/api-server.ts";

const pod = (name: string, namespace = "default") => ({ apiVersion: "v1", kind: "Pod", metadata: { name, namespace } });
const PODS = { group: "", version: "v1", kind: "Pod", plural: "pods", namespaced: true, verbs: ["list"] };
const NAMES = ["a", "b", "c", "d", "e"];

async function start(options = {}, backoff = {}) {
  const api = await startApiServer({ objects: NAMES.map((name) => pod(name)), ...options });
  const connection = await connect({ kubeconfig: api.kubeconfig }, { backOffMilliseconds: 1, ...backoff });
  onTestFinished(() => {
    connection.close();
    return api.stop();
  });
  /** The names that a list gave, and the reason of its gap. */
  async function list(listOptions = {}) {
    const names = [];
    try {
      for await (const { items } of connection.list(PODS, { pageSize: 2, ...listOptions })) {
        names.push(...items.map(({ metadata }) => metadata.name));
      }
      return { names };
    } catch (gap) {
      return { names, gap: gap.reason };
    }
  }
  return { api, connection, list };
}

describe("a list", () => {
  it("repeats its query for each page, and sends no resource version", async () => {
    const { api, list } = await start();
    expect(await list({ namespace: "default" })).toEqual({ names: NAMES });
    const query = "/api/v1/namespaces/default/pods?limit=2";
    expect(api.requests).toEqual([query, `${query}&continue=2`, `${query}&continue=4`]);
  });

  it("gives items their kind, and keeps large integers exact", async () => {
    const { connection } = await start({ objects: [{ ...pod("a"), spec: { big: 2n ** 62n + 1n } }] });
    const { items } = await connection.listAll(PODS);
    expect(items).toMatchObject([{ apiVersion: "v1", kind: "Pod", spec: { big: 2n ** 62n + 1n } }]);
  });

  it.each([
    ["a 410", { answer: 410, times: 2 }],
    ["ten 429s", { answer: 429, retryAfter: 0, times: 10 }],
    ["a 503", { answer: 503, times: 4 }],
    ["a cut connection", { answer: "cut", times: 4 }],
    ["a 401, once", { answer: 401, times: 1 }],
  ])("survives %s, and gives each object once", async (_, fault) => {
    const { api, list } = await start();
    api.fail({ match: /continue=2/, ...fault });
    expect(await list()).toEqual({ names: NAMES });
  });

  it.each([
    ["forbidden", { answer: 403 }, 1],
    ["forbidden", { answer: 401 }, 2],
    ["missing", { answer: 404 }, 1],
    ["conversion", { answer: 500, message: "conversion webhook for x failed" }, 1],
    ["unavailable", { answer: 429, retryAfter: 0 }, 11],
    ["unavailable", { answer: 500 }, 5],
    ["unavailable", { answer: "cut" }, 5],
    ["unavailable", { answer: 302 }, 1],
  ])("ends as %s after %o", async (gap, fault, attempts) => {
    const { api, list } = await start();
    api.fail({ match: /continue=2/, ...fault });
    expect(await list()).toEqual({ names: ["a", "b"], gap });
    expect(api.requests).toHaveLength(1 + attempts);
  });

  it("has a deadline", async () => {
    const { api, list } = await start({}, { deadlineMilliseconds: 50 });
    api.fail({ match: /pods/, answer: "hang" });
    expect(await list()).toEqual({ names: [], gap: "unavailable" });
  });

  it("goes on from a newer snapshot if it keeps expiring, and says so", async () => {
    const { api, list } = await start();
    api.fail({ match: /continue=2$/, answer: 410 });
    expect(await list()).toEqual({ names: NAMES, gap: "inconsistent" });
    expect(await list({ oneSnapshot: true })).toEqual({ names: ["a", "b"], gap: "expired" });
  });

  it("gives up on a server where every snapshot expires", async () => {
    const { api, list } = await start();
    api.fail({ match: /continue/, answer: 410 });
    expect(await list()).toEqual({ names: ["a", "b"], gap: "expired" });
  });
});

it("gets one object, and asks for no name that would be another path", async () => {
  const { api, connection } = await start();
  expect(await connection.get(PODS, "a")).toMatchObject(pod("a"));
  for (const name of ["z?", "", "..", "a/log", "\ud800"]) expect(await connection.get(PODS, name)).toBeUndefined();
  expect(await connection.get(PODS, "a", "..")).toBeUndefined();
  expect(api.requests).toEqual(["/api/v1/namespaces/default/pods/a", "/api/v1/namespaces/default/pods/z%3F"]);
});

it("discovers each kind once, and names a stale group", async () => {
  const widgets = ["v2", "v1"].map((version) => ({ apiVersion: `x.io/${version}`, kind: "W", plural: "ws" }));
  const review = { apiVersion: "x.io/v1", kind: "Review", plural: "reviews", verbs: ["create"] };
  const { connection } = await start({ resources: [...widgets, review], stale: ["metrics.k8s.io/v1beta1"] });
  const { version, discovery } = await survey(connection);
  expect(version).toEqual({ text: "v1.34.3", minor: 34 });
  expect(discovery.listable().filter(({ group }) => group === "x.io")).toMatchObject([{ kind: "W", version: "v2" }]);
  expect(discovery.find({ group: "x.io", version: "v1", kind: "W" })?.version).toBe("v1");
  expect([...discovery.stale.keys()]).toEqual(["metrics.k8s.io/v1beta1"]);
  expect(discovery.doubtAbout("metrics.k8s.io")?.reason).toBe("stale");
});

it("asks an old server group by group, and sends no token without TLS", async () => {
  const resources = ["pods", "pods/log"].map((name) => ({ name, kind: "Pod", namespaced: true, verbs: ["list"] }));
  const groups = [{ versions: [{ groupVersion: "dead.io/v1" }] }];
  const answers = { "/api": { versions: ["v1"] }, "/apis": { groups }, "/api/v1": { resources } };
  const server = createServer(({ url, headers }, response) => {
    const code = url in answers && !headers.authorization ? 200 : 404;
    response.writeHead(code, { "content-encoding": "gzip" }).end(gzipSync(JSON.stringify(answers[url] ?? {})));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const cluster = { server: `http://127.0.0.1:${server.address().port}` };
  const discovery = await (await connect({ kubeconfig: (await start()).api.kubeconfigWith({ cluster }) })).discover();
  expect([discovery.resources, [...discovery.stale.keys()]]).toEqual([[PODS], ["dead.io/v1"]]);
});

it.each([
  ["end", undefined],
  ["destroy", "unavailable"],
])("watches until the server's %s", async (how, reason) => {
  const { api, connection } = await start();
  const { resourceVersion } = await connection.listAll(PODS);
  api.remove(pod("a"));
  const events = await connection.watch(PODS, resourceVersion);
  expect((await events.next()).value).toMatchObject({ type: "DELETED", object: pod("a") });
  api.endWatches(how);
  expect((await orClusterError(events.next())).reason).toBe(reason);
  api.compact();
  expect((await orClusterError((await connection.watch(PODS, resourceVersion)).next())).reason).toBe("expired");
});

describe("what is no API server", () => {
  async function answering(answer) {
    const server = createServer(({ url }, response) => {
      const [code, body] = answer(new URL(url, "http://127.0.0.1").searchParams.get("continue") ?? "");
      response.writeHead(code).end(typeof body === "string" ? body : JSON.stringify(body));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close());
    const cluster = { server: `http://127.0.0.1:${server.address().port}` };
    return connect({ kubeconfig: (await start()).api.kubeconfigWith({ cluster }) });
  }

  it.each([
    [404, "<html>Not Found</html>"],
    [404, { message: "no route" }],
    [404, ""],
    [200, { message: "log in" }],
  ])("does not say by %i %j that an object is absent, or what it is", async (...answer) => {
    const connection = await answering(() => answer);
    expect(await orClusterError(connection.get(PODS, "a"))).toMatchObject({ reason: "unavailable" });
    expect(await orClusterError(connection.version())).toMatchObject({ reason: "unavailable" });
  });

  it.each([
    ["repeat", () => "a"],
    ["cycle", (token) => (token === "a" ? "b" : "a")],
    ["never end", (token) => String(Number(token) + 1)],
  ])("ends a list whose tokens %s", async (_, next) => {
    const connection = await answering((token) => [200, { items: [pod("a")], metadata: { continue: next(token) } }]);
    expect(await orClusterError(connection.listAll(PODS))).toMatchObject({ reason: "unavailable" });
  });
});
