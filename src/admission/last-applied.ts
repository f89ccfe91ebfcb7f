import { parseJson } from "../manifest/json.ts";
import type { KindDefinition } from "../schema/definition.ts";
import { isObject, type JsonObject, own } from "../util/json.ts";

export const LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

function parseManifest(text: string): JsonObject | undefined {
  try {
    const value = parseJson(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** The manifest that was applied before: `kubectl apply` removes what that had and the new one lacks. */
export function lastApplied(existing: JsonObject, definition: KindDefinition): JsonObject | undefined {
  const { status: _status, ...manifest } = existing;
  const { uid, ...metadata } = isObject(existing.metadata) ? existing.metadata : {};
  if (!uid) return manifest;
  const annotation = isObject(metadata.annotations) ? own(metadata.annotations, LAST_APPLIED) : undefined;
  if (typeof annotation === "string") return parseManifest(annotation);
  // A custom resource that someone wrote out by hand, with no trace of a server but the uid, is its own manifest.
  const handWritten = definition.style === "custom" && !metadata.resourceVersion && !metadata.managedFields;
  return handWritten ? { ...manifest, metadata } : undefined;
}
