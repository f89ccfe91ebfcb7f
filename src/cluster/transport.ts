import { get as getPlain, type IncomingMessage } from "node:http";
import { get as getSecure, type RequestOptions } from "node:https";
import { pipeline, type Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { createGunzip } from "node:zlib";
import manifest from "../../package.json" with { type: "json" };
import { parseJson } from "../manifest/json.ts";
import { readAtMost, secondsToWait } from "../net/response.ts";
import { describeError } from "../util/errors.ts";
import { isObject, type JsonObject } from "../util/json.ts";
import { Credentials } from "./credentials.ts";
import type { Access } from "./kubeconfig.ts";
import { ClusterError, errorOfStatus } from "./read-error.ts";

export interface Backoff {
  /** For one request, with its body. */
  readonly deadlineMilliseconds: number;
  /** The first wait after a failure that names none. It doubles each time. */
  readonly backOffMilliseconds: number;
}

interface Query {
  readonly path: string;
  readonly parameters?: Readonly<Record<string, string | number | undefined>>;
  readonly accept?: string | undefined;
  readonly deadlineMilliseconds?: number;
}

const BACKOFF: Backoff = { deadlineMilliseconds: 60_000, backOffMilliseconds: 200 };
/** A server that names a time to come back is busy; one that names none is more likely broken. */
const RETRIES = { invited: 10, uninvited: 4 };
const MAX_WAIT_SECONDS = 30;
const MAX_BODY_MIB = 256;
const CUT = new Set(["ECONNRESET", "EPIPE", "ERR_STREAM_PREMATURE_CLOSE", "Z_BUF_ERROR"]);

/** A failed attempt that another may mend. */
class Setback {
  readonly failure: ClusterError;
  readonly retryAfterSeconds: number | undefined;

  constructor(failure: ClusterError, retryAfterSeconds?: number) {
    this.failure = failure;
    this.retryAfterSeconds = retryAfterSeconds && Math.min(retryAfterSeconds, MAX_WAIT_SECONDS);
  }
}

export function parseObject(text: string): JsonObject | undefined {
  try {
    const value = parseJson(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

async function readObject(body: Readable): Promise<JsonObject | undefined> {
  const bytes = await readAtMost(body, MAX_BODY_MIB * 2 ** 20);
  if (!bytes) throw new ClusterError("unavailable", `the answer is over ${MAX_BODY_MIB} MiB`);
  return parseObject(bytes.toString());
}

/** Whoever reads the result gets the errors of both streams. */
const unpacked = (response: IncomingMessage): Readable =>
  response.headers["content-encoding"] === "gzip" ? pipeline(response, createGunzip(), () => {}) : response;

/** Sends GET requests, and nothing else. It follows no redirect. Every failure is a `ClusterError`. */
export class Transport {
  private readonly backoff: Backoff;
  private readonly server: string;
  private readonly credentials: Credentials;
  /** Ends each request or wait that is under way. */
  private readonly pending = new Set<AbortController>();
  private closed = false;

  constructor(access: Access, backoff: Partial<Backoff> = {}) {
    this.backoff = { ...BACKOFF, ...backoff };
    this.server = access.cluster.server;
    this.credentials = new Credentials(access);
  }

  object(query: Query): Promise<JsonObject> {
    return this.persist(query, async (body) => {
      const object = await readObject(body);
      if (object) return object;
      throw new ClusterError("unavailable", "the answer is not that of an API server");
    });
  }

  /** The body of an answer that has begun well. It fails at the deadline. */
  stream(query: Query): Promise<Readable> {
    return this.persist(query, async (body) => body);
  }

  /** Ends early once the transport is closed. */
  private async wait(milliseconds: number): Promise<void> {
    const stop = this.begin();
    await sleep(milliseconds, undefined, { signal: stop.signal }).catch(() => {});
    this.pending.delete(stop);
  }

  close(): void {
    this.closed = true;
    for (const stop of this.pending) stop.abort();
  }

  private begin(): AbortController {
    const stop = new AbortController();
    if (this.closed) stop.abort();
    this.pending.add(stop);
    return stop;
  }

  private async persist<T>(query: Query, read: (body: Readable) => Promise<T>): Promise<T> {
    for (let retries = 0; ; retries++) {
      const outcome = await this.attempt(query, read, retries === 0);
      if (!(outcome instanceof Setback)) return outcome;
      const { failure, retryAfterSeconds: seconds } = outcome;
      if (this.closed || retries >= (seconds === undefined ? RETRIES.uninvited : RETRIES.invited)) throw failure;
      await this.wait(seconds === undefined ? this.backoff.backOffMilliseconds * 2 ** retries : seconds * 1000);
    }
  }

  private async attempt<T>(query: Query, read: (body: Readable) => Promise<T>, first: boolean): Promise<T | Setback> {
    const { deadlineMilliseconds = this.backoff.deadlineMilliseconds } = query;
    const options = await this.credentials.options().catch((failure) => {
      this.credentials.forget();
      throw failure;
    });
    const stop = this.begin();
    try {
      const response = await this.send(query, options, stop, deadlineMilliseconds);
      const code = response.statusCode ?? 0;
      if (code === 200) return await read(unpacked(response));
      const failure = errorOfStatus(code, await readObject(unpacked(response)));
      if (code === 401) this.credentials.forget();
      if (code === 401 && first) return new Setback(failure, 0);
      if (failure.reason !== "unavailable" || (code !== 429 && code < 500)) throw failure;
      return new Setback(failure, secondsToWait(response.headers["retry-after"]));
    } catch (error) {
      if (error instanceof ClusterError) throw error;
      if (stop.signal.aborted)
        throw new ClusterError("unavailable", `there was no answer in ${deadlineMilliseconds / 1000} s`);
      const { code = "" } = error as NodeJS.ErrnoException;
      if (CUT.has(code)) return new Setback(new ClusterError("unavailable", "the connection was cut"));
      throw new ClusterError("unavailable", describeError(error) || code);
    }
  }

  private send(query: Query, options: RequestOptions, stop: AbortController, deadline: number) {
    const headers = {
      ...options.headers,
      accept: query.accept ?? "application/json",
      "accept-encoding": "gzip",
      "user-agent": `usher/${manifest.version}`,
    };
    return new Promise<IncomingMessage>((resolve, reject) => {
      const url = new URL(this.server + query.path);
      for (const [name, value] of Object.entries(query.parameters ?? {})) {
        if (value) url.searchParams.set(name, String(value));
      }
      const get = url.protocol === "https:" ? getSecure : getPlain;
      const timer = setTimeout(() => stop.abort(), deadline).unref();
      // A request that waits for its proxy does not heed the signal.
      stop.signal.addEventListener("abort", reject);
      get(url, { ...options, headers, signal: stop.signal }, resolve)
        .on("error", reject)
        .on("close", () => {
          clearTimeout(timer);
          this.pending.delete(stop);
        });
    });
  }
}
