// Kubernetes keeps the choices, bounds and defaults of its own kinds in code, not in their schemas. So do our rules,
// and the way to learn them is to try a value.
import { valueAt } from "../../../field/path.ts";
import type { Expected } from "../../../field/problem.ts";
import type { Schema } from "../../../schema/schema.ts";
import { clone, equal, type Json } from "../../../util/json.ts";
import type { ClusterModel } from "../../../workspace/cluster-model.ts";
import { putAt } from "../text/outline.ts";
import type { Place } from "./place.ts";

const UNLIKELY_WORD = "unlikely-word";
const LEAST_INT32 = -(2 ** 31);

function tryValue({ object, path }: Place, value: Json, { engine }: ClusterModel) {
  const changed = clone(object);
  putAt(changed, path, value);
  return engine.apply(changed);
}

function expectedAt(place: Place, cluster: ClusterModel): Expected | undefined {
  const value = place.schema?.type === "integer" ? LEAST_INT32 : UNLIKELY_WORD;
  const findings = tryValue(place, value, cluster).reported.flat();
  return findings.find(({ path, expected }) => expected && equal(path, place.path))?.expected;
}

/** The schema of a place, with what the rules and the defaults add to it for this very object. */
export function describedSchema(place: Place, cluster: ClusterModel): Schema | undefined {
  const { schema, definition, isInText, path } = place;
  const isScalar = schema !== undefined && schema.type !== "object" && schema.type !== "array";
  if (!isScalar || !definition || isInText || path.length < 2) return schema;
  const fallback = typeof path.at(-1) === "string" ? valueAt(tryValue(place, null, cluster).object, path) : undefined;
  const isWorthSaying = fallback !== null && fallback !== "" && path[0] !== "metadata";
  return { ...expectedAt(place, cluster), ...(isWorthSaying && { default: fallback }), ...schema };
}
