import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { foldersAbove, foldersHolding, readText } from "../util/files.ts";
import type { Input } from "./input.ts";
import { readKustomization } from "./kustomization-file.ts";
import { KUSTOMIZATION_NAMES, Kustomizations } from "./kustomizations.ts";
import { walkFolder } from "./walk.ts";

const NO_VARIABLES = new Map<string, string>();

const isChartTemplate = (file: string) =>
  [...foldersHolding(file)].some(
    (folder) => basename(folder) === "templates" && existsSync(join(dirname(folder), "Chart.yaml")),
  );

/** The files of some folders, each with what the tools around it will do to it. */
export function folderInputs(roots: readonly string[]): Input[][] {
  const walks = roots.map(walkFolder);
  const above = roots
    .flatMap(foldersAbove)
    .flatMap((folder) => KUSTOMIZATION_NAMES.map((name) => join(folder, name)))
    .filter(existsSync);
  const below = walks.flat().filter((file) => KUSTOMIZATION_NAMES.includes(basename(file)));
  const files = new Set([...above, ...below.map((file) => resolve(file))]);
  const kustomizations = new Kustomizations([...files].map(readKustomization));

  const inputOf = (file: string): Input => ({
    file,
    named: false,
    isFile: true,
    variables: NO_VARIABLES,
    text: () => readText(file),
    ...(isChartTemplate(resolve(file)) ? { toolRole: "input" } : kustomizations.treatmentOf(resolve(file))),
  });
  return walks.map((walk) => walk.map(inputOf));
}
