// Names of one cluster resemble each other on purpose, so only a slip of the hand counts as near.

/** Keeps a run linear when many references miss among many names. */
export const MAX_CANDIDATES = 2000;
const MIN_WORD_LENGTH = 3;
const MIN_ABBREVIATION_LENGTH = 4;

/** One letter added, dropped, changed, or swapped with the next. */
function isOneEditApart(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const rest = (skipA: number, skipB: number) => a.slice(at + skipA) === b.slice(at + skipB);
  return rest(1, 0) || rest(0, 1) || rest(1, 1) || (a[at] === b[at + 1] && a[at + 1] === b[at] && rest(2, 2));
}

function isNearWord(a: string, b: string): boolean {
  const [shorter, longer] = a.length <= b.length ? [a, b] : [b, a];
  if (longer.length < MIN_WORD_LENGTH || a.replace(/\D/g, "") !== b.replace(/\D/g, "")) return false;
  return isOneEditApart(a, b) || (shorter.length >= MIN_ABBREVIATION_LENGTH && longer.startsWith(shorter));
}

const wordsOf = (name: string) => name.toLowerCase().split(/[-._/]/);

/** They differ in case or punctuation, or in one word that is misspelt or cut short. `db-1` is not near `db-2`. */
export function isNear(a: string, b: string): boolean {
  const [ours, theirs] = [wordsOf(a), wordsOf(b)];
  if (ours.join("") === theirs.join("")) return a !== b;
  const differing = ours.flatMap((word, i) => (word === theirs[i] ? [] : [[word, theirs[i] ?? ""] as const]));
  const [only] = differing;
  return ours.length === theirs.length && differing.length === 1 && only !== undefined && isNearWord(...only);
}

export function nearName(name: string, candidates: Iterable<string>): string | undefined {
  let tried = 0;
  for (const candidate of candidates) {
    if (++tried > MAX_CANDIDATES) break;
    // A slip leaves one end of a name as it was.
    if ((candidate[0] === name[0] || candidate.at(-1) === name.at(-1)) && isNear(name, candidate)) return candidate;
  }
  return undefined;
}
