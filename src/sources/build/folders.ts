// Finds the roots of some folders and builds them: the clusters first, then what those have left.
import { join, resolve } from "node:path";
import type { ClusterSettings } from "../../config/clusters.ts";
import { isWithin } from "../../util/files.ts";
import type { Input } from "../input.ts";
import { kustomizationIn } from "../kustomize/scan.ts";
import type { Source, Unit } from "../source.ts";
import { ServedApis } from "./apis.ts";
import { Cluster } from "./cluster.ts";
import { Entries, type Entry } from "./entries.ts";
import { Follower } from "./follow.ts";
import type { BuildRequest } from "./index.ts";
import { type Builder, Job } from "./job.ts";
import { leftoverSource } from "./leftovers.ts";
import { buildRoot, isComplete, type Root } from "./root.ts";
import { buildChart, buildOverlay, ciValuesOf, isInstallable, type Standalone } from "./standalone.ts";
import { DEPLOYERS, type Survey } from "./survey.ts";
import { type BuiltEntry, gapsOf, sourceOfRoot, unitsOf } from "./units.ts";

export interface Folders {
  readonly builder: Builder;
  readonly survey: Survey;
  /** By absolute path, the files that the walk found. */
  readonly inputs: ReadonlyMap<string, Input>;
  /** A path as reports give it. */
  name(path: string): string;
  sourceOf(input: Input): Source;
}

export class FolderBuild {
  private readonly request: BuildRequest;
  private readonly folders: Folders;
  private readonly entries: BuiltEntry[] = [];
  /** The files that some root has built, and the kustomizations and charts that some root has tried to. */
  private readonly reached = new Set<string>();
  private readonly used = new Set<string>();

  constructor(request: BuildRequest, folders: Folders) {
    this.request = request;
    this.folders = folders;
  }

  /** The clusters, and last what no deployer gives to any. */
  async run(): Promise<Unit[]> {
    const { builder, survey, inputs, name, sourceOf } = this.folders;
    const isReached = (path: string) => this.reached.has(path) || this.used.has(path);
    const loose = () =>
      [...inputs].flatMap(([file, one]) => (one.toolRole || one.kustomized || isReached(file) ? [] : [file]));
    const entries = new Entries(survey, builder);
    await this.buildEntries(this.request.clusters.flatMap((settings) => this.configuredEntry(settings)));
    await this.buildEntries(entries.find("own folder", isReached, loose(), true));
    const isAll = this.entries.length === 0 && survey.covers(builder.repository.top);
    await this.buildEntries(entries.find("others", isReached, loose(), isAll));

    const standalone = await this.buildStandalone();
    // A declaration of which nothing could be built, such as an example, makes no cluster.
    const isIdle = ({ follower, roots }: BuiltEntry) =>
      roots.every(({ source }) => source) &&
      [...follower.followed.values()].every(({ root }) => root.state === "omitted") &&
      !this.configured.has(follower);
    const idle = this.entries.filter(isIdle).flatMap((entry) => unitsOf(entry, name, []));
    const left = [...inputs].filter(([file]) => !this.reached.has(file));
    const gaps = gapsOf(standalone);
    const rest: Unit = {
      sources: [
        ...standalone.map((root) => sourceOfRoot(root, name)),
        ...idle.flatMap(({ sources }) => sources),
        ...left.map(([, input]) => leftoverSource(input, { survey, used: this.used, sourceOf })),
      ],
      isPartial: survey.declared.length > 0 || !standalone.every(isComplete),
      notBuilt: gaps.notBuilt,
      omitted: [gaps, ...idle].flatMap(({ omitted = [] }) => omitted),
    };
    const clusters = this.entries.filter((entry) => !isIdle(entry));
    return [...clusters.flatMap((entry) => unitsOf(entry, name, this.request.clusters)), rest];
  }

  private readonly configured = new Set<Follower>();

  /** A cluster of `usher.yaml` counts if one of its roots is in the folders that are checked. */
  private configuredEntry({ name, roots }: ClusterSettings): Entry[] {
    const { builder, survey, inputs } = this.folders;
    const { repository: tree } = builder;
    const paths = roots.map((root) => resolve(root));
    const isBuilt = (path: string) =>
      kustomizationIn(tree, path) !== undefined || tree.typeOf(join(path, "Chart.yaml")) === "file";
    const plain = paths.filter((path) => !isBuilt(path));
    const isInPlain = (path: string) => plain.some((root) => isWithin(root, path));
    const below = [...survey.kustomizations.keys()].filter((one) => isInPlain(one) && survey.standsAlone(one));
    const files = [...inputs].filter(([file, one]) => isInPlain(file) && !one.toolRole && !survey.isListed(file));
    const folders = [...paths.filter(isBuilt), ...below];
    const isWhole = paths.every((path) => isBuilt(path) || survey.covers(path));
    return paths.some((path) => survey.covers(path))
      ? [{ name, seeds: [], folders, files: files.map(([file]) => file), isWhole, isConfigured: true }]
      : [];
  }

  private note({ job, state, manifests }: Root): void {
    for (const folder of job.folders) this.used.add(folder);
    if (state === "built" || state === "unaffected") for (const file of job.reads) this.reached.add(file);
    // The files of a failed root are judged alone, except one that has already been found unreadable.
    const unreadable =
      state === "failed" ? [...manifests()].filter(({ findings }) => findings[0]?.rule.startsWith("file/")) : [];
    for (const fault of unreadable) this.reached.add(resolve(fault.start().file.name));
  }

  private clusterNamed(name: string): Cluster {
    const { target, variables = [], clusters } = this.request;
    const own = clusters.find((settings) => settings.name === name);
    const kubernetes = own?.target.releases?.kubernetes ?? target.releases?.kubernetes;
    return new Cluster({ ...target, releases: { kubernetes } }, new Map([...(own?.variables ?? []), ...variables]));
  }

  private buildFolder(path: string, apis: ServedApis, how: Standalone, values?: string): Promise<Root> {
    const { builder, name } = this.folders;
    const { repository: tree } = builder;
    const job = new Job(builder, apis);
    if (values === undefined && kustomizationIn(tree, path))
      return buildRoot(name(path), job, () => buildOverlay(job, { tree, path }, how));
    const given = () => (values === undefined ? [] : [job.read(tree, values).content()]);
    const id = values === undefined ? name(path) : `${name(path)} with ${name(values)}`;
    return buildRoot(id, job, () =>
      buildChart(job, { tree, path }, given, { ...how, variables: this.request.variables }),
    );
  }

  private fileRoot(file: string, { apis, variables }: Cluster): Root[] {
    const input = this.folders.inputs.get(file);
    if (!input) return [];
    const source = this.folders.sourceOf({ ...input, variables });
    const job = new Job(this.folders.builder, apis);
    job.reads.add(file);
    return [{ id: source.id, job, state: "built", manifests: source.manifests, source }];
  }

  private async buildEntry(entry: Entry, isOnly: boolean): Promise<BuiltEntry> {
    const nameOf = (destination: string) =>
      destination === "" ? entry.name : isOnly ? destination : `${entry.name}: ${destination}`;
    const follower = new Follower(this.folders.builder, (destination) => this.clusterNamed(nameOf(destination)));
    if (entry.isConfigured) this.configured.add(follower);
    const cluster = follower.clusterAt("");
    const how = { variables: cluster.variables, isDeployed: true, namespace: this.request.namespace };
    const built = await Promise.all(entry.folders.map((path) => this.buildFolder(path, cluster.apis, how)));
    const first = [...entry.files.flatMap((file) => this.fileRoot(file, cluster)), ...built];
    for (const seed of entry.seeds) follower.seed(seed);
    for (const root of first) follower.take(root);
    await follower.follow();

    const followed = [...follower.followed.values()];
    const isWhole = entry.isWhole && followed.every(({ plan, root }) => plan.isChart || isComplete(root));
    for (const one of follower.clusters.values()) for (const { check } of DEPLOYERS) check?.(one, isWhole);
    // A start that one of its own roots deploys is judged as that root builds it.
    const deployed = new Set(
      followed.flatMap(({ root }) => (root.state === "built" ? [...root.job.reads, ...root.job.folders] : [])),
    );
    const roots = first.filter(({ job }) => !deployed.has(job.folder ?? [...job.reads].join()));
    return { isWhole: entry.isWhole, roots, follower, nameOf };
  }

  private async buildEntries(entries: readonly Entry[]): Promise<void> {
    const isOnly = this.entries.length + entries.length === 1;
    for (const entry of await Promise.all(entries.map((one) => this.buildEntry(one, isOnly)))) {
      this.entries.push(entry);
      for (const root of entry.roots) this.note(root);
      for (const { root } of entry.follower.followed.values()) this.note(root);
    }
  }

  private async buildStandalone(): Promise<Root[]> {
    const { builder, survey } = this.folders;
    const { repository: tree } = builder;
    const { variables = new Map(), namespace, target } = this.request;
    const isDeployed = survey.declared.length > 0;
    const apis = new ServedApis(target);
    const how = { variables, isDeployed, namespace };
    const isLeft = (folder: string) => !this.used.has(folder) && !(isDeployed && survey.isAside(join(folder, "-")));
    const overlays = [...survey.kustomizations.keys()].filter((folder) => isLeft(folder) && survey.standsAlone(folder));
    const built = await Promise.all(overlays.map((folder) => this.buildFolder(folder, apis, how)));
    for (const root of built) this.note(root);
    const charts = survey.charts.filter(
      (one) => isLeft(one) && !survey.kustomizations.has(one) && isInstallable(tree, one, survey.charts),
    );
    const rendered = await Promise.all(
      charts.flatMap((chart) =>
        [undefined, ...ciValuesOf(tree, chart)].map((values) => this.buildFolder(chart, apis, how, values)),
      ),
    );
    for (const root of rendered) this.note(root);
    return [...built, ...rendered];
  }
}
