import { accessSync, constants, readFileSync } from "node:fs";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { writeAtomically } from "../../util/atomic-write.ts";
import { describeError, UsageError } from "../../util/errors.ts";
import type { Correction } from "./correct.ts";

/** Text in the encoding of `original`, with its byte order mark if it has one. */
function encodeLike(original: Uint8Array, text: string): Buffer {
  const encoding = getBOMEncoding(original);
  if (encoding === null) return Buffer.from(text);
  const bytes = Buffer.from(`\ufeff${text}`, encoding === "utf-8" ? "utf8" : "utf16le");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}

/** Writes a correction, unless other bytes would change with it. Says whether it did. */
export function writeCorrection({ file, before, after }: Correction): boolean {
  try {
    const original = readFileSync(file);
    if (!encodeLike(original, before).equals(original)) return false;
    // Replacing a file needs no right to write it, but one that is read-only is meant to stay.
    accessSync(file, constants.W_OK);
    writeAtomically(file, encodeLike(original, after));
    return true;
  } catch (error) {
    throw new UsageError(`cannot write ${file}: ${describeError(error)}`);
  }
}
