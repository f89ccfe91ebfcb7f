// A JobSet's spec is built in layers: the runtime's, each patch, and what Trainer adds.
import type { Path, Step } from "../../field/path.ts";
import { isObject, type Json, own, put } from "../../util/json.ts";
import type { JobSetSpec } from "../jobset/kinds.generated.ts";

export interface Layer {
  readonly spec: JobSetSpec;
  /** Trainer's own variables, volumes and mounts replace those of the same key. A patch's are merged into them. */
  readonly upserts?: boolean;
  /** Where a field of this layer is written in the TrainJob. */
  pathIn(path: Path): Path;
}

const NESTING = ["replicatedJobs", "containers", "initContainers"];
const BY_NAME = [...NESTING, "env", "volumes", "imagePullSecrets", "schedulingGates"];

/** The field by which the items of a list are merged. Other lists are replaced. */
const mergeKeyOf = (list: Step | undefined) =>
  list === "volumeMounts" ? "mountPath" : BY_NAME.includes(String(list)) ? "name" : undefined;

const keyOf = (item: unknown, key: string) => (isObject(item) ? own(item, key) : undefined);

function mergeLists(
  base: readonly unknown[],
  top: readonly unknown[],
  list: string,
  upserts: boolean,
): readonly unknown[] {
  const key = mergeKeyOf(list);
  if (key === undefined) return top.length > 0 ? top : base;
  const merged = [...base];
  const places = new Map<Json | undefined, number>(base.map((item, index) => [keyOf(item, key), index]));
  for (const item of top) {
    const place = places.get(keyOf(item, key)) ?? merged.length;
    merged[place] = upserts && !NESTING.includes(list) ? item : merge(merged[place], item, upserts);
  }
  return merged;
}

function merge<T>(base: T, top: T, upserts: boolean, key?: string): T;
function merge(base: unknown, top: unknown, upserts: boolean, key = ""): unknown {
  if (Array.isArray(base) && Array.isArray(top)) return mergeLists(base, top, key, upserts);
  if (!isObject(base) || !isObject(top)) return top ?? base;
  const merged: Record<string, unknown> = { ...base };
  for (const name in top) put(merged, name, merge(own(base, name), own(top, name), upserts, name));
  return merged;
}

/** A strategic merge, which edits neither side. */
export const laidOver = (base: JobSetSpec, { spec, upserts = false }: Layer) => merge(base, spec, upserts);

const childOf = (value: unknown, step: Step): unknown =>
  Array.isArray(value) ? value[Number(step)] : isObject(value) ? own(value, String(step)) : undefined;

/** As much of a path of the merged spec as a layer has, with the layer's own indexes. */
function follow(layer: unknown, merged: unknown, path: Path): Step[] {
  const reached: Step[] = [];
  let [ours, theirs] = [layer, merged];
  for (const step of path) {
    const key = mergeKeyOf(reached.at(-1));
    theirs = childOf(theirs, step);
    const wanted = key && keyOf(theirs, key);
    const next = key && Array.isArray(ours) ? ours.findIndex((item) => keyOf(item, key) === wanted) : step;
    ours = childOf(ours, next);
    if (ours === undefined) break;
    reached.push(next);
  }
  return reached;
}

/** Where the TrainJob gives a field of the merged spec: in the last layer that has it, or the first that has most of it. */
export function originOf(path: Path, merged: JobSetSpec, layers: readonly Layer[]): Path {
  let origin: Path = [];
  let deepest = -1;
  for (const layer of layers) {
    const reached = follow(layer.spec, merged, path);
    if (reached.length <= deepest && reached.length < path.length) continue;
    deepest = reached.length;
    origin = layer.pathIn([...reached, ...path.slice(reached.length)]);
  }
  return origin;
}
