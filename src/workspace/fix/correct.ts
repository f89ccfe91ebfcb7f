import { formatPath } from "../../field/path.ts";
import { fileSource } from "../../sources/documents.ts";
import type { Input } from "../../sources/input.ts";
import { clone } from "../../util/json.ts";
import type { ClusterModel } from "../cluster-model.ts";
import { type JudgeOptions, judge } from "../judge.ts";
import { applyEdits, type Edit, editFor } from "./edits.ts";

export interface Correction {
  readonly file: string;
  readonly before: string;
  readonly after: string;
  readonly count: number;
}

/** A field is judged only once its name is right, so one correction can bring the next to light. */
const MAX_ROUNDS = 10;

function editsOf(cluster: ClusterModel, input: Input, text: string, options: JudgeOptions) {
  const source = fileSource({ ...input, text: () => text }, cluster.engine.packs);
  const edits: Edit[] = [];
  let readingFindings = 0;
  for (const manifest of source.manifests()) {
    readingFindings += manifest.findings.length;
    const object = clone(manifest.object);
    if (object === undefined) continue;
    const newKeys = new Set<string>();
    for (const finding of judge({ cluster, source, manifest }, options).findings) {
      const edit = editFor(finding, manifest, object, text);
      // Two misspellings of one key must not become a repeated key.
      const newKey = finding.fix?.replace === "key" ? formatPath([...finding.path.slice(0, -1), finding.fix.text]) : "";
      if (edit !== undefined && !newKeys.has(newKey)) edits.push(edit);
      if (newKey !== "") newKeys.add(newKey);
    }
  }
  return { edits, readingFindings };
}

/** The text of a file with the corrections that are certain; `undefined` if there are none. */
export function correct(cluster: ClusterModel, input: Input, options: JudgeOptions): Correction | undefined {
  const before = input.text();
  let [after, count] = [before, 0];
  let found = editsOf(cluster, input, before, options);
  for (let round = 0; round < MAX_ROUNDS && found.edits.length > 0; round++) {
    const edited = applyEdits(after, found.edits);
    const next = editsOf(cluster, input, edited.text, options);
    // Whatever a rule proposes, a file must not come out harder to read than it was.
    if (edited.count === 0 || next.readingFindings > found.readingFindings) break;
    [after, count, found] = [edited.text, count + edited.count, next];
  }
  return count === 0 ? undefined : { file: input.file, before, after, count };
}
