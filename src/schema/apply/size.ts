import { MAX_ANNOTATION_BYTES } from "../../field/labels.ts";
import { type Problem, tooLong } from "../../field/problem.ts";
import { isObject, stringify } from "../../util/json.ts";

/** More than the value takes as JSON, and far quicker to find. */
function mostBytesOf(value: unknown): number {
  if (typeof value === "string") return 6 * value.length + 3;
  if (typeof value !== "object" || value === null) return 26;
  let bytes = 3;
  if (Array.isArray(value)) for (const item of value) bytes += mostBytesOf(item);
  else if (isObject(value)) for (const key in value) bytes += 6 * key.length + 3 + mostBytesOf(value[key]);
  return bytes;
}

/** Client-side `kubectl apply` copies a manifest into an annotation. What the server adds to it does not count. */
export function checkApplySize(object: object): Problem[] {
  if (mostBytesOf(object) <= MAX_ANNOTATION_BYTES) return [];
  const bytes = Buffer.byteLength(stringify({ ...object, metadata: undefined, status: undefined }));
  if (bytes <= MAX_ANNOTATION_BYTES) return [];
  const message = `client-side \`kubectl apply\` will be denied: its copy of these ${bytes} bytes does not fit an annotation`;
  const help = "use `kubectl apply --server-side`, or `kubectl create`";
  return [tooLong({ path: ["metadata", "name"] }, message, { help })];
}
