// What a look at the files shows, before anything is built.
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { groupBy } from "../../util/collections.ts";
import { foldersHolding, isWithin } from "../../util/files.ts";
import { argocd } from "../argocd/index.ts";
import { flux } from "../flux/index.ts";
import { KUSTOMIZATION_NAMES, PLUGINS, RESOURCES, textsAt } from "../kustomize/references.ts";
import type { Deployer } from "./deployer.ts";
import type { Sighting } from "./gate.ts";
import { type NamedRepository, repositoriesIn } from "./ours.ts";
import type { Tree } from "./tree.ts";
import { identityOf, type Written } from "./written.ts";

export const DEPLOYERS: readonly Deployer[] = [flux, argocd];

export const deployerOf = (object: Written) =>
  DEPLOYERS.find(({ declares }) => declares(object.get("apiVersion").text, object.get("kind").text));

/** An object that declares roots, as it is written in a file. */
export interface Declared {
  readonly file: string;
  readonly object: Written;
  readonly deployer: Deployer;
}

const TEST_FILE = /^(?:chainsaw|kyverno|kuttl)-test\.ya?ml$|^\d+-assert\.ya?ml$/;
const TEST_FOLDER = /^\.|^(?:templates|testdata|fixtures|__fixtures__|__snapshots?__)$/;

/** Paths are absolute. */
export class Survey {
  /** The documents of the files that mention a deployer. */
  readonly objects: readonly Omit<Declared, "deployer">[];
  readonly declared: readonly Declared[];
  /** The URLs that deployers name. */
  readonly repositories: readonly NamedRepository[];
  /** By folder, the file of each kustomization. */
  readonly kustomizations = new Map<string, string>();
  readonly charts: readonly string[];
  private readonly tree: Tree;
  private readonly folders: readonly string[];
  private readonly testFolders: ReadonlySet<string>;
  /** The files and folders that each kustomization lists, and the other way round. */
  private readonly listed = new Map<string, string[]>();
  private readonly listers = new Map<string, string[]>();

  constructor(tree: Tree, { folders, files, declaring }: Sighting) {
    this.tree = tree;
    this.folders = folders;
    this.testFolders = new Set(files.filter((file) => TEST_FILE.test(basename(file))).map(dirname));
    for (const file of files.filter((one) => KUSTOMIZATION_NAMES.includes(basename(one)))) this.addKustomization(file);
    this.charts = files.filter((file) => basename(file) === "Chart.yaml").map(dirname);
    const found = declaring.flatMap((file) =>
      tree
        .file(file)
        .documents()
        .map((object) => ({ file, object })),
    );
    const objects = found.filter(({ file }) => !this.isAside(file));
    this.objects = objects;
    this.declared = objects.flatMap(({ file, object }) => {
      const deployer = deployerOf(object);
      return deployer ? [{ file, object, deployer }] : [];
    });
    const specs = this.declared.flatMap(({ object }) => [object.get("spec"), object.get("spec", "chart", "spec")]);
    const bySource = groupBy(specs, (spec) => spec.get("sourceRef", "name").text);
    const ofFlux = ({ object }: Pick<Declared, "object">): NamedRepository => ({
      url: object.get("spec", "url").text,
      paths: (bySource.get(identityOf(object).name) ?? []).map(
        (spec) => spec.get("path").text || spec.get("chart").text,
      ),
    });
    this.repositories = [
      ...objects.filter(({ object }) => identityOf(object).kind === "GitRepository").map(ofFlux),
      ...this.declared.flatMap(({ object }) => repositoriesIn(object)),
    ];
  }

  private addKustomization(file: string): void {
    const folder = dirname(file);
    const entries = this.tree
      .file(file)
      .documents()
      .flatMap((one) => textsAt(one, [...RESOURCES, "components", ...PLUGINS]));
    const paths = entries.map(({ text }) => resolve(folder, text));
    this.kustomizations.set(folder, file);
    this.listed.set(folder, paths);
    for (const path of paths) this.listers.set(path, [...(this.listers.get(path) ?? []), folder]);
  }

  get hasFluxKustomization(): boolean {
    return this.declared.some(({ object }) => identityOf(object).kind === "Kustomization");
  }

  /** Whether a path is in a hidden folder, among the fixtures of a test tool, or among templates to be copied. */
  isAside(path: string): boolean {
    const named = this.folders.findLast((folder) => isWithin(folder, path)) ?? path;
    const isFixture = [...foldersHolding(path)].some((one) => this.testFolders.has(one) && !isWithin(one, named));
    return (
      isFixture ||
      relative(named, path)
        .split(sep)
        .slice(0, -1)
        .some((step) => TEST_FOLDER.test(step))
    );
  }

  isAsideFolder(folder: string): boolean {
    return this.isAside(join(folder, "any file"));
  }

  /** Whether a path is in the folders that are checked. */
  covers(path: string): boolean {
    return this.folders.some((folder) => isWithin(folder, path));
  }

  listedBy(folder: string): readonly string[] {
    return this.listed.get(folder) ?? [];
  }

  /** Whether a kustomization names a path under any key, also one that is misspelt. */
  mentions(folder: string, path: string): boolean {
    const file = this.kustomizations.get(folder);
    return (
      file !== undefined &&
      this.tree
        .file(file)
        .content()
        .text.replace(/#.*/g, "")
        .split(/[\s"',[\]{}=]+|(?<!\.)\.\//)
        .includes(path)
    );
  }

  isListed(path: string): boolean {
    return this.listers.has(path);
  }

  /** Whether the kustomization in a folder is to be built by itself. A Component is not. */
  standsAlone(folder: string): boolean {
    const file = this.kustomizations.get(folder);
    const isIncluded = this.listers
      .get(folder)
      ?.some((lister) => !this.isAsideFolder(lister) && !this.reach([folder]).has(lister));
    return file !== undefined && !isIncluded && this.tree.file(file).documents()[0]?.get("kind").text !== "Component";
  }

  /** All that these kustomizations list, at any depth. */
  reach(folders: readonly string[]): Set<string> {
    const reached = new Set(folders);
    for (const folder of reached) for (const path of this.listedBy(folder)) reached.add(path);
    return reached;
  }

  /** The kustomizations that include a file, and that nothing includes. */
  topsOver(file: string): string[] {
    const over = new Set(this.listers.get(file));
    for (const folder of over) for (const lister of this.listers.get(folder) ?? []) over.add(lister);
    return [...over].filter((folder) => this.standsAlone(folder) && !this.isAsideFolder(folder));
  }
}
