import type { Result } from "../report/result.ts";
import type { ManifestOptions, Source, Unit } from "../sources/source.ts";
import type { Read } from "./batches.ts";
import { ClusterModel, type ModelOptions } from "./cluster-model.ts";
import { type JudgeOptions, judge, type Subject } from "./judge.ts";
import { type Judgement, resultOf } from "./results.ts";
import { SURVEYED } from "./surveying.ts";

export interface WorkspaceOptions extends ModelOptions, JudgeOptions {
  /** Adds each object as it would be stored to its result. */
  readonly showObject?: boolean | undefined;
  /** Sources will be replaced, so it remembers which kinds each has looked up. */
  readonly isEdited?: boolean | undefined;
}

/** A manifest, and what was found about it. */
export interface Judged extends Subject {
  readonly judgement: Judgement;
  readonly result: Result;
}

/** Takes what its caller needs of a manifest, so that the rest can be released. It may see one twice, and out of order. */
export type Keep<T> = (judged: Judged) => T;

/**
 * The clusters of one run, between their sources and the engine. Making it reads each source once, to index it. Once
 * each cluster has been given its state, a source can be judged any number of times.
 */
export class Workspace {
  readonly clusters: readonly ClusterModel[];
  readonly options: WorkspaceOptions;
  /** For each source that has been judged, by id, the kinds on which its results depend. */
  private readonly consulted = new Map<string, Set<string>>();

  constructor(units: readonly Unit[], options: WorkspaceOptions) {
    this.options = options;
    this.clusters = units.map((unit) => new ClusterModel(unit, options));
  }

  /** Some or all of a cluster's sources, in order. What `keep` takes of a manifest may be held until the end. */
  judgeAll<T>(
    cluster: ClusterModel,
    sources: readonly Source[],
    keep: Keep<T>,
    reading?: ManifestOptions,
  ): Iterable<T> {
    return cluster.surveying.judge(sources, (read) => keep(this.judgeOne(cluster, read)), reading);
  }

  judgeIn(cluster: ClusterModel, source: Source): Iterable<Judged> {
    return this.judgeAll(cluster, [source], (judged) => judged);
  }

  /** The source of this id, in every cluster that has it. */
  *judge(id: string): Iterable<Judged> {
    for (const cluster of this.clusters) {
      const source = cluster.sources.find((candidate) => candidate.id === id);
      if (source) yield* this.judgeIn(cluster, source);
    }
  }

  /**
   * Replaces the source of the same id wherever it is, or adds it to the cluster that has no name. Gives the ids to
   * judge again: its own, and those of the judged sources that have looked up a kind in which it has changed something.
   */
  update(source: Source): string[] {
    const holders = this.clusters.filter(({ sources }) => sources.some(({ id }) => id === source.id));
    const clusters = holders.length > 0 ? holders : this.clusters.filter(({ unit }) => unit.name === undefined);
    const touched = clusters.flatMap((cluster) => [...cluster.update(source)]);
    const stale = [...this.consulted].filter(([, kinds]) => touched.some((kind) => kinds.has(kind)));
    return [...new Set([source.id, ...stale.map(([id]) => id)])];
  }

  private judgeOne(cluster: ClusterModel, { source, manifest }: Read): Judged {
    const { isEdited, showObject } = this.options;
    const subject = { cluster, source, manifest };
    const judgement = isEdited ? this.judgeTraced(subject) : judge(subject, this.options);
    const origin = { root: source.root, cluster: cluster.unit.name, showObject };
    return { cluster, source, manifest, judgement, result: resultOf(manifest, judgement, origin) };
  }

  private judgeTraced(subject: Subject): Judgement {
    const { engine } = subject.cluster;
    const { uses } = engine.survey;
    const { value, kinds } = engine.traced(() => judge(subject, this.options));
    const consulted = this.consulted.get(subject.source.id) ?? new Set();
    for (const kind of kinds) consulted.add(kind);
    if (engine.survey.uses > uses) consulted.add(SURVEYED);
    this.consulted.set(subject.source.id, consulted);
    return value;
  }
}
