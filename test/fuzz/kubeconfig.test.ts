import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect } from "vitest";
import { findAccess } from "../../src/cluster/kubeconfig.ts";
import { proxyFor } from "../../src/net/proxy.ts";
import { UsageError } from "../../src/util/errors.ts";
import { lazy } from "../../src/util/lazy.ts";
import { fuzz } from "../support/fuzz.ts";
import { folderWith } from "../support/usher.ts";

/** Mostly what belongs there, so that the later steps are reached. */
const mostly = (arbitrary) =>
  fc.oneof({ arbitrary, weight: 8 }, { arbitrary: fc.jsonValue({ maxDepth: 1 }), weight: 1 });
const text = (...values: string[]) => mostly(fc.constantFrom(...values));
const named = (key: string, fields) =>
  mostly(
    fc.array(mostly(fc.record({ name: text("a"), [key]: mostly(fc.record(fields)) })), { minLength: 1, maxLength: 2 }),
  );

const kubeconfig = fc.record({
  "current-context": text("a", "b"),
  clusters: named("cluster", {
    server: text("https://127.0.0.1:1", "127.0.0.1:1", "://"),
    "certificate-authority": text("ca"),
  }),
  users: named("user", { tokenFile: text("token"), exec: mostly(fc.record({ command: text("./login") })) }),
  contexts: named("context", { cluster: text("a"), user: text("a"), namespace: text("team") }),
});
const file = lazy(() => join(folderWith({}), "kubeconfig"));

fuzz(
  "a kubeconfig gives a server and a namespace, or a message",
  fc.property(kubeconfig, (config) => {
    writeFileSync(file(), JSON.stringify(config));
    let access;
    try {
      access = findAccess({ kubeconfig: file() });
    } catch (error) {
      return void expect(error).toBeInstanceOf(UsageError);
    }
    expect(access).toMatchObject({
      cluster: { server: expect.stringMatching(/^http/) },
      namespace: expect.any(String),
    });
  }),
);

fuzz(
  "loopback is never proxied, whatever NO_PROXY holds",
  fc.property(fc.string(), (NO_PROXY) => {
    const env = { HTTPS_PROXY: "proxy.example", NO_PROXY };
    expect(proxyFor(new URL("https://127.0.0.1"), env)).toBeUndefined();
    expect([undefined, "http://proxy.example"]).toContain(proxyFor(new URL("https://192.0.2.1"), env));
  }),
);
