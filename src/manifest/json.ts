import type { Json } from "../util/json.ts";
import { MAX_NESTING_DEPTH } from "./limits.ts";
import { asSent } from "./scalars.ts";

const INTEGER = /^-?\d{1,19}$/;

/** Whether a number may have lost digits. What lies too deep to be searched may. */
function mayBeInexact(value: Json | undefined, levels: number): boolean {
  if (typeof value === "number") return Math.abs(value) > Number.MAX_SAFE_INTEGER;
  if (typeof value !== "object" || value === null) return false;
  if (levels === 0) return true;
  if (Array.isArray(value)) return value.some((item) => mayBeInexact(item, levels - 1));
  for (const key in value) if (mayBeInexact(value[key], levels - 1)) return true;
  return false;
}

/** `JSON.parse`, but integers are exact to 64 bits. Throws on bad JSON, and on a number that no double can hold. */
export function parseJson(text: string): Json {
  const value: Json = JSON.parse(text);
  if (!mayBeInexact(value, MAX_NESTING_DEPTH)) return value;

  // Node 20 does not show a reviver the source of a number, so large ones pass through as marked strings.
  const mark = `number-${Math.random()}:`;
  let marked = "";
  let copied = 0;
  const token = /"|-?\d[\d.eE+-]*/g;
  for (let match = token.exec(text); match !== null; match = token.exec(text)) {
    if (match[0] === '"') token.lastIndex = endOfString(text, match.index);
    else if (Math.abs(Number(match[0])) > Number.MAX_SAFE_INTEGER) {
      marked += `${text.slice(copied, match.index)}"${mark}${match[0]}"`;
      copied = token.lastIndex;
    }
  }
  if (copied === 0) return value;
  return JSON.parse(marked + text.slice(copied), (_, item) =>
    typeof item === "string" && item.startsWith(mark) ? largeNumber(item.slice(mark.length)) : item,
  );
}

function largeNumber(source: string): number | bigint {
  if (!Number.isFinite(Number(source))) throw new SyntaxError("a number is out of range");
  return asSent(INTEGER.test(source) ? BigInt(source) : Number(source));
}

/** The offset after the quote that closes the string at `start`. */
function endOfString(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at !== -1; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text[at - backslashes - 1] === "\\") backslashes++;
    if (backslashes % 2 === 0) return at + 1;
  }
  return text.length;
}

/** What brackets and quotes alone tell of a value. */
export interface Outline {
  readonly end: number;
  readonly depth: number;
  readonly keys: number;
  /** Keys and values; an empty map or list counts twice. */
  readonly values: number;
}

/** Finds where the value at `start` of a stream would end, without judging whether it is JSON. */
export function outlineJson(text: string, start: number): Outline {
  let [at, open, depth, keys, members] = [start, 0, 0, 0, 0];
  do {
    const character = text[at];
    at = character === '"' ? endOfString(text, at) : at + 1;
    if (character === "{" || character === "[" || character === ",") members++;
    if (character === "{" || character === "[") depth = Math.max(depth, ++open);
    else if (character === "}" || character === "]") open--;
    else if (character === ":") keys++;
  } while (at < text.length && (open > 0 || (depth === 0 && /[\w.+-]/.test(text.charAt(at)))));
  return { end: at, depth, keys, values: keys + members };
}
