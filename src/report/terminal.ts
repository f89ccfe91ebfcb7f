import { styleText } from "node:util";

/** Control characters, and the marks that reorder text or break a line. */
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Keeps a user's text from acting on the terminal. One character stays one, so that carets line up. */
export const printable = (text: string) => text.replace(UNPRINTABLE, (found) => (found === "\t" ? " " : "\ufffd"));

/**
 * Keeps whole lines of output from commanding a CI runner. GitHub's obeys a line that starts with `::`, and it and
 * Azure's obey `##[` and `##vso[` anywhere.
 */
export const withoutCommands = (lines: string) =>
  lines.replace(/^([^\S\n]*)::/gm, "$1./::").replace(/##(?=(?:vso)?\[)/gi, "#\ufffd");

export type Style = "bold" | "dim" | "red" | "yellow" | "green" | "cyan";
export type Paint = (style: Style, text: string) => string;

export function painter(colour: boolean): Paint {
  return colour ? (style, text) => styleText(style, text, { validateStream: false }) : (_, text) => text;
}

export function wantsColour(stream: { readonly isTTY?: boolean }, env = process.env): boolean {
  if (env.NO_COLOR) return false;
  return env.FORCE_COLOR ? env.FORCE_COLOR !== "0" : stream.isTTY === true && env.TERM !== "dumb";
}

export const plural = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;
