import { STATUS_CODES } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { rootCertificates } from "node:tls";
import { Agent, type Dispatcher, ProxyAgent, request } from "undici";
import { describeError } from "../util/errors.ts";
import { readText } from "../util/files.ts";
import { LIMITS, type Limits, tooLarge } from "./limits.ts";
import { proxyFor } from "./proxy.ts";
import { readAtMost, secondsToWait } from "./response.ts";

const REDIRECTS = [301, 302, 303, 307, 308];
const ABSENT = [404, 410];
const BUSY = [429, 502, 503, 504];

interface Answer {
  readonly status: number;
  readonly headers: Dispatcher.ResponseData["headers"];
  /** Read only on success. */
  readonly body?: Uint8Array;
}

/** Node reads its own variable by itself, but not once we name any authority. */
function trust(): { ca?: string[] } {
  const { SSL_CERT_FILE: bundle, NODE_EXTRA_CA_CERTS: extra } = process.env;
  return bundle ? { ca: [...rootCertificates, readText(bundle), ...(extra ? [readText(extra)] : [])] } : {};
}

function headersFor({ username, password }: URL): Record<string, string> {
  const login = Buffer.from(`${decodeURIComponent(username)}:${decodeURIComponent(password)}`).toString("base64");
  return { "user-agent": "usher", ...(username && { authorization: `Basic ${login}` }) };
}

/** GET over https, within limits. An error's message is the cause alone. */
export class Client {
  private readonly limits: Limits;
  private readonly dispatchers = new Map<string, Dispatcher>();
  /** Hosts that gave no answer, and why. Without a network, a run then waits once and not for every file. */
  private readonly silent = new Map<string, string>();

  constructor(limits = LIMITS) {
    this.limits = limits;
  }

  /** `undefined` if the server has no such file. */
  async get(start: URL): Promise<Uint8Array | undefined> {
    let url = start;
    for (let redirects = 0; redirects <= this.limits.redirects; redirects++) {
      const { status, headers, body } = await this.askPatiently(url);
      if (body || ABSENT.includes(status)) return body;
      if (!REDIRECTS.includes(status) || typeof headers.location !== "string") {
        throw new Error(`the server answered ${status} ${STATUS_CODES[status] ?? ""}`.trimEnd());
      }
      url = new URL(headers.location, url);
      if (url.protocol !== "https:") throw new Error("it redirects to an address that is not https");
    }
    throw new Error(`it redirects more than ${this.limits.redirects} times`);
  }

  private async askPatiently(url: URL): Promise<Answer> {
    for (let retries = 0; ; retries++) {
      const answer = await this.ask(url);
      const seconds = secondsToWait(answer.headers["retry-after"]) ?? 2 ** retries;
      const worthWaiting = retries < this.limits.retries && seconds <= this.limits.secondsBetweenTries;
      if (!BUSY.includes(answer.status) || !worthWaiting) return answer;
      await sleep(seconds * 1000);
    }
  }

  private async ask(url: URL): Promise<Answer> {
    const known = this.silent.get(url.origin);
    if (known) throw new Error(known);
    const signal = AbortSignal.timeout(this.limits.seconds * 1000);
    let response: Dispatcher.ResponseData | undefined;
    try {
      response = await request(url, { dispatcher: this.dispatcherFor(url), headers: headersFor(url), signal });
      const { statusCode: status, headers, body } = response;
      if (status === 200) return { status, headers, body: await this.read(body) };
      await body.dump();
      return { status, headers };
    } catch (error) {
      // A host with several addresses fails once for each.
      const first = error instanceof AggregateError ? error.errors[0] : error;
      const cause = signal.aborted ? `it takes longer than ${this.limits.seconds} s` : describeError(first);
      if (!response) this.silent.set(url.origin, cause);
      throw new Error(cause);
    }
  }

  private async read(body: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
    const bytes = await readAtMost(body, this.limits.bytes);
    if (!bytes) throw tooLarge(this.limits.bytes);
    return bytes;
  }

  private dispatcherFor(url: URL): Dispatcher {
    const uri = proxyFor(url, process.env, { sparesLoopback: false }) ?? "";
    const dispatcher =
      this.dispatchers.get(uri) ??
      (uri ? new ProxyAgent({ uri, requestTls: trust(), proxyTls: trust() }) : new Agent({ connect: trust() }));
    this.dispatchers.set(uri, dispatcher);
    return dispatcher;
  }
}
