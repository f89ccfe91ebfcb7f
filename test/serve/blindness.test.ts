// The ways in which the API server could stop reaching usher, or usher stop following its files, without a sign.

import { readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { Duplex } from "node:stream";
import { connect as connectSecurely } from "node:tls";
import { expect, onTestFinished, test, vi } from "vitest";
import { startServing } from "../support/reviews.ts";
import { certificate } from "../support/tls.ts";

const DAY = 24 * 60 * 60 * 1000;
const soon = (attempt) => vi.waitFor(attempt, { timeout: 20_000 });
const validFor = (from, until) =>
  certificate("next", {
    notBeforeDate: new Date(Date.now() + from * DAY),
    notAfterDate: new Date(Date.now() + until * DAY),
  });

function install(folder, { cert, key }) {
  writeFileSync(join(folder, "tls.crt"), cert);
  writeFileSync(join(folder, "tls.key"), key);
}

function travel(days) {
  const now = vi.spyOn(Date, "now").mockReturnValue(Date.now() + days * DAY);
  onTestFinished(() => now.mockRestore());
}

/** An event in the folder does what the next poll would. */
const nudge = (folder) => writeFileSync(join(folder, "nudge"), "");

test("an expired certificate does not replace a good one", async () => {
  const { folder, send, logs } = await startServing();
  install(folder, await validFor(-2, -1));
  await soon(() => expect(logs.at(-1).error).toContain("expired"));
  const { peer, text } = await send("/metrics");
  expect([peer, text]).toEqual(["usher-test", expect.stringContaining('usher_reload_failing{what="certificate"} 1')]);
});

test("a certificate that is not valid yet waits for its time", async () => {
  const { folder, send, logs } = await startServing();
  install(folder, await validFor(1, 30));
  await soon(() => expect(logs.at(-1).error).toContain("not valid before"));
  expect((await send("/healthz")).peer).toBe("usher-test");
  travel(2);
  nudge(folder);
  await soon(async () => expect((await send("/healthz", undefined, { rejectUnauthorized: false })).peer).toBe("next"));
});

test("an expired certificate stops the start", async () => {
  const { cert, key } = await validFor(-2, -1);
  await expect(startServing({}, { "tls.crt": cert, "tls.key": key })).rejects.toThrow("expired");
});

test("the expiry is exported, and past it the server is not ready", async () => {
  const { cert, key } = await validFor(-1, 10);
  const { send } = await startServing({}, { "tls.crt": cert, "tls.key": key });
  const get = (path) => send(path, undefined, { ca: cert });
  const expiry = Number(/^usher_certificate_expiry_timestamp_seconds (.*)/m.exec((await get("/metrics")).text)[1]);
  expect((expiry * 1000 - Date.now()) / DAY).toBeCloseTo(10, 1);
  expect((await get("/readyz")).status).toBe(200);
  travel(11);
  expect(await get("/readyz")).toMatchObject({ status: 503, text: "the certificate has expired\n" });
});

/** Says hello, and answers the server's certificate with the alert `bad_certificate`, as the API server would. */
function distrust(socket) {
  const write = (hello, _, done) => socket.write(hello, done);
  connectSecurely({ socket: new Duplex({ read() {}, write }), maxVersion: "TLSv1.2" });
  socket.once("data", () => socket.end(Buffer.from([21, 3, 3, 0, 2, 2, 42])));
}

test.each([
  ["certificate", distrust],
  ["other", (socket) => socket.end("GET / HTTP/1.0\r\n\r\n").resume()],
])("a failed handshake is counted under the cause `%s`", async (cause, speak) => {
  const { server, send } = await startServing();
  speak(connect(server.port, "127.0.0.1").on("error", () => {}));
  await soon(async () =>
    expect((await send("/metrics")).text).toContain(`usher_tls_handshake_failures_total{cause="${cause}"} 1`),
  );
});

test("a reload that failed for another file's sake is tried again, and logged once", async () => {
  const { folder, send, logs } = await startServing((at) => ({ config: join(at, "usher.yaml") }), {
    "usher.yaml": "version: 1",
  });
  const failing = async (value) =>
    expect((await send("/metrics")).text).toContain(`usher_reload_failing{what="configuration"} ${value}`);
  writeFileSync(join(folder, "usher.yaml"), "version: 1\nexisting: [state.yaml]");
  await soon(() => failing(1));
  writeFileSync(join(folder, "state.yaml"), "apiVersion: v1\nkind: Namespace\nmetadata: {name: a}");
  await soon(() => failing(0));
  expect(logs.filter(({ level }) => level === "error")).toHaveLength(1);
});

test("the chart's alerts name only metrics that usher has", async () => {
  const text = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
  const { send } = await startServing();
  const elsewhere = text("src/commands/serve/live.ts") + text("src/commands/volcano/relay-metrics.ts");
  const known = new Set(((await send("/metrics")).text + elsewhere).match(/usher_\w+/g));
  const used = text("deploy/chart/alerts.yaml").match(/usher_\w+/g);
  expect([used.length > 0, used.filter((name) => !known.has(name))]).toEqual([true, []]);
});
