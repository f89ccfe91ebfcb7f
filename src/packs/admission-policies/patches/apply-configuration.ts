// A patch that is merged as by server-side apply. It has no owner, so it may not touch what would be replaced whole.
import { fail } from "../../../cel/faults.ts";
import { formatPath, type Path } from "../../../field/path.ts";
import { quote } from "../../../field/problem.ts";
import { mergeParts } from "../../../schema/apply/server-side.ts";
import { partsOf, rootOf } from "../../../schema/apply/shape.ts";
import type { KindDefinition } from "../../../schema/definition.ts";
import { isNumber, type Node } from "../../../schema/node.ts";
import { clone, isObject, type Json, type JsonObject } from "../../../util/json.ts";

/** The API server looks for what is atomic only along declared fields. */
function checkFits(value: Json, node: Node, path: Path, isDeclared: boolean): void {
  const name = quote(formatPath(path));
  if (node.type === "any") return;
  // The API server reads a null of CEL as the number 0.
  if (!node.accepts(value ?? 0) && !(node.type === "integer" && isNumber(value)))
    fail(`${name} is given the wrong type`);
  if (typeof value !== "object" || value === null) return;
  const parts = partsOf(value, node);
  if (!parts && isDeclared) fail(`${name} is atomic, so only a JSON patch may change it`);
  if (parts && new Set(parts.map(({ id }) => id)).size < parts.length) fail(`${name} is given one item twice`);
  for (const { step, value: part, node: inner } of parts ?? []) {
    const isField = typeof step === "number" || node.property(step) !== undefined;
    if (inner) checkFits(part, inner, [...path, step], isDeclared && isField);
    else if (isObject(value) && !node.preservesUnknown) fail(`there is no field ${quote(formatPath([...path, step]))}`);
  }
}

/** The merged object, which shares nothing. Throws as an evaluation does. */
export function applyConfiguration(object: JsonObject, given: JsonObject, definition: KindDefinition): JsonObject {
  const { apiVersion: _apiVersion, kind: _kind, ...patch } = given;
  const root = rootOf(definition);
  checkFits(patch, root, [], true);
  const merged = mergeParts(object, patch, root);
  return isObject(merged) ? clone(merged) : object;
}
