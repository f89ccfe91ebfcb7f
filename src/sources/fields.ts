// Reads other tools' files, whose shape nothing has checked.
import { isObject, type Json, own } from "../util/json.ts";

function descend(value: Json | undefined, keys: readonly string[]): Json[] {
  if (Array.isArray(value)) return value.flatMap((item) => descend(item, keys));
  const [key, ...rest] = keys;
  if (key === undefined) return value === undefined || value === null ? [] : [value];
  return isObject(value) ? descend(own(value, key), rest) : [];
}

/** All that lies at a dotted path. A list stands for its items. */
export const valuesAt = (value: Json | undefined, path: string) => descend(value, path.split("."));

export const textsAt = (value: Json | undefined, path: string) =>
  valuesAt(value, path).filter((item) => typeof item === "string");
