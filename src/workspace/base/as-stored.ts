// What a cluster will have made of a manifest that Git holds.
import type { Engine } from "../../admission/engine.ts";
import { groupKind, kindOf } from "../../admission/kind.ts";
import { metadataText } from "../../admission/metadata.ts";
import { textAt } from "../../field/path.ts";
import { isObject, type JsonObject } from "../../util/json.ts";
import type { Judgeable } from "../indexing.ts";

/** Helm, Argo CD and Flux can be told to delete an object and create it anew. One without a name is new each time. */
export function isRecreated({ object, applying }: Judgeable): boolean {
  const annotation = (key: string) => textAt(object, "metadata", "annotations", key);
  return (
    applying?.recreates === true ||
    metadataText(object, "name") === "" ||
    annotation("helm.sh/hook") + annotation("argocd.argoproj.io/hook") !== "" ||
    annotation("argocd.argoproj.io/sync-options").includes("Force=true") ||
    annotation("kustomize.toolkit.fluxcd.io/force").toLowerCase() === "enabled"
  );
}

/**
 * A manifest that was once exported from a cluster may hold a uid and a status, which say nothing about today. In
 * their place it gets what its pack presumes.
 */
export function asStored(manifest: JsonObject, { packs, catalogue }: Engine): JsonObject {
  const id = kindOf(manifest);
  const { uid: _uid, managedFields: _fields, ...metadata } = isObject(manifest.metadata) ? manifest.metadata : {};
  const { status: _status, ...withoutStatus } = manifest;
  const object = { ...(catalogue.resolve(id).definition?.statusSubresource ? withoutStatus : manifest), metadata };
  const presumptions = packs.flatMap((pack) => pack.presumptions ?? []);
  for (const { kind, apply } of presumptions) if (groupKind(kind) === groupKind(id)) apply(object);
  return object;
}
