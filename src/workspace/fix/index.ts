import type { Engine } from "../../admission/engine.ts";
import { plural } from "../../report/terminal.ts";
import type { Input } from "../../sources/input.ts";
import type { JudgeOptions } from "../run.ts";
import { correct } from "./correct.ts";
import { diffOf, MAX_CHANGED_LINES } from "./diff.ts";
import { writeCorrection } from "./write.ts";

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
    if (!input.isFile) note(`${input.file} is not corrected, since it is no file; \`--diff\` shows the corrections`);
    else if (writeCorrection(correction)) {
      note(`${input.file}: made ${plural(correction.count, "correction")}`);
      hasChanged = true;
    } else note(`${input.file} is not corrected: it is not valid UTF-8, or it changed while it was checked`);
  }
  return hasChanged;
}

/** `--diff`. */
export function showFixes(engine: Engine, inputs: readonly Input[], options: JudgeOptions, output: Output): void {
  for (const input of inputs) {
    const correction = correct(engine, input, options);
    if (correction === undefined) continue;
    const diff = diffOf(correction);
    if (diff === undefined)
      output.note(`${input.file}: more than ${MAX_CHANGED_LINES} lines would change, too many to show`);
    else output.write(diff.patch);
    if (diff?.hidesSecret) output.note(`${input.file}: corrections in a Secret are not shown`);
  }
}
