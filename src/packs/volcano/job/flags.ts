// A job plugin's arguments, read as Go reads command-line flags.

import { quote } from "../../../field/problem.ts";
import { isGoInteger, parseBoolean } from "../../../field/strconv.ts";
import { didYouMean, type Help } from "../../../field/suggest.ts";
import { own } from "../../../util/json.ts";

export type FlagTypes = Readonly<Record<string, "text" | "integer" | "boolean">>;

interface Flags {
  readonly values: ReadonlyMap<string, string>;
  /** Where reading stopped before the end, and why. It names no value: one may be a private key. */
  readonly stop?: { readonly index: number; readonly why: string; readonly help?: Help | undefined };
}

const FLAG = /^--?([^-=][^=]*)(?:=(.*))?$/s;

function unknownFlag(name: string, types: FlagTypes) {
  const [word = ""] = name.split(/\s/, 1);
  if (own(types, word)) return { why: `${quote(word)} is followed by a space`, help: `write \`--${word}=VALUE\`` };
  return { why: `the plugin has no flag ${quote(word)}`, help: didYouMean(word, Object.keys(types)) };
}

/** The last value wins. At the first fault, reading stops and keeps what it has. */
export function readFlags(args: readonly string[], types: FlagTypes): Flags {
  const values = new Map<string, string>();
  for (let next = 0; next < args.length; ) {
    const index = next++;
    const stop = (why: string) => ({ values, stop: { index, why } });
    const [, name, attached] = FLAG.exec(args[index] ?? "") ?? [];
    if (name === undefined) return stop("this argument is not of the form `--name=value`");
    const type = own(types, name);
    if (!type) return { values, stop: { index, ...unknownFlag(name, types) } };
    const value = attached ?? (type === "boolean" ? "true" : args[next++]);
    if (value === undefined) return stop(`${quote(name)} has no value`);
    if (type === "integer" && !isGoInteger(value)) return stop(`${quote(name)} takes an integer`);
    if (type === "boolean" && parseBoolean(value) === undefined) {
      return stop(`${quote(name)} takes \`true\` or \`false\``);
    }
    values.set(name, value);
  }
  return { values };
}
