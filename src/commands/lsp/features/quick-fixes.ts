// The edits that an editor can offer for a finding.
import type { Finding } from "../../../field/problem.ts";
import { between, endOf, endOfLine, startOfLine, textOf } from "../../../manifest/text.ts";
import type { FileLocation, Manifest } from "../../../sources/source.ts";
import { type Edit, editFor } from "../../../workspace/fix/edits.ts";
import { asText } from "./completion.ts";

export interface QuickFix extends Edit {
  readonly title: string;
  /** Whether `--fix` would make it. */
  readonly isCertain?: boolean;
  readonly silences?: boolean;
}

const SILENCER = "# usher-ignore";
const PART_OF_WORD = /[\w-]/;

function certainFix(finding: Finding, manifest: Manifest, { file }: FileLocation): QuickFix[] {
  const edit = manifest.object && editFor(finding, manifest, manifest.object, file.text);
  return edit ? [{ ...edit, title: `Replace with ${edit.text}`, isCertain: true }] : [];
}

/** Where a word stands by itself between two offsets. */
function findWord(word: string, text: string, start: number, end: number): number | undefined {
  const stretch = text.slice(start, end);
  for (let at = stretch.indexOf(word); word !== "" && at >= 0; at = stretch.indexOf(word, at + 1)) {
    if (!PART_OF_WORD.test(stretch.charAt(at - 1) + stretch.charAt(at + word.length))) return start + at;
  }
  return undefined;
}

/** The word that is misspelt is in the value, or else in the key. Inside a field's own text, it is on the line. */
function suggestedFix(
  { suggestion, reason, within }: Finding,
  { file: { text }, span, key, value }: FileLocation,
): QuickFix[] {
  if (!suggestion) return [];
  const { written, meant } = suggestion;
  const places = within
    ? [value && between(span.offset, endOfLine(text, span.offset))]
    : [reason === "UnknownField" ? key : value, key];
  for (const place of places) {
    const offset = place && findWord(written, text, place.offset, endOf(place));
    if (!place || offset === undefined) continue;
    const isWholeAndBare = !within && textOf(text, place) === written;
    return [
      {
        title: `Replace with ${meant}`,
        span: { offset, length: written.length },
        text: isWholeAndBare ? asText(meant) : meant,
      },
    ];
  }
  return [];
}

/** A comment above the line, where that changes no value. JSON has none. */
function silencing({ rule, within }: Finding, { file: { name, text }, span }: FileLocation): QuickFix[] {
  const start = startOfLine(text, span.offset);
  const line = text.slice(start, endOfLine(text, start));
  const isYamlLine = /^\s*(?:- +)*(?:[\w./-]+:(?!\S)|\{)/.test(line);
  if (name.endsWith(".json") || (within && !isYamlLine)) return [];
  const title = `Silence ${rule} on this line`;
  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  const endAbove = Math.max(0, start - lineEnd.length);
  if (text.slice(startOfLine(text, endAbove), endAbove).trimStart().startsWith(SILENCER)) {
    return [{ title, silences: true, span: between(endAbove, endAbove), text: ` ${rule}` }];
  }
  const indent = line.slice(0, line.length - line.trimStart().length);
  return [{ title, silences: true, span: between(start, start), text: `${indent}${SILENCER}: ${rule}${lineEnd}` }];
}

export function quickFixesFor(finding: Finding, manifest: Manifest, location: FileLocation): QuickFix[] {
  const certain = location.editable ? certainFix(finding, manifest, location) : [];
  const suggested = location.editable && certain.length === 0 ? suggestedFix(finding, location) : [];
  return [...certain, ...suggested, ...(manifest.object ? silencing(finding, location) : [])];
}
