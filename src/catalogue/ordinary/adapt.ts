// The library runs patterns and formats as native regular expressions, which a schema could make run for ever.
// So it gets a copy of the schema in which they are calls to our own checks.

import { format as formats } from "@cfworker/json-schema";
import { formatCheck } from "../../field/formats.ts";
import { valueAt } from "../../field/path.ts";
import { compilePattern } from "../../field/pattern.ts";
import { matchesPattern } from "../../schema/patterns.ts";
import { isObject, type Json, type JsonObject, put } from "../../util/json.ts";
import { escapeRegExp } from "../../util/regexp.ts";

const VALUES = ["enum", "const", "default", "dependentRequired"];
const MAPS = ["properties", "patternProperties", "dependentSchemas", "definitions", "$defs"];
const MAY_BE_FALSE = /^(?:additional|unevaluated)(?:Properties|Items)$|^(?:items|then|else|propertyNames)$/;

/** Gives the keys, at any depth, of the object that is being judged. */
export type KeysInUse = () => ReadonlySet<string>;

/** A copy that the library can read: it knows no `bigint`. */
export function plain(value: Json): Json {
  if (typeof value === "bigint") return Number(value);
  if (Array.isArray(value)) return value.map(plain);
  return isObject(value) ? Object.fromEntries(Object.entries(value).map(([key, one]) => [key, plain(one)])) : value;
}

/** `undefined` for what RE2 lacks, such as a lookahead. */
function matcher(pattern: string): ((text: string) => boolean) | undefined {
  return compilePattern(pattern).fault === undefined ? (text) => matchesPattern(pattern, text) : undefined;
}

/** A branch that calls `check`, and keeps the keyword that it stands for in a list, where no `$ref` can reach. */
function calling(keyword: string, argument: Json | undefined, checkFor: typeof matcher): JsonObject[] {
  const check = typeof argument === "string" ? checkFor(argument) : undefined;
  if (!check) return [];
  const name = `usher ${keyword} ${argument}`;
  formats[name] = check;
  return [{ format: name, standsFor: [keyword, argument ?? null] }];
}

/** Each pattern becomes a list of the keys that it matches. One that cannot be run admits every key. */
function matchKeysOurselves(schema: JsonObject, byPattern: JsonObject, keysInUse: KeysInUse): void {
  const spellOut = (keys: readonly string[]) =>
    Object.entries(byPattern).map(([pattern, child], index) => {
      const matches = matcher(pattern);
      const matching = matches ? keys.filter(matches) : keys;
      // The first choice matches nothing, and tells apart two patterns that match the same keys.
      return [`^(?:${[`[]${index}`, ...matching.map(escapeRegExp)].join("|")})$`, matches ? child : {}];
    });
  let last: { keys: ReadonlySet<string>; spelt: JsonObject } | undefined;
  // The library looks for references only below keys that it can list.
  schema.patterned = { $defs: byPattern };
  Object.defineProperty(schema, "patternProperties", {
    get() {
      const keys = keysInUse();
      if (last?.keys !== keys) last = { keys, spelt: Object.fromEntries(spellOut([...keys])) };
      return last.spelt;
    },
  });
}

function adaptKeyword(keyword: string, value: Json, keysInUse: KeysInUse): Json {
  if (VALUES.includes(keyword) || (value === false && !MAY_BE_FALSE.test(keyword))) return value;
  if (!MAPS.includes(keyword) || !isObject(value)) return adapt(value, keysInUse);
  return Object.fromEntries(Object.entries(value).map(([name, child]) => [name, adapt(child, keysInUse)]));
}

/** The library would take the map of `dependencies` itself for a schema, so it gets the two later keywords. */
function splitDependencies({ dependencies }: JsonObject): JsonObject {
  if (!isObject(dependencies)) return {};
  const entries = Object.entries(dependencies);
  return {
    dependentRequired: Object.fromEntries(entries.filter(([, needs]) => Array.isArray(needs))),
    dependentSchemas: Object.fromEntries(entries.filter(([, needs]) => !Array.isArray(needs))),
  };
}

export function adapt(node: Json, keysInUse: KeysInUse): Json {
  // The library does not say which `false` has refused a value.
  if (node === false) return { not: {} };
  if (Array.isArray(node)) return node.map((item) => adapt(item, keysInUse));
  if (!isObject(node)) return node;
  const { pattern, format, patternProperties, dependencies, ...rest } = { ...splitDependencies(node), ...node };
  const schema: JsonObject = {};
  for (const [keyword, value] of Object.entries(rest)) put(schema, keyword, adaptKeyword(keyword, value, keysInUse));
  const calls = [...calling("pattern", pattern, matcher), ...calling("format", format, formatCheck)];
  if (calls.length > 0) schema.allOf = [...[schema.allOf ?? []].flat(), ...calls];
  const byPattern = adaptKeyword("patternProperties", patternProperties ?? null, keysInUse);
  if (isObject(byPattern)) matchKeysOurselves(schema, byPattern, keysInUse);
  // The API server would fill these in.
  if (Array.isArray(node.required)) {
    schema.required = node.required.filter((key) => valueAt(node, ["properties", `${key}`, "default"]) === undefined);
  }
  if (node.format === "int-or-string") schema.type = ["integer", "string"];
  // Draft 4 makes a bound exclusive with a flag, and the later ones with a number.
  for (const [flag, bound] of [
    ["exclusiveMinimum", "minimum"],
    ["exclusiveMaximum", "maximum"],
  ] as const) {
    if (typeof node[flag] === "boolean") delete schema[flag];
    if (node[flag] === true && typeof node[bound] === "number") schema[flag] = node[bound];
  }
  return schema;
}
