// The functions that ApplicationSets commonly call: Go's, Sprig's and Argo CD's own.
import { posix } from "node:path";
import { valueAt } from "../../field/path.ts";
import { equal, isObject, type Json, stringify } from "../../util/json.ts";

export type Value = Json | undefined;

export function isTruthy(value: Value): boolean {
  if (Array.isArray(value)) return value.length > 0;
  return isObject(value) ? Object.keys(value).length > 0 : Boolean(value);
}

/** As `fmt` prints it. */
export function printed(value: Value): string {
  if (Array.isArray(value)) return `[${value.map(printed).join(" ")}]`;
  if (isObject(value))
    return `map[${Object.entries(value)
      .map(([key, item]) => `${key}:${printed(item)}`)
      .join(" ")}]`;
  return String(value ?? "<no value>");
}

/** Argo CD's way to make a DNS name of any text. */
export const normalize = (text: string) =>
  text
    .toLowerCase()
    .replace(/[^-a-z0-9.]/g, "-")
    .slice(0, 253)
    .replace(/^[-.]+|[-.]+$/g, "");

const onTexts =
  (compute: (...texts: string[]) => Value) =>
  (...values: Value[]) =>
    compute(...values.map((value) => printed(value ?? "")));

const itemsOf = (value: Value) => (Array.isArray(value) ? value : []);
const stepOf = (key: Value) => (typeof key === "number" ? key : printed(key));
const indented = (count: string, text: string) => text.replace(/^/gm, " ".repeat(Math.min(Number(count), 1000) || 0));

export const FUNCTIONS: Readonly<Record<string, (...values: Value[]) => Value>> = {
  and: (...values) => (values.every(isTruthy) ? values.at(-1) : values.find((value) => !isTruthy(value))),
  or: (...values) => values.find(isTruthy) ?? values.at(-1),
  not: (value) => !isTruthy(value),
  eq: (value, ...others) => others.some((other) => equal(value, other)),
  ne: (left, right) => !equal(left, right),
  index: (value, ...keys) => valueAt(value, keys.map(stepOf)),
  len: (value) => (isObject(value) ? Object.keys(value) : typeof value === "string" ? value : itemsOf(value)).length,
  print: onTexts((...texts) => texts.join("")),
  printf: onTexts((format = "", ...texts) => format.replace(/%[svd]/g, () => texts.shift() ?? "")),
  default: (fallback, value) => (isTruthy(value) ? value : fallback),
  coalesce: (...values) => values.find(isTruthy),
  empty: (value) => !isTruthy(value),
  ternary: (yes, no, condition) => (isTruthy(condition) ? yes : no),
  dig: (...values) => valueAt(values.at(-1), values.slice(0, -2).map(stepOf)) ?? values.at(-2),
  get: (map, key) => valueAt(map, [printed(key)]) ?? "",
  hasKey: (map, key) => valueAt(map, [printed(key)]) !== undefined,
  has: (item, list) => itemsOf(list).some((other) => equal(item, other)),
  list: (...values) => values.map((value) => value ?? null),
  first: (list) => itemsOf(list)[0],
  last: (list) => itemsOf(list).at(-1),
  join: (separator, list) => itemsOf(list).map(printed).join(printed(separator)),
  toJson: (value) => stringify(value ?? null),
  // JSON is YAML, and the result is only ever parsed again.
  toYaml: (value) => stringify(value ?? null),
  toString: (value: Value) => printed(value),
  normalize: onTexts(normalize),
  lower: onTexts((text) => text.toLowerCase()),
  upper: onTexts((text) => text.toUpperCase()),
  trim: onTexts((text) => text.trim()),
  quote: onTexts((text) => JSON.stringify(text)),
  squote: onTexts((text) => `'${text}'`),
  base: onTexts((path) => posix.basename(path)),
  dir: onTexts((path) => posix.dirname(path)),
  indent: onTexts(indented),
  nindent: onTexts((count, text) => `\n${indented(count, text)}`),
  replace: onTexts((old, replacement, text) => text.replaceAll(old, () => replacement)),
  splitList: onTexts((separator, text) => text.split(separator)),
  contains: onTexts((part, text) => text.includes(part)),
  hasPrefix: onTexts((prefix, text) => text.startsWith(prefix)),
  hasSuffix: onTexts((suffix, text) => text.endsWith(suffix)),
  trimPrefix: onTexts((prefix, text) => (text.startsWith(prefix) ? text.slice(prefix.length) : text)),
  trimSuffix: onTexts((suffix, text) => (suffix && text.endsWith(suffix) ? text.slice(0, -suffix.length) : text)),
  trunc: onTexts((count, text) => (Number(count) < 0 ? text.slice(Number(count)) : text.slice(0, Number(count)))),
};
