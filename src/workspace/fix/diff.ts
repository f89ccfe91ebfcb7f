import { isUtf8 } from "node:buffer";
import { readFileSync, realpathSync } from "node:fs";
import { isAbsolute, relative } from "node:path";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import type { StructuredPatchHunk } from "diff";
import { readDocuments } from "../../manifest/read.ts";
import { endOf, textOf } from "../../manifest/text.ts";
import { mayHoldSecret } from "../../report/secrets.ts";
import { printable } from "../../report/terminal.ts";
import { isWithin, reading } from "../../util/files.ts";
import { lazyModule } from "../../util/lazy.ts";
import type { Correction } from "./correct.ts";
import { leavesRepository } from "./write.ts";

const library = lazyModule<typeof import("diff")>("diff");

const BYTE_ORDER_MARK = "\ufeff";
const CONTEXT_LINES = 3;
/** Comparing takes time that grows with the square of the number of changed lines. */
const MAX_CHANGED_LINES = 2000;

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

/** A correction of a file under its real name, and with its byte order mark; or why no patch would apply. */
export function asPatchSeesIt(correction: Correction): Correction | string {
  const { file, before, after } = correction;
  return reading(file, () => {
    if (leavesRepository(file)) return "a link leads out of the repository";
    const bytes = readFileSync(file);
    if (!isUtf8(bytes)) return "it is not UTF-8, which a patch is";
    const mark = getBOMEncoding(bytes) === null ? "" : BYTE_ORDER_MARK;
    const real = realpathSync(file);
    const name = isWithin(process.cwd(), real) || !isAbsolute(file) ? relative(process.cwd(), real) : real;
    return { ...correction, file: name, before: mark + before, after: mark + after };
  });
}

/** Such a line cannot be shown as it is, and would not apply if it were made safe. */
function actsOnTerminal(line: string): boolean {
  const text = line.replace(/\t|\r$/g, "");
  return printable(text) !== text;
}

/** A unified diff without any line of a Secret, and what it leaves out. */
export function diffOf({ file, before, after }: Correction): { patch: string; leftOut?: string | undefined } {
  const { structuredPatch, formatPatch, FILE_HEADERS_ONLY } = library();
  const secret = secretLines(before.startsWith(BYTE_ORDER_MARK) ? before.slice(1) : before);
  const isHidden = ({ oldStart, lines, oldLines }: StructuredPatchHunk) =>
    lines.some((line, index) => actsOnTerminal(line) || (index < oldLines && secret.has(oldStart + index)));
  const compare = (context: number) =>
    structuredPatch(file, file, before, after, undefined, undefined, {
      context,
      maxEditLength: 2 * MAX_CHANGED_LINES,
    });

  const usual = compare(CONTEXT_LINES);
  const patch = usual?.hunks.some(isHidden) ? compare(0) : usual;
  if (!patch) return { patch: "", leftOut: `more than ${MAX_CHANGED_LINES} lines would change, too many to show` };
  const hunks = patch.hunks.filter((hunk) => !isHidden(hunk));
  const text = hunks.length === 0 ? "" : formatPatch({ ...patch, hunks }, FILE_HEADERS_ONLY);
  return {
    // Only a tab tells `patch` where a name with a space ends.
    patch: file.includes(" ") ? text.replace(/^(.*)\n(.*)\n/, "$1\t\n$2\t\n") : text,
    leftOut:
      hunks.length < patch.hunks.length
        ? "corrections in a Secret, or beside a control character, are not shown"
        : undefined,
  };
}
