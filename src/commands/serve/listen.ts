import { once } from "node:events";
import { createServer as createPlainServer, type Server as HttpServer } from "node:http";
import { createServer } from "node:https";
import { setTimeout as sleep } from "node:timers/promises";
import { describeError, UsageError } from "../../util/errors.ts";
import { jsonLog, type Log } from "../../util/log.ts";
import { DEFAULT_BODY_CAP } from "./body.ts";
import { keepCertified } from "./certificate.ts";
import { reviewHandler, type Service, statusHandler } from "./handler.ts";
import { Observer } from "./observer.ts";

export interface ListenOptions {
  /** The pair is read again whenever it changes. */
  readonly tlsCertFile: string;
  readonly tlsKeyFile: string;
  /** 9443, unless given; 0 takes a free one. */
  readonly port?: number | undefined;
  /** Every address, unless given. */
  readonly host?: string | undefined;
  /** A second port without TLS, for health and metrics only. */
  readonly metricsPort?: number | undefined;
  /** 40 MiB, unless given. */
  readonly maxBodyBytes?: number | undefined;
  /** The time that one review may take: a second, unless given. */
  readonly deadlineMilliseconds?: number | undefined;
  /** JSON lines on standard output, unless given. */
  readonly log?: Log | undefined;
}

export interface Server {
  readonly port: number;
  readonly metricsPort: number | undefined;
  /** Fails readiness, goes on answering for `drainMilliseconds`, then stops listening and finishes what is under way. */
  close(drainMilliseconds?: number): Promise<void>;
}

const TIMEOUTS = {
  /** The API server keeps an idle connection for 90 s, and a close that crosses its request fails the call. */
  keepAliveTimeout: 120_000,
  headersTimeout: 10_000,
  /** The API server waits for no longer. */
  requestTimeout: 30_000,
  connectionsCheckingInterval: 1000,
};
const HANDSHAKE_TIMEOUT = 10_000;
const MAX_CONNECTIONS = 4096;
const LAST_ANSWERS_MILLISECONDS = 10_000;

async function open(server: HttpServer, port: number, host: string | undefined, observer: Observer): Promise<number> {
  server.maxConnections = MAX_CONNECTIONS;
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    throw new UsageError(`cannot listen on port ${port}: ${describeError(error)}`);
  }
  server.on("error", (cause) => observer.failed(cause));
  const address = server.address();
  return typeof address === "object" && address ? address.port : port;
}

async function shut(server: HttpServer): Promise<void> {
  const closed = new Promise((resolve) => server.close(resolve));
  await Promise.race([closed, sleep(LAST_ANSWERS_MILLISECONDS, undefined, { ref: false })]);
  server.closeAllConnections();
}

/** Opens the ports. The server is ready once the caller has given `service` its judge. */
export async function listen(options: ListenOptions): Promise<{ server: Server; service: Service }> {
  const { tlsCertFile, tlsKeyFile, host, maxBodyBytes = DEFAULT_BODY_CAP, deadlineMilliseconds = 1000 } = options;
  const observer = new Observer(options.log ?? jsonLog());
  const service: Service = { judge: undefined, draining: false, observer, maxBodyBytes, deadlineMilliseconds };
  const secure = createServer({ ...TIMEOUTS, handshakeTimeout: HANDSHAKE_TIMEOUT }, reviewHandler(service));
  const plain = createPlainServer(TIMEOUTS, statusHandler(service));
  const certificate = keepCertified(secure, [tlsCertFile, tlsKeyFile], observer);
  service.certificate = certificate;

  async function close(drainMilliseconds = 0): Promise<void> {
    service.draining = true;
    await sleep(drainMilliseconds);
    certificate.close();
    await Promise.all([secure, plain].map(shut));
  }

  try {
    const port = await open(secure, options.port ?? 9443, host, observer);
    const metricsPort =
      options.metricsPort === undefined ? undefined : await open(plain, options.metricsPort, host, observer);
    observer.log.info({ port, metricsPort }, "listening");
    return { server: { port, metricsPort, close }, service };
  } catch (error) {
    await close();
    throw error;
  }
}
