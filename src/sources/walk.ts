import { type Dirent, readdirSync, type Stats, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { foldersAbove, isWithin, nameOfBytes, reading, realPath, systemPath } from "../util/files.ts";
import { lazy } from "../util/lazy.ts";
import { leaves, repositoryOf } from "../util/repository.ts";
import { trackedBelow } from "./git/git.ts";
import { type Ignores, isIgnored, withIgnoresOf } from "./ignores.ts";

const READ = /\.(?:ya?ml|json)$|^Kustomization$/;

type Type = Pick<Stats, "isFile" | "isDirectory">;

/** A file or a folder that the walk has come to. */
interface Found {
  readonly path: string;
  readonly name: string;
  /** Once links are followed. */
  readonly real: string;
  readonly ignores: Ignores | undefined;
  /** It lies in an ignored folder, which was entered only for the files that Git tracks in it. */
  readonly isInIgnored: boolean;
}

const isWanted = (name: string, type: Type) =>
  type.isDirectory() ? name !== ".git" : type.isFile() && READ.test(name);

const entriesOf = (folder: string): Dirent<Buffer>[] =>
  reading(folder, () => readdirSync(systemPath(folder), { withFileTypes: true, encoding: "buffer" }));

/**
 * The YAML and JSON files below a folder that Git tracks or does not ignore, sorted. Each comes once, whatever links to
 * it. No link is followed out of the repository.
 */
export function walkFolder(root: string, onEscape?: (link: string) => void): string[] {
  const realRoot = realPath(root) ?? resolve(root);
  const repository = repositoryOf(root);
  const tracked = lazy(() => trackedBelow(repository && realPath(repository)));
  const files: string[] = [];
  const seen = new Set([realRoot]);
  /** Links are followed last, so that a file is known by its real name. */
  const links: Found[] = [];

  function take(found: Found, type: Type, real = found.real): void {
    if (!isWanted(found.name, type) || seen.has(real)) return;
    const ignored = found.isInIgnored || isIgnored(found.path, type.isDirectory(), found.ignores);
    if (ignored && !tracked().has(found.real)) return;
    if (real !== found.real && leaves(repository, real)) {
      onEscape?.(found.path);
      return;
    }
    seen.add(real);
    if (type.isDirectory()) visit({ ...found, real, isInIgnored: ignored && real === found.real });
    else files.push(found.path);
  }

  function visit(folder: Omit<Found, "name">): void {
    const ignores = withIgnoresOf(folder.path, folder.ignores);
    for (const entry of entriesOf(folder.path)) {
      const name = nameOfBytes(entry.name);
      const found = { ...folder, path: join(folder.path, name), name, real: join(folder.real, name), ignores };
      if (entry.isSymbolicLink()) links.push(found);
      else take(found, entry);
    }
  }

  let above: Ignores | undefined;
  for (const folder of foldersAbove(root)) above = withIgnoresOf(folder, above);
  // Whoever names an ignored folder, such as one of rendered output, wants it read.
  visit({ path: root, real: realRoot, ignores: isIgnored(root, true, above) ? undefined : above, isInIgnored: false });
  for (const link of links) {
    const real = realPath(link.path);
    if (real !== undefined && !isWithin(real, realRoot)) take(link, statSync(systemPath(real)), real);
  }
  return files.sort();
}
