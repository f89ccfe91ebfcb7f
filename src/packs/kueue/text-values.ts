// Numbers and booleans that are kept as text, in a label or an annotation.
import type { Field } from "../../field/field.ts";
import { invalid, quote } from "../../field/problem.ts";
import { parseBoolean, parseInteger } from "../../field/strconv.ts";
import { MAX_INT32, NONE, nameOf, type Problems } from "../kubernetes/checks.ts";

export function checkBoolean(field: Field<string>): Problems {
  if (field.value === undefined || parseBoolean(field.value) !== undefined) return NONE;
  return [invalid(field, `${nameOf(field)} must be \`"true"\` or \`"false"\`, but is ${quote(field.value)}`)];
}

export function checkCount(field: Field<string>, bits: 32 | 64 = 64): Problems {
  if (field.value === undefined || (parseInteger(field.value, bits) ?? 0) > 0) return NONE;
  const range = bits === 32 ? `from 1 to ${MAX_INT32}` : "above 0";
  return [invalid(field, `${nameOf(field)} must be a whole number ${range}, but is ${quote(field.value)}`)];
}
