// Builds folders as their deployers would, and what `--helm` and `--kustomize` name.
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import { UsageError } from "../../util/errors.ts";
import { foldersHolding, isWithin } from "../../util/files.ts";
import { repositoryOf } from "../../util/repository.ts";
import { withTemporaryFolder } from "../../util/temporary.ts";
import type { Files } from "../files.ts";
import type { Input } from "../input.ts";
import type { Source, Unit } from "../source.ts";
import { Change } from "./change.ts";
import type { BuildRequest } from "./context.ts";
import { FolderBuild } from "./folders.ts";
import type { Sighting } from "./gate.ts";
import type { Builder } from "./job.ts";
import { buildNamed, type Named } from "./named.ts";
import { recognizer } from "./ours.ts";
import { Programs } from "./programs.ts";
import { Survey } from "./survey.ts";
import { repositoryTree, type Tree } from "./tree.ts";

/** A path is shown whole if the user wrote it so, and else from the working directory. */
const namer = (named: readonly string[]) => (path: string) =>
  named.some(isAbsolute) ? path : relative(".", path) || ".";

function withBuilder<T>(
  request: BuildRequest,
  repository: Tree,
  { survey, ...more }: Partial<Builder> & { readonly survey?: Survey },
  use: (builder: Builder) => Promise<T>,
) {
  return withTemporaryFolder("usher-build-", (scratch) => {
    let count = 0;
    const programs = new Programs(request.progress);
    return use({
      repository,
      programs,
      mayDownload: request.download === true,
      insists: request.build === true,
      downloads: new Map(),
      runs: request.runs ?? new Map(),
      change: request.changed && new Change(request.changed, survey),
      isOurs: () => false,
      liftsLoadRestriction: false,
      scratch: () => join(scratch, String(count++)),
      ...more,
    }).finally(() => programs.close());
  });
}

/**
 * Deployers' paths start at the top of the Git repository. A copy of one, inside another or in none, has its own top,
 * and an OCI artifact may be pushed from a folder above its declaration.
 */
function topOf(survey: Survey, { folders: [folder = "."] }: Sighting, files: Files): string {
  const pushed = survey.declared
    .filter(({ object }) => object.get("spec", "sourceRef", "kind").text === "OCIRepository")
    .flatMap(({ file }) => [...foldersHolding(file)].filter((above) => isWithin(folder, above)).reverse());
  const candidates = [
    repositoryOf(folder) ?? [],
    folder,
    isWithin(".", folder) ? resolve() : [],
    ...new Set(pushed),
  ].flat();
  const paths = survey.declared.flatMap(({ deployer, object }) => deployer.pathsOf(object, () => true));
  const starts = paths
    .map((path) =>
      path
        .replace(/^[./]+/, "")
        .split("/", 1)
        .join(""),
    )
    .filter(Boolean);
  return candidates.find((top) => starts.some((start) => files.typeOf(join(top, start)))) ?? candidates[0] ?? folder;
}

/** What must be installed before anything is built. A missing helm only leaves the charts out. */
function lacking({ hasKustomization, hasChart }: Sighting, survey: Survey): string[] {
  const { find } = new Programs();
  const kinds = survey.declared.map(({ object }) => object.get("kind").text);
  const needsKustomize = hasKustomization || survey.hasFluxKustomization;
  const needsHelm = hasChart || kinds.includes("HelmRelease");
  if (!needsKustomize || find("kustomize") || find("kubectl")) return [];
  return ["`kustomize` (or `kubectl`)", ...(needsHelm && !find("helm") ? ["`helm`"] : [])];
}

export interface Walk {
  readonly sighting: Sighting;
  /** The folders, as the user named them. */
  readonly named: readonly string[];
  readonly inputs: readonly Input[];
  sourceOf(input: Input): Source;
}

/** The last unit has no name. `undefined` if the tools are missing. */
export async function buildFolders(request: BuildRequest, walk: Walk, files: Files): Promise<Unit[] | undefined> {
  const { sighting, sourceOf } = walk;
  const [first = "."] = sighting.folders;
  const name = namer(walk.named);
  const provisional = repositoryTree(files, repositoryOf(first) ?? first, name);
  const survey = new Survey(provisional, sighting);
  const missing = lacking(sighting, survey).join(" and ");
  if (missing && request.build) throw new UsageError(`--build needs ${missing} on the PATH`);
  if (missing)
    return void request.note(`the files are judged as they lie; install ${missing} to judge what they build`);

  const top = topOf(survey, sighting, files);
  const tree = top === provisional.top ? provisional : repositoryTree(files, top, name);
  const inputs = new Map(walk.inputs.map((input) => [resolve(input.file), input]));
  const more = {
    survey,
    isOurs: recognizer(tree, survey.repositories),
    liftsLoadRestriction: sighting.liftsLoadRestriction || survey.hasFluxKustomization,
  };
  return withBuilder(request, tree, more, (builder) =>
    new FolderBuild({ request, builder, survey, inputs, name, sourceOf }).run(),
  );
}

/** What `--helm` and `--kustomize` name. Each may lie in a repository of its own. */
export function buildFlagged(request: BuildRequest, named: Named, files: Files): Promise<Unit> {
  const treeAt = (path: string) => repositoryTree(files, repositoryOf(path) ?? dirname(resolve(path)), namer([path]));
  return withBuilder(request, treeAt("."), { insists: true }, (builder) =>
    buildNamed(builder, { ...request, ...named }, treeAt),
  );
}
