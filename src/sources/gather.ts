import type { Input } from "./input.ts";
import { asInFolder, listInputs } from "./paths.ts";
import { renderChart, renderKustomization } from "./render.ts";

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

interface Gathered {
  readonly inputs: readonly Input[];
  /** Not judged, but there for the inputs to find. */
  readonly neighbours: readonly Input[];
}

/** Where a path's content is to be read from; `undefined` to leave it out. */
type Relocate = (path: string) => string | undefined;

export function gatherInputs(sources: Sources, readStdin: () => Uint8Array, at: Relocate = (path) => path): Gathered {
  const { helm = [], values = [], kustomize = [], variables } = sources;
  const relocated = (paths: readonly string[]) => paths.flatMap((path) => at(path) ?? []);
  const rendered = (tool: string, path: string, render: (place: string) => string) =>
    relocated([path])
      .map(render)
      .map((text): Input => ({ file: `<${tool} ${path}>`, named: true, text: () => text }));

  const listed = listInputs(relocated(sources.paths), readStdin);
  const folder = sources.asFolder ? at(".") : undefined;
  const { inputs, neighbours } = folder === undefined ? { inputs: listed, neighbours: [] } : asInFolder(listed, folder);
  const renders = [
    ...helm.flatMap((chart) =>
      rendered("helm", chart, (place) => renderChart(place, relocated(values), sources.kubernetesVersion)),
    ),
    ...kustomize.flatMap((path) => rendered("kustomize", path, renderKustomization)),
  ];
  const withVariables = (input: Input) => (variables ? { ...input, variables } : input);
  return { inputs: [...inputs, ...renders].map(withVariables), neighbours: neighbours.map(withVariables) };
}
