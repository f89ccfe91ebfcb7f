// A dump of a cluster can be too large to parse as one document, so its items are cut out and read one by one.
import type { Span } from "../field/problem.ts";
import { outlineJson } from "./json.ts";
import { between, firstNonBlank } from "./text.ts";

/** With more, the List is one document, and past its limits. */
const MAX_ITEMS = 1_000_000;

/** The items of a `List` in block style, each from the start of the line that has its dash. */
export function cutYamlList(text: string): Span[] | undefined {
  const head = /^items: *\r?\n( *)- /m.exec(text);
  if (head === null || !/^kind: List *$/m.test(text)) return undefined;
  const dash = `${head[1]}- `;
  const items: Span[] = [];
  let start = head.index + head[0].length - dash.length;
  let line = start;
  while (line < text.length) {
    line = text.indexOf("\n", line) + 1 || text.length;
    const startsItem = text.startsWith(dash, line);
    if (!startsItem && /[ #\r\n]/.test(text.charAt(line))) continue;
    if (items.push(between(start, line)) > MAX_ITEMS) return undefined;
    if (!startsItem) break;
    start = line;
  }
  // What follows must be the List's own fields. Otherwise the layout is not the one that we cut by.
  const isWhole = text
    .slice(line)
    .split("\n")
    .every((rest) => /^(?:kind:|apiVersion:|metadata:| {2}\w|#|\s*$)/.test(rest));
  return isWhole ? items : undefined;
}

/** The items of a `List` in JSON. */
export function cutJsonList(text: string): Span[] | undefined {
  const head = /^\{\s*(?:"(?:apiVersion": ?"v1|kind": ?"List)",\s*){0,2}"items": ?\[/.exec(text);
  if (head === null) return undefined;
  const items: Span[] = [];
  let at = head[0].length - 1;
  do {
    const start = firstNonBlank(text, at + 1);
    const { end } = outlineJson(text, start);
    if (items.push(between(start, end)) > MAX_ITEMS) return undefined;
    at = firstNonBlank(text, end);
  } while (text[at] === ",");
  return text[at] === "]" && /"kind": ?"List"/.test(head[0] + text.slice(at)) ? items : undefined;
}
