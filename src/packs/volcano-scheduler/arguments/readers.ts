// The scheduler's ways of reading an argument, each as a variant of a general setting.

import { quote } from "../../../field/problem.ts";
import { parseBoolean } from "../../../field/strconv.ts";
import { type Fields, map, structure } from "../../../settings/collections.ts";
import { type FaultKind, mistyped, type Setting, type Taken } from "../../../settings/reading.ts";
import { boolean, integer, number, type Range, text, within } from "../../../settings/scalars.ts";
import { spellingOf, type Written, type WrittenEntry, writtenFrom } from "../../../settings/written.ts";
import { equal } from "../../../util/json.ts";
import type { Scheduler } from "../scheduler.ts";

/** What the scheduler does about a fault. */
export interface Consequence {
  readonly text: string;
  readonly fatal?: boolean;
}

/** A setting, and what the real scheduler does with a bad value, if it does not just keep the default. */
export interface Argument<T = unknown> extends Setting<T> {
  readonly consequences?: Partial<Record<FaultKind, Consequence>>;
  /** A right value to show, where the default is not one. */
  readonly example?: string;
  /** No part of it makes sense without the others. */
  readonly indivisible?: boolean;
}

export const EXITS: Consequence = { fatal: true, text: "the scheduler exits, and again after every restart" };
export const PANICS: Consequence = { fatal: true, text: "the scheduler panics, and again after every restart" };

const MAX_INT = 2n ** 63n - 1n;

export function having<T>(argument: Argument<T>, consequences: Argument["consequences"]): Argument<T> {
  return { ...argument, consequences: { ...argument.consequences, ...consequences } };
}

const isInt = (written: Written) => written.type === "integer" && written.value <= MAX_INT;

const int64 = (fallback: number, range: Range) => ({ ...integer({ default: fallback }), unmet: within(range) });

/** Takes no float, not even `10.0`. */
export function int(fallback: number, range: Range = {}): Argument<number> {
  const general = int64(fallback, range);
  return { ...general, take: (written, path) => (isInt(written) ? general.take(written, path) : undefined) };
}

/** Takes infinities and NaN too. */
export function float(fallback: number, range: Range = {}): Argument<number> {
  const general = number({ default: fallback, ...range });
  return {
    ...general,
    take(written, path) {
      if (written.type === "float") return { value: written.value };
      return isInt(written) ? general.take(written, path) : undefined;
    },
  };
}

/** From v1.15 on, it takes some quoted words too. */
export function bool({ release }: Scheduler, fallback: boolean): Argument<boolean> {
  const general = boolean({ default: fallback });
  return {
    ...general,
    take(written, path) {
      const value = written.type === "string" && release >= 15 ? parseBoolean(written.value) : undefined;
      return value === undefined ? general.take(written, path) : { value };
    },
  };
}

/** Any scalar is meant as text: it only lacks its quotes. */
export const quoted = (written: Written) => ("value" in written ? JSON.stringify(spellingOf(written)) : undefined);

/** Resource names in one string, separated by commas. */
export const nameList = (): Argument<string> => ({
  ...text({ default: "" }),
  expects: "one text of names separated by commas",
  example: '"nvidia.com/gpu, rdma/hca"',
  respell: (written) =>
    written.type === "list" && written.items.every((item) => item.type === "string")
      ? JSON.stringify(written.items.map(spellingOf).join(", "))
      : undefined,
});

export const namesIn = (names: string): string[] =>
  names
    .split(",")
    .map((name) => name.trim())
    .filter((name) => name !== "");

/** An empty value counts as present, and gives `zero`, which need not be the default. */
export function orEmpty<T>(argument: Argument<T>, zero: T = argument.default): Argument<T> {
  return {
    ...argument,
    take(written, path) {
      if (written.type !== "null") return argument.take(written, path);
      const fault = { kind: "empty", complaint: "is empty" } as const;
      return { value: zero, fault: equal(zero, argument.default) ? undefined : fault };
    },
  };
}

/** The strict reader exits on another type. */
export const strict = <T>(argument: Argument<T>, zero?: T) => orEmpty(having(argument, { mistyped: EXITS }), zero);

/** What Go makes of a number that does not fit 64 bits, on amd64. */
function overflowed(written: Written): Taken<number> | undefined {
  let value: number;
  if (written.type === "integer" && !isInt(written)) value = Number(BigInt.asIntN(64, written.value));
  else if (written.type === "float" && !(Math.abs(written.value) < 2 ** 63)) value = -(2 ** 63);
  else return undefined;
  return {
    value,
    fault: { kind: "out-of-range", complaint: `must fit 64 bits, unlike ${quote(spellingOf(written))}` },
  };
}

export function strictInt(fallback: number, range: Range = {}): Argument<number> {
  const general = int64(fallback, range);
  return strict({ ...general, take: (written, path) => overflowed(written) ?? general.take(written, path) }, 0);
}

export function strictFloat(fallback: number, range: Range): Argument<number> {
  const take = (written: Written) =>
    written.type === "float" || written.type === "integer" ? { value: Number(written.value) } : undefined;
  return strict({ ...number({ default: fallback, ...range }), take }, 0);
}

export const strictFields = <F extends Fields>(fields: F, example: string) =>
  strict({ ...structure(fields, { anyCase: true }), example });

/** A number or a boolean as a key exits. A null key is only the empty text. */
export function strictMap<T>(item: Argument<T>, example: string) {
  const general = map(item);
  const named = ({ key, value }: WrittenEntry) => ({ key: key.type === "null" ? writtenFrom("") : key, value });
  const take: typeof general.take = (written, path) =>
    general.take(written.type === "map" ? { ...written, entries: written.entries.map(named) } : written, path);
  return strict({ ...general, take, example });
}

/** An integer that the scheduler casts without looking, so that anything else gives 0. */
export function intOrZero(fallback: number): Argument<number> {
  const general = int(fallback);
  return {
    ...general,
    take: (written, path) => general.take(written, path) ?? { value: 0, fault: mistyped(general.expects, written) },
  };
}
