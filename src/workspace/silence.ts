import type { Finding } from "../field/problem.ts";
import type { Manifest, TextFile } from "../sources/source.ts";
import { isObject, type JsonObject, own } from "../util/json.ts";
import { memoize } from "../util/lazy.ts";

const ANNOTATION = "kube-usher/ignore";
const COMMENT = /(?:^|\s)#[ \t]*usher-ignore(?![\w-]):?(.*)/;

const hasComments = memoize(({ text }: TextFile) => text.includes("usher-ignore"));

/** Rule ids have a slash, so a reason may follow them in plain words or as a link. A report shows them in brackets. */
const idsIn = (text: string) =>
  text
    .split(/[\s,;()[\]]+/)
    .filter((word) => word.includes("/") && !word.includes("://"))
    .map((word) => word.replace(/[.:]$/, ""));

const names = (ids: readonly string[], rule: string) => ids.includes(rule) || ids.includes(`${rule.split("/")[0]}/*`);

/** A comment that names no rule silences them all. */
function commentSilences(line: string, rule: string): boolean {
  const words = COMMENT.exec(line)?.[1];
  return words !== undefined && (idsIn(words).length === 0 || names(idsIn(words), rule));
}

function annotatedIds({ metadata }: JsonObject = {}): string[] {
  const annotations = isObject(metadata) && isObject(metadata.annotations) ? metadata.annotations : undefined;
  const value = own(annotations, ANNOTATION);
  return typeof value === "string" ? idsIn(value) : [];
}

/** Tells the findings that a manifest's author has silenced: by a comment on or above the line, or by an annotation. */
export function silencerOf(manifest: Manifest, isBuilt = false): (finding: Finding) => boolean {
  return ({ rule, path, within }) => {
    if (names(annotatedIds(manifest.object), rule)) return true;
    // Finding a line costs a second parse. The fields of a built object may lie in any file.
    if (!isBuilt && !hasComments(manifest.start().file)) return false;
    const { file, span } = manifest.locate(path, within);
    const { line } = file.lines.position(span.offset);
    const above = line > 1 ? file.lines.text(line - 1) : "";
    return (
      commentSilences(file.lines.text(line), rule) || (above.trimStart()[0] === "#" && commentSilences(above, rule))
    );
  };
}
