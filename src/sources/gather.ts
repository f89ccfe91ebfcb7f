import type { Pack } from "../admission/pack.ts";
import { fileSource } from "./documents.ts";
import { diskFiles, type Files } from "./files.ts";
import type { Input } from "./input.ts";
import { asInFolder, listInputs } from "./paths.ts";
import { renderChart, renderKustomization } from "./render.ts";
import type { Unit } from "./source.ts";

/** What the command line asks to have checked. */
export interface Sources {
  readonly paths: readonly string[];
  readonly helm?: readonly string[] | undefined;
  readonly values?: readonly string[] | undefined;
  readonly kustomize?: readonly string[] | undefined;
  readonly kubernetesVersion?: number | undefined;
  /** Named files are treated as a walk of the working directory would treat them. */
  readonly asFolder?: boolean | undefined;
  /** If given, placeholders count in every input, not only in those of a folder. */
  readonly variables?: ReadonlyMap<string, string> | undefined;
}

export interface GatherRequest extends Sources {
  readonly packs: readonly Pack[];
  /** If given, only the roots that read one of these files need be built. They are absolute, and some may be gone. */
  readonly changed?: ReadonlySet<string> | undefined;
  ignores(file: string): boolean;
  readStdin(): Uint8Array;
  note(text: string): void;
}

/** The clusters that a request is about, as they are in one tree of files. */
export async function gather(request: GatherRequest, files: Files = diskFiles): Promise<Unit[]> {
  const { helm = [], values = [], kustomize = [], variables, packs, note } = request;
  const rendered = (tool: string, path: string, text: string): Input => ({
    file: `<${tool} ${path}>`,
    named: true,
    text: () => text,
  });
  const sourcesOf = (inputs: readonly Input[]) =>
    inputs
      .filter(({ file }) => !request.ignores(file))
      .map((input) => fileSource(variables ? { ...input, variables } : input, packs));

  const listed = listInputs(request.paths, request.readStdin, { files, note });
  const { inputs, neighbours } = request.asFolder ? asInFolder(listed, ".", files) : { inputs: listed, neighbours: [] };
  const renders = [
    ...helm.map((chart) =>
      rendered("helm", chart, renderChart(files.onDisk(chart), values.map(files.onDisk), request.kubernetesVersion)),
    ),
    ...kustomize.map((path) => rendered("kustomize", path, renderKustomization(files.onDisk(path)))),
  ];
  return [{ sources: sourcesOf([...inputs, ...renders]), neighbours: sourcesOf(neighbours) }];
}
