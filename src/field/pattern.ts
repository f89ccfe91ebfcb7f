import type { RE2JS } from "re2js";
import { type Budget, budget } from "../util/budget.ts";
import { describeError } from "../util/errors.ts";
import { lazyModule } from "../util/lazy.ts";
import { MAX_INSTRUCTIONS_IN_GO, type PatternSize, sizeOfPattern } from "./pattern-size.ts";

/** What a unit of a pattern's weight takes to compile, and to keep. */
const STEPS_PER_WEIGHT = 200;
const BYTES_PER_WEIGHT = 150;
const BYTES_PER_ENTRY = 2000;
const MAX_CACHED_BYTES = 96 * 2 ** 20;

const re2 = lazyModule<typeof import("re2js")>("re2js");
const cache = new Map<string, Pattern>();
let cachedBytes = 0;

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

/** Its steps count the worst case, in which every instruction is live at every character. */
const stepsToMatch = ({ instructions }: PatternSize, text: string) => instructions * (text.length + 1);

/**
 * A pattern in Go's RE2 syntax, which matches in linear time. It is parsed and compiled on first use, and within the
 * object's budget: past that, nothing is known of it.
 */
class Pattern {
  readonly size: PatternSize;
  private readonly source: string;
  private parsed: { readonly fault: string | undefined } | undefined;
  private program: RE2JS | undefined;
  private readonly payers: { written?: Budget; weight?: Budget } = {};
  private learntBytes = 0;

  constructor(source: string) {
    this.source = source;
    this.size = sizeOfPattern(source);
  }

  /** Why it does not compile, if that is known. */
  get fault(): string | undefined {
    if (!this.isPaid("written")) return undefined;
    this.parsed ??= { fault: this.parse() };
    return this.parsed.fault;
  }

  /** `undefined` if it does not compile, or is past the budget. */
  test(text: string): boolean | undefined {
    const program = this.programFor(text);
    if (!program) return undefined;
    const matches = program.test(text);
    // The library keeps the states that it has met, up to 8 MiB for each pattern.
    const { lazyDFA } = program.re2();
    const learnt = lazyDFA ? lazyDFA.stateBudget - lazyDFA.memBudget : 0;
    cachedBytes += learnt - this.learntBytes;
    this.learntBytes = learnt;
    return matches;
  }

  /** The compiled pattern, paid for one pass over a text. */
  programFor(text: string): RE2JS | undefined {
    if (!this.isPaid("written") || this.fault !== undefined || !this.isPaid("weight")) return undefined;
    if (!this.program) {
      this.program = re2().RE2JS.compile(forLibrary(this.source));
      cachedBytes += this.size.weight * BYTES_PER_WEIGHT;
    }
    return budget().afford(stepsToMatch(this.size, text)) ? this.program : undefined;
  }

  /** Each object pays once to parse it and once to compile it, so that no verdict depends on what is cached. */
  private isPaid(what: "written" | "weight"): boolean {
    const payer = budget();
    if (this.payers[what] !== payer && payer.afford(this.size[what] * STEPS_PER_WEIGHT)) this.payers[what] = payer;
    return this.payers[what] === payer;
  }

  private parse(): string | undefined {
    try {
      // A set parses what is added to it, and compiles only when it is run.
      new (re2().RE2Set)().add(forLibrary(this.source));
      return undefined;
    } catch (error) {
      const fault = describeError(error).replace("error parsing regexp: ", "");
      const mayFitInGo = fault.startsWith("expression too large") && this.size.instructions <= MAX_INSTRUCTIONS_IN_GO;
      return mayFitInGo ? undefined : fault;
    }
  }
}

export type { Pattern };

/** The only way to run a pattern that a user or a CRD made up. Ask for it at each use, and do not keep it. */
export function compilePattern(source: string): Pattern {
  if (cachedBytes > MAX_CACHED_BYTES) {
    cache.clear();
    cachedBytes = 0;
  }
  let pattern = cache.get(source);
  if (pattern === undefined) {
    pattern = new Pattern(source);
    cache.set(source, pattern);
    cachedBytes += 2 * source.length + BYTES_PER_ENTRY;
  }
  return pattern;
}
