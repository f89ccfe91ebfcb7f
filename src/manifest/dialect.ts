// Where js-yaml and Go's yaml.v2, which kubectl reads with, differ on syntax.
import { ReadError } from "./fault.ts";
import type { Node, ScalarNode } from "./node.ts";
import { tabFault } from "./syntax.ts";
import { endOf, endOfLine, firstNonBlank, isBlank, skipBlanks, startOfLine, textOf } from "./text.ts";

/** Noncharacters, which Unicode keeps for a program's own use. js-yaml takes them for letters. */
const STAND_IN: Readonly<Record<string, string>> = {
  "\\": "\uFDD0",
  "-": "\uFDD1",
  ":": "\uFDD2",
  "*": "\uFDD3",
  "!": "\uFDD5",
};
const ORIGINAL = new Map(Object.entries(STAND_IN).map(([original, standIn]) => [standIn, original]));
/**
 * `"\'"`, `[-]`, `[a:]`, `*alias: value`, and yq's `!!merge <<` as the first key of an anchored map.
 * A pair of backslashes is matched only to pass over it.
 */
const ONLY_GO_READS = /\\\\|\\(?=')|-(?=[,\]}])|(?<=\w):(?=[,\]}])|\*(?=[\w-]+:\s)|!(?=!merge <<:)/g;

/** Hides from js-yaml what only Go reads, and keeps every offset. */
export function mask(text: string): string {
  return text.replace(ONLY_GO_READS, (found) => STAND_IN[found] ?? found);
}

const FILLER = " \uFDD4";
const EMPTY_ITEM = /(?<= )-(?= *[\r\n]| +#)/g;

/**
 * After an empty item, js-yaml takes the next dash for one of the same list, however it is indented. So an empty item
 * that ends a nested list gets a filler. `offsetOf` leads from the filled text back to the given one.
 */
export function fillEmptyItems(text: string): { readonly filled: string; offsetOf(position: number): number } {
  const column = (offset: number) => offset - startOfLine(text, offset);
  const gaps: number[] = [];
  let next = 0;
  for (const { index } of text.matchAll(EMPTY_ITEM)) {
    if (index < next) continue;
    next = skipBlanks(text, index + 1);
    if (text[next] === "-" && column(next) < column(index)) gaps.push(index + 1);
  }
  // Positions are asked for nearly in order, so the count of fillers before one changes little.
  let passed = 0;
  const endOfFiller = (nth: number) => (gaps[nth] ?? Number.POSITIVE_INFINITY) + (nth + 1) * FILLER.length;
  return {
    filled: [0, ...gaps].map((start, nth) => text.slice(start, gaps[nth])).join(FILLER),
    offsetOf(position) {
      while (endOfFiller(passed) <= position) passed++;
      while (passed > 0 && endOfFiller(passed - 1) > position) passed--;
      return Math.min(position - passed * FILLER.length, gaps[passed] ?? position);
    },
  };
}

export function unmask(content: string, style: ScalarNode["style"]): string {
  return content.replace(/[\uFDD0-\uFDD3\uFDD5]| ?\uFDD4/g, (standIn) => {
    if (standIn.endsWith("\uFDD4")) return "";
    const original = ORIGINAL.get(standIn) ?? standIn;
    return original === "\\" && style === "double" ? "" : original;
  });
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for
const CONTROL_CHARACTER = /[\0-\x08\v\f\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]/;

/** What follows it at once is not indented, so it cannot continue a value. */
const HIDDEN_LINE_END = /[\x85\u2028\u2029][^\s#\x85]/;

const codeAt = (text: string, offset: number) => text.charCodeAt(offset).toString(16).toUpperCase().padStart(4, "0");

export function refuseControlCharacters(text: string): void {
  const offset = text.search(CONTROL_CHARACTER);
  if (offset === -1) return;
  if (text.includes("\0")) {
    throw new ReadError(offset, "the file is binary, or UTF-16 without a byte order mark", {
      help: "save manifests as UTF-8 text",
    });
  }
  const code = codeAt(text, offset);
  throw new ReadError(offset, `YAML cannot hold the control character U+${code}`, {
    help: `remove it, or write \`\\u${code}\` inside double quotes`,
  });
}

/** Throws at the first thing that js-yaml has read and Go refuses. */
export function refuseWhatGoRefuses(text: string, root: Node): void {
  /** Up to here, the text has been searched for tabs. */
  let read = 0;

  /** Outside brackets, no tab may open a line or follow a dash. */
  const readGap = (end: number) => {
    const gap = text.slice(read, end);
    if (!gap.includes("\t")) return;
    const misplaced = read === 0 ? /#.*|(?:^|[\r\n]|-) *\t/g : /#.*|[\r\n-] *\t/g;
    for (const { 0: found, index } of gap.matchAll(misplaced)) {
      if (!found.startsWith("#")) throw tabFault(read + index + found.length - 1);
    }
  };

  /** The blanks in and after a scalar without quotes belong to it, and may hold tabs once they are indented enough. */
  const readBare = ({ span }: ScalarNode, indent: number) => {
    read = firstNonBlank(text, endOf(span));
    const source = text.slice(span.offset, read);
    for (const { 0: found, index } of source.includes("\t") ? source.matchAll(/[\r\n] *\t/g) : []) {
      if (found.length - 2 <= indent) throw tabFault(span.offset + index + found.length - 1);
    }
  };

  const visit = (node: Node, indent: number, inFlow: boolean): void => {
    const span = node.alias ?? node.span;
    if (span.length === 0) return;
    if (!inFlow && node.alias === undefined && node.kind !== "scalar" && !"[{".includes(text.charAt(span.offset))) {
      const column = span.offset - startOfLine(text, span.offset);
      for (const child of childrenOf(node)) visit(child, column, false);
      return;
    }
    if (!inFlow) readGap(span.offset);
    if (node.alias === undefined && node.kind !== "scalar") {
      for (const child of childrenOf(node)) visit(child, indent, true);
    }
    read = endOf(span);
    if (node.alias !== undefined || node.kind !== "scalar") return;
    refuseScalar(text, node, inFlow);
    if (node.style !== "single" && node.style !== "double") readBare(node, indent);
  };

  visit(root, -1, false);
  readGap(text.length);
}

const childrenOf = (node: Exclude<Node, ScalarNode>) =>
  node.kind === "list" ? node.items : node.entries.flatMap(({ key, value }) => [key, value]);

function refuseScalar(text: string, { style, span }: ScalarNode, inFlow: boolean): void {
  const source = textOf(text, span);
  const sign = style === "plain" && inFlow ? source.search(/^:|\?/) : -1;
  if (sign !== -1) {
    const message = "inside brackets, a value without quotes cannot hold `?` or start with `:`";
    throw new ReadError(span.offset + sign, message, { help: "put the value in quotes" });
  }
  const hidden = inFlow || style === "single" || style === "double" ? -1 : source.search(HIDDEN_LINE_END);
  if (hidden !== -1) {
    const message = `kubectl takes the invisible U+${codeAt(source, hidden)} for the end of a line`;
    throw new ReadError(span.offset + hidden, message, { help: "remove it, or put the value in quotes" });
  }
  if (style === "double" && source.includes("\\")) {
    for (const { 0: found, index } of source.matchAll(/\\(?:ud[89a-f]|[\s\S])/gi)) {
      if (found === "\\/") throw new ReadError(span.offset + index, "kubectl's YAML has no escape `\\/`", SLASH);
      if (found.length > 2) throw new ReadError(span.offset + index, "YAML cannot escape half of a character", PAIR);
    }
  }
  if ((style === "literal" || style === "folded") && !/^.[-+]?\d/.test(source)) {
    let at = endOfLine(text, span.offset);
    while (isBlank(text[at]) && text[at] !== "\t") at++;
    if (text[at] === "\t") throw tabFault(at);
  }
}

const SLASH = { help: "write `/` without the backslash" };
const PAIR = { help: "write the character itself, or `\\U` and its eight hexadecimal digits" };
