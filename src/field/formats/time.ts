import { parseDuration } from "../duration.ts";

const DATE = /^\d{4}-\d\d-\d\d$/;
const DAYS_IN_MONTH = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
const CLOCK = /^(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d/;
const LENIENT_ZONE = /^(?:[^\n]\d+)?(?:z|[+-]\d\d:\d\d)$/u;
const GO_TIME = /^T(?:[01]?\d|2[0-3]):[0-5]\d:[0-5]\d(?:[.,]\d+)?(?:Z|[+-](?:[01]\d|2[0-4]):(?:[0-5]\d|60))$/;

export function isDate(text: string): boolean {
  if (!DATE.test(text)) return false;
  const year = Number(text.slice(0, 4));
  const month = Number(text.slice(5, 7));
  const day = Number(text.slice(8));
  const isLeapDay = month === 2 && day === 29 && year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  return isLeapDay || (day >= 1 && day <= (DAYS_IN_MONTH[month - 1] ?? 0));
}

/** A CRD's `date-time`, which takes more than RFC 3339 does. */
export function isDateTime(text: string): boolean {
  const [date = "", time = ""] = text.toLowerCase().split("t", 2);
  return isDate(date) && CLOCK.test(time) && LENIENT_ZONE.test(time.slice(8));
}

/** RFC 3339, as Go's own parser reads it. */
export const isTimestamp = (text: string) => isDate(text.slice(0, 10)) && GO_TIME.test(text.slice(10));

const HOUR = 3_600_000_000_000n;
/** A unit is one of the short words, or any word that starts with the stem. */
const UNITS: readonly (readonly [nanos: bigint, stem: string, ...words: string[]])[] = [
  [1n, "nano", "ns"],
  [1000n, "micro", "us", "µs"],
  [1_000_000n, "milli", "ms"],
  [1_000_000_000n, "sec", "s"],
  [HOUR / 60n, "min", "m"],
  [HOUR, "hour", "h", "hr"],
  [24n * HOUR, "day", "d"],
  [168n * HOUR, "week", "w", "wk"],
];
/** The word may be empty so that a match never fails after its digits, which keeps the search linear. */
const COUNT_AND_WORD = /(\d+)[ \t\n\f\r]*([A-Za-z\u00b5]*)/g;

/** A CRD's `duration` in nanoseconds: a Go duration, or the sum of all counts with a unit, such as `2 days`. */
export function parseLenientDuration(text: string): bigint | undefined {
  let total = parseDuration(text);
  if (total !== undefined) return total;
  for (const [, count = "", written = ""] of text.matchAll(COUNT_AND_WORD)) {
    if (written === "") continue;
    if (Number(count) > 1e19 || BigInt(count) >= 2n ** 63n) return undefined;
    const word = written.toLowerCase();
    const unit = UNITS.find(([, stem, ...words]) => word.startsWith(stem) || words.includes(word));
    if (unit) total = BigInt.asIntN(64, (total ?? 0n) + BigInt(count) * unit[0]);
  }
  return total;
}
