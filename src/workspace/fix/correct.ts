import type { Engine } from "../../admission/engine.ts";
import { formatPath } from "../../field/path.ts";
import { indexLines } from "../../manifest/text.ts";
import { documentsOf } from "../../sources/documents.ts";
import type { Input } from "../../sources/input.ts";
import { clone } from "../../util/json.ts";
import { type JudgeOptions, judgeOf } from "../run.ts";
import { applyEdits, type Edit, editFor } from "./edits.ts";

export interface Correction {
  readonly file: string;
  readonly before: string;
  readonly after: string;
  readonly count: number;
}

/** A field is judged only once its name is right, so one correction can bring the next to light. */
const MAX_ROUNDS = 10;

function editsOf(engine: Engine, input: Input, text: string, options: JudgeOptions) {
  const judge = judgeOf(engine, input, text, indexLines(text), options);
  const edits: Edit[] = [];
  let readingFindings = 0;
  for (const document of documentsOf(input, text, engine.packs)) {
    readingFindings += document.findings.length;
    const object = clone(document.object);
    if (object === undefined) continue;
    const newKeys = new Set<string>();
    for (const finding of judge(document).findings) {
      const edit = editFor(finding, document, object, text);
      // Two misspellings of one key must not become a repeated key.
      const newKey = finding.fix?.replace === "key" ? formatPath([...finding.path.slice(0, -1), finding.fix.text]) : "";
      if (edit !== undefined && !newKeys.has(newKey)) edits.push(edit);
      if (newKey !== "") newKeys.add(newKey);
    }
  }
  return { edits, readingFindings };
}

/** The text of a file with the corrections that are certain; `undefined` if there are none. */
export function correct(engine: Engine, input: Input, options: JudgeOptions): Correction | undefined {
  const before = input.text();
  let [after, count] = [before, 0];
  let found = editsOf(engine, input, before, options);
  for (let round = 0; round < MAX_ROUNDS && found.edits.length > 0; round++) {
    const edited = applyEdits(after, found.edits);
    const next = editsOf(engine, input, edited.text, options);
    // Whatever a rule proposes, a file must not come out harder to read than it was.
    if (edited.count === 0 || next.readingFindings > found.readingFindings) break;
    [after, count, found] = [edited.text, count + edited.count, next];
  }
  return count === 0 ? undefined : { file: input.file, before, after, count };
}
