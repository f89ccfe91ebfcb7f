import { parseDuration } from "./duration.ts";
import { listOf, quote } from "./problem.ts";
import { didYouMean, type Help } from "./suggest.ts";

/** A schedule as Kubernetes and Volcano read it, or why they cannot. */
export type Schedule =
  /** `fires` is false for a schedule that parses and names no real moment, such as 31 February. */
  | { readonly fault?: undefined; readonly help?: undefined; readonly fires: boolean }
  | { readonly fault: string; readonly help?: Help | undefined; readonly fires?: undefined };

interface Unit {
  readonly name: string;
  readonly least: number;
  readonly most: number;
  /** The names of the values, from `least` on. */
  readonly words?: readonly string[];
}

interface Selection {
  readonly values: Set<number>;
  /** It holds a plain `*` or `?`. */
  unrestricted: boolean;
}

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const DAYS_IN_MONTH = [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
const UNITS: readonly Unit[] = [
  { name: "minute", least: 0, most: 59 },
  { name: "hour", least: 0, most: 23 },
  { name: "day of the month", least: 1, most: 31 },
  { name: "month", least: 1, most: 12, words: MONTHS },
  { name: "day of the week", least: 0, most: 6, words: ["sun", "mon", "tue", "wed", "thu", "fri", "sat"] },
];
const SHORTHANDS = ["@yearly", "@annually", "@monthly", "@weekly", "@daily", "@midnight", "@hourly"];
const EVERY = "@every ";
const INTEGER_LIMIT = 2 ** 63;

function numberIn(text: string): number | undefined {
  return /^\+?\d+$/.test(text) && Number(text) <= INTEGER_LIMIT ? Number(text) : undefined;
}

function valueIn(text: string, { least, most, words }: Unit): number | undefined {
  const index = words?.indexOf(text.toLowerCase()) ?? -1;
  const value = index < 0 ? numberIn(text) : least + index;
  return value !== undefined && value >= least && value <= most ? value : undefined;
}

/** Adds what one item of a list selects. Returns what is wrong with it, as the end of a sentence. */
function select(item: string, unit: Unit, selection: Selection): string | undefined {
  const [range = "", stepText, ...moreSteps] = item.split("/", 3);
  const [from = "", to, ...moreBounds] = range.split("-", 3);
  const isAll = from === "*" || from === "?";
  if (moreSteps.length > 0 || (!isAll && moreBounds.length > 0)) return "has more than one `/` or `-`";
  const step = numberIn(stepText ?? "1");
  if (!step) return "needs a step of 1 or more after the `/`";
  const first = isAll ? unit.least : valueIn(from, unit);
  const isOpen = isAll || (to === undefined && stepText !== undefined);
  const last = isOpen ? unit.most : valueIn(to ?? from, unit);
  if (first === undefined || last === undefined) {
    return `is not from ${unit.least} to ${unit.most}${unit.words ? `, or a name such as \`${unit.words[0]}\`` : ""}`;
  }
  if (first > last) return "runs backwards";
  for (let value = first; value <= last; value += step) selection.values.add(value);
  selection.unrestricted ||= isAll && step === 1;
  return undefined;
}

/** Two restricted day fields each suffice; otherwise a day must be in both. */
function fires([minutes, hours, days, months, weekdays]: readonly Selection[]): boolean {
  if (!minutes?.values.size || !hours?.values.size || !months?.values.size || !days || !weekdays) return false;
  const earliest = Math.min(...days.values);
  const hasDate = [...months.values].some((month) => earliest <= (DAYS_IN_MONTH[month - 1] ?? 0));
  const hasWeekday = weekdays.values.size > 0;
  return days.unrestricted || weekdays.unrestricted ? hasDate && hasWeekday : hasDate || hasWeekday;
}

function parseShorthand(text: string): Schedule {
  if (text.startsWith(EVERY)) {
    const interval = text.slice(EVERY.length);
    if (parseDuration(interval) !== undefined) return { fires: true };
    return {
      fault: `${quote(interval)} is not a duration`,
      help: "write one such as `1h30m`; there is no unit for days",
    };
  }
  if (SHORTHANDS.includes(text)) return { fires: true };
  return { fault: `${quote(text)} is not ${listOf([...SHORTHANDS, "@every 1h"])}`, help: didYouMean(text, SHORTHANDS) };
}

/** Five fields, or a shorthand. A leading `TZ=` is the caller's to judge. */
export function parseSchedule(text: string): Schedule {
  if (text.startsWith("@")) return parseShorthand(text);
  const fields = text.split(/\p{White_Space}/u).filter((field) => field !== "");
  if (fields.length !== UNITS.length) {
    const help = "give the minute, hour, day of the month, month and day of the week, and no seconds or year";
    return { fault: `a schedule has 5 fields, but ${quote(text)} has ${fields.length}`, help };
  }
  const selections: Selection[] = [];
  for (const [index, unit] of UNITS.entries()) {
    const selection = { values: new Set<number>(), unrestricted: false };
    for (const item of fields[index]?.split(",") ?? []) {
      const fault = item === "" ? undefined : select(item, unit, selection);
      const help = unit.most === 6 && item.endsWith("7") ? "Sunday is 0" : undefined;
      if (fault) return { fault: `the ${unit.name} ${quote(item)} ${fault}`, help };
    }
    selections.push(selection);
  }
  return { fires: fires(selections) };
}
