import type { Path } from "../field/path.ts";
import type { Span } from "../field/problem.ts";
import { memoize } from "../util/lazy.ts";
import type { Location } from "./document.ts";
import { attempt, ReadError } from "./fault.ts";
import { between, endOf, endOfLine, isBlank, shift, textOf } from "./text.ts";
import type { MapNode, Node, ScalarNode } from "./tree.ts";
import { fieldsOf } from "./values.ts";

/** The quick path may have taken a key that the tree refuses. The map itself then stands for its fields. */
const indexedFields = memoize((map: MapNode) => {
  const fields = attempt(() => fieldsOf(map));
  return fields instanceof ReadError ? undefined : fields;
});

/** Whether the text of a node may stand for more than one field. */
const isNamed = ({ anchor, alias }: Node) => anchor !== undefined || alias !== undefined;

/** Finds a field in the tree of a piece of text. A field that an alias or a merge brings is found at its anchor. */
export function locate(piece: { text: string; offset: number }, root: Node, path: Path, within?: Span): Location {
  const inFile = (span: Span) => shift(span, piece.offset);
  let node = root;
  let key: Node | undefined;
  let span = openingOf(root);
  let isShared = false;
  for (const step of path) {
    const field = node.kind === "map" ? indexedFields(node)?.get(String(step)) : undefined;
    const next = node.kind === "list" && typeof step === "number" ? node.items[step] : field?.value;
    if (next === undefined) return { span: inFile(span) };
    isShared ||= isNamed(node) || field?.isMerged === true;
    [node, key] = [next, field?.key];
    span = openingOf(key ?? node);
  }

  const scalar = node.kind === "scalar" && node.span.length > 0 && node.tag !== "!!binary" ? node : undefined;
  const stretch = within && scalar && stretchOf(piece.text, scalar, within);
  const isOwn = (written: Node | undefined): written is Node =>
    !isShared && written !== undefined && !isNamed(written) && written.tag === undefined;
  return {
    span: inFile(stretch ?? span),
    key: isOwn(key) ? inFile(key.span) : undefined,
    value: isOwn(scalar) ? inFile(scalar.span) : undefined,
    verbatim: stretch && textOf(piece.text, stretch) === textOf(scalar.text, within),
  };
}

/** What stands for a whole node: a map's first key, a list's bracket or dash, a scalar or an alias itself. */
function openingOf(node: Node): Span {
  if (node.alias !== undefined) return node.alias;
  if (node.kind === "scalar") return node.span;
  const firstKey = node.kind === "map" ? node.entries[0]?.key : undefined;
  return firstKey === undefined ? { offset: node.span.offset, length: 1 } : openingOf(firstKey);
}

/** For each code unit of a scalar's content, where its source starts and ends. */
interface Alignment {
  readonly starts: Uint32Array;
  readonly ends: Uint32Array;
}

const alignments = new WeakMap<ScalarNode, Alignment>();

function stretchOf(text: string, node: ScalarNode, within: Span): Span {
  const alignment = alignments.get(node) ?? align(text, node);
  alignments.set(node, alignment);
  let first = Math.min(within.offset, node.text.length);
  let last = Math.min(endOf(within), node.text.length) - 1;
  while (first < last && isBlank(node.text[first])) first++;
  while (first < last && isBlank(node.text[last])) last--;
  // A tab that opens a line would be put at the end of the line before; the next word is on its own line.
  if (first === last && node.text[first] === "\t") first = last = first + node.text.slice(first).search(/[^ \t]|$/);
  const start = alignment.starts[first] ?? node.span.offset;
  return between(start, last < first ? start : (alignment.ends[last] ?? start));
}

const ESCAPE = /\\(?:x..|u....|U........|[\s\S])/y;
const BLANK_ESCAPE = /^\\(?:[nrt \t\r\n]|[xuU]0*(?:9|a|A|d|D|20))$/;

/**
 * Indentation and folding change only blanks, so the other characters of the content and of the source match one to
 * one. A blank is put where the character before it ends.
 */
function align(text: string, { span, style, text: content }: ScalarNode): Alignment {
  const starts = new Uint32Array(content.length + 1);
  const ends = new Uint32Array(content.length + 1);
  const widthAt = (offset: number) => {
    if (style === "single" && text[offset] === "'") return 2;
    if (style !== "double" || text[offset] !== "\\") return 1;
    ESCAPE.lastIndex = offset;
    return ESCAPE.test(text) ? ESCAPE.lastIndex - offset : 1;
  };
  const isBlankAt = (offset: number) =>
    isBlank(text[offset]) || (style === "double" && BLANK_ESCAPE.test(text.slice(offset, offset + widthAt(offset))));

  const isBlock = style === "literal" || style === "folded";
  let at = isBlock ? endOfLine(text, span.offset) : span.offset + (style === "plain" ? 0 : 1);
  for (let index = 0; index < content.length; index++) {
    const isVisible = !isBlank(content[index]);
    while (isVisible && isBlankAt(at)) at += widthAt(at);
    starts[index] = at;
    // One `\U` escape gives both halves of a surrogate pair.
    const isFirstHalf = widthAt(at) === 10 && (content.codePointAt(index) ?? 0) > 0xffff;
    if (isVisible && !isFirstHalf) at += widthAt(at);
    ends[index] = at;
  }
  starts[content.length] = at;
  return { starts, ends };
}
