import type { Readable } from "node:stream";
import { type Backoff, Client, Failure, NetworkError, type Response } from "../net/client.ts";
import { readAtMost, secondsToWait } from "../net/response.ts";
import type { JsonObject } from "../util/json.ts";
import { Credentials } from "./credentials.ts";
import type { Access } from "./kubeconfig.ts";
import { parseObject } from "./parse.ts";
import { ClusterError, errorOfStatus, notAnApiServer } from "./read-error.ts";

interface Query {
  readonly path: string;
  readonly parameters?: Readonly<Record<string, string | number | undefined>>;
  readonly accept?: string | undefined;
  readonly deadlineMilliseconds?: number;
}

const BACKOFF: Backoff = {
  deadlineMilliseconds: 60_000,
  backOffMilliseconds: 200,
  retries: { invited: 10, uninvited: 4 },
};
const MAX_WAIT_SECONDS = 30;
const MAX_BODY_MIB = 256;

async function readObject(body: Readable): Promise<JsonObject | Failure> {
  const bytes = await readAtMost(body, MAX_BODY_MIB * 2 ** 20);
  if (!bytes) return new Failure(new ClusterError("unavailable", `the answer is over ${MAX_BODY_MIB} MiB`));
  return parseObject(bytes.toString()) ?? new Failure(notAnApiServer());
}

/** Asks an API server, with the user's credentials. Every failure is a `ClusterError`. */
export class Transport {
  private readonly client: Client;
  private readonly server: string;
  private readonly credentials: Credentials;

  constructor(access: Access, changes: Partial<Backoff> = {}) {
    const backoff = { ...BACKOFF, ...changes };
    this.client = new Client(backoff);
    this.server = access.cluster.server;
    this.credentials = new Credentials(access, backoff.deadlineMilliseconds);
  }

  object(query: Query): Promise<JsonObject> {
    return this.get(query, readObject);
  }

  /** The body of an answer that has begun well. It fails at the deadline. */
  stream(query: Query): Promise<Readable> {
    return this.get(query, async (body) => body);
  }

  close(): void {
    this.client.close();
  }

  private async get<T>(query: Query, read: (body: Readable) => Promise<T | Failure>): Promise<T> {
    const { path, parameters = {}, accept = "application/json", deadlineMilliseconds } = query;
    const url = new URL(this.server + path);
    for (const [name, value] of Object.entries(parameters)) if (value) url.searchParams.set(name, String(value));
    try {
      return await this.client.get<T>({
        url,
        deadlineMilliseconds,
        options: async () => {
          const options = await this.credentials.options();
          return { ...options, headers: { ...options.headers, accept } };
        },
        read: (response, isFirstTry) =>
          response.status === 200 ? read(response.body) : this.refusal(response, isFirstTry),
      });
    } catch (error) {
      throw error instanceof NetworkError ? new ClusterError("unavailable", error.message) : error;
    }
  }

  private async refusal({ status, headers, body }: Response, isFirstTry: boolean): Promise<Failure> {
    const said = await readObject(body);
    const error = errorOfStatus(status, said instanceof Failure ? undefined : said);
    if (status === 401) {
      this.credentials.forget();
      return new Failure(error, isFirstTry ? { afterSeconds: 0 } : undefined);
    }
    if (error.reason !== "unavailable" || (status !== 429 && status < 500)) return new Failure(error);
    const asked = secondsToWait(headers["retry-after"]);
    return new Failure(error, { afterSeconds: asked && Math.min(asked, MAX_WAIT_SECONDS) });
  }
}
