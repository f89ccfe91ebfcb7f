import type { RE2JS } from "re2js";
import { lazyModule } from "../util/lazy.ts";

const MAX_PATTERN_LENGTH = 100_000;
const MAX_CACHED = 1000;

/** A pattern in Go's RE2 syntax, which matches in linear time; or why it does not compile. */
export type Pattern = { readonly regex: RE2JS; readonly fault?: undefined } | { readonly fault: string };

const re2 = lazyModule<typeof import("re2js")>("re2js");
const compiled = new Map<string, Pattern>();

/** What Go reads and re2js refuses: a group's name used twice, and a Unicode class in another case or by its long name. */
const ONLY_GO_READS = /\\Q.*?(?:\\E|$)|\\([pP])\{(\^?)([a-zA-Z]+)\}|\\.|\(\?P?<(\w+)>/gs;
const LONG_NAMES = new Map(
  Object.entries({ Letter: "L", Mark: "M", Number: "N", Punctuation: "P", Symbol: "S", Separator: "Z", Digit: "Nd" }),
);

function unicodeClass(written: string): string {
  const name = written.charAt(0).toUpperCase() + written.slice(1).toLowerCase();
  return LONG_NAMES.get(name) ?? (name === "Lc" ? "LC" : name);
}

/** Nothing reads a group by its name, so a repeated one gets a number. */
function forLibrary(source: string): string {
  const uses = new Map<string, number>();
  return source.replace(ONLY_GO_READS, (found, letter?: string, not?: string, name?: string, group?: string) => {
    if (name !== undefined) return `\\${letter}{${not}${unicodeClass(name)}}`;
    if (group === undefined) return found;
    const earlier = uses.get(group) ?? 0;
    uses.set(group, earlier + 1);
    return earlier === 0 ? found : found.replace(">", `_${earlier}_>`);
  });
}

function compile(source: string): Pattern {
  if (source.length > MAX_PATTERN_LENGTH) return { fault: `it is longer than ${MAX_PATTERN_LENGTH} characters` };
  try {
    return { regex: re2().RE2JS.compile(forLibrary(source)) };
  } catch (error) {
    return { fault: error instanceof Error ? error.message.replace("error parsing regexp: ", "") : String(error) };
  }
}

/** The only way to run a pattern that a user or a CRD made up. */
export function compilePattern(source: string): Pattern {
  let pattern = compiled.get(source);
  if (pattern === undefined) {
    if (compiled.size >= MAX_CACHED) compiled.clear();
    pattern = compile(source);
    compiled.set(source, pattern);
  }
  return pattern;
}
