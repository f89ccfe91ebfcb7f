import { type Path, startsWith, valueAt } from "../../../field/path.ts";
import type { Span } from "../../../field/problem.ts";
import { MAX_DOCUMENT_LENGTH } from "../../../manifest/limits.ts";
import { asSent, resolvePlain } from "../../../manifest/scalars.ts";
import { between, endOf, shift, textOf } from "../../../manifest/text.ts";
import { isObject, type Json, type JsonObject, put } from "../../../util/json.ts";
import { scan, type Token } from "./scan.ts";

/** A token, with its span counted from the start of the file. */
export interface Scalar extends Token {
  readonly text: string;
}

/** Stands at the cursor while the text is scanned, so that there is a scalar there even before any is typed. */
const CARET = "\ue000";

/** Sets a field, making the maps and lists on its way, and replacing what is of another shape. */
export function putAt(root: JsonObject, path: Path, value: Json): void {
  let holder: Json = root;
  for (const [index, step] of path.entries()) {
    const next = path[index + 1];
    const known = valueAt(holder, [step]);
    const fits = typeof next === "number" ? Array.isArray(known) : isObject(known);
    const child: Json = next === undefined ? value : fits && known ? known : typeof next === "number" ? [] : {};
    if (Array.isArray(holder) && typeof step === "number") {
      while (holder.length < step) holder.push(null);
      holder[step] = child;
    } else if (isObject(holder) && typeof step === "string") put(holder, step, child);
    holder = child;
  }
}

function valueOfScalar({ text, isQuoted }: Scalar): Json {
  if (isQuoted) return text;
  const { type, value } = resolvePlain(text);
  return type === "int" || type === "float" ? asSent(value) : value;
}

/** What can be told of one document, however far from finished it is. */
export class Outline {
  readonly scalars: readonly Scalar[];
  readonly object: JsonObject = {};

  constructor(scalars: readonly Scalar[]) {
    this.scalars = scalars;
    for (const scalar of scalars) {
      const { role, path } = scalar;
      if (role === "key") putAt(this.object, path, null);
      else if (valueAt(this.object, path) == null) putAt(this.object, path, valueOfScalar(scalar));
    }
  }

  below(prefix: Path): Scalar[] {
    return this.scalars.filter(({ path }) => startsWith(path, prefix));
  }
}

/** The stretches between the lines that separate documents. */
function* documentSpans(text: string): Iterable<Span> {
  let start = text.startsWith("\ufeff") ? 1 : 0;
  for (const { index, 0: separator } of text.matchAll(/^---(?!\S).*/gm)) {
    yield between(start, index);
    start = index + separator.length;
  }
  yield between(start, text.length);
}

function scalarsOf(source: string, offset: number): Scalar[] {
  if (source.length > MAX_DOCUMENT_LENGTH) return [];
  return scan(source).map((token) => ({ ...token, text: textOf(source, token.span), span: shift(token.span, offset) }));
}

/** The documents of a text that hold a word. */
export function* outlinesWith(word: string, text: string): Iterable<Outline> {
  for (const span of documentSpans(text)) {
    const source = textOf(text, span);
    if (source.includes(word)) yield new Outline(scalarsOf(source, span.offset));
  }
}

export interface Cursor {
  readonly offset: number;
  /** What it stands in, which may be empty. */
  readonly scalar: Scalar;
  /** Of its document, without a bare scalar at the cursor. */
  readonly outline: Outline;
}

/** `undefined` in a comment, and wherever else no scalar could start. */
export function cursorAt(text: string, offset: number): Cursor | undefined {
  const document = [...documentSpans(text)].find((span) => span.offset <= offset && offset <= endOf(span));
  if (!document) return undefined;
  const source = text.slice(document.offset, offset) + CARET + text.slice(offset, endOf(document));
  const unmarked = (at: number) => (at > offset ? at - 1 : at);
  const withoutCaret = (step: Path[number]) => (typeof step === "string" ? step.replace(CARET, "") : step);
  const marked = scalarsOf(source, document.offset);
  const scalars = marked.map((one) => ({
    ...one,
    text: one.text.replace(CARET, ""),
    path: one.path.map(withoutCaret),
    span: between(unmarked(one.span.offset), unmarked(endOf(one.span))),
  }));
  const scalar = scalars[marked.findIndex(({ span }) => span.offset <= offset && offset < endOf(span))];
  return (
    scalar && { offset, scalar, outline: new Outline(scalars.filter((one) => one !== scalar || one.role !== "bare")) }
  );
}
