// Finds the scalars of YAML that is still being typed. It goes by indentation and brackets, and refuses nothing.
// A block scalar is scanned like the rest, so a document inside a string continues its field's path.
import type { Path, Step } from "../../../field/path.ts";
import type { Span } from "../../../field/problem.ts";
import { between, endOfLine } from "../../../manifest/text.ts";

export interface Token {
  /** A `bare` scalar has neither a colon after it nor a key before it: it is an item, or a key that is being typed. */
  readonly role: "key" | "value" | "bare";
  /** For a key, that of its field. For a bare scalar, that of the map or the item that holds it. */
  readonly path: Path;
  /** Without quotes. */
  readonly span: Span;
  readonly isQuoted: boolean;
}

/** Deeper text is passed over, since each token holds its whole path. */
const MAX_DEPTH = 60;

// The counts keep a regular expression from running out of stack.
const QUOTED = /"(?:[^"\\\r\n]+|\\.){0,50000}"?|'(?:[^'\r\n]+|''){0,50000}'?/y;
const PLAIN = /(?:[^\s:#]|:(?!\s|$)|(?<!\s)#|[ \t]+(?=[^\s#:]|:\S)){1,50000}/y;
const PLAIN_IN_BRACKETS = /(?:[^\s:#,[\]{}]|:(?![\s,[\]{}]|$)|[ \t]+(?=[^\s#:,[\]{}])){1,50000}/y;
const COLON = /[ \t]*:/y;
const DASH = /-(?!\S)/y;
/** Blanks, anchors and tags. */
const PREAMBLE = /(?:[ \t]+|[&!][^\s,[\]{}]*){0,50000}/y;
const SPACE_IN_BRACKETS = /(?:\s+|#.*|[&!][^\s,[\]{}]*){0,50000}/y;
const NO_VALUE = /[#|>\r\n]|$/y;

class Scanner {
  readonly tokens: Token[] = [];
  private readonly text: string;
  /** The keys and dashes that the current line is indented under. */
  private readonly open: { readonly column: number; readonly step: Step }[] = [];
  private at = 0;

  constructor(text: string) {
    this.text = text;
  }

  scan(): void {
    while (this.at < this.text.length) {
      this.line(this.at);
      this.at = endOfLine(this.text, this.at) + 1;
    }
  }

  private take(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    const isHere = pattern.test(this.text);
    if (isHere) this.at = pattern.lastIndex;
    return isHere;
  }

  private isAt(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    return pattern.test(this.text);
  }

  private get path(): Path {
    return this.open.map(({ step }) => step);
  }

  /** Leaves what is indented as far as `column`, or further. */
  private close(column: number): void {
    while ((this.open.at(-1)?.column ?? -1) >= column) this.open.pop();
  }

  private line(start: number): void {
    for (this.take(PREAMBLE); this.isAt(DASH) && this.open.length < MAX_DEPTH; this.take(PREAMBLE)) {
      // A list may stand at the column of its key.
      const column = this.at++ - start;
      this.close(column + 1);
      const before = this.open.at(-1);
      const index = before?.column === column && typeof before.step === "number" ? before.step + 1 : 0;
      if (index > 0) this.open.pop();
      this.open.push({ column, step: index });
    }
    if (this.isAt(NO_VALUE)) return;
    const column = this.at - start;
    this.close(column);
    if (this.open.length >= MAX_DEPTH || this.bracketed(this.path)) return;
    const scalar = this.scalar(PLAIN);
    if (!scalar) return;
    if (!this.take(COLON)) return void this.tokens.push({ ...scalar, role: "bare", path: this.path });
    this.open.push({ column, step: this.keyOf(scalar) });
    const { path } = this;
    this.tokens.push({ ...scalar, role: "key", path });
    this.take(PREAMBLE);
    const value = this.isAt(NO_VALUE) || this.bracketed(path) ? undefined : this.scalar(PLAIN);
    if (value) this.tokens.push({ ...value, role: "value", path });
  }

  private scalar(plain: RegExp): Pick<Token, "span" | "isQuoted"> | undefined {
    const start = this.at;
    if (!this.take(QUOTED)) return this.take(plain) ? { span: between(start, this.at), isQuoted: false } : undefined;
    const isClosed = this.at > start + 1 && this.text[this.at - 1] === this.text[start];
    return { span: between(start + 1, isClosed ? this.at - 1 : this.at), isQuoted: true };
  }

  private keyOf({ span }: Pick<Token, "span">): string {
    return this.text.slice(span.offset, span.offset + span.length);
  }

  /** Reads a map or a list in brackets, if one starts here. */
  private bracketed(path: Path): boolean {
    const opening = this.text[this.at];
    if ((opening !== "{" && opening !== "[") || path.length >= MAX_DEPTH) return false;
    this.at++;
    for (let index = 0; this.goesOn(); ) {
      const [start, sign] = [this.at, this.text[this.at]];
      if (sign === "}" || sign === "]") {
        this.at++;
        break;
      }
      if (sign === ",") index++;
      else this.member(opening === "[" ? [...path, index] : path);
      if (this.at === start) this.at++;
    }
    return true;
  }

  private member(path: Path): void {
    const scalar = this.bracketed(path) ? undefined : this.scalar(PLAIN_IN_BRACKETS);
    if (!scalar) return;
    if (!this.take(COLON)) return void this.tokens.push({ ...scalar, role: "bare", path });
    const field = [...path, this.keyOf(scalar)];
    this.tokens.push({ ...scalar, role: "key", path: field });
    const value = !this.goesOn() || this.bracketed(field) ? undefined : this.scalar(PLAIN_IN_BRACKETS);
    if (value) this.tokens.push({ ...value, role: "value", path: field });
  }

  /** Moves to what comes next in brackets. Those that are not closed yet end before a line that is indented too little. */
  private goesOn(): boolean {
    const start = this.at;
    this.take(SPACE_IN_BRACKETS);
    const gap = this.text.slice(start, this.at);
    const column = gap.length - gap.lastIndexOf("\n") - 1;
    const hasLeft = gap.includes("\n") && column <= (this.open.at(-1)?.column ?? -1);
    if (!hasLeft || /[\]}]/.test(this.text.charAt(this.at))) return this.at < this.text.length;
    this.at = start;
    return false;
  }
}

/** The scalars of one document, in order. */
export function scan(document: string): Token[] {
  const scanner = new Scanner(document);
  scanner.scan();
  return scanner.tokens;
}
