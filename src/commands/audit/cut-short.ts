// A dump that ends early often still parses, and the objects that it lacks must not pass for sound ones.
import { AUDIT } from "../../config/audit-rules.ts";
import { invalid } from "../../field/problem.ts";
import { reportedBy } from "../../field/rule-info.ts";
import type { Document } from "../../manifest/document.ts";
import { outlineJson } from "../../manifest/json.ts";

/** kubectl writes a List's `kind` after its items. */
function lacksListKind(text: string): boolean {
  const last = text.slice(text.lastIndexOf("\n---") + 1);
  return /^items:/m.test(last) && !/^kind: /m.test(last);
}

const isClosed = (json: string) => outlineJson(`${json} `, 0).end <= json.length;

/** The token of the next page, in the List's own `metadata`. */
const NEXT_PAGE = /^(?: {2}continue: "?| {0,8}"continue": ?"|\{.{0,200}"continue":")ey/m;

function reasonFor(text: string): string | undefined {
  const content = text.trim();
  if (content === "") return "it is empty";
  if ("apiVersion: v1\nitems:".startsWith(content)) return "it ends before its first item";
  if (NEXT_PAGE.test(content)) return "it is one page of a longer list";
  if (content[0] === "{") return isClosed(content) ? undefined : "its JSON is not closed";
  if (lacksListKind(content)) return "its list of `items` is not followed by `kind: List`";
  const isFromCluster = /^ +resourceVersion: /m.test(content);
  return isFromCluster && !/[\r\n}] *$/.test(text) ? "it ends in the middle of a line" : undefined;
}

/** A document that stands for what the file lacks, if it shows that it is not whole. */
export function whyCutShort(text: string): Document | undefined {
  const reason = reasonFor(text);
  if (reason === undefined) return undefined;
  const help = "take the dump again, and check the exit status of the command that writes it";
  const finding = reportedBy(AUDIT.notAudited, invalid({ path: [] }, `this dump is not whole: ${reason}`, { help }));
  const span = { offset: text.trimEnd().length, length: 0 };
  return { object: undefined, findings: [finding], piece: span, start: () => span.offset, locate: () => ({ span }) };
}
