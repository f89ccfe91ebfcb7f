import { quote, type Span } from "../field/problem.ts";
import { Suggestion } from "../field/suggest.ts";
import { CompileFault } from "./faults.ts";

export interface Token extends Span {
  readonly kind: "word" | "symbol" | "int" | "uint" | "double" | "quoted" | "end";
  /** As written. */
  readonly text: string;
  /** What a quoted token stands for. */
  readonly content?: string | Uint8Array;
}

const BLANK = /[ \t\n\r\f]+|\/\/[^\n]*/y;
const OPENING_QUOTE = /([bB]?)([rR]?)("""|'''|"|')/y;
const ESCAPE = /\\(?:([abfnrtv"'\\?`])|([0-3][0-7]{2})|[xX]([\da-fA-F]{2})|u([\da-fA-F]{4})|U([\da-fA-F]{8}))/y;
const CONTROLS: Readonly<Record<string, number>> = { a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13 };
const PLAIN_TOKENS = [
  ["word", /[A-Za-z_]\w*/y],
  ["double", /\d*\.\d+(?:[eE][+-]?\d+)?|\d+[eE][+-]?\d+/y],
  ["uint", /(?:0x[\da-fA-F]+|\d+)[uU]/y],
  ["int", /0x[\da-fA-F]+|\d+/y],
  ["symbol", /[=!<>]=|&&|\|\||[-+*/%!<>?:.,()[\]{}]/y],
] as const;
const MEANT = new Map([
  ["=", "=="],
  ["&", "&&"],
  ["|", "||"],
]);

function matchAt(pattern: RegExp, source: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(source);
}

/** The code point or byte that an escape stands for, and the escape's length. */
function readEscape(source: string, offset: number, inBytes: boolean): [code: number, length: number] {
  const [text, simple, octal, hex, short, long] = matchAt(ESCAPE, source, offset) ?? [];
  if (text === undefined) {
    const help = "write `\\\\` for a backslash, or use a raw string: `r'…'`";
    throw new CompileFault(`${quote(source.slice(offset, offset + 2))} is no escape`, { offset, length: 2 }, help);
  }
  if (simple) return [CONTROLS[simple] ?? simple.charCodeAt(0), 2];
  const code = octal ? Number.parseInt(octal, 8) : Number.parseInt(hex ?? short ?? long ?? "", 16);
  if ((short || long) && (inBytes || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))) {
    throw new CompileFault(`${quote(text)} is no ${inBytes ? "byte" : "character"}`, { offset, length: text.length });
  }
  return [code, text.length];
}

function readQuoted(source: string, offset: number, [opening, bytes, raw, closing = ""]: RegExpExecArray): Token {
  // Bytes are gathered as Latin-1 text, one character for each.
  const plain = (text: string) => (bytes ? Buffer.from(text).toString("latin1") : text).replace(/\r\n?/g, "\n");
  let content = "";
  let start = offset + opening.length;
  let at = start;
  while (!source.startsWith(closing, at)) {
    const character = source[at];
    if (character === undefined || (closing.length === 1 && (character === "\n" || character === "\r"))) {
      throw new CompileFault("a string is not closed", { offset, length: at - offset });
    }
    if (character !== "\\" || raw) at++;
    else {
      const [code, length] = readEscape(source, at, bytes !== "");
      content += plain(source.slice(start, at)) + String.fromCodePoint(code);
      at += length;
      start = at;
    }
  }
  content += plain(source.slice(start, at));
  const text = source.slice(offset, at + closing.length);
  return {
    kind: "quoted",
    text,
    offset,
    length: text.length,
    content: bytes ? Buffer.from(content, "latin1") : content,
  };
}

function readToken(source: string, offset: number): Token {
  const opening = matchAt(OPENING_QUOTE, source, offset);
  if (opening) return readQuoted(source, offset, opening);
  for (const [kind, pattern] of PLAIN_TOKENS) {
    const text = matchAt(pattern, source, offset)?.[0];
    if (text !== undefined) return { kind, text, offset, length: text.length };
  }
  const character = String.fromCodePoint(source.codePointAt(offset) ?? 0);
  const meant = MEANT.get(character);
  const span = { offset, length: character.length };
  throw new CompileFault(`${quote(character)} has no meaning here`, span, meant && new Suggestion(character, meant));
}

export function tokenize(source: string): Token[] {
  const tokens: Token[] = [];
  for (let offset = 0; offset < source.length; ) {
    const blank = matchAt(BLANK, source, offset)?.[0];
    const token = blank === undefined ? readToken(source, offset) : undefined;
    if (token) tokens.push(token);
    offset += (token ?? blank ?? "").length;
  }
  return tokens;
}
