import { equal, isObject, type Json, own } from "../../util/json.ts";

/** An operation of RFC 6902. */
export type PatchOperation =
  | { readonly op: "add" | "replace"; readonly path: string; readonly value: Json }
  | { readonly op: "remove"; readonly path: string };

const escaped = (key: string) => key.replaceAll("~", "~0").replaceAll("/", "~1");

/**
 * The patch that makes the edit from `before` to `after` on the object as it was received. They differ from that in
 * what decoding did, which must stay out of the patch: the cluster's CRD may have fields that ours lacks.
 */
export function* patchFor(
  received: Json | undefined,
  before: Json | undefined,
  after: Json | undefined,
  path = "",
): Iterable<PatchOperation> {
  if (equal(before, after)) return;
  if (after === undefined) {
    if (received !== undefined) yield { op: "remove", path };
  } else if (isObject(received) && isObject(before) && isObject(after)) {
    for (const key of new Set([...Object.keys(before), ...Object.keys(after)])) {
      yield* patchFor(own(received, key), own(before, key), own(after, key), `${path}/${escaped(key)}`);
    }
  } else if (
    Array.isArray(received) &&
    Array.isArray(before) &&
    Array.isArray(after) &&
    grows(received, before, after)
  ) {
    for (const [i, item] of after.entries()) yield* patchFor(received[i], before[i], item, `${path}/${i}`);
  } else {
    yield { op: received === undefined ? "add" : "replace", path, value: after };
  }
}

/** Whether each item keeps its index. */
const grows = (received: Json[], before: Json[], after: Json[]) =>
  received.length === before.length && after.length >= before.length;
