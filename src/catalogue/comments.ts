import { pathToFileURL } from "node:url";
import type { Span } from "../field/problem.ts";
import { startOfLine } from "../manifest/text.ts";
import type { Manifest, Source } from "../sources/source.ts";

const COMMENT = /^(?:--- +)?# *yaml-language-server *: *\$schema=(\S+)/;
const HOLDS_NO_VALUE = /^(?:#|---|$)/;

export interface SchemaComment {
  readonly url: URL;
  readonly file: string;
  readonly span: Span;
}

export const mayHoldComment = (text: string) => text.includes("yaml-language-server");

/** The nearest `# yaml-language-server: $schema=` above a document, be it before its `---`. */
export function commentOf(source: Source, manifest: Manifest): SchemaComment | undefined {
  const { file, offset: start } = manifest.start();
  const { text } = file;
  for (let end = startOfLine(text, start); end > 0; ) {
    const offset = startOfLine(text, end - (text.startsWith("\r\n", end - 2) ? 2 : 1));
    const line = text.slice(offset, end).trim();
    const address = COMMENT.exec(line)?.[1];
    if (address !== undefined) {
      const base = pathToFileURL(source.input ? source.path : file.name).href;
      if (address === "none" || !URL.canParse(address, base)) return undefined;
      return { url: new URL(address, base), file: file.name, span: { offset, length: line.length } };
    }
    if (!HOLDS_NO_VALUE.test(line)) return undefined;
    end = offset;
  }
  return undefined;
}
