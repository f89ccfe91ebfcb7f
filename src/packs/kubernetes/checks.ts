// The small checks that built-in rules are made of. Like the API server, they take `""` for absent.
import type { Field } from "../../field/field.ts";
import { checkName, dns1123LabelFault, type NameValidator } from "../../field/names.ts";
import {
  duplicate,
  forbidden,
  invalid,
  listOf,
  notOneOf,
  type Problem,
  quote,
  required,
  tooMany,
} from "../../field/problem.ts";

export type Problems = readonly Problem[];
type Integer = number | bigint;

export const NONE: Problems = [];
export const MAX_INT32 = 2_147_483_647;
const MAX_PORT = 65_535;

/** What a message calls a field: `name`, or `values[2]` for an item of a list. */
export function nameOf({ step, parent }: Field<unknown>): string {
  return quote(typeof step === "number" ? `${parent?.step}[${step}]` : step);
}

/** Present, and neither `""` nor `[]`. */
export function isSet({ value }: Field<unknown>): boolean {
  return value !== undefined && value !== "" && !(Array.isArray(value) && value.length === 0);
}

export function needed(field: Field<unknown>, help?: string): Problems {
  if (isSet(field)) return NONE;
  return [required(field, `${nameOf(field)} ${field.present ? "must not be empty" : "is required"}`, { help })];
}

/** `condition` ends the sentence "… cannot be set": "on a readiness probe". */
export function notAllowed(field: Field<unknown>, condition: string, help?: string): Problems {
  return isSet(field) ? [forbidden(field, `${nameOf(field)} cannot be set ${condition}`, { help })] : NONE;
}

export function oneOf(field: Field<string>, words: readonly string[]): Problems {
  return !field.value || words.includes(field.value) ? NONE : [notOneOf(field, field.value, words)];
}

export function neededOneOf(field: Field<string>, words: readonly string[]): Problems {
  return field.value ? oneOf(field, words) : needed(field, `use ${listOf(words)}`);
}

/** For the fields in which the API server tells `""` from absent, and refuses it. */
export function oneOfIfPresent(field: Field<string>, words: readonly string[]): Problems {
  return field.present ? neededOneOf(field, words) : NONE;
}

export function optionalName(field: Field<string>, form: NameValidator): Problems {
  return field.value ? checkName(field, form) : NONE;
}

export function neededName(field: Field<string>, form: NameValidator): Problems {
  return field.value ? checkName(field, form) : needed(field);
}

export function atLeast(field: Field<Integer>, least: number): Problems {
  if (field.value === undefined || field.value >= least) return NONE;
  const bound = least === 0 ? "must not be negative" : `must be at least ${least}`;
  return [invalid(field, `${nameOf(field)} ${bound}, but is ${field.value}`, { expected: { minimum: least } })];
}

export const notNegative = (field: Field<Integer>) => atLeast(field, 0);
export const positive = (field: Field<Integer>) => atLeast(field, 1);

export function inRange(field: Field<Integer>, least: number, most: number): Problems {
  if (field.value === undefined || (field.value >= least && field.value <= most)) return NONE;
  const expected = { minimum: least, maximum: most };
  return [invalid(field, `${nameOf(field)} must be from ${least} to ${most}, but is ${field.value}`, { expected })];
}

export function atMostItems(list: Field<readonly unknown[]>, most: number): Problems {
  const count = list.value?.length ?? 0;
  return count <= most ? NONE : [tooMany(list, `${nameOf(list)} has ${count} items, and ${most} is the most`)];
}

export const port = (field: Field<number>) => inRange(field, 1, MAX_PORT);

/** An IANA service name: `http-metrics`. */
export const portNameFault: NameValidator = (text) => {
  if (text.length > 15) return `has ${text.length} characters, and 15 is the most for the name of a port`;
  if (text.includes("--")) return "must not hold `--`";
  return dns1123LabelFault(text) ?? (/[a-z]/.test(text) ? undefined : "must hold a letter to be the name of a port");
};

export function portOrName(field: Field<string | number>): Problems {
  const { value } = field;
  if (typeof value === "string") {
    const fault = portNameFault(value);
    if (fault === undefined) return NONE;
    const isNumber = /^[1-9]\d{0,4}$/.test(value) && Number(value) <= MAX_PORT;
    const advice = { help: `for port ${value}, drop the quotes`, fix: { replace: "value", text: value } } as const;
    return [invalid(field, `${quote(value)} ${fault}`, isNumber ? advice : undefined)];
  }
  if (value === undefined || (value >= 1 && value <= MAX_PORT)) return NONE;
  return [invalid(field, `${nameOf(field)} must be from 1 to ${MAX_PORT}, but is ${value}`)];
}

/** A key of a ConfigMap or a Secret. */
export const dataKeyFault: NameValidator = (text) => {
  if (text === "") return "must not be empty";
  if (!/^[-\w.]+$/.test(text)) return "may hold only letters, digits, `-`, `_` and `.`";
  if (text === "." || text.startsWith("..")) return "must not be `.` or start with `..`";
  return text.length > 253 ? `has ${text.length} characters, and 253 is the most` : undefined;
};

/** The items whose key an earlier item has. An item with no key repeats nothing. */
export function repeats<T>(items: readonly T[], keyOf: (item: T) => string | number | undefined): T[] {
  if (items.length < 2) return [];
  const seen = new Set<string | number>();
  return items.filter((item) => {
    const key = keyOf(item);
    return key !== undefined && key !== "" && seen.size === seen.add(key).size;
  });
}

/** `what` names the values: "volume name". */
export function unique(fields: readonly Field<string | number>[], what: string): Problems {
  return repeats(fields, ({ value }) => value).map((field) =>
    duplicate(field, `the ${what} ${quote(field.value)} is used more than once`),
  );
}

/** A problem at the field that `pick` gives, for each item that repeats an earlier one's. */
export function uniqueBy<T>(
  list: Field<readonly T[]>,
  pick: (item: Field<T>) => Field<string | number>,
  what: string,
): Problems {
  return (list.value?.length ?? 0) < 2 ? NONE : unique(list.items().map(pick), what);
}

/** With none of the keys, a problem at the object; with several, one at each after the first. */
export function exactlyOneOf<T extends object>(object: Field<T>, keys: readonly (keyof T & string)[]): Problems {
  const given = keys.filter((key) => isSet(object.get(key)));
  if (given.length === 1) return NONE;
  const [first, ...others] = given;
  if (first === undefined) return [required(object, `${nameOf(object)} needs one of ${listOf(keys)}`)];
  return others.flatMap((key) => notAllowed(object.get(key), `together with ${quote(first)}`, "keep only one of them"));
}

/** The number in `25` or `25%`; `undefined` for any other text. */
export function amountOf({ value }: Field<string | number>): number | undefined {
  if (typeof value !== "string") return value;
  return /^\d+%$/.test(value) ? Number.parseInt(value, 10) : undefined;
}

/** A count that is not negative, or a percentage. */
export function countOrPercent(field: Field<string | number>, mostPercent = Number.POSITIVE_INFINITY): Problems {
  const { value } = field;
  if (value === undefined) return NONE;
  const amount = amountOf(field);
  if (amount === undefined || amount < 0) {
    const message = `${nameOf(field)} must be a count from 0, or a percentage such as \`25%\`, but is ${quote(value)}`;
    if (typeof value !== "string" || !/^[1-9]\d{0,8}$|^0$/.test(value)) return [invalid(field, message)];
    return [invalid(field, message, { help: `write ${value} without quotes, or \`${value}%\`` })];
  }
  if (typeof value === "number" || amount <= mostPercent) return NONE;
  return [invalid(field, `${nameOf(field)} must be ${mostPercent}% at most, but is ${value}`)];
}
