import { join } from "node:path";
import { onTestFinished } from "vitest";
import { serve } from "../../src/commands/serve/serve.ts";
import { call, certificate } from "./tls.ts";
import { folderWith } from "./usher.ts";

/** An AdmissionReview: a create, or with `old` an update. */
export function review(object: object | null, old: object | null = null, request = {}) {
  const operation = old ? (object ? "UPDATE" : "DELETE") : "CREATE";
  return {
    apiVersion: "admission.k8s.io/v1",
    kind: "AdmissionReview",
    request: { uid: "call-1", operation, object, oldObject: old, ...request },
  };
}

export function clusterQueue(quota = {}, { metadata = {}, spec = {} } = {}) {
  const flavors = [{ name: "spot", resources: [{ name: "cpu", nominalQuota: "8", ...quota }] }];
  return {
    apiVersion: "kueue.x-k8s.io/v1beta2",
    kind: "ClusterQueue",
    metadata: { name: "team-a", ...metadata },
    spec: { namespaceSelector: {}, resourceGroups: [{ coveredResources: ["cpu"], flavors }], ...spec },
  };
}

const pair = certificate();

/** `usher serve` on loopback until the test ends. `options` may be a function of the folder that holds `files`. */
export async function startServing(options = {}, files = {}) {
  const { cert, key } = await pair;
  const folder = folderWith({ "tls.crt": cert, "tls.key": key, ...files });
  const logs = [];
  const record = (level) => (fields, message) => logs.push({ level, message, ...fields });
  const server = await serve({
    tlsCertFile: join(folder, "tls.crt"),
    tlsKeyFile: join(folder, "tls.key"),
    host: "127.0.0.1",
    port: 0,
    config: false,
    log: { info: record("info"), warn: record("warn"), error: record("error") },
    ...(typeof options === "function" ? options(folder) : options),
  });
  onTestFinished(() => server.close());
  const send = (path: string, body?, rest = {}) => call({ port: server.port, path, body, ca: cert, ...rest });
  const ask = async (path: string, ...about) => (await send(path, review(...about))).json.response;
  return { server, folder, logs, cert, send, ask };
}
