// How any controller, built in or an operator's, makes an object from a template in its parent.
import type { Child } from "../../../admission/children.ts";
import type { Kind } from "../../../admission/kind.ts";
import type { Field } from "../../../field/field.ts";
import type { Labels } from "../../../field/labels.ts";
import type { Path } from "../../../field/path.ts";
import { apiVersionOf } from "../../../schema/definition.ts";
import type { JsonObject } from "../../../util/json.ts";
import { type ObjectMeta, type OwnerReference, Pod, type PodSpec } from "../kinds.generated.ts";
import { escapesTemplate } from "./pod-only.ts";

/** Stands for a uid that the API server has yet to choose. */
export const PLACEHOLDER_UID = "00000000-0000-0000-0000-000000000000";
/** Stands for the hash of a template, at its longest. */
export const PLACEHOLDER_HASH = "xxxxxxxxxx";

export interface Parent {
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly metadata?: Pick<ObjectMeta, "name" | "namespace" | "uid">;
}

export interface Template<Spec> {
  readonly metadata?: Pick<ObjectMeta, "labels" | "annotations" | "finalizers">;
  readonly spec?: Spec;
}

/** What the controller adds to its template. */
export interface Making<Spec> extends Pick<Child, "count" | "role" | "validated"> {
  /** Without it, one is generated from the parent's. */
  readonly name?: string | undefined;
  readonly labels?: Labels | undefined;
  readonly annotations?: Labels | undefined;
  readonly finalizers?: readonly string[] | undefined;
  /** These fields replace the template's. */
  readonly spec?: Partial<Spec> | undefined;
  /** For a field that is not at the same place in the template: its path in the parent. */
  pathIn?(path: Path): Path | undefined;
}

const MAX_PREFIX_LENGTH = 252;

export const nameOfParent = (parent: Field<Parent>) => parent.value?.metadata?.name ?? "";

/** Every workload comes this way, and in V8 a second spread costs several times as much. */
export const merged = <T extends object>(base: T | undefined, more: Partial<T> | undefined): T =>
  Object.assign({}, base, more);

export function ownerReference({ apiVersion = "", kind = "", metadata }: Parent = {}): OwnerReference {
  const { name = "", uid = PLACEHOLDER_UID } = metadata ?? {};
  return { apiVersion, kind, name, uid, controller: true, blockOwnerDeletion: true };
}

function metadataOf<Spec>(parent: Field<Parent>, template: Template<Spec> | undefined, making: Making<Spec>) {
  const { labels, annotations, finalizers } = template?.metadata ?? {};
  const metadata: { -readonly [Key in keyof ObjectMeta]: ObjectMeta[Key] } = {
    namespace: parent.value?.metadata?.namespace ?? "",
    ownerReferences: [ownerReference(parent.value)],
  };
  if (making.name) metadata.name = making.name;
  else metadata.generateName = `${nameOfParent(parent).slice(0, MAX_PREFIX_LENGTH)}-`;
  if (labels || making.labels) metadata.labels = merged(labels, making.labels);
  if (annotations || making.annotations) metadata.annotations = merged(annotations, making.annotations);
  if (finalizers || making.finalizers) metadata.finalizers = [...(finalizers ?? []), ...(making.finalizers ?? [])];
  return metadata;
}

/** A child is named after its parent, and lives in its namespace. */
function pathOfIdentity([top, key]: Path): Path | undefined {
  if (top !== "metadata") return undefined;
  if (key === "name" || key === "generateName") return ["metadata", "name"];
  return key === "namespace" ? ["metadata", "namespace"] : undefined;
}

/** An object that the parent owns, with the template's labels, annotations, finalizers and spec. */
export function childFrom<Spec extends object>(
  kind: Kind<Template<Spec>>,
  parent: Field<Parent>,
  template: Field<Template<Spec>>,
  making: Making<Spec>,
): Child {
  const metadata = metadataOf(parent, template.value, making);
  const spec = making.spec ? merged(template.value?.spec, making.spec) : (template.value?.spec ?? {});
  const object: object = { apiVersion: apiVersionOf(kind), kind: kind.kind, metadata, spec };
  return {
    // A field's value is JSON, and the pipeline edits only a copy.
    object: object as JsonObject,
    count: Math.max(0, Number(making.count)),
    role: making.role,
    validated: making.validated,
    pathIn: (path) => making.pathIn?.(path) ?? pathOfIdentity(path) ?? [...template.path, ...path],
  };
}

/** Say `validated` if the parent's own rules check the template as the API server checks one. */
export function podFrom(parent: Field<Parent>, template: Field<Template<PodSpec>>, making: Making<PodSpec>): Child {
  const child = childFrom(Pod, parent, template, making);
  return child.validated && escapesTemplate(template.value) ? { ...child, validated: false } : child;
}
