import { isObject, type Json, own } from "../util/json.ts";

/** A key of a map, or an index of a list. */
export type Step = string | number;
export type Path = readonly Step[];

const PLAIN_KEY = /^[A-Za-z_$][\w$-]*$/;

/** `spec.groups[0].labels[a.b/c]`, as the API server names fields. */
export function formatPath(path: Path): string {
  let text = "";
  for (const step of path) {
    if (typeof step === "string" && PLAIN_KEY.test(step)) text += text === "" ? step : `.${step}`;
    else text += `[${step}]`;
  }
  return text;
}

export function startsWith(path: Path, prefix: Path): boolean {
  return prefix.length <= path.length && prefix.every((step, i) => step === path[i]);
}

export function valueAt(root: Json | undefined, path: Path): Json | undefined {
  let value = root;
  for (const step of path) {
    if (typeof step === "number") value = Array.isArray(value) ? value[step] : undefined;
    else value = isObject(value) ? own(value, step) : undefined;
  }
  return value;
}

/** For a value whose shape nothing has checked: empty if the field is absent or of another type. */
export function textAt(value: Json | undefined, ...keys: string[]): string {
  const found = valueAt(value, keys);
  return typeof found === "string" ? found : "";
}

/** The same for a list. */
export function listAt(value: Json | undefined, ...keys: string[]): Json[] {
  const found = valueAt(value, keys);
  return Array.isArray(found) ? found : [];
}
