import { join } from "node:path";
import { listOf } from "../../field/problem.ts";
import type { Manifest } from "../source.ts";
import type { ServedApis } from "./apis.ts";
import { type Change, isGoverning } from "./change.ts";
import { BuildFailure, failureAt, missingAt, NotBuilt } from "./fault.ts";
import type { Programs, Ran } from "./programs.ts";
import type { Place, Tree, TreeFile } from "./tree.ts";
import type { Written } from "./written.ts";

/** What all the builds of one run share. */
export interface Builder {
  readonly repository: Tree;
  readonly programs: Programs;
  readonly mayDownload: boolean;
  /** A missing program stops the run. */
  readonly insists: boolean;
  /** Downloads that are done or under way, by what they hold. */
  readonly downloads: Map<string, Promise<string>>;
  /** What tools have made of some files, by a digest of all that they were given. */
  readonly runs: Map<string, Promise<Ran>>;
  /** If given, only the roots that it can affect are built. */
  readonly change: Change | undefined;
  /** Whether a deployer's URL names this repository. */
  isOurs(url: string): boolean;
  /** Whether the repository tells some tool to let a kustomization read files outside its folder. */
  readonly liftsLoadRestriction: boolean;
  /** A new path in a temporary folder. */
  scratch(): string;
}

/** A file of `objects` alters only those. A chart's `templates`, and `settings` such as patches, may alter them all. */
export type Holding = "objects" | "templates" | "settings";

/** The change cannot affect the root. */
export class Unaffected extends Error {}

/** The building of one root. It notes what the root reads. */
export class Job {
  readonly builder: Builder;
  readonly apis: ServedApis;
  /** The repository's files that it reads. */
  readonly reads = new Set<string>();
  /** The folders of the repository's kustomizations and charts that it includes. */
  readonly folders = new Set<string>();
  /** Findings that do not stop the build. */
  readonly warnings: Manifest[] = [];
  /** Why a part of it was left out. */
  omission: string | undefined;
  /** Whether it would come out differently, given what other roots of its cluster have since shown. */
  isOutdated = () => false;
  /** Whether the change may alter any of its objects, and not only those of a changed file. */
  isReshaped = false;
  /** Whether it is built even if the change does not affect it. */
  isNeeded = false;
  /** The folder of the repository that it builds. */
  folder: string | undefined;
  /** The one that it goes to, if any. */
  readonly cluster: { isAffected: boolean } | undefined;
  private isTouched = false;
  private readonly objectFiles: TreeFile[] = [];

  constructor(builder: Builder, apis: ServedApis, cluster?: Job["cluster"]) {
    this.cluster = cluster;
    this.builder = builder;
    this.apis = apis;
  }

  /** Notes that the outcome depends on whatever is at a path, or below it. */
  watch(path: string): void {
    if (this.builder.change?.touches(path)) this.isTouched = true;
  }

  read(tree: Tree, path: string, holds: Holding = "settings"): TreeFile {
    const file = tree.file(path);
    if (holds !== "settings") this.objectFiles.push(file);
    if (file.original === undefined) return file;
    // It is read now, since a revision's files are gone by the time that a finding asks for its line.
    file.content();
    this.reads.add(file.original);
    this.watch(file.original);
    if (holds !== "objects" && this.builder.change?.touches(file.original)) this.isReshaped = true;
    return file;
  }

  /** The path that `reference` names from a folder. The build fails if nothing is there. */
  resolve(tree: Tree, from: string, reference: Written, written = reference.text): string {
    const path = join(from, written).replace(/(?<=.)[/\\]$/, "");
    const type = tree.typeOf(path);
    if (type === "file" || type === "folder") return path;
    this.watch(path);
    throw new BuildFailure(missingAt(tree, reference, from, path));
  }

  /** The folder that a deployer names from the top of a source. */
  enter(tree: Tree, reference: Written): Place {
    const path = this.resolve(tree, tree.top, reference);
    if (tree.typeOf(path) !== "folder") throw failureAt(reference, "this must name a folder, not a file");
    if (tree === this.builder.repository) this.folder ??= path;
    return { tree, path: tree.real(path) };
  }

  /** Whether the change under review, if there is one, has altered what it reads. */
  get isAffected(): boolean {
    return !this.builder.change || this.isTouched || this.isReshaped;
  }

  /** To be called once all is read, and before a tool runs. */
  stopIfUnaffected(): void {
    const {
      cluster,
      builder: { change },
    } = this;
    if (!change || this.isAffected || this.isNeeded) return;
    const governs = () => this.objectFiles.some((file) => isGoverning(file.content().text));
    const isInvolved = () => cluster !== undefined && (change.governs || (cluster.isAffected && governs()));
    if (isInvolved() || (cluster && this.objectFiles.some((file) => change.mayLeadThere(file)))) return;
    this.isOutdated = isInvolved;
    throw new Unaffected();
  }

  need(...programs: [string, ...string[]]): string {
    const found = programs.find(this.builder.programs.find);
    if (found === undefined) throw new MissingProgram(`needs ${listOf(programs)} on the PATH`);
    return found;
  }
}

export class MissingProgram extends NotBuilt {}
