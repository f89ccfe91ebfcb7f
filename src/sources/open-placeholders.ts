// Which findings may be due to a placeholder that has no value.
import { type Path, valueAt } from "../field/path.ts";
import type { Finding } from "../field/problem.ts";
import { endOfLine, startOfLine } from "../manifest/text.ts";
import { clone, isObject, type Json, type JsonObject } from "../util/json.ts";

/** No rule compares the text of these with another field. */
const FREE_TEXT = new Set(["image", "command", "args", "data", "stringData", "host", "path"]);

export const keyOf = (path: Path) => JSON.stringify(path);

const isFreeText = (path: Path) =>
  [path[0], path.findLast((step) => typeof step === "string")].some((key) => FREE_TEXT.has(String(key)));

/** By such a value, one part of an object refers to another. */
const isInnerName = (path: Path) =>
  path[0] !== "metadata" && (path.at(-1) === "name" || typeof path.at(-1) === "number");

/** Each field whose key or value has a placeholder, with that text. */
function* openFields(value: Json, path: Path, isOpen: (text: string) => boolean): Iterable<[Path, string]> {
  const content = [value, path.at(-1)].find((text) => typeof text === "string" && isOpen(text));
  if (typeof content === "string") yield [path, content];
  const children = Array.isArray(value) ? value.entries() : Object.entries(isObject(value) ? value : {});
  for (const [step, child] of children) yield* openFields(child, [...path, step], isOpen);
}

/** Tells which findings about an object may rest on a placeholder in it. It looks at the object at once. */
export function restsOnPlaceholder(object: JsonObject, isOpen: (text: string) => boolean): (found: Finding) => boolean {
  const fields = [...openFields(object, [], isOpen)];
  if (fields.length === 0) return () => false;
  const written = clone(object);
  const open = new Map(fields.map(([path, content]) => [keyOf(path), content]));
  const paths = fields.map(([path]) => path);
  const aboveOpen = new Set(paths.flatMap((path) => path.slice(1).map((_, last) => keyOf(path.slice(0, last + 1)))));
  const hasOpenName = paths.some((path) => path.at(-1) === "name");
  // A `type` or a count decides what its siblings can be.
  const deciding = paths.filter((path) => !isFreeText(path));
  const decided = new Set(deciding.map((path) => keyOf(path.slice(0, -1))));
  const hasOpenInnerName = deciding.some(isInnerName);

  /** Whether the field is a default that may be made of an open one, or is likely to be compared with one. */
  function mayFollow(path: Path): boolean {
    if (valueAt(written, path) === undefined) return deciding.length > 0;
    if (isInnerName(path)) return hasOpenInnerName;
    return path[0] !== "metadata" && decided.has(keyOf(path.slice(0, -1)));
  }

  return ({ path, reason, within, subject = "" }) => {
    const content = open.get(keyOf(path));
    if (content !== undefined && within !== undefined) {
      return isOpen(content.slice(startOfLine(content, within.offset), endOfLine(content, within.offset)));
    }
    if (reason === "UnknownField") return isOpen(String(path.at(-1)));
    if (path.some((_, index) => open.has(keyOf(path.slice(0, index + 1))))) return true;
    if (reason === "FieldValueTypeInvalid") return false;
    // A rule about several fields reports at their parent, or at one of them.
    if (aboveOpen.has(keyOf(path)) || isOpen(subject)) return true;
    if (reason === "FieldValueNotFound") return hasOpenName;
    return (reason === "FieldValueInvalid" || reason === "FieldValueForbidden") && mayFollow(path);
  };
}
