const MAX_WORD_LENGTH = 100;
/** Keeps a run linear when each of many objects misspells one of many names. */
const MAX_CANDIDATES = 200;

/** Edits between two words; swapping neighbours is one. Gives up above `limit`. */
export function editDistance(left: string, right: string, limit: number): number {
  if (Math.abs(left.length - right.length) > limit) return Number.POSITIVE_INFINITY;
  let before: number[] = [];
  let previous = Array.from({ length: right.length + 1 }, (_, j) => j);
  for (let i = 1; i <= left.length; i++) {
    const row = [i];
    for (let j = 1; j <= right.length; j++) {
      const change = (previous[j - 1] ?? 0) + (left[i - 1] === right[j - 1] ? 0 : 1);
      const swapped = i > 1 && j > 1 && left[i - 1] === right[j - 2] && left[i - 2] === right[j - 1];
      const swap = swapped ? (before[j - 2] ?? 0) + 1 : change;
      row.push(Math.min(change, swap, (previous[j] ?? 0) + 1, (row[j - 1] ?? 0) + 1));
    }
    if (Math.min(...row) > limit) return Number.POSITIVE_INFINITY;
    [before, previous] = [previous, row];
  }
  return previous[right.length] ?? 0;
}

/** The candidate that was probably meant, if one is close enough. Letter case is ignored. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  if (word.length > MAX_WORD_LENGTH) return undefined;
  const lowered = word.toLowerCase();
  let best: string | undefined;
  let limit = Math.max(1, Math.floor(word.length / 3));
  let tried = 0;
  for (const candidate of candidates) {
    if (++tried > MAX_CANDIDATES) break;
    if (candidate === word) continue;
    const edits = editDistance(lowered, candidate.toLowerCase(), limit);
    if (edits <= limit) [best, limit] = [candidate, edits - 1];
  }
  return best;
}

/** A word that was probably meant in place of the one that is written. An editor offers to swap them. */
export class Suggestion {
  readonly written: string;
  readonly meant: string;
  private readonly wording: string;

  constructor(written: string, meant: string, wording = `did you mean \`${meant}\`?`) {
    this.written = written;
    this.meant = meant;
    this.wording = wording;
  }

  /** The line of help that says it. */
  toString(): string {
    return this.wording;
  }
}

/** What to do about a problem. */
export type Help = string | Suggestion;

/** The help that names the nearest candidate. */
export function didYouMean(word: string, candidates: Iterable<string>): Suggestion | undefined {
  const meant = nearest(word, candidates);
  return meant === undefined ? undefined : new Suggestion(word, meant);
}

/** The same help, with a remark in brackets after it. */
export function withNote(help: Help, note: string): Help {
  const wording = `${help} (${note})`;
  return typeof help === "string" ? wording : new Suggestion(help.written, help.meant, wording);
}
