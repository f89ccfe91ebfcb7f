import { valueAt } from "../field/path.ts";
import type { KindDefinition } from "../schema/definition.ts";
import { clone, equal, isObject, type Json, type JsonObject, own, put } from "../util/json.ts";

const HIDDEN = "(hidden)";
const SECRET_KIND = /kind\W{1,40}secret/i;
const DATA_KEY = /\b(?:stringData|data)\b/;

function hide(value: Json): Json {
  return isObject(value) ? Object.fromEntries(Object.keys(value).map((key) => [key, HIDDEN])) : HIDDEN;
}

/** The object with the keys of its secrets, but not their values. */
export function withoutSecrets(object: JsonObject, { secretPaths }: KindDefinition): JsonObject {
  if (!secretPaths) return object;
  const copy = clone(object);
  for (const path of secretPaths) {
    const [parent, value] = [valueAt(copy, path.slice(0, -1)), valueAt(copy, path)];
    if (isObject(parent) && value !== undefined) put(parent, String(path.at(-1)), hide(value));
  }
  return copy;
}

/** A stored Secret without its foreign annotations, in which tools such as kapp keep a copy of its values. */
export function withoutCopiesOfSecrets(stored: JsonObject): JsonObject {
  const { metadata } = stored;
  if (stored.kind !== "Secret" || !isObject(metadata) || !isObject(metadata.annotations)) return stored;
  const kept = Object.entries(metadata.annotations).filter(([key]) => /^(?:kubectl\.)?kubernetes\.io\//.test(key));
  return { ...stored, metadata: { ...metadata, annotations: Object.fromEntries(kept) } };
}

const VALUE_KEYS = new Set(["data", "stringData", "encryptedData", "annotations"]);

function mask(value: Json, earlier: Json | undefined, within: "object" | "secret" | "values"): Json {
  if (Array.isArray(value))
    return value.map((item, i) => mask(item, Array.isArray(earlier) ? earlier[i] : undefined, within));
  if (!isObject(value)) {
    const isSecret = within === "values" || (typeof value === "string" && SECRET_KIND.test(value));
    if (!isSecret) return value;
    return earlier === undefined || equal(value, earlier) ? HIDDEN : "(hidden, and changed)";
  }
  const isSecret = within === "secret" || (typeof value.kind === "string" && /secret/i.test(value.kind));
  const entries = Object.entries(value).map(([key, item]) => {
    const holdsValues = within === "values" || key === "sops" || (isSecret && VALUE_KEYS.has(key));
    const inner = holdsValues ? "values" : isSecret ? "secret" : "object";
    return [key, mask(item, isObject(earlier) ? own(earlier, key) : undefined, inner)];
  });
  return Object.fromEntries(entries);
}

/**
 * For a diff: an object without the values of any Secret in it, be that nested or in a text. A value that differs from
 * that of `earlier` says so.
 */
export const masked = (object: JsonObject, earlier?: JsonObject): Json => mask(object, earlier, "object");

/** Whether no line of a piece of text may be shown. It errs on the safe side, the more so where the kind is unknown. */
export function mayHoldSecret(piece: string, kindIsKnown: boolean): boolean {
  return SECRET_KIND.test(piece) || (!kindIsKnown && DATA_KEY.test(piece));
}
