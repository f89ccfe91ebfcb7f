// A reader for the plain YAML that nearly all manifests are written in. It has no positions, no messages and no
// opinion: at anything else, faulty or only unusual, it gives up, and js-yaml's tree decides.

import type { Json, JsonObject } from "../../util/json.ts";
import { MAX_VALUES } from "../limits.ts";
import { asSent, resolveNonString } from "../scalars.ts";
import { APOSTROPHE, COLON, Cursor, DASH, END, giveUp, QUOTE } from "./cursor.ts";
import { keyAt } from "./keys.ts";
import { foldLines, unquote } from "./text.ts";

/** Tabs, control characters, and line ends other than a line feed. */
const UNUSUAL = /[^\n -~\u00a0-\u2027\u202a-\ufdcf\ufdf0-\ufefe\uff00-\ufffd]/;
const MARKER = /\n(?:---|\.\.\.)/;
const WHITE_SPACE = /[ \n]*/y;
const PLAIN_IN_BRACKETS = /(?:[\w/.$+]|-(?=[\w-]))(?: *[^ \n:#,[\]{}?]+|:(?=[\w/]))*/y;
const DOUBLE_QUOTED = /"[^"\\]*(?:\\[\s\S][^"\\]*)*"/y;
const SINGLE_QUOTED = /'[^']*(?:''[^']*)*'/y;
const BLOCK_HEADER = /[|>]-?(?: +#.*| *)\n/y;

const MAX_DEPTH = 100;
const MAX_KEY_LENGTH = 1000;

function plainValue(text: string): Json {
  const scalar = resolveNonString(text);
  if (scalar === undefined) return text;
  if (scalar.type === "float" && !Number.isFinite(scalar.value)) giveUp();
  return scalar.type === "int" || scalar.type === "float" ? asSent(scalar.value) : scalar.value;
}

/** A repeated key, a merge key and `__proto__` are all left to the tree. */
function insert(map: JsonObject, key: string, value: Json): void {
  if (map[key] !== undefined || key === "<<") giveUp();
  map[key] = value;
}

/** Each method of the block style starts at a value's first character, and ends at that of the next line with content. */
class QuickReader extends Cursor {
  private values = 0;

  document(): Json {
    this.nextLine();
    if (this.column === END) return null;
    const map = this.blockMap(this.key() ?? giveUp(), 0);
    return this.column === END ? map : giveUp();
  }

  /** Counts an item, or a key and its value. The tree refuses what is past the limit. */
  private count(values: 1 | 2): void {
    this.values += values;
    if (this.values >= MAX_VALUES) giveUp();
  }

  private quoted(): string | undefined {
    const quote = this.codes[this.at];
    if (quote !== QUOTE && quote !== APOSTROPHE) return undefined;
    return unquote(this.take(quote === QUOTE ? DOUBLE_QUOTED : SINGLE_QUOTED) ?? giveUp()) ?? giveUp();
  }

  /** A key and its colon; if none is here, nothing is read. */
  private key(inBrackets = false): string | undefined {
    const { text, at: start } = this;
    const quoted = this.quoted();
    const isWritten = quoted !== undefined || (inBrackets ? this.skip(PLAIN_IN_BRACKETS) : this.skipPlain());
    const end = this.at;
    if (!isWritten || !this.isAt(COLON)) {
      this.at = start;
      return undefined;
    }
    if (end - start > MAX_KEY_LENGTH || (quoted !== undefined && text.slice(start, end).includes("\n"))) giveUp();
    this.at++;
    this.count(2);
    return quoted ?? keyAt(text, this.codes, start, end) ?? giveUp();
  }

  /** Any value that starts a line, or follows a dash. */
  private block(parent: number, depth: number): Json {
    if (depth > MAX_DEPTH) giveUp();
    if (this.isAt(DASH)) return this.blockList(depth);
    const key = this.key();
    return key === undefined ? this.inline(parent, depth) : this.blockMap(key, depth);
  }

  private blockMap(firstKey: string, depth: number): JsonObject {
    const { column } = this;
    const map: JsonObject = {};
    for (let key = firstKey; ; key = this.key() ?? giveUp()) {
      if (this.goesOn()) insert(map, key, this.inline(column, depth + 1));
      else if (this.column > column) insert(map, key, this.block(column, depth + 1));
      else insert(map, key, this.column === column && this.isAt(DASH) ? this.blockList(depth + 1) : null);
      if (this.column !== column) return this.column < column ? map : giveUp();
    }
  }

  private blockList(depth: number): Json[] {
    const { column } = this;
    const list: Json[] = [];
    while (this.column === column && this.isAt(DASH)) {
      this.at++;
      this.count(1);
      if (this.goesOn()) this.column = this.at - this.lineStart;
      list.push(this.column > column ? this.block(column, depth + 1) : null);
    }
    return this.column > column ? giveUp() : list;
  }

  /** A scalar, or a value in brackets. */
  private inline(parent: number, depth: number): Json {
    if (!this.isAtIndicator()) return this.plain(parent);
    const first = this.text[this.at];
    if (first === "|" || first === ">") return this.blockScalar(parent);
    if (first !== "[" && first !== "{" && first !== '"' && first !== "'") giveUp();
    const value = this.bracketed(depth);
    this.nextLine();
    return value;
  }

  private plain(parent: number): Json {
    const start = this.at;
    if (!this.skipPlain()) giveUp();
    const firstEnd = this.at;
    let end = firstEnd;
    for (this.nextLine(); this.column > parent; this.nextLine()) {
      // It goes on in a line that is indented further, unless a comment has ended it.
      if (this.text.slice(end, this.at).includes("#") || !this.skipWords()) giveUp();
      end = this.at;
    }
    const written = this.text.slice(start, end);
    return end === firstEnd ? plainValue(written) : foldLines(written);
  }

  private blockScalar(parent: number): string {
    const { text } = this;
    const header = this.take(BLOCK_HEADER) ?? giveUp();
    const lines: string[] = [];
    let indent: number | undefined;
    let start = this.at;
    for (; start < text.length; start = text.indexOf("\n", this.at) + 1) {
      this.at = start;
      this.skipSpaces();
      const isEmpty = text[this.at] === "\n";
      indent ??= isEmpty || this.at - start <= parent ? giveUp() : this.at - start;
      if (!isEmpty && this.at - start < indent) break;
      lines.push(text.slice(start + indent, text.indexOf("\n", this.at)));
    }
    this.at = start - 1;
    this.nextLine();
    while (lines.at(-1) === "") lines.pop();
    const isFolded = header[0] === ">";
    if (lines.length === 0 || (isFolded && lines.some((line) => line[0] === " " || line.endsWith(" ")))) giveUp();
    return (isFolded ? foldLines(lines.join("\n")) : lines.join("\n")) + (header[1] === "-" ? "" : "\n");
  }

  /** A value as it may be written inside brackets. */
  private bracketed(depth: number): Json {
    const opening = this.text[this.at];
    if (opening !== "[" && opening !== "{")
      return this.quoted() ?? plainValue(this.take(PLAIN_IN_BRACKETS) ?? giveUp());
    if (depth > MAX_DEPTH) giveUp();
    const [items, closing]: [Json[] | JsonObject, string] = opening === "[" ? [[], "]"] : [{}, "}"];
    do {
      this.at++;
      this.skip(WHITE_SPACE);
      if (this.text[this.at] === closing) break;
      if (Array.isArray(items)) {
        this.count(1);
        items.push(this.bracketed(depth + 1));
      } else {
        const key = this.key(true) ?? giveUp();
        this.skip(WHITE_SPACE);
        insert(items, key, this.bracketed(depth + 1));
      }
      this.skip(WHITE_SPACE);
    } while (this.text[this.at] === ",");
    return this.text[this.at++] === closing ? items : giveUp();
  }
}

/** What kubectl reads from a YAML document; `undefined` if it is faulty or unusual, and needs the tree. */
export function readQuickly(source: string): Json | undefined {
  const lines = `\n${source.includes("\r") ? source.replaceAll("\r\n", "\n") : source}`;
  const isEnded = lines.endsWith("\n");
  // A last line feed is part of a block scalar, so none can be added to a text that may end in one.
  if (UNUSUAL.test(lines) || (!isEnded && /[|>]/.test(lines))) return undefined;
  if (MARKER.test(lines)) return undefined;
  try {
    return new QuickReader(isEnded ? lines : `${lines}\n`).document();
  } catch {
    return undefined;
  }
}
