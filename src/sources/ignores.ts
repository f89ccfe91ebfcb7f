// What Git leaves out of a work tree.
import { existsSync, lstatSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import ignore, { type Ignore } from "ignore";
import { foldersAbove, readText, systemPath } from "../util/files.ts";

/** The patterns of one `.gitignore`, and of those above it. */
export interface Ignores {
  /** The absolute path of its folder, with a final separator. */
  readonly prefix: string;
  readonly patterns: Ignore;
  readonly above: Ignores | undefined;
}

export function withIgnoresOf(folder: string, above: Ignores | undefined): Ignores | undefined {
  const file = join(folder, ".gitignore");
  // Git follows no link here, and a pipe would never end.
  if (!lstatSync(systemPath(file), { throwIfNoEntry: false })?.isFile()) return above;
  const patterns = ignore({ ignorecase: false, allowRelativePaths: true }).add(readText(file));
  return { prefix: join(resolve(folder), sep), patterns, above };
}

export function isIgnored(path: string, isFolder: boolean, innermost: Ignores | undefined): boolean {
  for (let ignores = innermost; ignores !== undefined; ignores = ignores.above) {
    const name = resolve(path).slice(ignores.prefix.length).replaceAll(sep, "/");
    const { ignored, unignored } = ignores.patterns.test(isFolder ? `${name}/` : name);
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** Whether the `.gitignore` files of the work tree cover a path, which need not exist. */
export function isIgnoredByGit(path: string): boolean {
  let ignores: Ignores | undefined;
  for (const folder of foldersAbove(path)) {
    if (isIgnored(folder, true, ignores)) return true;
    if (existsSync(join(folder, ".gitignore"))) ignores = withIgnoresOf(folder, ignores);
  }
  return isIgnored(path, false, ignores) || isIgnored(path, true, ignores);
}
