// Where each cluster starts: at the declarations that no other root deploys, which somebody applies by hand.
import { basename, dirname, join } from "node:path";
import { groupBy } from "../../util/collections.ts";
import { foldersHolding, isWithin } from "../../util/files.ts";
import { flux } from "../flux/index.ts";
import { labelOf } from "./cluster.ts";
import type { Builder } from "./job.ts";
import type { Declared, Survey } from "./survey.ts";
import { slashPath } from "./tree.ts";
import { identityOf, type Written } from "./written.ts";

/** Paths are absolute. */
export interface Entry {
  readonly name: string;
  /** Declarations that deploy their own files, as those of Flux's bootstrap do. */
  readonly seeds: readonly Written[];
  /** Kustomizations and charts. */
  readonly folders: readonly string[];
  /** Manifests that are applied as they are. */
  readonly files: readonly string[];
  /** Whether all that the cluster receives starts here, so that what is not found is not there. */
  readonly isWhole: boolean;
  /** `usher.yaml` names it. */
  readonly isConfigured?: boolean;
}

interface Start extends Declared {
  /** The kustomization that builds it, or else its file's folder. */
  readonly folder: string;
  readonly by: "itself" | "kustomization" | "file";
}

const CLUSTER_FOLDER = /^(?:.*?\/)??(?:clusters|envs|environments)\/(?:overlays\/)?[^/]+/;

export class Entries {
  private readonly survey: Survey;
  private readonly top: string;
  /** By file or folder, the declarations whose roots take it in. */
  private readonly coverers = new Map<string, Declared[]>();

  constructor(survey: Survey, { repository, isOurs }: Builder) {
    this.survey = survey;
    this.top = repository.top;
    const kustomizations = [...survey.kustomizations.keys()];
    for (const declared of survey.declared) {
      for (const path of declared.deployer.pathsOf(declared.object, isOurs)) {
        const folder = join(this.top, path, ".").replace(/(?<=.)[/\\]$/, "");
        const built = survey.kustomizations.has(folder)
          ? [folder]
          : kustomizations.filter((one) => isWithin(folder, one));
        for (const covered of new Set([folder, ...survey.reach(built)])) {
          const known = this.coverers.get(covered);
          if (known) known.push(declared);
          else this.coverers.set(covered, [declared]);
        }
      }
    }
  }

  private coverersOf(path: string): Declared[] {
    return [path, ...foldersHolding(path)].flatMap((one) => this.coverers.get(one) ?? []);
  }

  private startsOf(declared: Declared): Start[] {
    const coverers = this.coverersOf(declared.file);
    if (!coverers.every(({ file }) => this.coverersOf(file).includes(declared))) return [];
    if (coverers.length > 0) return [{ ...declared, by: "itself", folder: dirname(declared.file) }];
    if (!this.survey.isListed(declared.file)) return [{ ...declared, by: "file", folder: dirname(declared.file) }];
    return this.survey.topsOver(declared.file).map((folder) => ({ ...declared, by: "kustomization", folder }));
  }

  /** The folder such as `clusters/prod` that a start lies in. */
  private clusterFolderOf({ folder, by, object }: Start): string | undefined {
    const isBootstrap = by === "itself" && identityOf(object).kind === "Kustomization";
    const named = isBootstrap ? object.get("spec", "path").text : CLUSTER_FOLDER.exec(slashPath(this.top, folder))?.[0];
    return named === undefined ? undefined : join(this.top, named, ".").replace(/(?<=.)[/\\]$/, "");
  }

  /** What lies beside the declarations is applied with them. Flux also takes the folders below a cluster's. */
  private entryOf(name: string, starts: readonly Start[], loose: readonly string[], isWhole: boolean): Entry {
    const by = (way: Start["by"]) => starts.filter((start) => start.by === way);
    const beside = new Set(by("file").map(({ folder }) => folder));
    const above = by("file").flatMap((start) => (start.deployer === flux && this.clusterFolderOf(start)) || []);
    const isBelow = (path: string) => above.some((folder) => isWithin(folder, path));
    const isFree = (path: string) => this.coverersOf(path).length === 0 && !this.survey.isListed(path);
    const below = [...this.survey.kustomizations.keys()].filter(
      (one) => isBelow(one) && isFree(one) && this.survey.standsAlone(one),
    );
    return {
      name,
      isWhole,
      seeds: by("itself").map(({ object }) => object),
      folders: [...new Set([...by("kustomization").map(({ folder }) => folder), ...below])],
      files: [
        ...new Set([
          ...by("file").map(({ file }) => file),
          ...loose.filter((file) => (beside.has(dirname(file)) || isBelow(file)) && isFree(file)),
        ]),
      ],
    };
  }

  /**
   * First come the clusters that have a folder of their own, and then the `others`, among what those have not reached.
   * Starts belong together, unless two of them declare the same thing: each folder is then a cluster.
   */
  find(
    round: "own folder" | "others",
    isReached: (path: string) => boolean,
    loose: readonly string[],
    isWhole: boolean,
  ): Entry[] {
    const isNew = ({ file, folder, by }: Start) => !isReached(by === "kustomization" ? folder : file);
    const starts = this.survey.declared.flatMap((declared) => this.startsOf(declared)).filter(isNew);
    const groups = groupBy(starts, (start) => this.clusterFolderOf(start));
    return [...groups].flatMap(([home, group]) => {
      if (home === undefined && round === "own folder") return [];
      const holders = groupBy(group, ({ object }) => labelOf(identityOf(object)));
      const rivals = [...holders.values()].some((same) => new Set(same.map(({ folder }) => folder)).size > 1);
      const namesakes = [...groups.keys()].filter((other) => other && basename(other) === basename(home ?? ""));
      const name =
        !home || home === this.top ? "default" : namesakes.length > 1 ? slashPath(this.top, home) : basename(home);
      const parts = rivals
        ? groupBy(group, ({ folder }) => slashPath(this.top, folder) || ".")
        : new Map([[name, group]]);
      // Releases alone say nothing of who applies them, or of what else they are applied with.
      const isSync = ({ object }: Start) => identityOf(object).kind !== "HelmRelease";
      return [...parts].map(([part, own]) => this.entryOf(part, own, loose, isWhole && own.some(isSync)));
    });
  }
}
