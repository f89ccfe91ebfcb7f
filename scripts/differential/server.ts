import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Agent, request } from "node:https";
import { dirname, join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { load } from "js-yaml";
import { valueAt } from "../../src/field/path.ts";
import { parseJson } from "../../src/manifest/json.ts";
import { isObject, type Json, type JsonObject, stringify } from "../../src/util/json.ts";
import { isCrd, metadataOf } from "./seeds.ts";

export interface Answer {
  readonly status: number;
  /** The object as it would be stored, or a `Status`. */
  readonly body: JsonObject;
  readonly warnings: readonly string[];
}

const LOOPBACK = /^(127(\.\d+){3}|\[::1\]|localhost)$/;
const PATIENCE = { tries: 100, milliseconds: 100 };

export const succeeded = ({ status }: Answer) => status < 300;

/** The current context's cluster and user, as one map. Tokens and client certificates are understood. */
function readContext(file: string): JsonObject {
  const config = load(readFileSync(file, "utf8")) as Json;
  const named = (what: string, name: Json | undefined): JsonObject => {
    const entries = valueAt(config, [`${what}s`]);
    const entry = Array.isArray(entries) ? entries.find((item) => valueAt(item, ["name"]) === name) : undefined;
    const found = valueAt(entry, [what]);
    if (!isObject(found)) throw new Error(`${file} has no ${what} named ${name}`);
    return found;
  };
  const context = named("context", valueAt(config, ["current-context"]));
  return { ...named("cluster", context.cluster), ...named("user", context.user) };
}

/** A throwaway kube-apiserver, over one connection. The test stores objects, so it must be on this machine. */
export class Server {
  private readonly kubeconfig: string;
  private readonly origin: URL;
  private readonly agent: Agent;
  private readonly authorization: Record<string, string>;

  constructor(kubeconfig: string) {
    const context = readContext(kubeconfig);
    this.kubeconfig = kubeconfig;
    this.origin = new URL(String(context.server));
    if (!LOOPBACK.test(this.origin.hostname)) {
      throw new Error(`${this.origin.host} is not on loopback: run this against a throwaway server only`);
    }
    const pem = (key: string) => {
      const [data, file] = [context[`${key}-data`], context[key]];
      if (typeof data === "string") return Buffer.from(data, "base64");
      return typeof file === "string" ? readFileSync(resolve(dirname(kubeconfig), file)) : undefined;
    };
    const tls = { ca: pem("certificate-authority"), cert: pem("client-certificate"), key: pem("client-key") };
    this.agent = new Agent({ ...tls, keepAlive: true, maxSockets: 1 });
    this.authorization = context.token ? { authorization: `Bearer ${context.token}` } : {};
  }

  call(method: string, path: string, body?: Json, contentType?: string): Promise<Answer> {
    const type = contentType ?? (method === "PATCH" ? "application/merge-patch+json" : "application/json");
    const options = { method, agent: this.agent, headers: { ...this.authorization, "content-type": type } };
    return new Promise((done, fail) => {
      const sent = request(`${this.origin.origin}${path}`, options, (response) => {
        text(response).then((content) => {
          const parsed = content.startsWith("{") ? parseJson(content) : undefined;
          const warnings = (response.headersDistinct.warning ?? []).map((line) => line.replace(/^299 - "|"$/g, ""));
          done({ status: response.statusCode ?? 0, body: isObject(parsed) ? parsed : { message: content }, warnings });
        }, fail);
      });
      // The server hangs up on a request that makes its validation panic, and goes on serving.
      sent.on("error", (fault: NodeJS.ErrnoException) =>
        fault.code === "ECONNRESET" ? done({ status: 500, body: { message: "hung up" }, warnings: [] }) : fail(fault),
      );
      sent.end(body === undefined ? undefined : stringify(body));
    });
  }

  async minorRelease(): Promise<number> {
    return Number.parseInt(String((await this.call("GET", "/version")).body.minor), 10);
  }

  /** Where objects of the seed's kind are posted. It waits, since a new CRD takes a moment to be served. */
  async collectionOf(seed: JsonObject, namespace: string): Promise<string> {
    const base = `/${String(seed.apiVersion).includes("/") ? "apis" : "api"}/${seed.apiVersion}`;
    for (let tries = 0; tries < PATIENCE.tries; tries++) {
      const { resources } = (await this.call("GET", base)).body;
      const found = (Array.isArray(resources) ? resources : [])
        .filter(isObject)
        .find(({ kind, name }) => kind === seed.kind && !String(name).includes("/"));
      if (found) return `${base}${found.namespaced ? `/namespaces/${namespace}` : ""}/${found.name}`;
      await sleep(PATIENCE.milliseconds);
    }
    throw new Error(`the server does not serve ${seed.apiVersion} ${seed.kind}`);
  }

  /** Runs kubectl on one object. Its refusals come as text, with no causes. */
  async kubectl(args: readonly string[], object: JsonObject): Promise<Answer> {
    const cache = `--cache-dir=${join(dirname(this.kubeconfig), "kubectl-cache")}`;
    const child = spawn("kubectl", [
      `--kubeconfig=${this.kubeconfig}`,
      cache,
      ...args,
      "--filename=-",
      "--output=json",
    ]);
    child.stdin.end(stringify(object));
    const [output, message, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "exit"),
    ]);
    const body = status === 0 ? parseJson(output) : undefined;
    if (isObject(body)) return { status: 200, body, warnings: [] };
    return { status: /\((Forbidden|NotFound|Conflict)\)/.test(message) ? 409 : 422, body: { message }, warnings: [] };
  }

  async established(crd: string): Promise<void> {
    for (let tries = 0; tries < PATIENCE.tries; tries++) {
      const conditions = valueAt((await this.call("GET", crd)).body, ["status", "conditions"]);
      const met = Array.isArray(conditions) ? conditions.filter(isObject) : [];
      if (met.some(({ type, status }) => type === "Established" && status === "True")) return;
      await sleep(PATIENCE.milliseconds);
    }
    throw new Error(`${crd} does not become established`);
  }

  /** A bare API server has no controllers, so the finalizers are lifted here. */
  async remove(item: string): Promise<void> {
    const { body } = await this.call("DELETE", `${item}?gracePeriodSeconds=0&propagationPolicy=Background`);
    if (body.kind === "Namespace") await this.call("PUT", `${item}/finalize`, { ...body, spec: {} });
    if (metadataOf(body).finalizers && !isCrd(body)) await this.call("PATCH", item, { metadata: { finalizers: null } });
  }
}
