import type { Finding } from "../field/problem.ts";
import type { Document } from "../manifest/document.ts";
import type { Lines } from "../manifest/text.ts";
import { isObject, type JsonObject, own } from "../util/json.ts";
import { lazy } from "../util/lazy.ts";

const MARK = "usher-ignore";
const ANNOTATION = "kube-usher/ignore";
const COMMENT = /(?:^|\s)#[ \t]*usher-ignore(?![\w-]):?(.*)/;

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

/** Drops the findings that a text's author has silenced: by a comment on or above the line, or by an annotation. */
export function silencerFor(text: string, lines: Lines) {
  const hasComments = lazy(() => text.includes(MARK));
  return (findings: readonly Finding[], document: Document): readonly Finding[] => {
    if (findings.length === 0) return findings;
    const annotated = annotatedIds(document.object);
    return findings.filter(({ rule, path, within }) => {
      if (names(annotated, rule)) return false;
      if (!hasComments()) return true;
      const { line } = lines.position(document.locate(path, within).span.offset);
      const above = line > 1 ? lines.text(line - 1) : "";
      return (
        !commentSilences(lines.text(line), rule) && !(above.trimStart()[0] === "#" && commentSilences(above, rule))
      );
    });
  };
}
