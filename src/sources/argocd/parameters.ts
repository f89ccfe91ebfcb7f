// The parameters that an ApplicationSet's generators give, and how its templates take them.
import { isObject, type Json, type JsonObject, own } from "../../util/json.ts";
import { printed } from "./functions.ts";
import { goTemplate } from "./go-template.ts";

/** With `goTemplate`, parameters are nested. Without it, they are texts under dotted names. */
export interface Dialect {
  readonly isGo: boolean;
  /** Puts nested parameters into this dialect's form. */
  shape(parameters: JsonObject): JsonObject;
  /** Fills parameters into each key and each text of a value. */
  fill(value: Json, parameters: JsonObject): Json;
}

function flattened(value: Json, name: string): [string, string][] {
  if (value === null || typeof value !== "object") return [[name, printed(value)]];
  return Object.entries(value).flatMap(([key, item]) => flattened(item, name ? `${name}.${key}` : key));
}

/** A name that is no parameter stays as it is. */
const plainTemplate = (text: string, parameters: JsonObject) =>
  text.replace(/\{\{([^{}]*)\}\}/g, (whole, name: string) => String(own(parameters, name.trim()) ?? whole));

export function dialectOf(isGo: boolean): Dialect {
  const fillText = (text: string, parameters: JsonObject) =>
    text.includes("{{") ? (isGo ? goTemplate : plainTemplate)(text, parameters) : text;
  function fill(value: Json, parameters: JsonObject): Json {
    if (typeof value === "string") return fillText(value, parameters);
    if (Array.isArray(value)) return value.map((item) => fill(item, parameters));
    if (!isObject(value)) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [fillText(key, parameters), fill(item, parameters)]),
    );
  }
  return { isGo, fill, shape: (parameters) => (isGo ? parameters : Object.fromEntries(flattened(parameters, ""))) };
}

/** A JSON merge patch: maps are joined, `null` removes, and anything else replaces. */
export function merged(base: JsonObject, patch: JsonObject): JsonObject {
  const patched = Object.entries(patch).map(([key, value]): [string, Json] => {
    const old = own(base, key);
    return [key, isObject(old) && isObject(value) ? merged(old, value) : value];
  });
  return Object.fromEntries(
    Object.entries({ ...base, ...Object.fromEntries(patched) }).filter(([, value]) => value !== null),
  );
}
