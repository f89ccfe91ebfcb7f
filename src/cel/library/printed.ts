// How `format` prints values.
import { fail } from "../faults.ts";
import type { Meter } from "../meter.ts";
import { compareText } from "../text.ts";
import { Duration, List, Mapping, show, Timestamp, TypeValue, Uint, type Value } from "../values.ts";
import { formatSeconds, formatTimestamp } from "./calendar.ts";
import { decodeText, formatDouble } from "./conversions.ts";
import { shortEscape } from "./strings.ts";

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/** As Go's `%q`. */
function quoted(text: string): string {
  const escaped = text.replace(/[\\"]|[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu, (character) => {
    const code = character.codePointAt(0) ?? 0;
    const [mark, width] = code < 0x80 ? ["x", 2] : code <= 0xffff ? ["u", 4] : ["U", 8];
    return shortEscape(character) ?? `\\${mark}${code.toString(16).padStart(width, "0")}`;
  });
  return `"${escaped}"`;
}

/** A finite size with so many decimals: exact, and a tie goes to the even digit. */
function withDecimals(size: number, places: number): string {
  let [mantissa, halvings] = [size, 0n];
  for (; !Number.isInteger(mantissa); halvings++) mantissa *= 2;
  const scaled = BigInt(mantissa) * 10n ** BigInt(places);
  const floor = scaled >> halvings;
  const excess = 2n * (scaled - (floor << halvings)) - (1n << halvings);
  const rounded = excess > 0n || (excess === 0n && floor % 2n === 1n) ? floor + 1n : floor;
  const digits = String(rounded).padStart(places + 1, "0");
  return places === 0 ? digits : `${digits.slice(0, -places)}.${digits.slice(-places)}`;
}

const signOf = (value: number) => (value < 0 ? "-" : "");
const notFinite = (value: number) => (Number.isNaN(value) ? "NaN" : `${signOf(value)}∞`);

/** `%f`: `1,234.500000`. */
export function fixedPoint(value: number, places: number, meter: Meter): string {
  if (!Number.isFinite(value)) return notFinite(value);
  meter.allocate(1000 + 100 * places);
  const [whole = "", ...fraction] = withDecimals(Math.abs(value), places).split(".");
  return signOf(value) + [BigInt(whole).toLocaleString("en-US"), ...fraction].join(".");
}

/** `%e`: `1.234500×10⁰³`. The API server takes the precision for a width. */
export function scientific(value: number, width: number, meter: Meter): string {
  meter.allocate(width);
  if (!Number.isFinite(value)) return notFinite(value).padStart(width);
  const [mantissa, power = ""] = value.toExponential(6).split("e");
  const digits = [...power.slice(1).padStart(2, "0")].map((digit) => SUPERSCRIPTS[Number(digit)]).join("");
  return `${mantissa}×10${power.startsWith("-") ? "⁻" : ""}${digits}`.padStart(width);
}

function scalarText(value: Value): string {
  if (typeof value === "number") return formatDouble(value);
  if (typeof value !== "object" || value === null) return String(value);
  if (value instanceof Uint8Array) return decodeText(value);
  if (value instanceof Uint) return String(value.value);
  if (value instanceof Duration) return formatSeconds(value);
  if (value instanceof Timestamp) return formatTimestamp(value);
  return value instanceof TypeValue ? value.name : fail(`\`%s\` cannot print ${show(value)}`);
}

/** Inside a list or a map, values look like literals. */
function asMember(value: Value, meter: Meter): string {
  const text = asText(value, meter);
  if (typeof value === "string") return quoted(text);
  if (value instanceof Uint8Array) return `b${quoted(text)}`;
  if (value instanceof Duration) return `duration("${text}")`;
  if (value instanceof Timestamp) return `timestamp("${text}")`;
  if (typeof value !== "number") return text;
  return Number.isFinite(value) ? signOf(value) + withDecimals(Math.abs(value), 6) : `"${text}"`;
}

function textOf(value: Value, meter: Meter): string {
  if (value instanceof List) return `[${Array.from(value.items(meter), (item) => asMember(item, meter)).join(", ")}]`;
  if (!(value instanceof Mapping)) return scalarText(value);
  const entries = value.keys().map((key) => [asMember(key, meter), asMember(value.get(key), meter)] as const);
  const sorted = entries.sort(([a], [b]) => compareText(a, b));
  return `{${sorted.map((entry) => entry.join(":")).join(", ")}}`;
}

/** `%s`. */
export function asText(value: Value, meter: Meter): string {
  const text = textOf(value, meter);
  meter.allocate(8 + text.length);
  return text;
}
