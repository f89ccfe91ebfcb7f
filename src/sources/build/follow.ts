// Builds what a cluster's entry declares, then what those roots declare, until there is nothing new.
import { resolve } from "node:path";
import { buildLimit } from "../../config/build-rules.ts";
import { equal } from "../../util/json.ts";
import { type Cluster, labelOf } from "./cluster.ts";
import type { Plan } from "./deployer.ts";
import { BuildFailure, invalidAt } from "./fault.ts";
import { type Builder, Job } from "./job.ts";
import { MAX_ROOT_DEPTH, MAX_ROOTS } from "./limits.ts";
import { buildRoot, type Root } from "./root.ts";
import { deployerOf } from "./survey.ts";
import { identityOf, Written } from "./written.ts";

/** What deployers look up. */
const IS_READ = /^(?:v1 (?:ConfigMap|Secret|Namespace)$|[\w.]+\.fluxcd\.io\/)/;
const MAY_BE_READ = /fluxcd\.io\/v|argoproj\.io\/v|kind"?: *["']?(?:ConfigMap|Secret|Namespace)\b/;

interface Pending {
  readonly plan: Plan;
  /** The destination that holds its declaration. */
  readonly home: string;
  readonly depth: number;
  readonly isChanged: boolean;
}

export interface Followed extends Pending {
  readonly destination: string;
  readonly root: Root;
}

/** The roots of one entry. They may go to several clusters, each known by its destination: empty for the entry's own. */
export class Follower {
  readonly clusters = new Map<string, Cluster>();
  /** By destination and label. */
  readonly followed = new Map<string, Followed>();
  private pending: Pending[] = [];
  private readonly seen = new Set<string>();
  private readonly seeds = new Map<string, Written>();
  private readonly builder: Builder;
  private readonly newCluster: (destination: string) => Cluster;

  constructor(builder: Builder, newCluster: (destination: string) => Cluster) {
    this.builder = builder;
    this.newCluster = newCluster;
  }

  clusterAt(destination: string): Cluster {
    const cluster = this.clusters.get(destination) ?? this.newCluster(destination);
    this.clusters.set(destination, cluster);
    return cluster;
  }

  /** Starts at a declaration as it is written. If its root then builds it differently, that is followed instead. */
  seed(declaration: Written): void {
    this.declare(declaration, "", 0, this.isInChangedFile(declaration));
    this.seeds.set(` ${labelOf(identityOf(declaration))}`, declaration);
  }

  /** Takes in what a root has built. */
  take({ manifests, job }: Root, destination = "", depth = 0): void {
    const cluster = this.clusterAt(destination);
    cluster.apis.include(manifests);
    for (const manifest of manifests({ wanted: (text) => MAY_BE_READ.test(text) })) {
      const object = new Written(manifest.object, manifest);
      const isRead = IS_READ.test(`${object.get("apiVersion").text} ${object.get("kind").text}`);
      if (!isRead && !deployerOf(object)) continue;
      const isChanged = job.isReshaped || this.isInChangedFile(object);
      // Whoever applies a start may fill in its variables.
      if (depth === 0) cluster.leaveOpen(object);
      if (isRead) cluster.add(object, isChanged);
      this.declare(object, destination, depth, isChanged);
    }
  }

  async follow(): Promise<void> {
    while (this.pending.length > 0) {
      const wave = this.nextWave();
      this.pending = this.pending.filter((one) => !wave.has(one));
      for (const one of await this.buildAll([...wave])) this.take(one.root, one.destination, one.depth + 1);
    }
    await this.buildAll([...this.followed.values()].filter(({ root }) => root.job.isOutdated()));
  }

  private isInChangedFile(object: Written): boolean {
    return this.builder.change?.touches(resolve(object.start().file.name)) === true;
  }

  private declare(declaration: Written, home: string, depth: number, isChanged: boolean): void {
    const deployer = deployerOf(declaration);
    const key = `${home} ${labelOf(identityOf(declaration))}`;
    const seed = this.seeds.get(key);
    const isRedeclared = seed !== undefined && !equal(seed.get("spec").value, declaration.get("spec").value);
    if (!deployer || (this.seen.has(key) && !isRedeclared)) return;
    this.seen.add(key);
    this.seeds.delete(key);
    const job = new Job(this.builder, this.clusterAt(home).apis);
    const plans = this.excess(declaration, depth) ?? deployer.plansOf(declaration, job);
    for (const plan of plans) this.pending.push({ plan, home, depth, isChanged: isChanged || job.isReshaped });
  }

  private excess(declaration: Written, depth: number): Plan[] | undefined {
    const isTooMany = this.followed.size + this.pending.length >= MAX_ROOTS;
    if (!isTooMany && depth <= MAX_ROOT_DEPTH) return undefined;
    const message = isTooMany
      ? `the cluster has more than the limit of ${MAX_ROOTS} roots`
      : `roots produce roots deeper than the limit of ${MAX_ROOT_DEPTH} levels`;
    const failure = new BuildFailure(invalidAt(buildLimit, declaration, message));
    return [{ declaration, destination: "", build: () => Promise.reject(failure) }];
  }

  /** A root waits for the objects that it reads, as long as some other root may still bring them. */
  private nextWave(): Set<Pending> {
    const others = this.pending.filter(({ plan }) => !plan.isChart);
    const candidates = others.length > 0 ? others : this.pending;
    const ready = candidates.filter(({ plan, home }) => plan.isReady?.(this.clusterAt(home)) ?? true);
    return new Set(ready.length > 0 ? ready : candidates);
  }

  private async buildAll(wave: readonly Pending[]): Promise<Followed[]> {
    const built = await Promise.all(
      wave.map(async (pending) => {
        const { plan, home, isChanged } = pending;
        const destination = plan.destination || home;
        const job = new Job(this.builder, this.clusterAt(destination).apis, this.clusterAt(destination));
        job.isReshaped = isChanged;
        const root = await buildRoot(labelOf(identityOf(plan.declaration)), job, () =>
          plan.build(job, this.clusterAt(home)),
        );
        return { ...pending, destination, root };
      }),
    );
    for (const one of built) this.followed.set(`${one.destination} ${one.root.id}`, one);
    return built;
  }
}
