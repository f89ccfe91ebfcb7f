// The sources as they were at the base. They are read at once, since the revision's files do not last.
import { lstatSync } from "node:fs";
import { basename } from "node:path";
import { Engine } from "../../admission/engine.ts";
import type { Setup } from "../../config/setup.ts";
import { isAddress } from "../../net/address.ts";
import { fileSource } from "../../sources/documents.ts";
import { diskFiles, type Files } from "../../sources/files.ts";
import { folderInputs } from "../../sources/folder.ts";
import { type GatherRequest, gather } from "../../sources/gather.ts";
import { withRevision } from "../../sources/git/checkout.ts";
import type { Revision } from "../../sources/git/revision.ts";
import { KUSTOMIZATION_NAMES } from "../../sources/kustomize/references.ts";
import type { Manifest, Source, Unit } from "../../sources/source.ts";
import { UsageError } from "../../util/errors.ts";
import { systemPath } from "../../util/files.ts";
import { clone } from "../../util/json.ts";
import { memoize } from "../../util/lazy.ts";
import { type Held, readState } from "../state.ts";

export interface OldUnit extends Unit {
  readonly neighbours: readonly Source[];
}

export interface OldSide {
  readonly units: readonly OldUnit[];
  /** Changed files outside the paths that are checked. An object may have moved here from one. */
  readonly elsewhere: readonly Source[];
  /** Whether a source of today was the same then, and is therefore left out of `units`. */
  isSame(source: Source): boolean;
  /** Whether the change may have edited a file that a source of today reads. */
  isTouched(source: Source): boolean;
  /** What the paths of the run's CRDs and state held, if that has changed. */
  readonly held: Held | undefined;
}

/** Nothing is reported about an old field, and a built one could be found only by reading more files. */
function detached(manifest: Manifest): Manifest {
  const start = manifest.start();
  const span = { offset: start.offset, length: 0 };
  return { ...manifest, start: () => start, locate: () => ({ file: start.file, span, piece: span, editable: false }) };
}

function frozen(source: Source): Source {
  const { input } = source;
  const text = input?.text() ?? "";
  const held = Array.from(source.manifests(), (manifest) => (input ? manifest : detached(manifest)));
  return {
    ...source,
    input: input && { ...input, text: () => text },
    manifests: () => held.map((manifest) => ({ ...manifest, object: clone(manifest.object) })),
  };
}

/** These change how other files are read. */
const shapesOthers = (file: string) => [...KUSTOMIZATION_NAMES, "Chart.yaml"].includes(basename(file));

/** Whether each source stands for its own file alone, so that only the changed files need be read again. */
function isFileByFile({ changed, tree }: Revision, units: readonly Unit[]): boolean {
  const isPlain = ({ name, isPartial, sources }: Unit) =>
    !name && !isPartial && sources.every((one) => one.input?.isFile);
  const isLink = (file: string) =>
    tree.get(file)?.type === "link" || (diskFiles.typeOf(file) && lstatSync(systemPath(file)).isSymbolicLink());
  return units.every(isPlain) && ![...changed].some((file) => shapesOthers(file) || isLink(file));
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
function readElsewhere(request: GatherRequest, revision: Revision, files: Files, read: readonly Unit[]): Source[] {
  const { packs, variables, paths } = request;
  if (paths.some((path) => revision.within(path) === "")) return [];
  const known = new Set(read.flatMap(({ sources }) => sources.map(({ path }) => revision.within(path))));
  const [walk = []] = folderInputs([revision.root], files);
  return walk
    .filter(({ file }) => revision.changed.has(file) && !known.has(revision.within(file)))
    .map((input) => frozen(fileSource(variables ? { ...input, variables } : input, packs)));
}

/** State that the base could not read is as good as none. */
async function readOldState(setup: Setup, files: Files): Promise<Held> {
  const then = (paths: readonly string[]) => paths.filter((path) => isAddress(path) || files.typeOf(path));
  try {
    return await readState(
      new Engine(setup),
      { crds: then(setup.crds), existing: then(setup.existing) },
      () => {},
      files,
    );
  } catch (error) {
    if (error instanceof UsageError) return {};
    throw error;
  }
}

export function readOldSide(
  request: GatherRequest,
  revision: Revision,
  { today, setup }: { readonly today: readonly Unit[]; readonly setup: Setup },
): Promise<OldSide> {
  const hasOtherState = [...setup.crds, ...setup.existing].some((path) => revision.touches(path));
  const isSparse = !hasOtherState && isFileByFile(revision, today);
  const isTouched = memoize(({ input, path }: Source) => !input?.isFile || revision.hasChanged(path));
  const isSame = (source: Source) => isSparse && !isTouched(source);
  const wanted = (file: string) => !isSparse || revision.changed.has(file) || shapesOthers(file);
  return withRevision(revision, { wanted, note: request.note }, async (files) => {
    const gathered = await gatherOld(request, revision, files);
    const differing = (sources: readonly Source[] = []) => sources.filter((source) => !isSame(source)).map(frozen);
    return {
      units: gathered.map((unit) => ({
        ...unit,
        sources: differing(unit.sources),
        neighbours: differing(unit.neighbours),
      })),
      elsewhere: readElsewhere(request, revision, files, gathered),
      held: hasOtherState ? await readOldState(setup, files) : undefined,
      isSame,
      isTouched,
    };
  });
}
