import type { Path } from "../field/path.ts";
import { quote } from "../field/problem.ts";
import { didYouMean } from "../field/suggest.ts";
import { list, map, structure } from "./collections.ts";
import { type FaultKind, type Reading, read, type Setting } from "./reading.ts";
import { boolean, duration, integer, number, text } from "./scalars.ts";
import { writtenFrom } from "./written.ts";

/** The ways to declare a setting: `setting.structure({ weight: setting.integer({ default: 10, min: 0 }) })`. */
export const setting = { integer, number, boolean, text, duration, list, map, structure };

export interface SettingFault {
  readonly path: Path;
  readonly kind: FaultKind;
  readonly message: string;
  readonly help?: string | undefined;
}

export interface Decoded<T> {
  readonly value: T;
  readonly faults: readonly SettingFault[];
}

export type DecodeMode = "strict" | "lenient";

function remedy({ fault, value }: Reading): string {
  if (fault?.kind === "truncated") return `it is cut to ${quote(value)}`;
  return value === undefined || typeof value === "object" ? "it is ignored" : `the default, ${quote(value)}, applies`;
}

function* faultsOf(reading: Reading, mode: DecodeMode, parent?: Reading): Iterable<SettingFault> {
  const { path, fault, written } = reading;
  if (fault && written) {
    const message = `${path.length > 0 ? quote(reading.name) : "the settings"} ${fault.complaint}`;
    const spelling = reading.setting.respell?.(written);
    const meant = fault.kind === "unknown" ? didYouMean(reading.key, parent?.setting.fields?.keys() ?? []) : undefined;
    yield {
      path,
      kind: fault.kind,
      message: mode === "lenient" ? `${message}: ${remedy(reading)}` : message,
      help: spelling !== undefined && fault.kind === "mistyped" ? `write ${quote(spelling)}` : meant?.toString(),
    };
  }
  for (const part of reading.parts) yield* faultsOf(part, mode, reading);
}

/**
 * Decodes parsed JSON or YAML, and returns every fault. It never throws.
 * - `strict`, to refuse bad settings early: there is a value only if there is no fault.
 * - `lenient`, to keep running: there is always a value, with the declared default wherever the input is bad.
 */
export function decodeSettings<T>(declared: Setting<T>, input: unknown, mode: "lenient"): Decoded<T>;
export function decodeSettings<T>(declared: Setting<T>, input: unknown, mode: DecodeMode): Decoded<T | undefined>;
export function decodeSettings<T>(declared: Setting<T>, input: unknown, mode: DecodeMode): Decoded<T | undefined> {
  // An empty file parses to one of these, and sets nothing.
  const reading = read(declared, input === undefined || input === null ? undefined : writtenFrom(input));
  const faults = [...faultsOf(reading, mode)];
  return { value: mode === "lenient" || faults.length === 0 ? reading.value : undefined, faults };
}
