// The small edits that Kueue's mutations are made of.
import type { Draft } from "../../../admission/rule.ts";
import { type Path, valueAt } from "../../../field/path.ts";
import { isObject, type JsonObject } from "../../../util/json.ts";
import type { ObjectMeta, PodSpec, PodTemplateSpec } from "../../kubernetes/kinds.generated.ts";
import type { PodSet } from "./pod-sets.ts";

export type Described = { metadata?: Draft<ObjectMeta> };

export function set(object: Described, map: "labels" | "annotations", name: string, value: string): void {
  object.metadata ??= {};
  object.metadata[map] = { ...object.metadata[map], [name]: value };
}

export function addGate(spec: Draft<PodSpec> | undefined, name: string): void {
  if (!spec || spec.schedulingGates?.some((gate) => gate?.name === name)) return;
  spec.schedulingGates = [...(spec.schedulingGates ?? []), { name }];
}

function findMap(draft: object, path: Path): JsonObject | undefined {
  const found = isObject(draft) ? valueAt(draft, path) : undefined;
  return isObject(found) ? found : undefined;
}

/** The map at a path, which is added if it is absent. */
export function mapAt(draft: object, path: readonly string[]): JsonObject {
  const found = findMap(draft, path);
  if (found) return found;
  const added = {};
  mapAt(draft, path.slice(0, -1))[String(path.at(-1))] = added;
  return added;
}

/** The pod set's template, if it is written in the job. */
export const templateIn = (draft: object, { template }: PodSet): Draft<PodTemplateSpec> | undefined =>
  findMap(draft, template.path);
