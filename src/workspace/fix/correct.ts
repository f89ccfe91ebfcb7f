import { formatPath } from "../../field/path.ts";
import { fileSource } from "../../sources/documents.ts";
import type { Input } from "../../sources/input.ts";
import type { TextFile } from "../../sources/source.ts";
import { groupBy } from "../../util/collections.ts";
import { clone } from "../../util/json.ts";
import type { ClusterModel } from "../cluster-model.ts";
import { type JudgeOptions, judge, type Subject } from "../judge.ts";
import { applyEdits, type Edit, editFor } from "./edits.ts";

export interface Correction {
  readonly file: string;
  readonly before: string;
  readonly after: string;
  readonly count: number;
}

/** A field is judged only once its name is right, so one correction can bring the next to light. */
export const MAX_ROUNDS = 10;

/** The edits for one manifest, each with the file that has the field. */
function* editsFor(subject: Subject, options: JudgeOptions): Iterable<[TextFile, Edit]> {
  const { manifest } = subject;
  const object = clone(manifest.object);
  if (object === undefined) return;
  const newKeys = new Set<string>();
  for (const finding of judge(subject, options).findings) {
    if (finding.fix === undefined) continue;
    const { file, editable } = manifest.locate(finding.path);
    const edit = editable ? editFor(finding, manifest, object, file.text) : undefined;
    // Two misspellings of one key must not become a repeated key.
    const newKey = finding.fix.replace === "key" ? formatPath([...finding.path.slice(0, -1), finding.fix.text]) : "";
    if (edit !== undefined && !newKeys.has(newKey)) yield [file, edit];
    if (newKey !== "") newKeys.add(newKey);
  }
}

function editsOf(cluster: ClusterModel, input: Input, text: string, options: JudgeOptions) {
  const source = fileSource({ ...input, text: () => text }, cluster.engine.packs);
  const edits: Edit[] = [];
  let readingFindings = 0;
  for (const manifest of source.manifests()) {
    readingFindings += manifest.findings.length;
    for (const [, edit] of editsFor({ cluster, source, manifest }, options)) edits.push(edit);
  }
  return { edits, readingFindings };
}

/** The corrections of the bases and patches behind built objects. Further ones show only after another build. */
export function correctBuilt(clusters: readonly ClusterModel[], options: JudgeOptions): Correction[] {
  const found: [TextFile, Edit][] = [];
  for (const cluster of clusters) {
    for (const source of cluster.sources.filter(({ input }) => !input)) {
      for (const manifest of source.manifests()) found.push(...editsFor({ cluster, source, manifest }, options));
    }
  }
  return [...groupBy(found, ([file]) => file)].flatMap(([{ name, text: before }, all]) => {
    const { text: after, count } = applyEdits(
      before,
      all.map(([, edit]) => edit),
    );
    return count === 0 ? [] : [{ file: name, before, after, count }];
  });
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
