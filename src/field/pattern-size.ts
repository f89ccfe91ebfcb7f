// How large a pattern is once compiled, from its text alone: to compile it and see may be what we cannot afford.

/** Estimates, which err on the high side for the patterns that people write. */
export interface PatternSize {
  readonly instructions: number;
  /** Instructions, of which one that holds a Unicode class, with its hundreds of ranges, counts many times. */
  readonly weight: number;
  /** The weight of the text as it is written, with what its counts add to its tree. */
  readonly written: number;
}

/** Go refuses a pattern of more instructions. The library does so sooner. */
export const MAX_INSTRUCTIONS_IN_GO = 3_355_443;
/** A pattern that is too large is refused before all of its counts are spelt out. */
const READ_BEFORE_REFUSAL = 200_000;
const UNICODE_CLASS_WEIGHT = 50;
/** To ignore the case of a range, the parser visits each of its characters. */
const FOLDED_RANGE_WEIGHT = 20_000;
/** In a program up to this long, the library may copy a Unicode class into every instruction, twice. */
const MAX_ONE_PASS = 1000;
/** RE2 refuses a higher count. */
const MAX_REPEAT = 1000;

const TOKEN =
  /\\Q.*?(?:\\E|$)|\\[pPx]\{[\w^]{0,40}\}|\\[pP]?.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]])*\]?|\{(\d+)(?:,(\d*))?\}|./gs;
const UNICODE_CLASS = /\\[pP]/g;
const WIDE_RANGE = /-(?:\\x\{|[^\0-\xff])/g;

type Size = [instructions: number, weight: number];

const count = (text: string, what: RegExp) => text.match(what)?.length ?? 0;

function sizeOfAtom(token: string): Size {
  if (token.startsWith("\\Q")) return [token.length, token.length];
  if (token.length === 1) return [1, 1];
  return [1, (count(token, UNICODE_CLASS) > 0 ? UNICODE_CLASS_WEIGHT : 1) + token.length / 32];
}

export function sizeOfPattern(source: string): PatternSize {
  const enclosing: Size[] = [];
  let [sum, last]: [Size, Size] = [
    [0, 0],
    [0, 0],
  ];
  let repeats = 0;
  const add = (size: Size) => {
    sum = [sum[0] + size[0], sum[1] + size[1]];
  };
  for (const [token, least, most] of source.matchAll(TOKEN)) {
    if (token === "(") {
      enclosing.push(sum);
      sum = [2, 2];
    } else if (least !== undefined) {
      const more = Math.max(0, Math.min(Number(most || least), MAX_REPEAT) - 1);
      const choices = most ? Math.max(0, more + 1 - Number(least)) : 1;
      const added: Size = [last[0] * more + choices, last[1] * more + choices];
      add(added);
      repeats += more;
      last = [last[0] + added[0], last[1] + added[1]];
    } else {
      const outer = token === ")" ? enclosing.pop() : undefined;
      last = outer ? sum : sizeOfAtom(token);
      sum = outer ?? sum;
      add(last);
    }
  }
  for (const outer of enclosing) add(outer);
  const folded = /\(\?[a-zA-Z]{0,3}i/.test(source) ? count(source, WIDE_RANGE) * FOLDED_RANGE_WEIGHT : 0;
  const classes = count(source, UNICODE_CLASS);
  const copied = classes > 0 ? Math.min(sum[0], MAX_ONE_PASS) * 2 * UNICODE_CLASS_WEIGHT : 0;
  return {
    instructions: sum[0] + 2,
    weight: Math.max(sum[1], copied) + 2,
    written:
      source.length +
      classes * UNICODE_CLASS_WEIGHT +
      folded +
      (sum[0] > MAX_INSTRUCTIONS_IN_GO ? Math.min(repeats, READ_BEFORE_REFUSAL) : repeats) / 2,
  };
}
