import { parseDuration } from "../field/duration.ts";
import { listOf, quote } from "../field/problem.ts";
import type { Setting, Taken } from "./reading.ts";
import { spellingOf, type Written } from "./written.ts";

/** With no default, a setting that is absent or bad is `undefined`. */
type Declare<T, Options = object> = {
  (options: Options & { readonly default: T }): Setting<T>;
  (options?: Options): Setting<T | undefined>;
};

export interface Range {
  readonly min?: number;
  readonly max?: number;
}

const DECIMAL = /^[+-]?\d+(?:\.\d+)?$/;
const YES = new Set(["true", "yes", "on", "1"]);
const NO = new Set(["false", "no", "off", "0"]);

function scalar<T, Options = object>(
  build: (options: Partial<Options>) => Omit<Setting<T>, "default">,
): Declare<T, Options>;
function scalar(build: (options: object) => Omit<Setting, "default">) {
  return (options: { readonly default?: unknown } = {}): Setting => ({ ...build(options), default: options.default });
}

export const within =
  ({ min = -Infinity, max = Infinity }: Range) =>
  (value: number) => {
    if (!(value < min || value > max)) return undefined;
    if (max === Infinity) return `at least ${min}`;
    return min === -Infinity ? `at most ${max}` : `from ${min} to ${max}`;
  };

function numberSpelt(written: Written, fits: (value: number) => boolean): string | undefined {
  const spelling = spellingOf(written).trim();
  // Without its quotes, `010` would be eight.
  const mayBeOctal = /^[-+]?0\d/.test(spelling);
  return DECIMAL.test(spelling) && !mayBeOctal && fits(Number(spelling)) ? String(Number(spelling)) : undefined;
}

function takeNumber(written: Written): Taken<number> | undefined {
  const value = written.type === "integer" || written.type === "float" ? Number(written.value) : Number.NaN;
  return Number.isFinite(value) ? { value } : undefined;
}

function takeInteger(written: Written): Taken<number> | undefined {
  const taken = takeNumber(written);
  if (!taken || Number.isInteger(taken.value)) return taken;
  const value = Math.trunc(taken.value) || 0;
  return { value, fault: { kind: "truncated", complaint: `must be whole, not ${quote(spellingOf(written))}` } };
}

const takeText = (written: Written) => (written.type === "string" ? { value: written.value } : undefined);

/** A whole number. A fraction is cut off, and is a fault. */
export const integer = scalar<number, Range>((range) => ({
  expects: "an integer",
  take: takeInteger,
  unmet: (value) => within(range)(value) ?? (Number.isSafeInteger(value) ? undefined : "below 2^53 in size"),
  respell: (written) => numberSpelt(written, Number.isSafeInteger),
}));

export const number = scalar<number, Range>((range) => ({
  expects: "a number",
  take: takeNumber,
  unmet: within(range),
  respell: (written) => numberSpelt(written, Number.isFinite),
}));

export const boolean = scalar<boolean>(() => ({
  expects: "`true` or `false`",
  take: (written) => (written.type === "boolean" ? { value: written.value } : undefined),
  respell(written) {
    const word = spellingOf(written).toLowerCase();
    return YES.has(word) || NO.has(word) ? String(YES.has(word)) : undefined;
  },
}));

export const text = scalar<string, { readonly oneOf?: readonly string[] }>(({ oneOf }) => ({
  expects: oneOf ? listOf(oneOf) : "text",
  take: takeText,
  unmet: (value) => (oneOf && !oneOf.includes(value) ? listOf(oneOf) : undefined),
  respell: (written) => oneOf?.find((word) => word.toLowerCase() === spellingOf(written).toLowerCase()),
}));

/** A duration as Go spells it, kept as text. */
export const duration = scalar<string, { readonly positive?: boolean }>(({ positive }) => {
  const expects = `a ${positive ? "positive " : ""}duration such as \`90s\` or \`1h30m\``;
  return {
    expects,
    take: takeText,
    unmet(value) {
      const nanos = parseDuration(value);
      return nanos === undefined || (positive && nanos <= 0n) ? expects : undefined;
    },
    respell(written) {
      const days = /^(\d{1,4})d$/.exec(spellingOf(written))?.[1];
      return days === undefined ? undefined : `${Number(days) * 24}h`;
    },
  };
});
