import { parseJson } from "../manifest/json.ts";
import { isObject, type JsonObject } from "../util/json.ts";

/** `undefined` for anything but a JSON object. */
export function parseObject(text: string): JsonObject | undefined {
  try {
    const value = parseJson(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
