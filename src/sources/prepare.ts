import type { Document } from "../manifest/document.ts";
import { type ReadOptions, readDocuments } from "../manifest/read.ts";
import { textOf } from "../manifest/text.ts";
import type { Input } from "./input.ts";
import { kustomize } from "./kustomized.ts";
import { isOtherFile, otherDocumentsOf } from "./non-manifests.ts";
import { fillPlaceholders, holdsPlaceholder } from "./placeholders.ts";
import type { Reweigh } from "./reweigh.ts";

export interface PreparedDocument extends Document {
  /** To be applied to every finding about the object. */
  readonly reweigh?: Reweigh | undefined;
}

export interface PrepareOptions extends ReadOptions {
  /** Called for each file or document of a folder that is no manifest. */
  readonly onPassOver?: (() => void) | undefined;
}

/** The manifests of an input, as near as we can tell to what will reach the cluster. */
export function* prepareDocuments(
  input: Input,
  text: string,
  options: PrepareOptions = {},
): Iterable<PreparedDocument> {
  if (!input.named && isOtherFile(input, text)) return options.onPassOver?.();
  const isOther = otherDocumentsOf(input, text);
  /** The items of a List share a piece, which is searched once. */
  let searched = { offset: -1, hasPlaceholder: false };
  for (const document of readDocuments(text, options)) {
    const { object, piece } = document;
    if (!input.named && isOther(document)) {
      options.onPassOver?.();
      continue;
    }
    const { kustomized, variables } = input;
    if (variables && searched.offset !== piece.offset) {
      searched = { offset: piece.offset, hasPlaceholder: holdsPlaceholder(textOf(text, piece)) };
    }
    const steps: Reweigh[] = [];
    if (object && kustomized) steps.push(kustomize(object, document, text, kustomized));
    if (object && variables && (searched.hasPlaceholder || holdsPlaceholder(kustomized?.namespace ?? ""))) {
      steps.unshift(fillPlaceholders(object, document, text, variables));
    }
    if (steps.length === 0) yield document;
    else yield { ...document, reweigh: (finding) => steps.reduce((weighed, step) => step(weighed), finding) };
  }
}
