// What only the expressions of a mutation may name.
import { func, type Library } from "../../../cel/overload.ts";
import { DYN, listType, recordType, STRING, type Type } from "../../../cel/types.ts";

const JSON_PATCH = recordType("JSONPatch", { op: STRING, path: STRING, from: STRING, value: DYN });
export const JSON_PATCHES = listType(JSON_PATCH);

/** The schema is not known while compiling, so any field will do. */
const partOfObject = (name: string): Type => ({ ...recordType(name, {}), otherFields: DYN });
export const OBJECT = partOfObject("Object");

/** The types that one policy's struct literals name. Each name gives one type. */
export function patchTypes(): (name: string) => Type | undefined {
  const types = new Map([JSON_PATCH, OBJECT].map((type) => [type.name, type]));
  return (name) => {
    if (!types.has(name) && name.startsWith("Object.")) types.set(name, partOfObject(name));
    return types.get(name);
  };
}

export const jsonPatch: Library = () => [
  func("jsonpatch.escapeKey", [STRING], STRING, (key) => key.replaceAll("~", "~0").replaceAll("/", "~1")),
];
