// The files that a build reads: those of the repository, of a download, or of an artifact that is put together.
import { readdirSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { readBytes } from "../../util/bytes.ts";
import { foldersHolding, isWithin, reading, systemPath } from "../../util/files.ts";
import { lazy, memoizeBy } from "../../util/lazy.ts";
import { leaves } from "../../util/repository.ts";
import { diskFiles, type Files } from "../files.ts";
import { textFile } from "../source.ts";
import { type Written, wholeText, writtenIn } from "./written.ts";

export interface TreeFile {
  /** Its absolute path in the work tree, if it is a file of the repository. */
  readonly original: string | undefined;
  content(): Written;
  documents(): readonly Written[];
  bytes(): Uint8Array;
}

/** A file or a folder of some tree. */
export interface Place {
  readonly tree: Tree;
  readonly path: string;
}

/** Paths are absolute. */
export interface Tree {
  readonly top: string;
  /** What is `outside` is never read. */
  typeOf(path: string): "file" | "folder" | "outside" | undefined;
  /** The paths in a folder, sorted. */
  list(folder: string): readonly string[];
  file(path: string): TreeFile;
  /** The folder that a link leads to. */
  real(folder: string): string;
}

function treeOnDisk(files: Files, top: string, isOutside: (path: string) => boolean): Omit<Tree, "file"> {
  const realTop = lazy(() => realpathSync(files.onDisk(top)));
  return {
    top,
    typeOf: memoizeBy((path) => {
      if (isOutside(path)) return "outside";
      const type = files.typeOf(path);
      return type === "other" ? undefined : type;
    }),
    list: memoizeBy((folder) => {
      const names = reading(folder, () => readdirSync(files.onDisk(folder)));
      return names.sort().flatMap((name) => (name === ".git" ? [] : [join(folder, name)]));
    }),
    real: memoizeBy((folder) => join(top, relative(realTop(), realpathSync(files.onDisk(folder))))),
  };
}

/** `nameOf` gives the name under which reports show a file. */
export function repositoryTree(files: Files, top: string, nameOf: (file: string) => string): Tree {
  const file = memoizeBy((path): TreeFile => {
    const text = lazy(() => textFile(nameOf(path), files.read(path)));
    return {
      original: path,
      content: () => wholeText(text()),
      documents: lazy(() => writtenIn(text())),
      bytes: () => reading(path, () => readBytes(systemPath(files.onDisk(path)))),
    };
  });
  return { ...treeOnDisk(files, top, (path) => files.escapes(top, path)), file };
}

/** Nobody can mend a download, so all of its findings land on `reference`, which asked for it. */
export function downloadedTree(top: string, reference: Written): Tree {
  const file = memoizeBy((path): TreeFile => {
    const content = lazy(() => reference.derive(diskFiles.read(path)));
    return {
      original: undefined,
      content,
      documents: lazy(() => content().documents()),
      bytes: () => readBytes(path),
    };
  });
  return { ...treeOnDisk(diskFiles, top, (path) => leaves(top, path)), file };
}

/** A file that is on no disk. */
export function madeFile(content: Written, documents = () => content.documents()): TreeFile {
  return {
    original: undefined,
    content: () => content,
    documents: lazy(documents),
    bytes: () => Buffer.from(content.text),
  };
}

/** A tree of the given files, by their paths from its top. */
export function assembledTree(contents: ReadonlyMap<string, TreeFile>): Tree {
  const top = resolve("/assembled");
  const files = new Map([...contents].map(([path, file]) => [join(top, path), file]));
  const folders = new Map<string, Set<string>>([[top, new Set()]]);
  for (const file of files.keys()) {
    for (const path of [file, ...foldersHolding(file)]) {
      folders.set(dirname(path), (folders.get(dirname(path)) ?? new Set()).add(path));
    }
  }
  return {
    top,
    typeOf: (path) =>
      !isWithin(top, path) ? "outside" : files.has(path) ? "file" : folders.has(path) ? "folder" : undefined,
    list: (folder) => [...(folders.get(folder) ?? [])].sort(),
    real: (folder) => folder,
    file(path) {
      const file = files.get(path);
      if (file === undefined) throw new Error(`${basename(path)} is not in the tree`);
      return file;
    },
  };
}

/** The paths below a folder, each folder before what it holds. `enters` says which folders to look into. */
export function* walkTree(tree: Tree, top: string, enters = (_folder: string) => true): Iterable<string> {
  const seen = new Set<string>();
  function* visit(folder: string): Iterable<string> {
    if (seen.has(tree.real(folder))) return;
    seen.add(tree.real(folder));
    for (const path of tree.list(folder)) {
      yield path;
      if (tree.typeOf(path) === "folder" && enters(path)) yield* visit(path);
    }
  }
  yield* visit(top);
}

export const filesBelow = (tree: Tree, folder: string, enters?: (folder: string) => boolean) =>
  [...walkTree(tree, folder, enters)].filter((path) => tree.typeOf(path) === "file");

/** A path as Git, Flux and Argo CD spell it. */
export const slashPath = (from: string, path: string) => relative(from, path).replaceAll("\\", "/");
