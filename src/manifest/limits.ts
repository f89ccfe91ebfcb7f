import { ReadError } from "./fault.ts";

const MIB = 1024 * 1024;

/** Characters in one document, or in one item of a larger List. */
export const MAX_DOCUMENT_LENGTH = 8 * MIB;
/** Maps, lists, keys and scalars in one document. Each takes far more memory than its text. */
export const MAX_VALUES = 500_000;
/** Levels of maps and lists. Everything that walks an object may recurse this deep. */
export const MAX_NESTING_DEPTH = 500;
/** Characters that aliases may add to a document: as many as the API server takes in a whole request. */
export const MAX_ALIASED = 3 * MIB;

export const tooLarge = (offset: number) =>
  new ReadError(offset, `the document is larger than the limit of ${MAX_DOCUMENT_LENGTH / MIB} MiB`, {
    help: "split it; only a `List`, as `kubectl get` prints it, may be larger",
    isLimit: true,
  });

export const tooDeep = (offset: number) =>
  new ReadError(offset, `the document is nested deeper than the limit of ${MAX_NESTING_DEPTH} levels`, {
    isLimit: true,
  });

export const tooAliased = (offset: number) =>
  new ReadError(offset, `aliases expand the document by more than the limit of ${MAX_ALIASED / MIB} MiB`, {
    isLimit: true,
  });

export const tooManyValues = (offset: number) =>
  new ReadError(offset, `the document has more than the limit of ${MAX_VALUES} keys and values`, {
    help: "split it; only a `List`, as `kubectl get` prints it, may have more",
    isLimit: true,
  });
