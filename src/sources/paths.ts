import { realpathSync, statSync } from "node:fs";
import { decodeText } from "../util/bytes.ts";
import { isWithin, reading, readText } from "../util/files.ts";
import { lazy } from "../util/lazy.ts";
import { folderInputs } from "./folder.ts";
import type { Input } from "./input.ts";

const statOf = (path: string) => reading(path, () => statSync(path));

function namedInput(file: string): Input {
  const isFile = statOf(file).isFile();
  const text = () => readText(file);
  // A pipe, such as `<(helm template .)`, can be read only once.
  return { file, named: true, isFile, text: isFile ? text : lazy(text) };
}

/** The inputs at some paths: files, folders, and `-` for standard input. */
export function listInputs(paths: readonly string[], readStdin: () => Uint8Array): Input[] {
  const stdin = {
    file: "<stdin>",
    named: true,
    text: lazy(() => reading("standard input", () => decodeText(readStdin()))),
  };
  // Walked together, since an overlay in one folder may name a base in another.
  const folders = paths.filter((path) => path !== "-" && statOf(path).isDirectory());
  const walks = new Map(folderInputs(folders).map((walk, index) => [folders[index], walk]));
  return paths.flatMap((path) => (path === "-" ? [stdin] : (walks.get(path) ?? [namedInput(path)])));
}

/** Treats the named files below a folder as a walk of it does. The rest of that walk are their `neighbours`. */
export function asInFolder(inputs: readonly Input[], folder: string): { inputs: Input[]; neighbours: Input[] } {
  const root = realpathSync(folder);
  const walk = new Map(folderInputs([folder]).flatMap((found) => found.map((one) => [realpathSync(one.file), one])));
  const neighbours = new Map(walk);
  const treated = inputs.map((input): Input => {
    const real = input.isFile ? realpathSync(input.file) : undefined;
    if (real === undefined || !isWithin(root, real)) return input;
    neighbours.delete(real);
    const found = walk.get(real);
    return found ? { ...found, file: input.file } : { ...input, named: false, toolRole: "input" };
  });
  return { inputs: treated, neighbours: [...neighbours.values()] };
}
