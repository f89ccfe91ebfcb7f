/** A fault in how usher was called, such as a path that cannot be read. Its message is all that the user sees. */
export class UsageError extends Error {}

const SYSTEM_FAULTS: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file or folder",
  EACCES: "permission is denied",
  EISDIR: "it is a folder",
  ENOTDIR: "a part of the path is not a folder",
  ELOOP: "its symbolic links form a loop",
};

/** One line about anything that was thrown, without a stack trace. */
export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const known = "code" in error && typeof error.code === "string" ? SYSTEM_FAULTS[error.code] : undefined;
  return known ?? error.message.split("\n", 1).join("");
}

/** A fault whose message holds nothing of any object, so that it may be logged. */
export class PlainFault extends Error {}
