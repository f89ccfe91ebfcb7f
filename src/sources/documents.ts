import { basename } from "node:path";
import type { ForeignFile, Pack } from "../admission/pack.ts";
import type { Path } from "../field/path.ts";
import type { Span } from "../field/problem.ts";
import { isError } from "../field/rule-info.ts";
import type { Document } from "../manifest/document.ts";
import { readDocuments } from "../manifest/read.ts";
import { notAnObject } from "../manifest/rules.ts";
import { apiVersionOf } from "../schema/definition.ts";
import { memoize } from "../util/lazy.ts";
import type { Input } from "./input.ts";
import { type PreparedDocument, prepareDocuments } from "./prepare.ts";
import { type ManifestOptions, manifestIn, type Source, textFile } from "./source.ts";

/** A file that is no manifest, as an object of the kind that a pack judges it as. */
function foreignDocument({ kind, form }: ForeignFile, text: string): Document | undefined {
  const identity = { apiVersion: apiVersionOf(kind), kind: kind.kind };
  if (form === "text") {
    const locate = (_: Path, within?: Span) => ({ span: within ?? { offset: 0, length: 1 }, verbatim: true });
    const piece = { offset: 0, length: text.length };
    return { object: { ...identity, text }, findings: [], piece, start: () => 0, locate };
  }
  const [document] = readDocuments(text);
  if (!document?.object) return document;
  const findings = document.findings.filter(({ rule }) => rule !== notAnObject.id);
  return { ...document, object: { ...document.object, ...identity }, findings };
}

const foreignFilesOf = memoize((packs: readonly Pack[]) => packs.flatMap((pack) => pack.foreignFiles ?? []));

/** The documents of one input, whose text has been read. */
export function documentsOf(
  input: Input,
  text: string,
  packs: readonly Pack[],
  options?: ManifestOptions,
): Iterable<PreparedDocument> {
  const file = { path: input.file, text, named: input.named };
  const foreign = foreignFilesOf(packs).find((candidate) => candidate.matches(file));
  if (!foreign || input.toolRole === "input") return prepareDocuments(input, text, options);
  const document = foreignDocument(foreign, text);
  return document ? [document] : [];
}

/** A text whose documents are applied as they stand in it. */
export function fileSource(input: Input, packs: readonly Pack[]): Source {
  return {
    id: input.file,
    // A pipe lies nowhere, and counts as lying in the working directory.
    path: input.isFile ? input.file : basename(input.file),
    walked: !input.named,
    input,
    *manifests(options) {
      const text = input.text();
      if (options?.wanted?.(text) === false) return;
      const file = textFile(input.file, text);
      for (const document of documentsOf(input, text, packs, options)) yield manifestIn(file, document);
    },
  };
}

/** Whether the document is an object that says what it is, so that the engine can judge it. */
export const isJudgeable = <D extends Pick<Document, "object" | "findings">>(
  document: D,
): document is D & { object: object } =>
  document.object !== undefined &&
  !document.findings.some((finding) => isError(finding) && finding.rule === notAnObject.id);
