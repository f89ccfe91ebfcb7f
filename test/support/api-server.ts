// A mock API server on loopback: discovery, get, paged lists and watches, with faults that a test scripts.
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { createServer } from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stringify } from "../../src/util/json.ts";
import { certificate } from "./tls.ts";

interface MockResource {
  readonly apiVersion: string;
  readonly kind: string;
  readonly plural: string;
  readonly namespaced?: boolean;
  readonly verbs?: string[];
  /** Objects that are made as their page is asked for, in place of stored ones. */
  readonly generated?: { readonly count: number; item(index: number): object };
}

interface Fault {
  /** Tested against the path and query. */
  readonly match: RegExp;
  /** `cut` ends the connection in the middle of the body; `hang` never answers. */
  readonly answer: number | "cut" | "hang";
  /** Always, unless given. */
  times?: number;
  readonly retryAfter?: number;
  readonly message?: string;
}

const BUILT_IN: MockResource[] = [
  { apiVersion: "v1", kind: "Namespace", plural: "namespaces" },
  { apiVersion: "v1", kind: "ConfigMap", plural: "configmaps", namespaced: true },
  { apiVersion: "v1", kind: "Secret", plural: "secrets", namespaced: true },
  { apiVersion: "v1", kind: "Service", plural: "services", namespaced: true },
  { apiVersion: "v1", kind: "Pod", plural: "pods", namespaced: true },
  { apiVersion: "apps/v1", kind: "Deployment", plural: "deployments", namespaced: true },
  { apiVersion: "batch/v1", kind: "Job", plural: "jobs", namespaced: true },
  { apiVersion: "apiextensions.k8s.io/v1", kind: "CustomResourceDefinition", plural: "customresourcedefinitions" },
];
const ROUTE = /^\/(?:api|apis\/([^/]+))\/([^/]+)(?:\/namespaces\/([^/]+)(?=\/))?\/([^/]+)(?:\/([^/]+))?$/;

const groupOf = (apiVersion: string) => (apiVersion.includes("/") ? apiVersion.split("/")[0] : "");
const versionOf = (apiVersion: string) => apiVersion.split("/").at(-1);
const shelfOf = ({ apiVersion, kind }) => `${groupOf(apiVersion)}/${kind}`;
const keyOf = ({ metadata }) => `${metadata.namespace ?? ""}/${metadata.name}`;
const status = (code: number, message = "", metadata = {}) => ({ kind: "Status", code, message, metadata });

const resourcesOf = ({ spec }): MockResource[] =>
  spec.versions
    .filter(({ served }) => served)
    .map(({ name }) => ({ ...spec.names, apiVersion: `${spec.group}/${name}`, namespaced: spec.scope !== "Cluster" }));

function aggregatedDiscovery(resources: MockResource[], stale: string[], core: boolean) {
  const apiVersions = [...new Set([...resources.map(({ apiVersion }) => apiVersion), ...stale])];
  const describe = (apiVersion: string) => ({
    version: versionOf(apiVersion),
    freshness: stale.includes(apiVersion) ? "Stale" : "Current",
    resources: resources
      .filter((resource) => resource.apiVersion === apiVersion)
      .map(({ plural, kind, namespaced, verbs = ["get", "list", "watch"] }) => ({
        resource: plural,
        responseKind: { kind },
        scope: namespaced ? "Namespaced" : "Cluster",
        verbs,
      })),
  });
  const items = [...new Set(apiVersions.map(groupOf))]
    .filter((name) => (name === "") === core)
    .map((name) => ({ metadata: { name }, versions: apiVersions.filter((id) => groupOf(id) === name).map(describe) }));
  return { kind: "APIGroupDiscoveryList", items };
}

/** A stored CRD makes its kind served. Objects are served in any version, unconverted. */
export async function startApiServer({
  objects = [] as object[],
  resources = [] as MockResource[],
  stale = [] as string[],
  gitVersion = "v1.34.3",
  tls = {},
} = {}) {
  const shelves = new Map<string, Map<string, object>>();
  const shelf = (id) => shelves.get(shelfOf(id)) ?? shelves.set(shelfOf(id), new Map()).get(shelfOf(id));
  const served = () => [...BUILT_IN, ...resources, ...[...shelf(BUILT_IN.at(-1)).values()].flatMap(resourcesOf)];
  const history: { revision: number; type: string; object: object }[] = [];
  const watches = new Map<ServerResponse, (event: (typeof history)[number]) => void>();
  const faults: Fault[] = [];
  const requests: string[] = [];
  const tokens = new Set(["mock-token"]);
  let [revision, compacted] = [1, 0];

  function record(type: string, object) {
    object.metadata.resourceVersion = String(++revision);
    history.push({ revision, type, object });
    for (const tell of watches.values()) tell({ revision, type, object });
  }

  function put(given) {
    const old = shelf(given).get(keyOf(given));
    const object = { ...given, metadata: { uid: old?.metadata.uid ?? `uid-${revision}`, ...given.metadata } };
    shelf(object).set(keyOf(object), object);
    record(old ? "MODIFIED" : "ADDED", object);
  }

  function remove(given) {
    const old = shelf(given).get(keyOf(given));
    shelf(given).delete(keyOf(given));
    record("DELETED", structuredClone(old));
  }

  function watch(response: ServerResponse, since: number, selects, present) {
    const send = (type: string, object) => response.write(`${stringify({ type, object })}\n`);
    response.writeHead(200).flushHeaders();
    if (since < compacted) return void response.end(stringify({ type: "ERROR", object: status(410) }));
    const tell = ({ type, object }) => {
      if (type === "BOOKMARK") send(type, object);
      else if (selects(object)) send(type, present(object));
    };
    history.filter((event) => event.revision > since).forEach(tell);
    watches.set(response, tell);
    response.on("close", () => watches.delete(response));
  }

  /** The body of the answer; nothing for a watch. */
  function answer({ pathname, searchParams: query }: URL, response: ServerResponse) {
    if (pathname === "/version") return { gitVersion };
    if (pathname === "/api" || pathname === "/apis") return aggregatedDiscovery(served(), stale, pathname === "/api");
    const [, group, version, namespace, plural, name] = ROUTE.exec(decodeURIComponent(pathname)) ?? [];
    const apiVersion = group ? `${group}/${version}` : version;
    if (stale.includes(apiVersion)) return status(503);
    const resource = served().find((known) => known.apiVersion === apiVersion && known.plural === plural);
    if (!resource) return status(404);
    const selects = (object) =>
      shelfOf(object) === shelfOf(resource) &&
      (!namespace || object.metadata.namespace === namespace) &&
      (!name || object.metadata.name === name);
    const present = (object) => ({ ...object, apiVersion });
    if (query.has("watch")) return watch(response, Number(query.get("resourceVersion")), selects, present);
    const stored = [...shelf(resource).values()].filter(selects);
    if (name) return stored[0] ? present(stored[0]) : status(404);
    const { count, item } = resource.generated ?? { count: stored.length, item: (index: number) => stored[index] };
    const start = Number.parseInt(query.get("continue") ?? "0", 10);
    const end = Math.min(count, start + Number(query.get("limit") ?? count));
    const items = Array.from({ length: end - start }, (_, index) => present(item(start + index)));
    return {
      metadata: { resourceVersion: String(revision), continue: end < count ? String(end) : "" },
      items: BUILT_IN.includes(resource) ? items.map(({ apiVersion: _, kind: __, ...item }) => item) : items,
    };
  }

  const pair = await certificate("mock-api-server");
  const server = createServer({ ...pair, ...tls }, (request, response) => {
    const url = new URL(request.url, "https://127.0.0.1");
    const send = (body, headers = {}) =>
      response.writeHead(body.kind === "Status" ? body.code : 200, headers).end(stringify(body));
    requests.push(request.url);
    if (request.method !== "GET") throw new Error(`usher must only read, and sent ${request.method}`);
    const token = request.headers.authorization?.replace("Bearer ", "");
    if (!tokens.has(token) && !request.socket.authorized) return send(status(401));
    const fault = faults.find(({ match, times = 1 }) => times > 0 && match.test(request.url));
    if (!fault) {
      const body = answer(url, response);
      return body && send(body);
    }
    if (fault.times) fault.times--;
    if (fault.answer === "hang") return;
    if (fault.answer === "cut") return response.write('{"items":[', () => response.destroy());
    const metadata = fault.answer === 410 ? { continue: `${url.searchParams.get("continue") ?? 0}-newer` } : {};
    send(
      status(fault.answer, fault.message, metadata),
      "retryAfter" in fault ? { "retry-after": fault.retryAfter } : {},
    );
  });
  objects.forEach(put);
  await once(server.listen(0, "127.0.0.1"), "listening");

  const folder = mkdtempSync(join(tmpdir(), "usher-api-"));
  const cluster = {
    server: `https://127.0.0.1:${server.address().port}`,
    "certificate-authority-data": Buffer.from(pair.cert).toString("base64"),
  };
  let files = 0;

  /** Writes a kubeconfig for this server, and gives its path. */
  function kubeconfigWith({ user = { token: "mock-token" } as object, context = {}, ...overrides } = {}) {
    const file = join(folder, `kubeconfig-${files++}`);
    const config = {
      "current-context": "mock",
      clusters: [{ name: "mock", cluster: { ...cluster, ...overrides.cluster } }],
      users: [{ name: "mock", user }],
      contexts: [{ name: "mock", context: { cluster: "mock", user: "mock", ...context } }],
    };
    writeFileSync(file, JSON.stringify(config));
    return file;
  }

  return {
    kubeconfig: kubeconfigWith(),
    kubeconfigWith,
    cluster,
    folder,
    /** The path and query of each request so far. */
    requests,
    /** The bearer tokens that it accepts. */
    tokens,
    put,
    remove,
    /** Scripts a fault, and gives the function that mends it. */
    fail(fault: Fault) {
      faults.push(fault);
      return () => void faults.splice(faults.indexOf(fault), 1);
    },
    bookmark() {
      const object = { metadata: { resourceVersion: String(revision) } };
      for (const tell of watches.values()) tell({ revision, type: "BOOKMARK", object });
    },
    /** A watch from before now gets a 410. */
    compact() {
      compacted = revision;
    },
    endWatches(how: "end" | "destroy" = "end") {
      for (const response of watches.keys()) response[how]();
      watches.clear();
    },
    async stop() {
      server.close().closeAllConnections();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
