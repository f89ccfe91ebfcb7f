import type { Caveat } from "../field/caveat.ts";
import type { Document } from "../manifest/document.ts";
import { readDocuments } from "../manifest/read.ts";
import { textOf } from "../manifest/text.ts";
import type { Input } from "./input.ts";
import { kustomize } from "./kustomize/unbuilt/guess.ts";
import { isOtherFile, otherDocumentsOf } from "./non-manifests.ts";
import { fillPlaceholders, holdsPlaceholder } from "./placeholders.ts";
import type { ManifestOptions } from "./source.ts";

export interface PreparedDocument extends Document {
  readonly caveats?: readonly Caveat[] | undefined;
}

/** The manifests of an input, as near as we can tell to what will reach the cluster. */
export function* prepareDocuments(
  input: Input,
  text: string,
  options: ManifestOptions = {},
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
    const built = object && kustomized ? kustomize(object, document, text, kustomized) : document;
    const hasPlaceholder = searched.hasPlaceholder || holdsPlaceholder(kustomized?.namespace ?? "");
    yield object && variables && hasPlaceholder ? fillPlaceholders(object, built, text, variables) : built;
  }
}
