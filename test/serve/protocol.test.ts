import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { Agent, request } from "node:https";
import { join } from "node:path";
import { connect } from "node:tls";
import { describe, expect, test, vi } from "vitest";
import { clusterQueue, review, startServing } from "../support/reviews.ts";
import { crdWith } from "../support/schemas.ts";
import { certificate } from "../support/tls.ts";

const NEGATIVE = clusterQueue({ nominalQuota: "-1" });
const soon = (attempt) => vi.waitFor(attempt, { timeout: 20_000 });

test.each(["v1", "v1beta1"])("a review in %s is answered in it, with its uid", async (version) => {
  const { send } = await startServing();
  const apiVersion = `admission.k8s.io/${version}`;
  const { json } = await send("/validate?timeout=10s", { ...review(clusterQueue()), apiVersion });
  expect(json).toEqual({ apiVersion, kind: "AdmissionReview", response: { uid: "call-1", allowed: true } });
});

test("a denial has every cause, with its field and rule id, in the details and in the message", async () => {
  const { ask } = await startServing();
  const { status } = await ask("/validate", clusterQueue({ nominalQuota: "-1", borrowingLimit: "1" }));
  expect(status).toMatchObject({ code: 422, reason: "Invalid", details: { kind: "ClusterQueue", name: "team-a" } });
  expect(status.details.causes.map(({ field }) => field.split(".").at(-1)).sort()).toEqual([
    "borrowingLimit",
    "nominalQuota",
  ]);
  for (const { message } of status.details.causes) {
    expect(message).toMatch(/\[kueue\/[a-z-]+\]$/);
    expect(status.message).toContain(message);
  }
});

test("warnings are single lines that the API server will not cut", async () => {
  const { ask } = await startServing({ mode: "warn" });
  const matchLabels = Object.fromEntries(
    Array.from({ length: 60 }, (_, i) => [`bad\n\tkey ${"x".repeat(300)}${i}`, "a"]),
  );
  const { allowed, warnings } = await ask(
    "/validate",
    clusterQueue({}, { spec: { namespaceSelector: { matchLabels } } }),
  );
  expect(allowed).toBe(true);
  expect(warnings.filter((text) => text.length > 256 || /[\n\t]/.test(text))).toEqual([]);
  expect(warnings.join("").length).toBeLessThan(4096);
  expect(warnings.at(-1)).toMatch(/^and \d+ more warnings$/);
});

describe("what is no review gets its cause, and the server goes on", () => {
  const deep = JSON.stringify(review({ apiVersion: "v1", kind: "ConfigMap", a: "@" })).replace(
    '"@"',
    "[".repeat(1e4) + "]".repeat(1e4),
  );
  test.each([
    ["nothing", "", 400, "empty"],
    ["not JSON", "hunter2", 400, "not JSON"],
    ["a list", "[]", 400, "not a JSON object"],
    ["another kind", { apiVersion: "v1", kind: "Pod" }, 400, "AdmissionReview"],
    ["no request", { ...review({}), request: null }, 400, "`request`"],
    ["no uid", review(clusterQueue(), null, { uid: 1 }), 400, "uid"],
    ["no object", review(null), 400, "request.object"],
    ["no kind", review({}), 400, "`kind`"],
    ["no old object", review(clusterQueue(), null, { operation: "UPDATE" }), 400, "oldObject"],
    ["no operation", review(clusterQueue(), null, { operation: "PATCH" }), 400, "operation"],
    ["too deep", deep, 400, "nested"],
    ["too large", " ".repeat(30_001), 413, "30000 bytes"],
  ])("%s", async (_, body, status, cause) => {
    const { send, ask, logs } = await startServing({ maxBodyBytes: 30_000 });
    expect(await send("/validate", body)).toMatchObject({ status, text: expect.stringContaining(cause) });
    expect((await ask("/validate", clusterQueue())).allowed).toBe(true);
    expect(JSON.stringify(logs)).not.toContain("hunter2");
  });

  test("an object that is too deep to judge can still be removed", async () => {
    const { send } = await startServing();
    const stored = { apiVersion: "v1", kind: "ConfigMap", a: "@" };
    const terminating = { ...stored, metadata: { deletionTimestamp: "2030-01-01T00:00:00Z" } };
    const answerTo = (sent) =>
      send("/validate", JSON.stringify(sent).replaceAll('"@"', "[".repeat(1e4) + "]".repeat(1e4)));
    const allowed = { status: 200, text: expect.stringContaining('"allowed":true') };
    expect(await answerTo(review(null, stored))).toMatchObject(allowed);
    expect(await answerTo(review(terminating, terminating))).toMatchObject(allowed);
    expect(await answerTo(review(stored, stored))).toMatchObject({ status: 400 });
  });

  test("a wrong path or method", async () => {
    const { send } = await startServing();
    expect([(await send("/other", "{}")).status, (await send("/validate")).status]).toEqual([404, 405]);
  });

  test("a body far past the cap, from a client that reads only when it has sent all", async () => {
    const { server, cert } = await startServing({ maxBodyBytes: 1000 });
    const socket = connect({ host: "127.0.0.1", port: server.port, ca: cert });
    const size = 20_000_000;
    const head = `POST /validate HTTP/1.1\r\nHost: a\r\nContent-Length: ${size}\r\n\r\n`;
    await new Promise((resolve, reject) =>
      socket.on("error", reject).write(head + " ".repeat(size), (error) => (error ? reject(error) : resolve(0))),
    );
    expect(Buffer.concat(await socket.toArray()).toString()).toMatch(/^HTTP\/1.1 413 /);
  });

  test("a body without a length, which is refused before it ends", async () => {
    const { server, cert } = await startServing({ maxBodyBytes: 1000 });
    const outgoing = request({
      host: "127.0.0.1",
      port: server.port,
      path: "/validate",
      method: "POST",
      ca: cert,
      agent: false,
    });
    outgoing.write(" ".repeat(2000));
    const [response] = await once(outgoing, "response");
    expect(response.statusCode).toBe(413);
    outgoing.destroy();
  });
});

test("slow and vanishing clients hold up nobody, and leave nothing behind", async () => {
  const { server, cert, ask } = await startServing({ maxBodyBytes: 1000 });
  for (let round = 0; round < 5; round++) {
    const socket = connect({ host: "127.0.0.1", port: server.port, ca: cert });
    await once(socket, "secureConnect");
    socket.write(`POST /validate HTTP/1.1\r\nHost: a\r\nContent-Length: 999\r\n\r\n${" ".repeat(900)}`);
    expect((await ask("/validate", clusterQueue())).allowed).toBe(true);
    socket.destroy();
  }
});

test("metrics and health are on a plain port too, which takes no review", async () => {
  const { server, ask } = await startServing({ metricsPort: 0 });
  await ask("/validate", NEGATIVE);
  const get = (path: string) => fetch(`http://127.0.0.1:${server.metricsPort}${path}`);
  expect(await (await get("/metrics")).text()).toContain(
    'usher_reviews_total{route="/validate",operation="CREATE",verdict="denied"} 1',
  );
  expect(await Promise.all(["/healthz", "/readyz", "/validate"].map(async (path) => (await get(path)).status))).toEqual(
    [200, 200, 404],
  );
});

test("a log line names the object and the rules, and holds nothing of its content", async () => {
  const { ask, logs } = await startServing();
  await ask(
    "/validate",
    clusterQueue({}, { spec: { namespaceSelector: { matchLabels: { "hunter2 ": "hunter2 " } } } }),
  );
  expect(logs.at(-1)).toMatchObject({
    message: "denied",
    kind: "ClusterQueue",
    name: "team-a",
    errors: [expect.any(String)],
  });
  expect(JSON.stringify(logs)).not.toContain("hunter2");
});

test("a certificate is swapped only for a pair that matches", async () => {
  const { folder, send, logs, cert } = await startServing();
  const next = await certificate("renewed");
  const peer = async () => (await send("/healthz", undefined, { ca: [cert, next.cert] })).peer;
  writeFileSync(join(folder, "tls.crt"), next.cert);
  await soon(() => expect(logs.at(-1)).toMatchObject({ level: "error", what: "certificate" }));
  expect(await peer()).toBe("usher-test");
  writeFileSync(join(folder, "tls.key"), next.key);
  await soon(async () => expect(await peer()).toBe("renewed"));
});

test("the configuration is reloaded, and a bad one never replaces a good one", async () => {
  const { folder, ask, logs, send } = await startServing((at) => ({ config: join(at, "usher.yaml") }), {
    "usher.yaml": "version: 1",
  });
  expect((await ask("/validate", NEGATIVE)).allowed).toBe(false);
  writeFileSync(join(folder, "usher.yaml"), "version: 1\nrules: {kueue/*: warning}");
  await soon(async () => expect((await ask("/validate", NEGATIVE)).allowed).toBe(true));
  writeFileSync(join(folder, "usher.yaml"), "version: 1\nrules: []");
  await soon(() => expect(logs.at(-1).error).toContain("usher.yaml:2: "));
  expect((await ask("/validate", NEGATIVE)).allowed).toBe(true);
  expect((await send("/metrics")).text).toContain('usher_reload_failing{what="configuration"} 1');
});

test.each([
  ["a missing certificate", () => ({ tlsCertFile: "/nowhere/tls.crt" }), "no such file"],
  ["a bad configuration", (at) => ({ config: join(at, "tls.key") }), "tls.key:1"],
])("%s stops the start, with the cause", async (_, options, cause) => {
  await expect(startServing(options)).rejects.toThrow(cause);
});

test("a drain fails readiness, and answers while it asks clients to leave", async () => {
  const { server, send, cert } = await startServing();
  const agent = new Agent({ keepAlive: true, ca: cert });
  const kept = await send("/validate", review(clusterQueue()), { agent });
  expect(kept.headers["keep-alive"]).toBe("timeout=120");
  const closed = server.close(1500);
  const [during, ready] = await Promise.all([send("/validate", review(clusterQueue()), { agent }), send("/readyz")]);
  expect([during.status, during.headers.connection, ready.status]).toEqual([200, "close", 503]);
  await closed;
  await expect(send("/healthz")).rejects.toThrow("ECONNREFUSED");
});

describe("a costly review", () => {
  const patterns = Array.from({ length: 400 }, (_, i) => [
    `p${i}`,
    { type: "string", pattern: `^(\\pL|x${i}){1,1000}$`, default: "a" },
  ]);
  const costly = crdWith({ type: "object", properties: Object.fromEntries(patterns) });

  test("is left to the failure policy once its time is up, and the answer says so", async () => {
    const { send } = await startServing({ deadlineMilliseconds: 1 });
    expect(await send("/validate", review(costly))).toMatchObject({
      status: 500,
      text: expect.stringContaining("ran out of time"),
    });
  });

  test("is refused for too many values, unless it is a removal", async () => {
    const { send } = await startServing();
    const withValues = (count) => clusterQueue({}, { spec: { many: Array(count).fill(0) } });
    const refusal = { status: 400, text: expect.stringContaining("limit of 500000") };
    expect(await send("/validate", review(withValues(600_000)))).toMatchObject(refusal);
    expect(await send("/validate", review(withValues(3e6)))).toMatchObject(refusal);
    expect((await send("/validate", review(null, withValues(600_000)))).json.response.allowed).toBe(true);
  });
});
