import { statSync } from "node:fs";
import { resolve } from "node:path";
import { decodeText } from "../util/bytes.ts";
import { isWithin, reading, realPath } from "../util/files.ts";
import { lazy } from "../util/lazy.ts";
import { diskFiles, type Files, refuseEscape } from "./files.ts";
import { folderInputs } from "./folder.ts";
import type { Input } from "./input.ts";

export interface Listing {
  readonly files?: Files | undefined;
  readonly note?: ((text: string) => void) | undefined;
}

function typeOf(path: string, files: Files) {
  // Only the system's error tells a missing path from a forbidden one.
  if (files.typeOf(path) === undefined) reading(path, () => statSync(files.onDisk(path)));
  refuseEscape(files, path);
  return files.typeOf(path);
}

function namedInput(file: string, files: Files): Input {
  const isFile = files.typeOf(file) === "file";
  const text = () => files.read(file);
  // A pipe, such as `<(helm template .)`, can be read only once.
  return { file, named: true, isFile, text: isFile ? text : lazy(text) };
}

/** The inputs at some paths: files, folders, and `-` for standard input. */
export function listInputs(paths: readonly string[], readStdin: () => Uint8Array, listing: Listing = {}): Input[] {
  const { files = diskFiles, note } = listing;
  const stdin = {
    file: "<stdin>",
    named: true,
    text: lazy(() => reading("standard input", () => decodeText(readStdin()))),
  };
  // Walked together, since an overlay in one folder may name a base in another.
  const folders = paths.filter((path) => path !== "-" && typeOf(path, files) === "folder");
  const onEscape = (link: string) => note?.(`${link} is not checked, since it leads out of the repository`);
  const walks = new Map(folderInputs(folders, files, onEscape).map((walk, index) => [folders[index], walk]));
  return paths.flatMap((path) => (path === "-" ? [stdin] : (walks.get(path) ?? [namedInput(path, files)])));
}

/** Treats the named files below a folder as a walk of it does. The rest of that walk are their `neighbours`. */
export function asInFolder(inputs: readonly Input[], folder: string, files: Files) {
  const realOf = (path: string) => realPath(files.onDisk(path)) ?? resolve(path);
  const root = realOf(folder);
  const walk = new Map(folderInputs([folder], files).flatMap((found) => found.map((one) => [realOf(one.file), one])));
  const neighbours = new Map(walk);
  const treated = inputs.map((input): Input => {
    const real = input.isFile ? realOf(input.file) : undefined;
    if (real === undefined || !isWithin(root, real)) return input;
    neighbours.delete(real);
    const found = walk.get(real);
    return found ? { ...found, file: input.file } : { ...input, named: false, toolRole: "input" };
  });
  return { inputs: treated, neighbours: [...neighbours.values()] };
}
