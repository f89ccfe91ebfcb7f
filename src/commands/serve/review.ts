import type { Write } from "../../admission/attributes.ts";
import { valueAt } from "../../field/path.ts";
import { outlineJson, parseJson } from "../../manifest/json.ts";
import { MAX_NESTING_DEPTH, MAX_VALUES } from "../../manifest/limits.ts";
import { firstNonBlank } from "../../manifest/text.ts";
import { isObject, type Json, type JsonObject, nestsDeeperThan } from "../../util/json.ts";

/** A request that gets an HTTP error. The message holds nothing of the body, so it may be logged. */
export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export interface Review {
  readonly apiVersion: string;
  readonly uid: string;
  /** Absent where there is nothing for us to judge: a `CONNECT`, a subresource, or the removal of what is past a limit. */
  readonly write: Write | undefined;
}

const VERSIONS: readonly Json[] = ["admission.k8s.io/v1", "admission.k8s.io/v1beta1"];

const notAReview = (cause: string) => new Refusal(400, `the body is not an AdmissionReview: ${cause}`);

function parseBody(body: string): JsonObject {
  let value: Json;
  try {
    value = parseJson(body);
  } catch {
    throw notAReview(body.trim() === "" ? "it is empty" : "it is not JSON");
  }
  if (!isObject(value)) throw notAReview("it is not a JSON object");
  return value;
}

/** The API server leaves out of an object what the request already says. */
function complete(object: JsonObject, { kind, namespace }: JsonObject): JsonObject {
  if (isObject(kind) && typeof kind.kind === "string" && typeof kind.version === "string") {
    object.apiVersion ??= typeof kind.group === "string" && kind.group ? `${kind.group}/${kind.version}` : kind.version;
    object.kind ??= kind.kind;
  }
  if (typeof object.apiVersion !== "string" || typeof object.kind !== "string") {
    throw notAReview("its object has no `apiVersion` and `kind`");
  }
  if (isObject(object.metadata) && namespace && typeof namespace === "string") object.metadata.namespace ??= namespace;
  return object;
}

function writeOf(request: JsonObject): Write | undefined {
  const { operation, object, oldObject, subResource } = request;
  if (operation !== "CREATE" && operation !== "UPDATE" && operation !== "DELETE") {
    if (operation === "CONNECT") return undefined;
    throw notAReview("`request.operation` is none of CREATE, UPDATE, DELETE and CONNECT");
  }
  if (subResource) return undefined;
  const old = operation !== "CREATE" && isObject(oldObject) ? complete(oldObject, request) : undefined;
  if (operation === "DELETE") return old && { operation, object: old, old };
  if (!isObject(object)) throw notAReview("it has no `request.object`");
  if (operation === "UPDATE" && !old) throw notAReview("an update has no `request.oldObject`");
  return { operation, object: complete(object, request), old };
}

/** An object that etcd can hold has fewer than half as many, so a review of any stored object is still read. */
const MAX_VALUES_READ = 5 * MAX_VALUES;
const TOO_MANY_VALUES = `the object has more than the limit of ${MAX_VALUES} keys and values`;

/** Counted before it is parsed, which would take the memory. A short body cannot have too many. */
const valuesIn = (body: string) => (body.length > MAX_VALUES ? outlineJson(body, firstNonBlank(body, 0)).values : 0);

function excessOf({ operation, object, old }: Write, values: number): string | undefined {
  if (values > MAX_VALUES * (operation === "UPDATE" ? 2 : 1)) return TOO_MANY_VALUES;
  const isTooDeep = [object, old].some((one) => nestsDeeperThan(one, MAX_NESTING_DEPTH));
  return isTooDeep ? `the object is nested deeper than the limit of ${MAX_NESTING_DEPTH} levels` : undefined;
}

/** What is stored can always be removed, however deep or large it is. */
function withinLimits(write: Write | undefined, values: number): Write | undefined {
  const excess = write && excessOf(write, values);
  if (excess === undefined) return write;
  if (write?.operation === "DELETE" || valueAt(write?.old, ["metadata", "deletionTimestamp"])) return undefined;
  throw new Refusal(400, excess);
}

export function parseReview(body: string): Review {
  const values = valuesIn(body);
  if (values > MAX_VALUES_READ) throw new Refusal(400, TOO_MANY_VALUES);
  const { apiVersion = null, kind, request } = parseBody(body);
  if (kind !== "AdmissionReview" || !VERSIONS.includes(apiVersion)) {
    throw notAReview("it must have the kind AdmissionReview, in admission.k8s.io/v1 or v1beta1");
  }
  if (!isObject(request)) throw notAReview("it has no `request`");
  if (typeof request.uid !== "string" || request.uid === "") throw notAReview("it has no `request.uid`");
  return { apiVersion: String(apiVersion), uid: request.uid, write: withinLimits(writeOf(request), values) };
}
