// Finds the fields of an object that a node of its schema stands for.

import type { Path, Step } from "../../field/path.ts";
import type { FieldPattern } from "../../schema/compare.ts";
import { type Schema, valuesOf } from "../../schema/schema.ts";
import { isObject, type Json, own } from "../../util/json.ts";

interface Match {
  readonly path: Path;
  readonly value: Json;
}

export function childrenOf(value: Json | undefined): [Step, Json][] {
  if (Array.isArray(value)) return [...value.entries()];
  return isObject(value) ? Object.entries(value) : [];
}

export function matchesOf(root: Json, pattern: FieldPattern): Match[] {
  let matches: Match[] = [{ path: [], value: root }];
  for (const wanted of pattern) {
    matches = matches.flatMap(({ path, value }) => {
      if (wanted === null) return childrenOf(value).map(([step, child]) => ({ path: [...path, step], value: child }));
      const child = isObject(value) ? own(value, wanted) : undefined;
      return child === undefined ? [] : [{ path: [...path, wanted], value: child }];
    });
  }
  return matches;
}

/** The places where the field could be, since the object that would hold it is there, and is not. */
export function vacanciesOf(root: Json, pattern: FieldPattern): Path[] {
  const key = pattern.at(-1);
  if (typeof key !== "string") return [];
  return matchesOf(root, pattern.slice(0, -1))
    .filter(({ value }) => isObject(value) && own(value, key) === undefined)
    .map(({ path }) => [...path, key]);
}

/** Whether a path leads to one of the pattern's fields, or into one. */
export const leadsInto = (path: Path, pattern: FieldPattern) =>
  pattern.length <= path.length && pattern.every((step, index) => step === null || step === path[index]);

export function schemaAt(root: Schema, steps: FieldPattern | Path): Schema | undefined {
  let schema: Schema | undefined = root;
  for (const step of steps) {
    if (!schema) break;
    const declared: Schema | undefined = typeof step === "string" ? own(schema.properties, step) : schema.items;
    schema = declared ?? valuesOf(schema);
  }
  return schema;
}
