import { type Advice, invalid, type Problem, quote, typeInvalid } from "../field/problem.ts";
import { isOversized, QUANTITY_LIMIT, Quantity } from "../field/quantity.ts";
import { Suggestion } from "../field/suggest.ts";
import { type Json, scalarText } from "../util/json.ts";
import { isInt32, isNumber, type Node } from "./node.ts";
import type { Walk } from "./walk.ts";

export const WANTED: Readonly<Record<Node["type"], string>> = {
  object: "a map",
  array: "a list",
  string: "a string",
  integer: "an integer",
  number: "a number",
  boolean: "`true` or `false`",
  "int-or-string": "an integer or a string",
  quantity: "a quantity",
  any: "anything",
};
const INTEGER = /^-?(?:0|[1-9]\d{0,17})$/;
const DECIMAL = /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/;

function describe(value: Json, secret: boolean): string {
  if (value === null) return "null";
  if (typeof value === "object") return Array.isArray(value) ? "a list" : "a map";
  const kind = isNumber(value) ? "number" : typeof value;
  return secret ? `a ${kind}` : `the ${kind} ${quote(value)}`;
}

function meantByText(node: Node, text: string): Json | undefined {
  if (node.type === "integer") return INTEGER.test(text) ? Number(text) : undefined;
  if (node.type === "number") return DECIMAL.test(text) ? Number(text) : undefined;
  if (node.type === "boolean") return text === "true" || text === "false" ? text === "true" : undefined;
  if (node.type !== "array" || node.items?.type !== "string") return undefined;
  const words = text.split(",").map((word) => word.trim());
  return words.every((word) => /^[^\s[\]]+$/.test(word)) ? words : undefined;
}

/** What a mistyped value stands for, where only its quotes or its brackets are wrong. */
function meantBy(node: Node, value: Json): Json | undefined {
  if (typeof value === "string") return meantByText(node, value);
  const wantsText = node.type === "string" || (node.isQuantity && isNumber(value));
  return wantsText && typeof value !== "object" ? String(value) : undefined;
}

/**
 * What takes the place of a mistyped value, so that later stages do not blame other fields for its absence.
 * There is none if the correction is uncertain, or might itself not decode.
 */
export function standIn(node: Node, value: Json): Json | undefined {
  // A fraction of a count has no certain correction, but without it a least count would be blamed.
  const meant = node.type === "integer" && typeof value === "number" ? Math.ceil(value) : meantBy(node, value);
  if (isNumber(meant)) return isInt32(meant) ? meant : undefined;
  return (node.items ?? node).format === undefined ? meant : undefined;
}

/** People write these in octal: `"400"` means 0400, which is 256. */
const FILE_MODE = /(?:mode|umask|perms?|permissions?)$/i;
/** As text, these need a unit: `timeout: 30` means `30s`, or perhaps `30m`. */
const DURATION = /(?:timeout|interval|duration|period|delay|ttl|after|before|window)$/i;
/** Maps whose keys are their author's own words, and say nothing of their values. */
const FREE_TEXT: readonly unknown[] = ["data", "stringData", "labels", "annotations", "parameters"];

/** What to do where the plain correction would pass, and perhaps mean something else. */
function doubtAbout({ steps }: Walk, node: Node, value: Json): string | undefined {
  const key = String(steps.at(-1));
  if (node.type === "integer" && FILE_MODE.test(key) && /^[0-7]{2,4}$/.test(scalarText(value))) {
    return "remove the quotes, and put `0` before a mode that is octal";
  }
  if (node.format === "byte") return "encode it in base64";
  const isDuration = node.format === "duration" || (DURATION.test(key) && !FREE_TEXT.includes(steps.at(-2)));
  return isDuration && isNumber(value) ? "put it in quotes, with its unit if it is a duration" : undefined;
}

/** A comma may be part of an item, as in `--peers=a,b`, and `-a` may be an item that lacks its space. */
const isCertainList = ({ items }: Node, words: readonly Json[]) =>
  words.every((word) => items?.schema.enum?.includes(word)) ||
  (words.length === 1 && !String(words[0]).startsWith("-"));

const rewrite = (help: string, text: string): Advice => ({ help, fix: { replace: "value", text } });

function advise(walk: Walk, node: Node, value: Json): Advice | undefined {
  if (value === null) return { help: "remove it, or give it a value" };
  if (typeof value === "object")
    return node.type === "array" ? { help: "start each item of the list with `- `" } : undefined;
  const meant = meantBy(node, value);
  if (meant === undefined) return undefined;
  const doubt = doubtAbout(walk, node, value);
  if (doubt !== undefined) return { help: doubt };
  if (typeof meant === "string") return rewrite("put it in quotes", JSON.stringify(meant));
  if (!Array.isArray(meant)) return rewrite("remove the quotes", String(value));
  const list = `[${meant.map((word) => JSON.stringify(word)).join(", ")}]`;
  if (isCertainList(node, meant)) return rewrite(`write it as ${quote(list)}`, list);
  return { help: `write it as a list, such as ${quote(list)}` };
}

/** A value of the wrong type, with its correction where that is certain. */
export function mistyped(walk: Walk, node: Node, value: Json): Problem {
  const secret = walk.isSecret;
  const message = `${walk.subject} must be ${WANTED[node.type]}, not ${describe(value, secret)}`;
  if (!secret) return typeInvalid(walk, message, advise(walk, node, value));
  const isBare = node.type === "string" && typeof value !== "object";
  return typeInvalid(walk, message, isBare ? advise(walk, node, value) : undefined);
}

/** `4GB`, `512mi` and `10 Gi` have an obvious neighbour. It is no fix: `GB` may have meant `Gi`. */
function nearestQuantity(text: string): string | undefined {
  const [, number, prefix = "", binary] = /^([\d.]+) *([kmgtpe])(i)?b?$/i.exec(text) ?? [];
  const suffix = binary ? `${prefix.toUpperCase()}i` : prefix.toUpperCase().replace("K", "k");
  const meant = number + (text.endsWith("m") ? "m" : suffix);
  return number !== undefined && Quantity.parse(meant) ? meant : undefined;
}

export function notQuantity(walk: Walk, value: Json): Problem {
  if (typeof value === "string" && isOversized(value)) {
    return invalid(
      walk,
      `${walk.show(value)} is past the limit of ${QUANTITY_LIMIT} on a quantity's digits and exponent`,
    );
  }
  const meant = typeof value === "string" && !walk.isSecret ? nearestQuantity(value) : undefined;
  const help = meant
    ? new Suggestion(String(value), meant)
    : "write a number and a suffix, as in `500m`, `2Gi` or `4G`";
  return invalid(walk, `${walk.show(value)} is not a quantity`, { help });
}
