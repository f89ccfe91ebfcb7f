import { basename, dirname, join, resolve } from "node:path";
import { foldersAbove, foldersHolding } from "../util/files.ts";
import type { Files } from "./files.ts";
import type { Input } from "./input.ts";
import { KUSTOMIZATION_NAMES } from "./kustomize/references.ts";
import { Kustomizations } from "./kustomize/unbuilt/includes.ts";
import { readKustomization } from "./kustomize/unbuilt/kustomization.ts";

const NO_VARIABLES = new Map<string, string>();

const isChartTemplate = (file: string, files: Files) =>
  [...foldersHolding(file)].some(
    (folder) => basename(folder) === "templates" && files.typeOf(join(dirname(folder), "Chart.yaml")),
  );

/** The files of some folders, each with what the tools around it will do to it. */
export function folderInputs(roots: readonly string[], files: Files, onEscape?: (link: string) => void): Input[][] {
  const walks = roots.map((root) => files.walk(root, onEscape));
  const above = roots
    .flatMap(foldersAbove)
    .flatMap((folder) => KUSTOMIZATION_NAMES.map((name) => join(folder, name)))
    .filter((file) => files.typeOf(file) === "file" && !files.escapes(file, file));
  const below = walks.flat().filter((file) => KUSTOMIZATION_NAMES.includes(basename(file)));
  const all = new Set([...above, ...below.map((file) => resolve(file))]);
  const kustomizations = new Kustomizations([...all].map((file) => readKustomization(file, files)));

  const inputOf = (file: string): Input => ({
    file,
    named: false,
    isFile: true,
    variables: NO_VARIABLES,
    text: () => files.read(file),
    ...(isChartTemplate(resolve(file), files) ? { toolRole: "input" } : kustomizations.treatmentOf(resolve(file))),
  });
  return walks.map((walk) => walk.map(inputOf));
}
