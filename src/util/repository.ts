// A repository may be a stranger's, so nothing in it may lead usher to a file outside it.
import { existsSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { foldersHolding, isWithin, realPath } from "./files.ts";

const nearestRepository = (path: string) =>
  [path, ...foldersHolding(path)].find((folder) => existsSync(join(folder, ".git")));

/** The root of the Git repository that a path lies in as it is spelt. That of the working directory holds its submodules. */
export function repositoryOf(path: string): string | undefined {
  const [ours, absolute] = [nearestRepository(process.cwd()), resolve(path)];
  return ours !== undefined && isWithin(ours, absolute) ? ours : nearestRepository(absolute);
}

/** Whether a path, once its links are followed, is outside a repository or in `.git`, where CI keeps its token. */
export function leaves(repository: string | undefined, path: string): boolean {
  if (repository === undefined) return false;
  const target = realPath(path);
  const [root, real] =
    target === undefined ? [repository, resolve(path)] : [realPath(repository) ?? repository, target];
  return !isWithin(root, real) || relative(root, real).split(sep).includes(".git");
}
