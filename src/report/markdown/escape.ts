// Users' text, in a form that Markdown shows and does not act on.
import { printable } from "../terminal.ts";

/** More backticks than the text has in a row, so that it cannot end what they open. */
const fenceFor = (text: string, least: number) =>
  "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));

export function code(text: string): string {
  const [fence, padding] = [fenceFor(text, 1), /^[` ]|[` ]$|^$/.test(text) ? " " : ""];
  return fence + padding + printable(text) + padding + fence;
}

export function codeBlock(language: string, lines: readonly string[]): string {
  const text = lines.map(printable).join("\n");
  const fence = fenceFor(text, 3);
  return `${fence}${language}\n${text}\n${fence}`;
}

/** Nothing in these is markup, a link, a mention, a reference or an emoji. */
const PLAIN_WORD = /^[("']?[\p{L}\p{N}]+(?:['-]\p{L}+)*[)"'.,;:?!]*$/u;
const QUOTED_WORD = /^(\(?)`([^`]+)`([).,;:?]*)$/;

/** A message. Its quoted names stay code, and any other word that is not plain becomes code. */
export const prose = (text: string) =>
  printable(text).replace(/(?:`[^`]*`|\S)+/g, (word) => {
    const [, lead = "", quoted, trail = ""] = QUOTED_WORD.exec(word) ?? [];
    if (quoted !== undefined) return lead + code(quoted) + trail;
    return PLAIN_WORD.test(word) ? word : code(word);
  });
