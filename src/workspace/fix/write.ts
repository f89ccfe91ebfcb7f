import { accessSync, constants, readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { writeAtomically } from "../../util/atomic-write.ts";
import { describeError, UsageError } from "../../util/errors.ts";
import { isWithin, reading } from "../../util/files.ts";
import { leaves, repositoryOf } from "../../util/repository.ts";
import type { Correction } from "./correct.ts";

/** Text in the encoding of `original`, with its byte order mark if it has one. */
function encodeLike(original: Uint8Array, text: string): Buffer {
  const encoding = getBOMEncoding(original);
  if (encoding === null) return Buffer.from(text);
  const bytes = Buffer.from(`\ufeff${text}`, encoding === "utf-8" ? "utf8" : "utf16le");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}

/** A pipeline may get its sources without Git, and the working directory then stands for the repository. */
export const leavesRepository = (file: string) =>
  leaves(repositoryOf(file) ?? (isWithin(process.cwd(), resolve(file)) ? process.cwd() : undefined), file);

/** Why writing a correction would change more than it says, if it would. */
export function objectionTo({ file, before }: Correction): string | undefined {
  return reading(file, () => {
    if (leavesRepository(file)) return "a link leads out of the repository";
    if (statSync(file).nlink > 1) return "it has another name, by a hard link";
    const bytes = readFileSync(file);
    return encodeLike(bytes, before).equals(bytes)
      ? undefined
      : "it is not valid UTF-8, or it changed while it was checked";
  });
}

export function writeCorrection({ file, after }: Correction): void {
  try {
    // Replacing a file needs no right to write it, but one that is read-only is meant to stay.
    accessSync(file, constants.W_OK);
    writeAtomically(file, encodeLike(readFileSync(file), after), statSync(file));
  } catch (error) {
    const cannotKeepOwner = error instanceof Error && "syscall" in error && error.syscall === "fchown";
    const cause = cannotKeepOwner ? "it would lose its owner; `--diff` shows the corrections" : describeError(error);
    throw new UsageError(`cannot write ${file}: ${cause}`);
  }
}
