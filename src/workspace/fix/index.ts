import type { Engine } from "../../admission/engine.ts";
import { plural } from "../../report/terminal.ts";
import type { Input } from "../../sources/input.ts";
import type { JudgeOptions } from "../run.ts";
import { correct } from "./correct.ts";
import { asPatchSeesIt, diffOf } from "./diff.ts";
import { objectionTo, writeCorrection } from "./write.ts";

interface Output {
  write(text: string): void;
  note(text: string): void;
}

/** `--fix`. Says whether a file has changed. */
export function fixFiles(engine: Engine, inputs: readonly Input[], options: JudgeOptions, { note }: Output): boolean {
  let hasChanged = false;
  for (const input of inputs) {
    const correction = correct(engine, input, options);
    if (correction === undefined) continue;
    const objection = input.isFile ? objectionTo(correction) : "it is no file; `--diff` shows the corrections";
    if (objection === undefined) {
      writeCorrection(correction);
      note(`${input.file}: made ${plural(correction.count, "correction")}`);
      hasChanged = true;
    } else note(`${input.file} is not corrected, since ${objection}`);
  }
  return hasChanged;
}

/** `--diff`. */
export function showFixes(
  engine: Engine,
  inputs: readonly Input[],
  options: JudgeOptions,
  { write, note }: Output,
): void {
  const shown = new Set<string>();
  for (const input of inputs) {
    const correction = correct(engine, input, options);
    if (correction === undefined) continue;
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
