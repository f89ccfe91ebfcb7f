// Reads one entry's arguments, and says what the scheduler makes of each fault.

import { listOf, quote } from "../../../field/problem.ts";
import { type Fault, type Reading, read } from "../../../settings/reading.ts";
import type { Written } from "../../../settings/written.ts";
import { equal } from "../../../util/json.ts";
import type { Entry } from "../loader/load.ts";
import { adviceForArgument } from "../misnomers.ts";
import { type Observation, replacing, type Subject } from "../observation.ts";
import type { Component, Setup, Unread } from "./component.ts";
import type { Argument, Consequence } from "./readers.ts";

/** Gives the plugin that has an argument of this name. */
type OwnerOf = (key: string) => string | undefined;

export const argumentsOf = (entry: Entry | undefined): Written => ({
  type: "map",
  entries: [...(entry?.arguments.values() ?? [])],
});

function consequenceOf({ setting, fault }: Reading): Consequence | undefined {
  const { consequences }: Argument = setting;
  return fault && consequences?.[fault.kind];
}

function fallback({ value, setting }: Reading, fault: Fault): string {
  if (fault.kind === "truncated") return `the scheduler cuts it to ${quote(value)}`;
  if (!equal(value, setting.default)) return `the scheduler uses ${quote(value)}, not the default`;
  const isShown = typeof value !== "object" && value !== undefined && value !== "";
  return isShown ? `the scheduler uses the default, ${quote(value)}` : "the scheduler ignores it";
}

function subjectOf(reading: Reading, fault: Fault): Subject {
  if (consequenceOf(reading)?.fatal) return "fatal-argument";
  const isDefault = equal(reading.value, reading.setting.default);
  return isDefault && (fault.kind === "mistyped" || reading.value === undefined)
    ? "ignored-argument"
    : "replaced-argument";
}

function helpFor({ setting, path, key, value, fault }: Reading, spelling: string | undefined): string {
  const { example }: Argument = setting;
  const written = (yaml: unknown) => `\`${typeof path.at(-1) === "number" ? "-" : `${key}:`} ${yaml}\``;
  if (spelling !== undefined) return `write ${written(spelling)}`;
  if (fault?.kind === "truncated") return `write a whole number, as in ${written(value)}`;
  const sample = example ?? (typeof value === "object" ? undefined : setting.default);
  return sample === undefined || sample === "" ? "correct it, or remove it" : `write it as in ${written(sample)}`;
}

function badValue(reading: Reading, fault: Fault, written: Written, whole: Written | undefined): Observation {
  const spelling = fault.kind === "truncated" ? undefined : reading.setting.respell?.(written);
  return {
    subject: subjectOf(reading, fault),
    reason: fault.kind === "mistyped" ? "FieldValueTypeInvalid" : undefined,
    at: written.at,
    culprit: whole ?? written,
    message: `${quote(reading.name)} ${fault.complaint}: ${consequenceOf(reading)?.text ?? fallback(reading, fault)}`,
    help: helpFor(reading, spelling),
    fix: replacing(written.span, spelling),
  };
}

function unread([reading, because, at]: Unread): Observation {
  const isArmed = reading.all().some((part) => consequenceOf(part)?.fatal);
  return {
    subject: "unread-argument",
    at: at ?? reading.written?.at,
    culprit: reading.written,
    message: `the scheduler ignores ${quote(reading.name)}, since ${because}`,
    help: isArmed ? "correct it or remove it: if it were read, its value would stop the scheduler" : undefined,
  };
}

export function judgeArguments(
  name: string,
  component: Component,
  written: Written,
  setup: Setup,
  ownerOf: OwnerOf,
): [Reading, Observation[]] {
  const args = read(component.arguments(setup), written);
  const passedOver = new Map([...(component.unread?.(args, setup) ?? [])].map((each) => [each[0], each]));
  const observations: Observation[] = [];

  function unknown(reading: Reading, parent: Reading): Observation {
    const known = [...(parent.setting.fields?.keys() ?? [])];
    const owner = parent === args ? ownerOf(reading.key) : undefined;
    const elsewhere = owner && owner !== name ? `it is an argument of the plugin \`${owner}\`` : undefined;
    const choices = known.length === 0 ? `\`${name}\` takes no argument` : `the keys here are ${listOf(known, "and")}`;
    return {
      subject: "unknown-argument",
      reason: "UnknownField",
      at: reading.written?.at,
      culprit: reading.written,
      message: `\`${name}\` has no argument ${quote(reading.name)}: the scheduler ignores it`,
      help: adviceForArgument(reading.name, reading.key, known) ?? elsewhere ?? choices,
    };
  }

  function visit(reading: Reading, parent: Reading, whole?: Written): void {
    const { fault, written } = reading;
    if (!written) return;
    const skipped = passedOver.get(reading);
    if (skipped) observations.push(unread(skipped));
    else if (fault?.kind === "unknown") observations.push(unknown(reading, parent));
    else if (fault) observations.push(badValue(reading, fault, written, whole));
    else {
      const { indivisible }: Argument = reading.setting;
      for (const part of reading.parts) visit(part, reading, whole ?? (indivisible ? written : undefined));
    }
  }

  visit(args, args);
  return [args, observations.concat([...(component.review?.(args, setup) ?? [])])];
}
