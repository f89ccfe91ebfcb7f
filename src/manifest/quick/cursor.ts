// How the quick reader moves through a text: by spaces, words and lines.

/** The column once the text has ended. */
export const END = -1;

const codeOf = (character: string) => character.charCodeAt(0);
const [LINE_FEED, SPACE, HASH] = [codeOf("\n"), codeOf(" "), codeOf("#")];
export const [COLON, DASH, QUOTE, APOSTROPHE] = [codeOf(":"), codeOf("-"), codeOf('"'), codeOf("'")];
const isBlank = (code: number | undefined) => code === SPACE || code === LINE_FEED;
/** The characters that cannot start a scalar without quotes. */
const INDICATORS = new Uint8Array(128);
for (const character of "?:,[]{}#&*!|>'\"%@` \n") INDICATORS[codeOf(character)] = 1;

/** Made once: a stack trace would cost more than the reading. */
const GIVE_UP = new Error("not plain YAML");

export function giveUp(): never {
  throw GIVE_UP;
}

const IS_BIG_ENDIAN = new Uint8Array(Uint16Array.of(1).buffer)[0] === 0;
/** Most documents fit, and so cost no allocation. */
const SHARED_CODES = new Uint16Array(1 << 15);

/** The text's code units, which are read far sooner than a string's. They hold until the next call. */
function codesOf(text: string): Uint16Array {
  const codes =
    text.length <= SHARED_CODES.length ? SHARED_CODES.subarray(0, text.length) : new Uint16Array(text.length);
  const bytes = Buffer.from(codes.buffer, 0, codes.byteLength);
  bytes.write(text, "utf16le");
  if (IS_BIG_ENDIAN) bytes.swap16();
  return codes;
}

export class Cursor {
  protected readonly text: string;
  protected readonly codes: Uint16Array;
  protected at = 0;
  /** The column of `at`, as long as nothing but indentation and dashes is before it. */
  protected column = 0;
  protected lineStart = 0;

  /** The text starts and ends with a line feed. */
  constructor(text: string) {
    this.text = text;
    this.codes = codesOf(text);
  }

  /** Moves past the pattern, if it is there. */
  protected skip(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    if (!pattern.test(this.text)) return false;
    this.at = pattern.lastIndex;
    return true;
  }

  protected take(pattern: RegExp): string | undefined {
    const start = this.at;
    return this.skip(pattern) ? this.text.slice(start, this.at) : undefined;
  }

  protected skipSpaces(): void {
    let { at, codes } = this;
    while (codes[at] === SPACE) at++;
    this.at = at;
  }

  /** Moves past the rest of a line that has nothing more to say, and the empty lines and comments after it. */
  protected nextLine(): void {
    const { text, codes } = this;
    this.skipSpaces();
    let code = codes[this.at];
    if (code !== LINE_FEED && (code !== HASH || codes[this.at - 1] !== SPACE)) giveUp();
    while (code === LINE_FEED || code === HASH) {
      this.at = this.lineStart = (code === HASH ? text.indexOf("\n", this.at) : this.at) + 1;
      if (this.at === text.length) break;
      this.skipSpaces();
      code = codes[this.at];
    }
    this.column = this.at === text.length ? END : this.at - this.lineStart;
  }

  /** Whether the sign is here, with a blank after it. */
  protected isAt(sign: number): boolean {
    return this.codes[this.at] === sign && isBlank(this.codes[this.at + 1]);
  }

  /** After a `:` or a `-`: moves to what follows, and says whether that is on the same line. */
  protected goesOn(): boolean {
    this.skipSpaces();
    const code = this.codes[this.at];
    if (code !== LINE_FEED && code !== HASH) return true;
    this.nextLine();
    return false;
  }

  /** Moves past words without quotes, up to a `: `, a comment or the end of their line. False if there are none. */
  protected skipWords(): boolean {
    const { codes, at: start } = this;
    let end = start;
    for (let at = start; ; at++) {
      const code = codes[at];
      if (code === LINE_FEED || (code === COLON && isBlank(codes[at + 1]))) break;
      if (code === HASH && at > end) break;
      if (code !== SPACE) end = at + 1;
    }
    this.at = end;
    return end > start;
  }

  protected isAtIndicator(): boolean {
    const code = this.codes[this.at] ?? 0;
    return code < INDICATORS.length && INDICATORS[code] === 1;
  }

  protected skipPlain(): boolean {
    return !this.isAtIndicator() && !this.isAt(DASH) && this.skipWords();
  }
}
