import { STATUS_CODES } from "node:http";
import { Agent } from "node:https";
import { rootCertificates } from "node:tls";
import { HttpsProxyAgent } from "hpagent";
import { readText } from "../util/files.ts";
import { Client, Failure, NetworkError, type Response } from "./client.ts";
import { LIMITS, type Limits, tooLarge } from "./limits.ts";
import { proxyFor } from "./proxy.ts";
import { readAtMost, secondsToWait } from "./response.ts";

const REDIRECTS = [301, 302, 303, 307, 308];
const ABSENT = [404, 410];
const BUSY = [429, 502, 503, 504];

/** The file, if there is one, or where it has moved. */
interface Answer {
  readonly file?: Uint8Array;
  readonly location?: string;
}

/** Node reads its own variable by itself, but not once we name any authority. */
function trust(): { ca?: string[] } {
  const { SSL_CERT_FILE: bundle, NODE_EXTRA_CA_CERTS: extra } = process.env;
  return bundle ? { ca: [...rootCertificates, readText(bundle), ...(extra ? [readText(extra)] : [])] } : {};
}

/** Gets files over https, within limits. An error's message is the cause alone. */
export class Web {
  private readonly limits: Limits;
  private readonly client: Client;
  private readonly agents = new Map<string, Agent>();
  /** Hosts that gave no answer, and why. Without a network, a run then waits once and not for every file. */
  private readonly silent = new Map<string, Error>();

  constructor(limits = LIMITS) {
    this.limits = limits;
    this.client = new Client(limits);
  }

  /** `undefined` if the server has no such file. */
  async get(start: URL): Promise<Uint8Array | undefined> {
    let url = start;
    for (let redirects = 0; redirects <= this.limits.redirects; redirects++) {
      const { file, location } = await this.ask(url);
      if (location === undefined) return file;
      url = new URL(location, url);
      if (url.protocol !== "https:") throw new Error("it redirects to an address that is not https");
    }
    throw new Error(`it redirects more than ${this.limits.redirects} times`);
  }

  private async ask(url: URL): Promise<Answer> {
    const known = this.silent.get(url.origin);
    if (known) throw known;
    try {
      const options = () => ({ agent: this.agentFor(url) });
      return await this.client.get({ url, options, read: (response) => this.read(response) });
    } catch (error) {
      if (error instanceof NetworkError && !error.answered) this.silent.set(url.origin, error);
      throw error;
    }
  }

  private async read({ status, headers, body }: Response): Promise<Answer | Failure> {
    const file = await readAtMost(body, this.limits.bytes);
    if (status === 200) return file ? { file } : new Failure(tooLarge(this.limits.bytes));
    if (ABSENT.includes(status)) return {};
    if (REDIRECTS.includes(status) && headers.location !== undefined) return { location: headers.location };
    const afterSeconds = secondsToWait(headers["retry-after"]);
    const isWorthWaiting = BUSY.includes(status) && (afterSeconds ?? 0) <= this.limits.secondsBetweenTries;
    const error = new Error(`the server answered ${status} ${STATUS_CODES[status] ?? ""}`.trimEnd());
    return new Failure(error, isWorthWaiting ? { afterSeconds } : undefined);
  }

  private agentFor(url: URL): Agent {
    const proxy = proxyFor(url, process.env, { sparesLoopback: false }) ?? "";
    let agent = this.agents.get(proxy);
    if (agent === undefined) {
      // The timeout ends a tunnel that never opens, which would keep the process.
      const options = { ...trust(), keepAlive: true, timeout: this.limits.deadlineMilliseconds * 1.1 };
      agent = proxy ? new HttpsProxyAgent({ ...options, proxy, proxyRequestOptions: trust() }) : new Agent(options);
      this.agents.set(proxy, agent);
    }
    return agent;
  }
}
