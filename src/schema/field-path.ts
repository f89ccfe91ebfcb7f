import { own } from "../util/json.ts";
import { type Schema, valuesOf } from "./schema.ts";

const STEP = /\.([^.[\]]+)|\['((?:[^'\\]|\\[abfnrtv'\\])*)'\]/y;
const ESCAPES: Readonly<Record<string, string>> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

/**
 * Follows `.a['b.c']` through declared properties and map entries, as a rule's `fieldPath` and a selectable field
 * do. It gives `undefined` for any other text, and for a step that the schema does not have.
 */
export function followFieldPath(from: Schema, text: string): { path: string[]; schema: Schema } | undefined {
  const path: string[] = [];
  let schema: Schema | undefined = from;
  for (STEP.lastIndex = 0; schema && STEP.lastIndex < text.length; ) {
    const [, plain, quoted] = STEP.exec(text) ?? [];
    const key = plain ?? quoted?.replace(/\\(.)/g, (_, letter: string) => ESCAPES[letter] ?? letter);
    if (key === undefined) return undefined;
    path.push(key);
    schema = own(schema.properties, key) ?? valuesOf(schema) ?? (schema.additionalProperties === true ? {} : undefined);
  }
  return schema && { path, schema };
}
