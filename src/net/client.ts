// The one place that sends HTTP requests, for downloads and for the cluster.
import { get as getPlain, type IncomingHttpHeaders, type IncomingMessage } from "node:http";
import { get as getSecure, type RequestOptions } from "node:https";
import { pipeline, type Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { createGunzip } from "node:zlib";
import manifest from "../../package.json" with { type: "json" };
import { describeError } from "../util/errors.ts";

export interface Backoff {
  /** For one request, with its body. */
  readonly deadlineMilliseconds: number;
  /** The first wait after a failure that names none. It doubles each time. */
  readonly backOffMilliseconds: number;
  /** A server that names a time to come back is busy; one that names none is more likely broken. */
  readonly retries: { readonly invited: number; readonly uninvited: number };
}

export interface Response {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  /** Unpacked. It fails at the deadline. */
  readonly body: Readable;
}

export interface Request<T> {
  readonly url: URL;
  /** The agent, with its certificates and its proxy, and the headers. They are asked for anew for each try. */
  options(): RequestOptions | Promise<RequestOptions>;
  /** Makes the result of a response, whatever its status. It refuses one by a `Failure`. */
  read(response: Response, isFirstTry: boolean): Promise<T | Failure>;
  readonly deadlineMilliseconds?: number | undefined;
}

/** A try that gave no result. With `retry`, another may: after the seconds that the server named, if it did. */
export class Failure {
  readonly error: Error;
  readonly retry: { readonly afterSeconds?: number | undefined } | undefined;

  constructor(error: Error, retry?: Failure["retry"]) {
    this.error = error;
    this.retry = retry;
  }
}

/** No whole response came. The message is the cause alone. */
export class NetworkError extends Error {
  /** Whether one had begun. */
  readonly answered: boolean;

  constructor(message: string, answered: boolean) {
    super(message);
    this.answered = answered;
  }
}

const CUT = new Set(["ECONNRESET", "EPIPE", "ERR_STREAM_PREMATURE_CLOSE", "Z_BUF_ERROR"]);

function failureOf(thrown: unknown, answered: boolean): Failure {
  // A host with several addresses fails once for each.
  const cause = thrown instanceof AggregateError ? thrown.errors[0] : thrown;
  const { code = "" } = cause as NodeJS.ErrnoException;
  if (CUT.has(code)) return new Failure(new NetworkError("the connection was cut", answered), {});
  return new Failure(new NetworkError(describeError(cause) || code, answered));
}

function responseOf(message: IncomingMessage): Response {
  const { statusCode: status = 0, headers } = message;
  // Whoever reads the body gets the errors of both streams.
  const body = headers["content-encoding"] === "gzip" ? pipeline(message, createGunzip(), () => {}) : message;
  return { status, headers, body };
}

/** Sends GET requests, and nothing else, each within a deadline. It follows no redirect. */
export class Client {
  private readonly backoff: Backoff;
  /** Ends each request or wait that is under way. */
  private readonly pending = new Set<AbortController>();
  private closed = false;

  constructor(backoff: Backoff) {
    this.backoff = backoff;
  }

  /** Throws the error of the last `Failure`. */
  async get<T>(request: Request<T>): Promise<T> {
    const { retries, backOffMilliseconds } = this.backoff;
    for (let tried = 0; ; tried++) {
      const outcome = await this.attempt(request, tried === 0);
      if (!(outcome instanceof Failure)) return outcome;
      const seconds = outcome.retry?.afterSeconds;
      const allowed = seconds === undefined ? retries.uninvited : retries.invited;
      if (!outcome.retry || this.closed || tried >= allowed) throw outcome.error;
      await this.wait(seconds === undefined ? backOffMilliseconds * 2 ** tried : seconds * 1000);
    }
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

  /** Ends early once the client is closed. */
  private async wait(milliseconds: number): Promise<void> {
    const stop = this.begin();
    await sleep(milliseconds, undefined, { signal: stop.signal }).catch(() => {});
    this.pending.delete(stop);
  }

  private async attempt<T>(request: Request<T>, isFirstTry: boolean): Promise<T | Failure> {
    const { url, deadlineMilliseconds = this.backoff.deadlineMilliseconds } = request;
    const options = await request.options();
    const stop = this.begin();
    let message: IncomingMessage | undefined;
    try {
      message = await this.send(url, options, stop, deadlineMilliseconds);
      return await request.read(responseOf(message), isFirstTry);
    } catch (thrown) {
      const answered = message !== undefined;
      if (!stop.signal.aborted) return failureOf(thrown, answered);
      return new Failure(new NetworkError(`it takes longer than ${deadlineMilliseconds / 1000} s`, answered));
    }
  }

  private send(url: URL, options: RequestOptions, stop: AbortController, deadline: number) {
    const headers = { ...options.headers, "accept-encoding": "gzip", "user-agent": `usher/${manifest.version}` };
    return new Promise<IncomingMessage>((resolve, reject) => {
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
