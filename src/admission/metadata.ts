import type { KindDefinition } from "../schema/definition.ts";
import { clone, fingerprint, isObject, type JsonObject } from "../util/json.ts";

/** Stands for the five random characters that the API server appends. */
const GENERATED_SUFFIX = "xxxxx";
const MAX_PREFIX_LENGTH = 58;
const SERVER_OWNED = ["generation", "creationTimestamp", "resourceVersion", "selfLink", "managedFields"];
const DELETION = ["deletionTimestamp", "deletionGracePeriodSeconds"];

export function metadataText(object: JsonObject, key: "name" | "generateName" | "namespace" | "uid"): string {
  const value = isObject(object.metadata) ? object.metadata[key] : undefined;
  return typeof value === "string" ? value : "";
}

function ensureMetadata(object: JsonObject): JsonObject {
  if (!isObject(object.metadata)) object.metadata = {};
  return object.metadata;
}

export function settleNamespace(object: JsonObject, definition: KindDefinition, fallback: string): void {
  if (definition.style === "configuration") return;
  const metadata = ensureMetadata(object);
  if (definition.namespaced) metadata.namespace ||= fallback;
  else if (metadata.namespace !== undefined) delete metadata.namespace;
}

function carry(from: JsonObject | undefined, to: JsonObject, key: string): void {
  const value = from?.[key];
  if (value !== undefined) to[key] = clone(value);
  else if (to[key] !== undefined) delete to[key];
}

/** What the API server does to every object before it validates: it takes back the fields that it owns. */
export function prepareForStorage(object: JsonObject, definition: KindDefinition, old: JsonObject | undefined): void {
  if (definition.style === "configuration") return;
  if (definition.statusSubresource) carry(old, object, "status");
  const metadata = ensureMetadata(object);
  const stored = old && ensureMetadata(old);
  for (const key of SERVER_OWNED) carry(stored, metadata, key);
  // On update, a differing uid or a new deletion time is left for validation to refuse.
  if (!stored?.uid || !metadata.uid) carry(stored, metadata, "uid");
  if (!stored || stored.deletionTimestamp) for (const key of DELETION) carry(stored, metadata, key);
  if (Array.isArray(metadata.ownerReferences) && metadata.ownerReferences.length > 1) {
    // The API server drops an owner reference that repeats another in full.
    metadata.ownerReferences = [
      ...new Map(metadata.ownerReferences.map((owner) => [fingerprint(owner), owner])).values(),
    ];
  }
  const prefix = metadataText(object, "generateName");
  if (!metadata.name && prefix) metadata.name = prefix.slice(0, MAX_PREFIX_LENGTH) + GENERATED_SUFFIX;
}
