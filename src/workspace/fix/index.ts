import { plural } from "../../report/terminal.ts";
import type { Workspace } from "../workspace.ts";
import { correct } from "./correct.ts";
import { asPatchSeesIt, diffOf } from "./diff.ts";
import { objectionTo, writeCorrection } from "./write.ts";

interface Output {
  write(text: string): void;
  note(text: string): void;
}

function* correctionsOf({ clusters, options }: Workspace) {
  for (const cluster of clusters) {
    for (const source of cluster.sources) {
      const { input } = source;
      const correction = input && correct(cluster, input, options);
      if (input && correction) yield { source, input, correction };
    }
  }
}

/** `--fix`. */
export function fixFiles(workspace: Workspace, { note }: Output): void {
  for (const { source, input, correction } of correctionsOf(workspace)) {
    const objection = input.isFile ? objectionTo(correction) : "it is no file; `--diff` shows the corrections";
    if (objection === undefined) {
      writeCorrection(correction);
      note(`${input.file}: made ${plural(correction.count, "correction")}`);
      // What it says to the other inputs may have changed with it.
      workspace.update(source);
    } else note(`${input.file} is not corrected, since ${objection}`);
  }
}

/** `--diff`. */
export function showFixes(workspace: Workspace, { write, note }: Output): void {
  const shown = new Set<string>();
  for (const { input, correction } of correctionsOf(workspace)) {
    const target = input.isFile ? asPatchSeesIt(correction) : correction;
    if (typeof target === "string") note(`${input.file}: its corrections are not shown, since ${target}`);
    // A file may be reached twice, by a link, and a patch applies only once.
    else if (!input.isFile || !shown.has(target.file)) {
      shown.add(target.file);
      const { patch, leftOut } = diffOf(target);
      write(patch);
      if (leftOut !== undefined) note(`${input.file}: ${leftOut}`);
    }
  }
}
