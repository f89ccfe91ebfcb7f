import type { StructuredPatchHunk } from "diff";
import { readDocuments } from "../../manifest/read.ts";
import { endOf, textOf } from "../../manifest/text.ts";
import { mayHoldSecret } from "../../report/secrets.ts";
import { printable } from "../../report/terminal.ts";
import { lazyModule } from "../../util/lazy.ts";
import type { Correction } from "./correct.ts";

const library = lazyModule<typeof import("diff")>("diff");

const CONTEXT_LINES = 3;
/** Comparing takes time that grows with the square of the number of changed lines. */
export const MAX_CHANGED_LINES = 2000;

/** The numbers of the lines that may hold a Secret's values. As in a diff, only LF ends a line. */
function secretLines(text: string): Set<number> {
  const lines = new Set<number>();
  let [line, start, piece] = [1, 0, -1];
  for (const document of readDocuments(text)) {
    if (document.piece.offset === piece) continue;
    piece = document.piece.offset;
    if (!mayHoldSecret(textOf(text, document.piece), typeof document.object?.kind === "string")) continue;
    for (;;) {
      const end = text.indexOf("\n", start) + 1 || text.length;
      if (end > piece) lines.add(line);
      if (end >= endOf(document.piece)) break;
      [line, start] = [line + 1, end];
    }
  }
  return lines;
}

/** Tabs and line ends stay, so that the diff applies. */
const safe = (patch: string) => patch.replace(/[^\t\r\n]+|\r(?!\n)/g, printable);

/** A unified diff without any line of a Secret; `undefined` if too many lines change. */
export function diffOf({ file, before, after }: Correction): { patch: string; hidesSecret: boolean } | undefined {
  const { structuredPatch, formatPatch, FILE_HEADERS_ONLY } = library();
  const secret = secretLines(before);
  const isSecret = ({ oldStart, oldLines }: StructuredPatchHunk) =>
    Array.from({ length: oldLines }, (_, index) => oldStart + index).some((line) => secret.has(line));
  const compare = (context: number) =>
    structuredPatch(file, file, before, after, undefined, undefined, {
      context,
      maxEditLength: 2 * MAX_CHANGED_LINES,
    });

  const usual = compare(CONTEXT_LINES);
  const patch = usual?.hunks.some(isSecret) ? compare(0) : usual;
  if (patch === undefined) return undefined;
  const hunks = patch.hunks.filter((hunk) => !isSecret(hunk));
  return {
    patch: hunks.length === 0 ? "" : safe(formatPatch({ ...patch, hunks }, FILE_HEADERS_ONLY)),
    hidesSecret: hunks.length < patch.hunks.length,
  };
}
