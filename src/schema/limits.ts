// The keywords that limit a value itself. Each applies by the kind of the value, whatever the declared type.

import { invalid, listOf, notSupported, quote, tooLong, tooMany } from "../field/problem.ts";
import { didYouMean } from "../field/suggest.ts";
import { fingerprint, type Json } from "../util/json.ts";
import { memoize } from "../util/lazy.ts";
import { notQuantity } from "./mistyped.ts";
import { isInteger, isNumber, type Node } from "./node.ts";
import { matchesPattern, QUANTITY } from "./patterns.ts";
import { RULES } from "./rules.ts";
import type { Schema } from "./schema.ts";
import type { Walk } from "./walk.ts";

/** So many entries are searched sooner than a value is made into a key. */
const SHORT_ENUM = 16;
const RELATIVE_TOLERANCE = 1e-9;

const count = (size: number | bigint, [one, many]: Unit) => `${size} ${size === 1 ? one : many}`;
type Unit = readonly [one: string, many: string];
const CHARACTERS: Unit = ["character", "characters"];

type Bound = number | bigint | undefined;

/** Says whether the size is within its bounds. */
function checkSize(walk: Walk, size: number, least: Bound, most: Bound, unit: Unit): boolean {
  const [isOver, isUnder] = [most !== undefined && size > most, least !== undefined && size < least];
  if (!isOver && !isUnder) return true;
  const has = `${walk.subject} has ${count(size, unit)}`;
  const excess = unit === CHARACTERS ? tooLong : tooMany;
  const problem = isOver
    ? excess(walk, `${has}, and ${most} is the most`)
    : invalid(walk, `${has}, and needs ${least}`);
  walk.report(RULES.length, problem);
  return false;
}

function codePoints(text: string): number {
  let points = 0;
  for (let i = 0; i < text.length; i += (text.codePointAt(i) ?? 0) > 0xffff ? 2 : 1) points++;
  return points;
}

function checkText(walk: Walk, text: string, { schema, isQuantity }: Node): void {
  const { minLength, maxLength, pattern } = schema;
  if ((minLength ?? maxLength) !== undefined && !checkSize(walk, codePoints(text), minLength, maxLength, CHARACTERS)) {
    return;
  }
  if (isQuantity) {
    if (!QUANTITY.test(text)) walk.report(RULES.quantity, notQuantity(walk, text));
  } else if (pattern && !matchesPattern(pattern, text)) {
    walk.report(RULES.pattern, invalid(walk, `${walk.show(text)} does not match the pattern ${quote(pattern)}`));
  }
}

/** A bound is a double, which Go truncates to compare an integer with. On x86-64, overflow gives the least integer. */
export function truncated(bound: number | bigint): bigint {
  const whole = Math.trunc(Number(bound));
  return Math.abs(whole) < 2 ** 63 ? BigInt(whole) : -(2n ** 63n);
}

function isMultiple(value: number | bigint, factor: number | bigint): boolean {
  if (isInteger(value)) return truncated(factor) > 0n && BigInt(value) % truncated(factor) === 0n;
  // Go's order of operations, and its tolerance only above a positive whole: 19.99 is no multiple of 0.01.
  const quotient = factor < 1 ? (1 / Number(factor)) * Number(value) : Number(value) / Number(factor);
  const whole = Math.trunc(quotient);
  const isNear = whole > 0 && (quotient - whole) / (quotient + whole) < RELATIVE_TOLERANCE;
  return factor > 0 && Number.isSafeInteger(whole) && (quotient === whole || isNear);
}

function checkNumber(walk: Walk, value: number | bigint, schema: Schema): void {
  const { minimum, maximum, exclusiveMinimum, exclusiveMaximum, multipleOf } = schema;
  const asCompared = isInteger(value) ? truncated : Number;
  const refuse = (demand: string, help?: string) => {
    const given = walk.isSecret ? "" : `, not ${value}`;
    walk.report(RULES.range, invalid(walk, `${walk.subject} must be ${demand}${given}`, { help }));
  };
  if (minimum !== undefined && (exclusiveMinimum ? value <= asCompared(minimum) : value < asCompared(minimum))) {
    refuse(`${exclusiveMinimum ? "more than" : "at least"} ${minimum}`);
  }
  if (maximum !== undefined && (exclusiveMaximum ? value >= asCompared(maximum) : value > asCompared(maximum))) {
    const help = value < maximum ? `the API server reads that bound as ${truncated(maximum)}: mend the CRD` : undefined;
    refuse(`${exclusiveMaximum ? "less than" : "at most"} ${maximum}`, help);
  }
  if (multipleOf !== undefined && !isMultiple(value, multipleOf)) {
    const help = isInteger(value)
      ? `for a whole value the API server reads that step as ${truncated(multipleOf)}: mend the CRD`
      : "the API server divides in binary floating point, where a fractional step can be inexact";
    refuse(`a multiple of ${multipleOf}`, isInteger(multipleOf) ? undefined : help);
  }
}

const fingerprintsOf = memoize((entries: readonly Json[]) => new Set(entries.map(fingerprint)));

const isCodePoint = (value: Json): value is number => isInteger(value) && value >= 0 && value <= 0x10ffff;

function checkEnum(walk: Walk, value: Json, entries: readonly Json[]): void {
  if (typeof value === "string" && entries.length <= SHORT_ENUM && entries.includes(value)) return;
  const listed = fingerprintsOf(entries);
  if (value !== null && listed.has(fingerprint(value))) return;
  // The value is converted to the entry's type first, so 1.5 matches 1, and 65 matches `A`.
  if (isCodePoint(value) && listed.has(fingerprint(String.fromCodePoint(value)))) return;
  if (typeof value === "number" && listed.has(fingerprint(Math.trunc(value)))) return;
  const words = entries.filter((entry) => typeof entry === "string");
  const help = typeof value === "string" && !walk.isSecret ? didYouMean(value, words) : undefined;
  const allowed = listOf(entries.filter((entry) => entry !== null));
  walk.report(RULES.enum, notSupported(walk, `${walk.show(value)} is not one of ${allowed}`, { help }));
}

export function checkLimits(walk: Walk, value: Json, node: Node): void {
  const { schema } = node;
  if (schema.enum?.length) checkEnum(walk, value, schema.enum);
  if (typeof value === "string") checkText(walk, value, node);
  else if (isNumber(value)) checkNumber(walk, value, schema);
  else if (Array.isArray(value)) checkSize(walk, value.length, schema.minItems, schema.maxItems, ["item", "items"]);
  else if (typeof value === "object" && value !== null) {
    const keys = Object.keys(value);
    checkSize(walk, keys.length, schema.minProperties, schema.maxProperties, ["entry", "entries"]);
    const extra = schema.additionalProperties === false ? keys.filter((key) => !node.property(key)) : [];
    if (extra.length === 0) return;
    walk.report(RULES.closedMap, invalid(walk, `${walk.subject} takes no keys, and has ${listOf(extra, "and")}`));
  }
}
