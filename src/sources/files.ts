import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { UsageError } from "../util/errors.ts";
import { readText, systemPath } from "../util/files.ts";
import { leaves, repositoryOf } from "../util/repository.ts";
import { walkFolder } from "./walk.ts";

/**
 * A tree of files: on the disk, at a revision, or in an editor. Whichever it is, a path is spelt as in the work tree,
 * absolute or from the working directory.
 */
export interface Files {
  /** Links are followed. `undefined` if nothing is there. */
  typeOf(path: string): "file" | "folder" | "other" | undefined;
  /** Throws a `UsageError` that names the file. */
  read(file: string): string;
  /** The YAML and JSON files below a folder that Git does not ignore, sorted, and none behind a link that escapes. */
  walk(folder: string, onEscape?: (link: string) => void): string[];
  /** Where another program finds the path. */
  onDisk(path: string): string;
  /** Whether `path`, which the file `from` names, is outside the repository of `from`. Such a path is never read. */
  escapes(from: string, path: string): boolean;
}

function typeOf(path: string): ReturnType<Files["typeOf"]> {
  if (!existsSync(systemPath(path))) return undefined;
  const stats = statSync(systemPath(path));
  return stats.isFile() ? "file" : stats.isDirectory() ? "folder" : "other";
}

export const diskFiles: Files = {
  typeOf,
  read: readText,
  walk: walkFolder,
  onDisk: (path) => path,
  escapes: (from, path) => leaves(repositoryOf(from), path),
};

/** Refuses a path that the user named, if a link takes it out of its repository. */
export function refuseEscape(files: Files, path: string): void {
  if (!files.escapes(path, path)) return;
  throw new UsageError(`${path} leads out of its repository, and is not read; if you trust its target, name that`);
}

/** With the texts that an editor holds, by absolute path, in place of those that are saved. The map may change. */
export function withUnsaved(saved: Files, texts: ReadonlyMap<string, string>): Files {
  return {
    ...saved,
    typeOf: (path) => (texts.has(resolve(path)) ? "file" : saved.typeOf(path)),
    read: (file) => texts.get(resolve(file)) ?? saved.read(file),
  };
}
