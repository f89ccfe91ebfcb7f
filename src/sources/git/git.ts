import { join } from "node:path";
import { UsageError } from "../../util/errors.ts";
import { foldersHolding, pathOfBytes } from "../../util/files.ts";
import { missingTool, runTool, type ToolOptions } from "../tools.ts";

/** Git is to write nothing in the repository, and to download nothing. */
const READ_ONLY = { GIT_OPTIONAL_LOCKS: "0", GIT_LFS_SKIP_SMUDGE: "1" };

export const git = (folder: string, args: readonly string[], options?: ToolOptions): string =>
  runTool("git", ["-C", folder, "-c", "core.quotePath", ...args], {
    ...options,
    env: { ...READ_ONLY, ...options?.env },
  }) ?? missingTool("--base", "`git`");

/** `undefined` where Git is missing, or has no answer. */
export function askGit(folder: string, args: readonly string[]): string | undefined {
  try {
    return git(folder, args).trimEnd();
  } catch (error) {
    if (error instanceof UsageError) return undefined;
    throw error;
  }
}

const ESCAPES: Readonly<Record<string, string>> = { a: "\x07", b: "\b", t: "\t", n: "\n", v: "\v", f: "\f", r: "\r" };

/** A path as Git prints it: in quotes and with C's escapes, unless it is plain ASCII. So no byte of it is lost. */
export function unquoted(printed: string): string {
  if (!printed.startsWith('"')) return printed;
  const bytes = printed
    .slice(1, -1)
    .replace(/\\(\d{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
  return pathOfBytes(Buffer.from(bytes, "latin1"));
}

export const linesOf = (output = "") => output.split("\n").filter(Boolean);

/** The absolute paths of the files that a repository tracks, and of the folders that hold them. */
export function trackedBelow(repository: string | undefined): ReadonlySet<string> {
  const tracked = new Set<string>();
  if (repository === undefined) return tracked;
  for (const line of linesOf(askGit(repository, ["ls-files", "--recurse-submodules"]))) {
    const file = join(repository, unquoted(line));
    tracked.add(file);
    for (const folder of foldersHolding(file)) {
      if (tracked.has(folder)) break;
      tracked.add(folder);
    }
  }
  return tracked;
}
