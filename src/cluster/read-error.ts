import { textAt } from "../field/path.ts";
import type { JsonObject } from "../util/json.ts";

const MAX_MESSAGE_LENGTH = 300;

/**
 * Why something could not be read:
 * - `forbidden`: RBAC, or credentials that the server does not accept.
 * - `stale`: the aggregated API behind the group does not answer.
 * - `conversion`: a CRD's conversion webhook failed.
 * - `inconsistent`: all pages came, but not from one snapshot, so an object may have been missed.
 * - `expired`: the snapshot, or the place in a watch, was compacted away.
 * - `missing`: the server has no such resource.
 * - `unavailable`: anything else, once the retries are used up.
 */
export type ClusterErrorReason =
  "forbidden" | "stale" | "conversion" | "inconsistent" | "expired" | "missing" | "unavailable";

/** A part of the cluster that could not be read. The message says why, and leaves it to the caller to say what. */
export class ClusterError extends Error {
  readonly reason: ClusterErrorReason;
  /** With `expired`: the token with which a list can go on, from a newer snapshot. */
  readonly continueToken: string | undefined;

  constructor(reason: ClusterErrorReason, message: string, continueToken?: string) {
    super(message);
    this.reason = reason;
    this.continueToken = continueToken;
  }
}

/** The outcome of a read, with a failure as a value. Any other failure is a fault of ours, and is thrown. */
export function orClusterError<T>(read: Promise<T>): Promise<T | ClusterError> {
  return read.catch((error) => (error instanceof ClusterError ? error : Promise.reject(error)));
}

export const notAnApiServer = () => new ClusterError("unavailable", "the answer is not that of an API server");

/** The failure that a `Status` stands for. */
export function errorOfStatus(code: number, status: JsonObject | undefined): ClusterError {
  const said = textAt(status, "message").replace(/\s+/g, " ").slice(0, MAX_MESSAGE_LENGTH);
  const saying = (text: string) => (said === "" ? text : `${text}: ${said}`);
  if (code === 401) return new ClusterError("forbidden", "the server does not accept the credentials");
  if (code === 403) return new ClusterError("forbidden", said || "it is forbidden");
  // A proxy in front of the server says 404 too, and knows nothing of what the cluster holds.
  if (code === 404 && status?.kind !== "Status")
    return new ClusterError("unavailable", "it was answered with 404, and with no `Status`: is a proxy in the way?");
  if (code === 404) return new ClusterError("missing", "the server does not serve it");
  if (code === 410) return new ClusterError("expired", "its snapshot expired", textAt(status, "metadata", "continue"));
  if (said.includes("conversion webhook")) return new ClusterError("conversion", saying("its conversion failed"));
  return new ClusterError("unavailable", saying(`the server answered ${code}`));
}
