// YAML as Go's yaml.v2 reads it, as a tree of nodes that know their place in the text.

import type { Span } from "../field/problem.ts";
import { lazy } from "../util/lazy.ts";
import { compose } from "./compose.ts";
import { refuseControlCharacters, refuseWhatGoRefuses } from "./dialect.ts";
import { attempt, ReadError } from "./fault.ts";
import type { Node, ScalarNode } from "./node.ts";
import { resolvePlain, resolveTagged, type Scalar } from "./scalars.ts";
import { between, endOfLine, skipBlanks } from "./text.ts";

export { ReadError } from "./fault.ts";
export type { Entry, ListNode, MapNode, Node, ScalarNode } from "./node.ts";
export { resolvePlain, type Scalar } from "./scalars.ts";

export interface Tree {
  /** The first document. An empty one is an empty plain scalar, which is null. */
  readonly root: Node;
  /** The first line of text after that document, which Go never reads. */
  readonly unread: Span | undefined;
}

/** Aliases are resolved: they share the anchored node's children, and cannot make a cycle or pass the limits. */
export function parseTree(text: string): Tree | ReadError {
  return attempt(() => {
    const end = endOfFirstDocument(text);
    const document = text.slice(0, end);
    refuseControlCharacters(document);
    if (end < text.length && skipBlanks(text, 0) === end) {
      throw new ReadError(end, "`...` ends a document, but none has begun", { help: "remove the line" });
    }
    const root = compose(document);
    refuseWhatGoRefuses(document, root);
    let rest = end;
    while (text.startsWith("...", rest) || text.startsWith("---", rest)) rest = skipBlanks(text, rest + 3);
    return { root, unread: rest < text.length ? between(rest, endOfLine(text, rest)) : undefined };
  });
}

function endOfFirstDocument(text: string): number {
  const content = lazy(() => {
    let at = skipBlanks(text, 0);
    while (text[at] === "%") at = skipBlanks(text, endOfLine(text, at));
    return at;
  });
  for (const marker of text.matchAll(/(?<![^\r\n])(?:---|\.\.\.)(?![^ \t\r\n])/g)) {
    if (marker[0] === "..." || marker.index > content()) return marker.index;
  }
  return text.length;
}

/** What a scalar stands for, by its style and tag; `undefined` if its text cannot have the type of its tag. */
export function resolveScalar({ text, style, tag }: ScalarNode): Scalar | undefined {
  if (tag !== undefined) return resolveTagged(text, tag);
  return style === "plain" ? resolvePlain(text) : { type: "string", value: text };
}

export function isMergeKey(key: Node): boolean {
  if (key.kind !== "scalar" || key.text !== "<<") return false;
  return key.tag === undefined ? key.style === "plain" : key.tag === "!!merge";
}
