import { pathToFileURL } from "node:url";
import type { Span } from "../field/problem.ts";
import type { Document } from "../manifest/document.ts";
import { startOfLine } from "../manifest/text.ts";
import type { Input } from "../sources/input.ts";

const COMMENT = /^(?:--- +)?# *yaml-language-server *: *\$schema=(\S+)/;
const HOLDS_NO_VALUE = /^(?:#|---|$)/;

export interface SchemaComment {
  readonly url: URL;
  readonly span: Span;
}

export const mayHoldComment = (text: string) => text.includes("yaml-language-server");

/** The nearest `# yaml-language-server: $schema=` above a document, be it before its `---`. */
export function commentOf(input: Input, text: string, document: Document): SchemaComment | undefined {
  for (let end = startOfLine(text, document.start()); end > 0; ) {
    const offset = startOfLine(text, end - (text.startsWith("\r\n", end - 2) ? 2 : 1));
    const line = text.slice(offset, end).trim();
    const address = COMMENT.exec(line)?.[1];
    if (address !== undefined) {
      const base = pathToFileURL(input.isFile ? input.file : "./").href;
      if (address === "none" || !URL.canParse(address, base)) return undefined;
      return { url: new URL(address, base), span: { offset, length: line.length } };
    }
    if (!HOLDS_NO_VALUE.test(line)) return undefined;
    end = offset;
  }
  return undefined;
}
