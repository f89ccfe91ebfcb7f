import { plural } from "../../report/terminal.ts";
import type { Source } from "../../sources/source.ts";
import type { Workspace } from "../workspace.ts";
import { type Correction, correct, correctBuilt, MAX_ROUNDS } from "./correct.ts";
import { asPatchSeesIt, diffOf } from "./diff.ts";
import { objectionTo, writeCorrection } from "./write.ts";

interface Output {
  write(text: string): void;
  note(text: string): void;
}

/** `source` is absent for a file that a root builds. */
function* correctionsOf({
  clusters,
  options,
}: Workspace): Iterable<{ source?: Source; isFile?: boolean; correction: Correction }> {
  for (const correction of correctBuilt(clusters, options)) yield { isFile: true, correction };
  for (const cluster of clusters) {
    for (const source of cluster.sources) {
      const { input } = source;
      const correction = input && correct(cluster, input, options);
      if (input && correction) yield { source, isFile: input.isFile, correction };
    }
  }
}

/** Says whether a file that a root builds was changed. */
function fixOnce(workspace: Workspace, note: Output["note"]): boolean {
  let isOutdated = false;
  for (const { source, isFile, correction } of correctionsOf(workspace)) {
    const objection = isFile ? objectionTo(correction) : "it is no file; `--diff` shows the corrections";
    if (objection === undefined) {
      writeCorrection(correction);
      note(`${correction.file}: made ${plural(correction.count, "correction")}`);
      // What it says to the other inputs may have changed with it.
      if (source) workspace.update(source);
      else isOutdated = true;
    } else note(`${correction.file} is not corrected, since ${objection}`);
  }
  return isOutdated;
}

/** `--fix`. Gives the workspace as it then is: `reopen` builds it anew. */
export async function fixFiles(
  first: Workspace,
  reopen: () => Promise<Workspace>,
  { note }: Output,
): Promise<Workspace> {
  let workspace = first;
  for (let round = 0; round < MAX_ROUNDS && fixOnce(workspace, note); round++) workspace = await reopen();
  return workspace;
}

/** `--diff`. */
export function showFixes(workspace: Workspace, { write, note }: Output): void {
  const shown = new Set<string>();
  for (const { isFile, correction } of correctionsOf(workspace)) {
    const target = isFile ? asPatchSeesIt(correction) : correction;
    if (typeof target === "string") note(`${correction.file}: its corrections are not shown, since ${target}`);
    // A file may be reached twice, by a link, and a patch applies only once.
    else if (!isFile || !shown.has(target.file)) {
      shown.add(target.file);
      const { patch, leftOut } = diffOf(target);
      write(patch);
      if (leftOut !== undefined) note(`${correction.file}: ${leftOut}`);
    }
  }
}
