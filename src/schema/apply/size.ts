import { MAX_ANNOTATION_BYTES } from "../../field/labels.ts";
import { type Problem, tooLong } from "../../field/problem.ts";
import { mostBytesOf, stringify } from "../../util/json.ts";

/** Client-side `kubectl apply` copies a manifest into an annotation. What the server adds to it does not count. */
export function checkApplySize(object: object): Problem[] {
  if (mostBytesOf(object) <= MAX_ANNOTATION_BYTES) return [];
  const bytes = Buffer.byteLength(stringify({ ...object, metadata: undefined, status: undefined }));
  if (bytes <= MAX_ANNOTATION_BYTES) return [];
  const message = `client-side \`kubectl apply\` will be denied: its copy of these ${bytes} bytes does not fit an annotation`;
  const help = "use `kubectl apply --server-side`, or `kubectl create`";
  return [tooLong({ path: ["metadata", "name"] }, message, { help })];
}
