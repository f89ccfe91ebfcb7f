// Finds the roots of some folders and builds them: the clusters first, then what those have left.
import { resolve } from "node:path";
import type { Unit } from "../source.ts";
import { ServedApis } from "./apis.ts";
import { configuredEntry } from "./configured.ts";
import type { Context } from "./context.ts";
import { Entries, type Entry } from "./entries.ts";
import { type BuiltEntry, buildEntry, deployedBy } from "./entry.ts";
import { leftoverSource, mayBePatched } from "./leftovers.ts";
import { isComplete, type Root } from "./root.ts";
import { buildFolder, ciValuesOf, isInstallable } from "./standalone.ts";
import { gapsOf, sourceOfRoot, unitsOf } from "./units.ts";

const followedBy = ({ follower }: BuiltEntry) => [...follower.followed.values()].map(({ root }) => root);

/** A declaration of which nothing could be built, such as an example, makes no cluster. */
const isIdle = (entry: BuiltEntry) =>
  !entry.isConfigured &&
  entry.roots.every(({ source }) => source) &&
  followedBy(entry).every(({ state }) => state === "omitted");

/** Whether a root that could not be built would have patched what it deploys, which is then found by other ways. */
const lacksPatches = (entry: BuiltEntry) =>
  [...entry.follower.followed.values()].some(
    ({ plan, root }) => ["omitted", "failed"].includes(root.state) && plan.declaration.get("spec", "patches").exists,
  );

/** Where a patch sets a root's path, only the build shows that another entry deploys this one. */
function outermost(entries: readonly BuiltEntry[]): BuiltEntry[] {
  const deployers = entries.map((entry) => ({ entry, deploys: deployedBy(entry.follower) }));
  const takesIn = (outer: (typeof deployers)[number], { entry }: (typeof deployers)[number]) =>
    !entry.isConfigured && entry.roots.length > 0 && entry.roots.every(outer.deploys);
  return deployers
    .filter((inner) => !deployers.some((outer) => takesIn(outer, inner) && !takesIn(inner, outer)))
    .map(({ entry }) => entry);
}

export class FolderBuild {
  private readonly context: Context;
  private readonly entries: BuiltEntry[] = [];
  /** The files that some root has built. */
  private readonly reached = new Set<string>();
  /** The folders of the kustomizations and charts that some root has built, or tried to. */
  private readonly used = new Set<string>();

  constructor(context: Context) {
    this.context = context;
  }

  /** The clusters, and last what no deployer gives to any. */
  async run(): Promise<Unit[]> {
    const { context } = this;
    const { request, builder, survey, inputs } = context;
    const isReached = (path: string) => this.reached.has(path) || this.used.has(path);
    const loose = () =>
      [...inputs].flatMap(([file, one]) => (one.toolRole || one.kustomized || isReached(file) ? [] : [file]));
    const entries = new Entries(survey, builder);
    await this.buildEntries(request.clusters.flatMap((settings) => configuredEntry(context, settings)));
    await this.buildEntries(entries.find("own folder", isReached, loose(), true));
    const isAll = this.entries.length === 0 && survey.covers(builder.repository.top);
    const certain = new Set(this.entries);
    await this.buildEntries(entries.find("others", isReached, loose(), isAll));
    const rest = this.restOf(await this.buildStandalone());
    const unclaimed = this.entries.some(lacksPatches) ? mayBePatched : (unit: Unit) => unit;
    const clusters = this.entries
      .filter((entry) => !isIdle(entry))
      .flatMap((entry) =>
        unitsOf(context, entry).map((unit) => (certain.has(entry) || lacksPatches(entry) ? unit : unclaimed(unit))),
      );
    return [...clusters, unclaimed(rest)];
  }

  private restOf(standalone: readonly Root[]): Unit {
    const { context } = this;
    const idle = this.entries.filter(isIdle).flatMap((entry) => unitsOf(context, entry));
    const left = [...context.inputs].filter(([file]) => !this.reached.has(file));
    const gaps = gapsOf(standalone);
    return {
      sources: [
        ...standalone.map((root) => sourceOfRoot(root, context.name)),
        ...idle.flatMap(({ sources }) => sources),
        ...left.map(([, input]) => leftoverSource(context, input, this.used)),
      ],
      isPartial: context.survey.declared.length > 0 || !standalone.every(isComplete),
      notBuilt: gaps.notBuilt,
      omitted: [gaps, ...idle].flatMap(({ omitted = [] }) => omitted),
    };
  }

  private note(roots: readonly Root[]): void {
    for (const { job, state, manifests } of roots) {
      for (const folder of job.folders) this.used.add(folder);
      if (state === "built" || state === "unaffected") for (const file of job.reads) this.reached.add(file);
      // The files of a failed root are judged alone, except one that has already been found unreadable.
      for (const fault of state === "failed" ? manifests() : []) {
        if (fault.findings[0]?.rule.startsWith("file/")) this.reached.add(resolve(fault.start().file.name));
      }
    }
  }

  private async buildEntries(entries: readonly Entry[]): Promise<void> {
    const isOnly = this.entries.length + entries.length === 1;
    for (const entry of outermost(await Promise.all(entries.map((one) => buildEntry(this.context, one, isOnly))))) {
      this.entries.push(entry);
      this.note([...entry.roots, ...followedBy(entry)]);
    }
  }

  /** The charts come after the kustomizations, which may include some. */
  private async buildStandalone(): Promise<Root[]> {
    const { context } = this;
    const { survey, request } = context;
    const tree = context.builder.repository;
    const isDeployed = survey.declared.length > 0;
    const apis = new ServedApis(request.target);
    const how = { variables: request.variables ?? new Map(), isDeployed, namespace: request.namespace };
    const build = (folder: string, values?: string) => buildFolder(context, folder, apis, how, values);
    const isLeft = (folder: string) => !this.used.has(folder) && !(isDeployed && survey.isAsideFolder(folder));

    const overlays = [...survey.kustomizations.keys()].filter((one) => isLeft(one) && survey.standsAlone(one));
    const built = await Promise.all(overlays.map((folder) => build(folder)));
    this.note(built);
    const charts = survey.charts.filter(
      (one) => isLeft(one) && !survey.kustomizations.has(one) && isInstallable(tree, one, survey.charts),
    );
    const rendered = await Promise.all(
      charts.flatMap((chart) => [build(chart), ...ciValuesOf(tree, chart).map((values) => build(chart, values))]),
    );
    this.note(rendered);
    return [...built, ...rendered];
  }
}
