import type { Span } from "../field/problem.ts";
import { lazy } from "../util/lazy.ts";

/** Both count from 1. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

export interface Lines {
  position(offset: number): Position;
  /** A line without its end; empty if there is no such line. */
  text(line: number): string;
}

/** The lines of a text, indexed on first use. LF, CRLF and a lone CR end a line. */
export function indexLines(text: string): Lines {
  const lineStarts = lazy(() => {
    const starts = [0];
    const fed = text.includes("\r") ? text.replace(/\r(?!\n)/g, "\n") : text;
    for (let end = fed.indexOf("\n"); end >= 0; end = fed.indexOf("\n", end + 1)) starts.push(end + 1);
    return starts;
  });
  return {
    position(offset) {
      const starts = lineStarts();
      let [low, high] = [0, starts.length - 1];
      while (low < high) {
        const middle = (low + high + 1) >>> 1;
        if ((starts[middle] ?? 0) <= offset) low = middle;
        else high = middle - 1;
      }
      return { line: low + 1, column: offset - (starts[low] ?? 0) + 1 };
    },
    text(line) {
      const starts = lineStarts();
      const start = starts[line - 1] ?? text.length;
      let end = starts[line] ?? text.length;
      while (end > start && isLineEnd(text[end - 1])) end--;
      return text.slice(start, end);
    },
  };
}

const isLineEnd = (character: string | undefined) => character === "\n" || character === "\r";
export const isBlank = (character: string | undefined) =>
  character === " " || character === "\t" || isLineEnd(character);

export const between = (start: number, end: number): Span => ({ offset: start, length: end - start });
export const endOf = (span: Span) => span.offset + span.length;
export const shift = (span: Span, by: number): Span => ({ offset: span.offset + by, length: span.length });
export const textOf = (text: string, span: Span) => text.slice(span.offset, endOf(span));

export function startOfLine(text: string, offset: number): number {
  let start = offset;
  while (start > 0 && !isLineEnd(text[start - 1])) start--;
  return start;
}

export function endOfLine(text: string, offset: number): number {
  let end = offset;
  while (end < text.length && !isLineEnd(text[end])) end++;
  return end;
}

export function firstNonBlank(text: string, offset: number): number {
  let at = offset;
  while (isBlank(text[at])) at++;
  return at;
}

/** The first offset from `offset` on that is neither blank nor in a comment. */
export function skipBlanks(text: string, offset: number): number {
  let at = offset;
  while (text[at] === "#" || isBlank(text[at])) at = text[at] === "#" ? endOfLine(text, at) : at + 1;
  return at;
}
