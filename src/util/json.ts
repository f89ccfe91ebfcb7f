/** A value as the API server holds it. Integers beyond 2^53 are `bigint`, so that they stay exact. */
export type Json = null | boolean | number | bigint | string | Json[] | JsonObject;

export interface JsonObject {
  [key: string]: Json;
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Empty for null, a list or a map. `String` would throw on a map that has the key `toString`. */
export const scalarText = (value: unknown) => (value === undefined || typeof value === "object" ? "" : String(value));

/** Reads a key that a user chose: `constructor` must not find `Object`'s. */
export function own<V>(map: Readonly<Record<string, V>> | undefined, key: string): V | undefined {
  return map !== undefined && Object.hasOwn(map, key) ? map[key] : undefined;
}

/** Writes a key that a user chose: `__proto__` must not change the prototype. */
export function put<V>(map: Record<string, V>, key: string, value: V): void {
  if (key !== "__proto__") map[key] = value;
  else Object.defineProperty(map, key, { value, enumerable: true, writable: true, configurable: true });
}

export function clone<T>(value: T): T;
export function clone(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(clone);
  if (!isObject(value)) return value;
  const copy: Record<string, unknown> = {};
  for (const key in value) put(copy, key, clone(value[key]));
  return copy;
}

/** Deep equality; the order of keys does not count. */
export function equal(left: unknown, right: unknown): boolean {
  if (left === right) return true;
  if (Array.isArray(left)) {
    return Array.isArray(right) && left.length === right.length && left.every((item, i) => equal(item, right[i]));
  }
  if (!isObject(left) || !isObject(right)) return false;
  const keys = Object.keys(left);
  return keys.length === Object.keys(right).length && keys.every((key) => equal(left[key], own(right, key)));
}

/** Text that is the same exactly for equal values: a key for sets and maps. */
export function fingerprint(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(fingerprint).join()}]`;
  if (!isObject(value)) return typeof value === "string" ? JSON.stringify(value) : String(value);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${fingerprint(value[key])}`).join()}}`;
}

/** `JSON.stringify`, but a `bigint` is written as its digits. */
export function stringify(value: unknown, indent = 0): string {
  try {
    return JSON.stringify(value, undefined, indent);
  } catch {
    const mark = `bigint-${Math.random()}:`;
    const text = JSON.stringify(value, (_, item) => (typeof item === "bigint" ? mark + item : item), indent);
    const [head, ...rest] = text.split(`"${mark}`);
    return head + rest.map((part) => part.replace('"', "")).join("");
  }
}

/** More than the value takes as JSON, and far quicker to find. */
export function mostBytesOf(value: unknown): number {
  if (typeof value === "string") return 6 * value.length + 3;
  if (typeof value !== "object" || value === null) return 26;
  let bytes = 3;
  if (Array.isArray(value)) for (const item of value) bytes += mostBytesOf(item);
  else if (isObject(value)) for (const key in value) bytes += 6 * key.length + 3 + mostBytesOf(value[key]);
  return bytes;
}

export function nestsDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (levels === 0) return true;
  if (Array.isArray(value)) return value.some((item) => nestsDeeperThan(item, levels - 1));
  if (isObject(value)) for (const key in value) if (nestsDeeperThan(value[key], levels - 1)) return true;
  return false;
}
