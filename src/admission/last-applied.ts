// What was applied before: an apply removes what that had and the new manifest lacks.
import { listAt, textAt, valueAt } from "../field/path.ts";
import { parseJson } from "../manifest/json.ts";
import { countShared, extract, fieldSetOf, parseFieldSet, union } from "../schema/apply/field-set.ts";
import type { Ownership } from "../schema/apply/server-side.ts";
import { rootOf } from "../schema/apply/shape.ts";
import type { KindDefinition } from "../schema/definition.ts";
import { isObject, type Json, type JsonObject } from "../util/json.ts";

export const LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

const HELM_RELEASE = ["metadata", "annotations", "meta.helm.sh/release-name"];

/** What Helm, Flux and Argo CD write on the objects that they deploy. */
const DEPLOYERS_MARKS = [
  HELM_RELEASE,
  ["metadata", "labels", "helm.sh/chart"],
  ["metadata", "labels", "kustomize.toolkit.fluxcd.io/name"],
  ["metadata", "labels", "helm.toolkit.fluxcd.io/name"],
  ["metadata", "annotations", "argocd.argoproj.io/tracking-id"],
];

export const isDeployed = (stored: JsonObject) =>
  DEPLOYERS_MARKS.some((path) => valueAt(stored, path) !== undefined) ||
  textAt(stored, "metadata", "labels", "app.kubernetes.io/managed-by") === "Helm";

function parseManifest(text: string): JsonObject | undefined {
  try {
    const value = parseJson(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** A stored object as if all of it had been applied. */
export function asManifest({ status: _status, metadata, ...rest }: JsonObject): JsonObject {
  const { uid: _uid, ...written } = isObject(metadata) ? metadata : {};
  return { ...rest, metadata: written };
}

/** The last manifest, where the existing object is one or holds a copy of it. */
export function lastApplied(existing: JsonObject, definition: KindDefinition): JsonObject | undefined {
  const { uid, resourceVersion, managedFields } = isObject(existing.metadata) ? existing.metadata : {};
  if (!uid) return asManifest(existing);
  const annotation = textAt(existing, "metadata", "annotations", LAST_APPLIED);
  if (annotation) return parseManifest(annotation);
  // A custom resource that someone wrote out by hand, with no trace of a server but the uid, is its own manifest.
  return definition.style === "custom" && !resourceVersion && !managedFields ? asManifest(existing) : undefined;
}

/** Whether an entry of `managedFields` is that of a tool that removes what leaves its manifest. */
function isApplier(entry: Json): boolean {
  if (textAt(entry, "subresource") !== "") return false;
  if (textAt(entry, "operation") === "Apply") return true;
  // Helm 3 updates, under the name of whatever program embeds it.
  const ownsRelease = valueAt(entry, ["fieldsV1", ...HELM_RELEASE.map((key) => `f:${key}`)]) !== undefined;
  return ownsRelease || /helm/i.test(textAt(entry, "manager"));
}

/** kubectl and Flux take over the fields of client-side apply when they first apply on the server. */
const isClientSide = (entry: Json) =>
  valueAt(entry, ["fieldsV1", "f:metadata", "f:annotations", `f:${LAST_APPLIED}`]) !== undefined;

/**
 * Who owns what, if the object has `managedFields`. A manifest does not name its applier, so that is taken to be
 * the one that owns the most of it.
 */
export function ownershipOf(
  stored: JsonObject,
  manifest: JsonObject,
  definition: KindDefinition,
): Ownership | undefined {
  const named = fieldSetOf(manifest, rootOf(definition));
  const managers = listAt(stored, "metadata", "managedFields").map((entry) => {
    const fields = parseFieldSet(valueAt(entry, ["fieldsV1"]));
    return { entry, fields, shared: countShared(fields, named) };
  });
  if (managers.length === 0) return undefined;
  const isAlone = managers.filter(({ entry }) => textAt(entry, "subresource") === "").length === 1;
  const [applier] = managers
    .filter(({ entry, shared }) => isApplier(entry) && (shared > 0 || isAlone))
    .sort((left, right) => right.shared - left.shared);
  const ownedBy = (isOurs: boolean) =>
    union(managers.flatMap((one) => ((one === applier || isClientSide(one.entry)) === isOurs ? [one.fields] : [])));
  return { applied: ownedBy(true), others: ownedBy(false) };
}

/** The last manifest, as far as the fields that its applier owns show it. */
export function ownedPart(stored: JsonObject, { applied }: Ownership, definition: KindDefinition): JsonObject {
  const owned = extract(stored, rootOf(definition), applied);
  return isObject(owned) ? owned : {};
}
