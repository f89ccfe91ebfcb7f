// `${NAME}` placeholders, as Flux and envsubst fill them in.

import { type Step, valueAt } from "../field/path.ts";
import type { Finding } from "../field/problem.ts";
import { readQuietly } from "../manifest/read.ts";
import { isObject, type Json, type JsonObject, put } from "../util/json.ts";
import { keyOf, restsOnPlaceholder } from "./open-placeholders.ts";
import type { PreparedDocument } from "./prepare.ts";

/** The innermost placeholder: its name, and what follows that. `$${` is an escape. */
const PLACEHOLDER = /(?<!\$)\$\{ *([A-Za-z_]\w*)([^\w{}][^{}]*)?\}/g;
/** envsubst needs no braces. Such a name counts only at the start of a value, since scripts are full of them. */
const BARE = /^\$([A-Z][A-Z0-9_]+)/;
/** Also what a template engine or kustomize's `vars` will fill in, for which we take no values. */
const OPEN = /(?<!\$)\$\{ *[A-Za-z_]|\{\{|\$\([A-Za-z_]|(?:^|[:-] ["']?)\$[A-Z][A-Z0-9_]/;
const MAX_DEFAULT_DEPTH = 4;
const SWITCH = ["metadata", "annotations", "kustomize.toolkit.fluxcd.io/substitute"];

const UNKNOWN = "this depends on a placeholder; give it a value with `--var NAME=VALUE`";
const UNQUOTED = "Flux drops the quotes around a placeholder before it fills it in, and envsubst keeps them";

export const holdsPlaceholder = (text: string) => (text.includes("$") || text.includes("{{")) && OPEN.test(text);

function fill(text: string, variables: ReadonlyMap<string, string>): string {
  let filled = text.replace(BARE, (whole, name: string) => variables.get(name) ?? whole);
  for (let depth = 0; depth < MAX_DEFAULT_DEPTH; depth++) {
    filled = filled.replace(PLACEHOLDER, (whole, name: string, rest = "") => {
      const value = variables.get(name);
      const [, colon, fallback] = /^(:?)[=-](.*)$/s.exec(rest) ?? [];
      if (fallback === undefined) return rest.trim() === "" ? (value ?? whole) : whole;
      return value === undefined || (value === "" && colon) ? fallback : value;
    });
  }
  return filled;
}

/** Placeholders are filled in before the YAML is read, so `${REPLICAS:=2}` without quotes gives a number. */
function reread(filled: string): Json {
  const [value = filled === "" ? null : filled] = readQuietly(`value: ${filled}`).map((map) => valueAt(map, ["value"]));
  return value;
}

/** Fills in the placeholders that have a value or a default, and says which errors may rest on the others. */
export function fillPlaceholders(
  object: JsonObject,
  document: PreparedDocument,
  text: string,
  variables: ReadonlyMap<string, string>,
): PreparedDocument {
  if (valueAt(object, SWITCH) === "disabled") return document;
  /** The values that were written with a placeholder. */
  const filledIn = new Map<string, { readonly mayLoseQuotes: boolean }>();
  const path: Step[] = [];

  function visitText(value: string): Json {
    if (!holdsPlaceholder(value)) return value;
    const filled = fill(value, variables);
    const typed = filled === value || filled.includes("\n") ? filled : reread(filled);
    if (typeof typed === "string") {
      filledIn.set(keyOf(path), { mayLoseQuotes: false });
      return filled;
    }
    const written = document.locate(path).value;
    const isBare = written === undefined || !/["'|>]/.test(text.charAt(written.offset));
    filledIn.set(keyOf(path), { mayLoseQuotes: !isBare });
    return isBare ? typed : filled;
  }

  function visit(step: Step, value: Json): Json {
    path.push(step);
    let result = value;
    if (typeof value === "string") result = visitText(value);
    else if (Array.isArray(value)) result = value.map((item, index) => visit(index, item));
    else if (isObject(value)) visitFields(value);
    path.pop();
    return result;
  }

  function visitFields(map: JsonObject): void {
    for (const [key, value] of Object.entries(map)) put(map, key, visit(key, value));
  }

  visitFields(object);
  const mayLoseQuotes = ({ path, reason }: Finding) =>
    reason === "FieldValueTypeInvalid" && filledIn.get(keyOf(path))?.mayLoseQuotes === true;
  return {
    ...document,
    caveats: [
      { because: UNKNOWN, applies: restsOnPlaceholder(object, holdsPlaceholder) },
      { because: UNQUOTED, applies: mayLoseQuotes },
      ...(document.caveats ?? []),
    ],
    locate(at, within) {
      const location = document.locate(at, within);
      // The value is not what is written, and a correction would put it in the placeholder's place.
      return filledIn.has(keyOf(at)) ? { ...location, value: undefined } : location;
    },
  };
}
