import { isTimestamp } from "../../field/formats/time.ts";
import { quote } from "../../field/problem.ts";
import { fail } from "../faults.ts";
import { type Duration, SECOND, Timestamp } from "../values.ts";

const CLOCK = /^T(\d+):(\d+):(\d+)(?:[.,](\d+))?(.*)$/;
const OFFSET = /^([+-]?)(\d+):(\d+)$/;
const MAX_ZONES_CACHED = 100;
const zones = new Map<string, Intl.DateTimeFormat>();

/** Whole seconds since 1970, rounded down. */
export const secondsOf = ({ nanos }: Timestamp) => (nanos < 0n ? nanos - SECOND + 1n : nanos) / SECOND;

function parseOffset(text: string): number | undefined {
  const [found, sign, hours, minutes] = OFFSET.exec(text) ?? [];
  return found === undefined ? undefined : (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
}

export function parseTimestamp(text: string): Timestamp {
  if (!isTimestamp(text)) fail(`${quote(text)} is not a time such as \`2025-01-31T12:00:00Z\``);
  const [, hours, minutes, seconds, fraction = "", zone = ""] = CLOCK.exec(text.slice(10)) ?? [];
  const offset = parseOffset(zone) ?? 0;
  const clock = Number(hours) * 3600 + (Number(minutes) - offset) * 60 + Number(seconds);
  const whole = BigInt(Date.parse(text.slice(0, 10)) / 1000 + clock);
  return new Timestamp(whole * SECOND + BigInt(fraction.slice(0, 9).padEnd(9, "0")), offset);
}

const decimals = (nanos: bigint) => `.${String(nanos).padStart(9, "0")}`.replace(/\.?0*$/, "");

export function formatTimestamp(time: Timestamp): string {
  const seconds = secondsOf(time);
  const local = new Date((Number(seconds) + time.offset * 60) * 1000).toISOString().slice(0, -5);
  const size = Math.abs(time.offset);
  const digits = [Math.floor(size / 60), size % 60].map((part) => String(part).padStart(2, "0")).join(":");
  const zone = time.offset === 0 ? "Z" : (time.offset < 0 ? "-" : "+") + digits;
  return local + decimals(time.nanos - seconds * SECOND) + zone;
}

/** In seconds, with a double's precision: `5400s`. */
export function formatSeconds({ nanos }: Duration): string {
  const seconds = Number(nanos / SECOND) + Number(nanos % SECOND) / 1e9;
  return `${String(seconds).includes("e") ? seconds.toFixed(9).replace(/0+$/, "") : seconds}s`;
}

function zoneNamed(timeZone: string): Intl.DateTimeFormat {
  let zone = zones.get(timeZone);
  if (zone === undefined) {
    try {
      zone = new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });
    } catch {
      return fail(`${quote(timeZone)} is not a time zone`);
    }
    if (zones.size >= MAX_ZONES_CACHED) zones.clear();
    zones.set(timeZone, zone);
  }
  return zone;
}

function secondsEast(zone: string, millis: number): number {
  if (zone === "UTC" || zone === "" || zone === "Local") return 0;
  if (zone.includes(":")) return 60 * (parseOffset(zone) ?? fail(`${quote(zone)} is not an offset such as \`+01:00\``));
  const [, name = ""] = zoneNamed(zone).format(millis).split("GMT");
  const [hours = 0, minutes = 0, seconds = 0] = name.slice(1).split(":").map(Number);
  return (name.startsWith("+") ? 1 : -1) * (hours * 3600 + minutes * 60 + seconds);
}

/** A date whose UTC fields are what a clock in the zone shows. */
export function wallClock(time: Timestamp, zone: string): Date {
  const seconds = secondsOf(time);
  const millis = Number(seconds) * 1000 + Number((time.nanos - seconds * SECOND) / 1_000_000n);
  const date = new Date(millis + secondsEast(zone, millis) * 1000);
  return Number.isNaN(date.getTime()) ? fail(`the offset ${quote(zone)} is too large`) : date;
}
