// The sources as they were at the base. They are read at once, since the revision's files do not last.
import { basename } from "node:path";
import { fileSource } from "../../sources/documents.ts";
import type { Files } from "../../sources/files.ts";
import { folderInputs } from "../../sources/folder.ts";
import { type GatherRequest, gather } from "../../sources/gather.ts";
import { withRevision } from "../../sources/git/checkout.ts";
import type { Revision } from "../../sources/git/revision.ts";
import { KUSTOMIZATION_NAMES } from "../../sources/kustomizations.ts";
import type { Manifest, Source, Unit } from "../../sources/source.ts";
import { UsageError } from "../../util/errors.ts";
import { clone } from "../../util/json.ts";

export interface OldSource extends Source {
  /** Not to be edited. */
  readonly held: readonly Manifest[];
}

export interface OldUnit extends Unit {
  readonly sources: readonly OldSource[];
  readonly neighbours: readonly OldSource[];
}

export interface OldSide {
  readonly units: readonly OldUnit[];
  /** Changed files outside the paths that are checked. An object may have moved here from one. */
  readonly elsewhere: readonly OldSource[];
  /** Whether a source of today was the same then, and is therefore left out of `units`. */
  isSame(source: Source): boolean;
}

function frozen(source: Source): OldSource {
  const held = [...source.manifests()];
  return {
    ...source,
    held,
    manifests: () => held.map((manifest) => ({ ...manifest, object: clone(manifest.object) })),
  };
}

/** These change how other files are read. */
const shapesOthers = (file: string) => [...KUSTOMIZATION_NAMES, "Chart.yaml"].includes(basename(file));

/** Whether each source stands for its own file alone, so that only the changed files need be read again. */
function isFileByFile({ changed, tree }: Revision, units: readonly Unit[]): boolean {
  const isPlain = ({ name, isPartial, sources }: Unit) =>
    !name && !isPartial && sources.every((one) => one.input?.isFile);
  return units.every(isPlain) && ![...changed].some((file) => shapesOthers(file) || tree.get(file)?.type === "link");
}

/** The request without the paths that were not there, and with those that have been renamed as they were. */
function requestAt(request: GatherRequest, revision: Revision, files: Files): GatherRequest {
  const isThere = (path: string) => files.typeOf(path) !== undefined && !files.escapes(path, path);
  const then = (paths: readonly string[] = []) =>
    paths
      .filter((path) => revision.within(path) !== undefined)
      .flatMap((path) => (isThere(path) ? path : (revision.formerPathOf(path) ?? [])))
      .filter(isThere);
  const { paths, helm, kustomize, values } = request;
  const moved = { paths: then(paths), helm: then(helm), kustomize: then(kustomize), values: values?.filter(isThere) };
  return { ...request, ...moved, note() {} };
}

async function gatherOld(request: GatherRequest, revision: Revision, files: Files): Promise<Unit[]> {
  try {
    return await gather(requestAt(request, revision, files), files);
  } catch (error) {
    // The change under review may be the one that mends the render.
    if (!(error instanceof UsageError)) throw error;
    request.note(`nothing is judged as an update, since at \`${revision.name}\` ${error.message}`);
    return [];
  }
}

/** The old objects of the changed files that no unit has read. */
function readElsewhere({ packs, variables }: GatherRequest, revision: Revision, files: Files, read: readonly Unit[]) {
  const known = new Set(read.flatMap(({ sources }) => sources.map(({ path }) => revision.within(path))));
  const [walk = []] = folderInputs([revision.root], files);
  return walk
    .filter(({ file }) => revision.changed.has(file) && !known.has(revision.within(file)))
    .map((input) => frozen(fileSource(variables ? { ...input, variables } : input, packs)));
}

export function readOldSide(request: GatherRequest, revision: Revision, today: readonly Unit[]): Promise<OldSide> {
  const isSparse = isFileByFile(revision, today);
  const isSame = ({ path }: Source) => isSparse && !revision.hasChanged(path);
  const wanted = (file: string) => !isSparse || revision.changed.has(file) || shapesOthers(file);
  return withRevision(revision, { wanted, note: request.note }, async (files) => {
    const gathered = await gatherOld(request, revision, files);
    const differing = (sources: readonly Source[] = []) => sources.filter((source) => !isSame(source)).map(frozen);
    const units = gathered.map((unit) => ({
      ...unit,
      sources: differing(unit.sources),
      neighbours: differing(unit.neighbours),
    }));
    return { units, elsewhere: readElsewhere(request, revision, files, gathered), isSame };
  });
}
