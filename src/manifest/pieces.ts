// Cuts a file into pieces as kubectl does, and reads each on demand.

import type { Span } from "../field/problem.ts";
import { isObject, type Json } from "../util/json.ts";
import { lazy } from "../util/lazy.ts";
import { compose } from "./compose.ts";
import { attempt, ReadError } from "./fault.ts";
import { type Outline, outlineJson, parseJson } from "./json.ts";
import { cutJsonList, cutYamlList } from "./large-list.ts";
import { MAX_DOCUMENT_LENGTH, MAX_NESTING_DEPTH, MAX_VALUES, tooDeep, tooLarge, tooManyValues } from "./limits.ts";
import { readQuickly } from "./quick/reader.ts";
import { firstNonBlank, textOf } from "./text.ts";
import { type Node, parseTree } from "./tree.ts";
import { toValue, type Value } from "./values.ts";

export interface Content extends Value {
  readonly unread?: Span | undefined;
  /** The tree, parsed on first use. */
  root(): Node | undefined;
}

/** Offsets in what `read` returns count from the start of the piece. */
export interface Piece {
  readonly offset: number;
  readonly text: string;
  read(): Content | ReadError;
}

/** A List that kubectl prints may pass the limit on values from this length on. */
const LONG_YAML_LIST = 6 * MAX_VALUES;
/** So many JSON values in a row settle that a file is JSON, and not YAML in brackets. */
const VALUES_THAT_SETTLE = 2;

export function* splitPieces(text: string): Iterable<Piece> {
  if (text[firstNonBlank(text, 0)] !== "{") return yield* splitYaml(text, 0);
  let end = 0;
  for (let count = 0; firstNonBlank(text, end) < text.length; count++) {
    const offset = firstNonBlank(text, end);
    const outline = outlineJson(text, offset);
    const source = text.slice(offset, outline.end);
    const items = source.length > MAX_DOCUMENT_LENGTH || outline.values > MAX_VALUES ? cutJsonList(source) : undefined;
    const content = lazy(() => readJson(source, outline));
    if (count < VALUES_THAT_SETTLE && content() === undefined) return yield* splitYaml(text, end);
    if (items === undefined) yield { offset, text: source, read: () => content() ?? new ReadError(0, NOT_JSON) };
    for (const item of items ?? []) {
      const part = textOf(source, item);
      const read = () => readJson(part, outlineJson(part, 0)) ?? new ReadError(0, NOT_JSON);
      yield { offset: offset + item.offset, text: part, read };
    }
    end = outline.end;
    // Without brackets to go by, there is no telling where the next value starts.
    if (outline.depth === 0 && content() === undefined) return yield* splitYaml(text, nextSeparator(text, offset));
  }
}

const NOT_JSON = "the file starts as a stream of JSON values, but this is not valid JSON";

/** The start of the first line after `offset` that begins with `---`, or the end of the text. */
function nextSeparator(text: string, offset: number): number {
  return text.indexOf("\n---", offset) + 1 || text.length;
}

function* splitYaml(text: string, from: number): Iterable<Piece> {
  for (let start = from; start < text.length; ) {
    if (text.startsWith("---", start)) {
      const end = text.indexOf("\n", start) + 1 || text.length;
      const line = text.slice(start, end);
      // kubectl hands a file's first line on to YAML, where `---#` is text.
      if (!/^---\s*(?:#|$)/.test(line) || (start === 0 && line[3] === "#"))
        yield { offset: start, text: line, read: badSeparator };
      start = end;
    } else {
      const offset = text[start] === "\ufeff" ? start + 1 : start;
      start = nextSeparator(text, start);
      const source = text.slice(offset, start);
      const items = source.length > LONG_YAML_LIST ? cutYamlList(source) : undefined;
      if (items === undefined) yield { offset, text: source, read: () => readYaml(source) };
      for (const item of items ?? []) {
        const part = textOf(source, item).replace("-", " ");
        yield { offset: offset + item.offset, text: part, read: () => readYaml(part) };
      }
    }
  }
}

const badSeparator = () =>
  new ReadError(
    0,
    "a line that starts with `---` separates documents, and only a space and a comment may follow on it",
    {
      help: "write exactly `---`, and start the document on the next line",
    },
  );

function treeOf(text: string): Node | undefined {
  const root = attempt(() => compose(text));
  return root instanceof ReadError ? undefined : root;
}

function readYaml(text: string): Content | ReadError {
  if (text.length > MAX_DOCUMENT_LENGTH) return tooLarge(0);
  const json = readQuickly(text);
  if (json !== undefined) return { json, repeated: [], root: lazy(() => treeOf(text)) };
  const tree = parseTree(text);
  if (tree instanceof ReadError) return tree;
  return attempt(() => ({ ...toValue(tree.root), unread: tree.unread, root: () => tree.root }));
}

/** `undefined` if the text is not JSON. */
function readJson(text: string, { depth, keys, values }: Outline): Content | ReadError | undefined {
  if (text.length > MAX_DOCUMENT_LENGTH) return tooLarge(0);
  if (depth > MAX_NESTING_DEPTH) return tooDeep(0);
  if (values > MAX_VALUES) return tooManyValues(0);
  let json: Json;
  try {
    json = parseJson(text);
  } catch {
    return undefined;
  }
  // JSON is YAML enough for the tree to give its positions.
  const root = lazy(() => treeOf(text));
  const withRepeats = countKeys(json) < keys ? root() : undefined;
  return { json, repeated: withRepeats === undefined ? [] : toValue(withRepeats).repeated, root };
}

function countKeys(json: Json): number {
  if (typeof json !== "object" || json === null) return 0;
  const values = Object.values(json);
  return values.reduce<number>((count, value) => count + countKeys(value), isObject(json) ? values.length : 0);
}
