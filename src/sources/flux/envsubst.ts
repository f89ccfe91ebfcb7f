// The `${NAME}` expressions of Flux's `postBuild`. They look like the shell's, and differ from them as noted.
import { lazyModule } from "../../util/lazy.ts";

const re2 = lazyModule<typeof import("re2js")>("re2js");

const MAX_NESTING = 20;
const NAME = /[\p{L}\p{Nd}_]+/uy;
const OPERATOR = /:[-=?+]|=|,[,^]?|\^[,^]?|\/[/#%]?|##?|%%?|:/y;
/** Flux takes `:+` and `:?` for defaults too, and an empty value for none. */
const DEFAULTS = [":-", ":=", "=", ":+", ":?"];

/** The variable is set, to a value that cannot be known here. It stays in the text as `${NAME}`. */
export const UNKNOWN = Symbol("unknown");

/** `hasDefault` says whether the expression can do without the variable. */
export type Lookup = (name: string, hasDefault: boolean) => string | typeof UNKNOWN | undefined;

class BadSubstitution extends Error {}

/** A pattern is a stranger's, so it is matched in linear time. */
function globOf(pattern: string): (text: string) => boolean {
  const { RE2JS } = re2();
  const source = pattern.replace(/\[\^?[^\]\\[]+\]|\\?./gsu, (part) =>
    part === "*" ? ".*" : part === "?" ? "." : part.length > 2 ? part : RE2JS.quote(part.replace(/^\\(?=.)/, "")),
  );
  try {
    const compiled = RE2JS.compile(source);
    return (text) => compiled.matches(text);
  } catch {
    return () => false;
  }
}

function trim(value: string, pattern: string, operator: string): string {
  const matches = globOf(pattern);
  const lengths = Array.from(value, (_, index) => index + 1);
  if (operator.length === 2) lengths.reverse();
  const isPrefix = operator.startsWith("#");
  const length = lengths.find((count) => matches(isPrefix ? value.slice(0, count) : value.slice(-count))) ?? 0;
  return isPrefix ? value.slice(length) : value.slice(0, value.length - length);
}

function substring(value: string, args: readonly string[]): string {
  if (!args.every((text) => /^[-+]?\d+$/.test(text))) return value;
  const [position = 0, length] = args.map(Number);
  const start = position < 0 ? Math.max(0, value.length + position) : position;
  return value.slice(start, length === undefined ? undefined : Math.max(start, start + length));
}

function apply(operator: string, value: string, args: readonly string[]): string {
  const [first = "", second] = args;
  if (operator === ",,") return value.toLowerCase();
  if (operator === "^^") return value.toUpperCase();
  if (operator === ",") return value.replace(/^./u, (letter) => letter.toLowerCase());
  if (operator === "^") return value.replace(/^./u, (letter) => letter.toUpperCase());
  if (operator === ":") return substring(value, args);
  if (/^[#%]/.test(operator)) return trim(value, first, operator);
  if (operator === "/") return value.replace(first, () => second ?? "");
  if (operator === "//") return value.replaceAll(first, () => second ?? "");
  if (!operator.startsWith("/")) return value || args.join("");
  if (second === undefined) return value;
  if (operator === "/#") return value.startsWith(first) ? second + value.slice(first.length) : value;
  return value.endsWith(first) ? value.slice(0, value.length - first.length) + second : value;
}

class Expansion {
  at = 0;
  private depth = 0;
  private readonly text: string;
  private readonly lookup: Lookup;

  constructor(text: string, lookup: Lookup) {
    this.text = text;
    this.lookup = lookup;
  }

  private take(pattern: RegExp): string {
    pattern.lastIndex = this.at;
    const [found = ""] = pattern.exec(this.text) ?? [];
    this.at += found.length;
    return found;
  }

  private need(pattern: RegExp, what: string): string {
    const found = this.take(pattern);
    if (found === "") throw new BadSubstitution(`it needs ${what}`);
    return found;
  }

  private argument(words: RegExp): string {
    return this.take(/\$\{/y) ? this.expression() : this.need(words, "an argument");
  }

  private argumentsOf(operator: string): string[] {
    const last = () => this.argument(/(?:(?!\$\{)[^}])+/y);
    const isClosed = () => this.text[this.at] === "}";
    if (/^[,^]|^$/.test(operator)) return [];
    if (/^[#%]/.test(operator)) return [last()];
    if (operator === ":") {
      const position = this.argument(/(?:(?!\$\{)[^:}])+/y);
      return this.take(/:+/y) ? [position, last()] : [position];
    }
    if (operator.startsWith("/")) {
      const unescaped = (text: string) => text.replace(/\\([/\\])|\$(\$)/g, "$1$2");
      const pattern = unescaped(this.argument(/(?:\\[/\\]|\$\$|(?!\$\{)[^/])+/y));
      this.need(/\/+/y, "a second `/`");
      return isClosed() ? [pattern] : [pattern, unescaped(last())];
    }
    const parts: string[] = [];
    while (!isClosed()) parts.push(last());
    return parts;
  }

  /** From after its `${`. */
  expression(): string {
    if (++this.depth > MAX_NESTING) throw new BadSubstitution(`it is nested deeper than the limit of ${MAX_NESTING}`);
    const isLength = this.take(/#/y) !== "";
    const name = this.need(NAME, "a variable's name");
    const operator = isLength ? "" : this.take(OPERATOR);
    const args = this.argumentsOf(operator);
    this.need(/\}/y, "a `}` after the name");
    this.depth--;
    const value = this.lookup(name, DEFAULTS.includes(operator)) ?? "";
    if (value === UNKNOWN) return `\${${name}}`;
    return isLength ? String(Buffer.byteLength(value)) : apply(operator, value, args);
  }
}

/** Fills in a text. `onFault` gets each expression that Flux cannot parse, as far as it was read, and the reason. */
export function envsubst(text: string, lookup: Lookup, onFault: (start: string, why: string) => void): string {
  const expansion = new Expansion(text, lookup);
  const opening = /\$[${]/g;
  let filled = "";
  for (let found = opening.exec(text); found; found = opening.exec(text)) {
    filled += text.slice(expansion.at, found.index);
    expansion.at = found.index + 2;
    try {
      filled += found[0] === "$$" ? "$" : expansion.expression();
    } catch (error) {
      if (!(error instanceof BadSubstitution)) throw error;
      onFault(/^\S{2,40}/.exec(text.slice(found.index, found.index + 40))?.[0] ?? "", error.message);
      return text;
    }
    opening.lastIndex = expansion.at;
  }
  return filled + text.slice(expansion.at);
}
