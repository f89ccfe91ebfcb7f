import type { Pack } from "../admission/pack.ts";
import type { BuildRequest } from "./build/context.ts";
import { sight } from "./build/gate.ts";
import type { Named } from "./build/named.ts";
import { fileSource } from "./documents.ts";
import { diskFiles, type Files } from "./files.ts";
import type { Input } from "./input.ts";
import { asInFolder, listInputs } from "./paths.ts";
import type { Source, Unit } from "./source.ts";

/** What the command line asks to have checked. */
export interface Sources extends Named, Pick<BuildRequest, "build" | "download" | "runs"> {
  readonly paths: readonly string[];
  /** Named files are treated as a walk of the working directory would treat them. */
  readonly asFolder?: boolean | undefined;
  /** If given, placeholders count in every input, not only in those of a folder. */
  readonly variables?: ReadonlyMap<string, string> | undefined;
}

export interface GatherRequest extends Sources, BuildRequest {
  readonly packs: readonly Pack[];
  ignores(file: string): boolean;
  readStdin(): Uint8Array;
}

/** An object that comes from an ignored file is left out, whichever root builds it. */
function withoutIgnored(source: Source, { ignores }: GatherRequest): Source {
  if (source.input) return source;
  return {
    ...source,
    *manifests(options) {
      for (const manifest of source.manifests(options)) if (!ignores(manifest.start().file.name)) yield manifest;
    },
  };
}

function joined(left: Unit, right: Unit): Unit {
  return {
    sources: [...left.sources, ...right.sources],
    neighbours: left.neighbours,
    isPartial: left.isPartial || right.isPartial,
    failure: left.failure ?? right.failure,
    notBuilt: [...(left.notBuilt ?? []), ...(right.notBuilt ?? [])],
    omitted: [...(left.omitted ?? []), ...(right.omitted ?? [])],
  };
}

/** The clusters that a request is about, as they are in one tree of files. The last has no name. */
export async function gather(request: GatherRequest, files: Files = diskFiles): Promise<Unit[]> {
  const { paths, helm = [], kustomize = [], variables, packs, note } = request;
  const sourceOf = (input: Input) => fileSource(variables ? { ...input, variables } : input, packs);
  const wanted = (inputs: readonly Input[]) => inputs.filter(({ file }) => !request.ignores(file));
  const listed = listInputs(paths, request.readStdin, { files, note });
  const found = request.asFolder ? asInFolder(listed, ".", files) : { inputs: listed, neighbours: [] };
  const inputs = wanted(found.inputs);

  const named = request.build === false ? [] : paths.filter((path) => files.typeOf(path) === "folder");
  const walked = named.length === 0 ? [] : wanted(listed).filter((input) => !input.named);
  const sighting = sight(named, walked);
  const builds =
    sighting.hasKustomization || sighting.hasChart || sighting.declaring.length + request.clusters.length > 0;
  const builder = () => import("./build/index.ts");
  const built =
    builds && named.length > 0
      ? await (await builder()).buildFolders(request, { sighting, named, inputs: walked, sourceOf }, files)
      : undefined;
  const flagged =
    helm.length + kustomize.length > 0 ? [await (await builder()).buildFlagged(request, request, files)] : [];

  const isBuilt = new Set(built ? walked.map(({ file }) => file) : []);
  const plain = inputs.filter((input) => input.named || !isBuilt.has(input.file));
  const given: Unit = { sources: plain.map(sourceOf), neighbours: wanted(found.neighbours).map(sourceOf) };
  const rest = [...(built?.slice(-1) ?? []), ...flagged].reduce(joined, given);
  const units = [...(built?.slice(0, -1) ?? []), rest];
  return units.map((unit) => ({ ...unit, sources: unit.sources.map((source) => withoutIgnored(source, request)) }));
}
