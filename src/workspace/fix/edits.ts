// From a finding's correction to the characters of the file that it replaces.

import { valueAt } from "../../field/path.ts";
import type { Finding, Span } from "../../field/problem.ts";
import type { Document } from "../../manifest/document.ts";
import { asSent, resolvePlain } from "../../manifest/scalars.ts";
import { endOf, textOf } from "../../manifest/text.ts";
import type { JsonObject } from "../../util/json.ts";

export interface Edit {
  readonly span: Span;
  readonly text: string;
}

/** The replacement in the author's own spelling: `1.10` in quotes is not `"1.1"`, and a bare word stays bare. */
function respell(written: string, replacement: string): string {
  const content = /^"([^"\\]*)"$/.exec(replacement)?.[1];
  if (content === undefined || /^["']/.test(written)) return replacement;
  const { type, value } = resolvePlain(written);
  if (type !== "string") {
    return String(type === "int" || type === "float" ? asSent(value) : value) === content
      ? `"${written}"`
      : replacement;
  }
  return /^[A-Za-z][\w/-]*$/.test(content) && resolvePlain(content).type === "string" ? content : replacement;
}

/** Text for the inside of a scalar that opens with `opening`; `undefined` if it cannot stand there. */
function escapeFor(opening: string, text: string): string | undefined {
  if (opening === '"') return JSON.stringify(text).slice(1, -1);
  if (opening === "'") return text.replaceAll("'", "''");
  return "|>".includes(opening) || /^[\w.-]*$/.test(text) ? text : undefined;
}

/** `object` is as it was read. There is no edit where the field is not written out on one line, and by itself. */
export function editFor(
  { fix, path }: Finding,
  document: Pick<Document, "locate">,
  object: JsonObject,
  text: string,
): Edit | undefined {
  if (fix === undefined) return undefined;
  if (typeof fix.replace === "string") {
    const span = document.locate(path)[fix.replace];
    if (span === undefined || /[\r\n]/.test(textOf(text, span))) return undefined;
    return { span, text: respell(textOf(text, span), fix.text) };
  }

  const content = valueAt(object, path);
  const { span, value } = document.locate(path, fix.replace);
  if (typeof content !== "string") return undefined;
  const written = textOf(content, fix.replace);
  if (written !== written.trim() || /[\r\n]/.test(written + textOf(text, span))) return undefined;
  const replacement = respell(written, fix.text);
  // A file that is no manifest is itself the content.
  const escaped = content === text ? replacement : value && escapeFor(text.charAt(value.offset), replacement);
  return escaped === undefined ? undefined : { span, text: escaped };
}

/** Of edits that overlap, the first is made. */
export function applyEdits(text: string, edits: readonly Edit[]): { text: string; count: number } {
  let [result, copied, count, last] = ["", 0, 0, -1];
  for (const { span, text: replacement } of edits.toSorted((a, b) => a.span.offset - b.span.offset)) {
    if (span.offset < copied || span.offset === last || replacement === textOf(text, span)) continue;
    result += text.slice(copied, span.offset) + replacement;
    [copied, last] = [endOf(span), span.offset];
    count++;
  }
  return { text: result + text.slice(copied), count };
}
