// The serving certificate. With a bad one the API server cannot call us, and by default it then admits everything.
import { createPrivateKey, X509Certificate } from "node:crypto";
import type { Server } from "node:tls";
import { describeError, UsageError } from "../../util/errors.ts";
import { watchFiles } from "../../util/watch.ts";
import type { Observer } from "./observer.ts";

export interface Certificate {
  readonly hasExpired: boolean;
  close(): void;
}

/** In milliseconds since 1970. */
interface Validity {
  readonly from: number;
  readonly until: number;
}

const EXPIRY_REMINDER_MILLISECONDS = 60_000;

const dateOf = (time: number) => new Date(time).toISOString();
const isOver = (validity: Validity | undefined) => validity === undefined || validity.until < Date.now();

function validityOf(cert: Buffer, key: Buffer): Validity {
  const leaf = new X509Certificate(cert);
  // TLS itself takes an empty file, and a key of another algorithm than the certificate's.
  if (!leaf.checkPrivateKey(createPrivateKey(key))) throw new Error("the key does not belong to the certificate");
  return { from: Date.parse(leaf.validFrom), until: Date.parse(leaf.validTo) };
}

/** Gives the server its pair, and each later one that is valid. Throws a `UsageError` if there is none to start with. */
export function keepCertified(
  server: Server,
  files: readonly [cert: string, key: string],
  observer: Observer,
): Certificate {
  let inForce: Validity | undefined;
  const pair = watchFiles({
    files,
    load([cert, key]) {
      const next = validityOf(cert, key);
      if (isOver(next)) throw new Error(`the certificate expired at ${dateOf(next.until)}`);
      // The issuer's clock may be ahead of ours. A later poll takes it, and so do we now if we have no better.
      if (next.from > Date.now() && !isOver(inForce)) {
        throw new Error(`the certificate is not valid before ${dateOf(next.from)}`);
      }
      server.setSecureContext({ cert, key });
      inForce = next;
      observer.certified(next.until);
    },
    onFault: (fault) => inForce && observer.reloaded("certificate", fault),
  });
  if (pair.fault) {
    pair.close();
    throw new UsageError(`cannot use ${files.join(" and ")}: ${describeError(pair.fault)}`);
  }
  server.on("tlsClientError", (error) => observer.handshakeFailed(error));
  const reminder = setInterval(() => {
    if (isOver(inForce)) observer.log.error({}, "the certificate has expired, so the API server cannot call usher");
  }, EXPIRY_REMINDER_MILLISECONDS);
  return {
    get hasExpired() {
      return isOver(inForce);
    },
    close() {
      pair.close();
      clearInterval(reminder);
    },
  };
}
