import { existsSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { decodeText, readBytes } from "./bytes.ts";
import { describeError, UsageError } from "./errors.ts";

export function reading<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new UsageError(`cannot read ${path}: ${describeError(error)}`);
  }
}

export const readText = (file: string) => reading(file, () => decodeText(readBytes(file)));

/** Whether `path` is `folder`, or lies below it. */
export function isWithin(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return steps !== ".." && !steps.startsWith(`..${sep}`) && !isAbsolute(steps);
}

/** The folders that hold an absolute path, nearest first. */
export function* foldersHolding(path: string): Iterable<string> {
  for (let inner = path; dirname(inner) !== inner; inner = dirname(inner)) yield dirname(inner);
}

/** The folders above one, from the root of its Git repository down; none outside a repository. */
export function foldersAbove(folder: string): string[] {
  const chain = [resolve(folder), ...foldersHolding(resolve(folder))];
  const root = chain.findIndex((candidate) => existsSync(join(candidate, ".git")));
  return chain.slice(1, root + 1).reverse();
}
