import { resolve } from "node:path";
import { Engine, type EngineOptions } from "../admission/engine.ts";
import type { Provenance } from "../admission/nearest.ts";
import type { Source, Unit } from "../sources/source.ts";
import { equal, type JsonObject } from "../util/json.ts";
import { indexerFor, type Kept, type Observer } from "./indexing.ts";
import type { Held } from "./state.ts";
import { SURVEYED, Surveying } from "./surveying.ts";
import { Webhooks } from "./webhooks.ts";

export interface ModelOptions extends EngineOptions {
  /** The inputs are deleted, not applied. */
  readonly deleting?: boolean | undefined;
  /** Who else learns from the indexing pass. */
  readonly observers?: ((engine: Engine) => readonly Observer[]) | undefined;
}

function withTargetOf({ target: own }: Unit, options: ModelOptions): ModelOptions {
  const releases = Object.entries(own?.releases ?? {}).filter(([, minor]) => minor !== undefined);
  const target = {
    ...options.target,
    ...own,
    releases: { ...options.target?.releases, ...Object.fromEntries(releases) },
  };
  return { ...options, target };
}

const objectsOf = (kept: readonly Kept[]) => kept.map(({ object }) => object);

/** One cluster: its sources, and an engine that holds only those of their objects that bear on others. */
export class ClusterModel {
  readonly unit: Unit;
  /** With the unit's own target. */
  readonly options: ModelOptions;
  readonly engine: Engine;
  readonly webhooks: Webhooks;
  readonly surveying: Surveying;
  /** Those that are judged, in order. */
  readonly sources: Source[];
  private vantage: Source | undefined;
  /** By the id of their source. Most sources have none. */
  private readonly kept = new Map<string, readonly Kept[]>();
  private readonly provenance = new WeakMap<JsonObject, Provenance>();

  /** Indexes the unit. Nothing can be judged before `provide`. */
  constructor(unit: Unit, options: ModelOptions, webhooks = new Webhooks()) {
    this.unit = unit;
    this.options = withTargetOf(unit, options);
    this.engine = new Engine(this.options);
    this.webhooks = webhooks;
    this.sources = [...unit.sources];
    this.surveying = new Surveying(this.engine.survey, () => [...this.sources, ...(unit.neighbours ?? [])]);
    const ofNeighbour = indexerFor(this.engine, [this.webhooks]);
    const ofSource = indexerFor(this.engine, [this.webhooks, ...(options.observers?.(this.engine) ?? [])]);
    for (const source of unit.neighbours ?? []) this.keep(source, ofNeighbour(source));
    for (const source of unit.sources) this.keep(source, ofSource(source));
  }

  /** The objects that were kept. */
  get inputs(): JsonObject[] {
    return objectsOf([...this.kept.values()].flat());
  }

  /** Another version of the cluster, with `others` in place of the sources that are not `shared`. Those are not read again. */
  variant(others: readonly Source[], shared: (source: Source) => boolean): ClusterModel {
    const unit = { ...this.unit, sources: others, neighbours: [] };
    const model = new ClusterModel(unit, { ...this.options, observers: undefined }, this.webhooks);
    for (const source of [...(this.unit.neighbours ?? []), ...this.sources].filter(shared)) {
      model.sources.push(source);
      model.keep(source, this.kept.get(source.id) ?? []);
    }
    return model;
  }

  /** Gives the engine what the cluster holds, and then the inputs. */
  provide({ existing = [], base = [], crds = [], provenance: read = new Map() }: Held): void {
    const { engine, provenance, inputs } = this;
    for (const [object, from] of read) provenance.set(object, from);
    const indexed = engine.reads.length;
    if (this.unit.isPartial) engine.markPartial();
    if (this.options.deleting) {
      engine.load({ existing, base, crds: [...crds, ...inputs], provenance });
      for (const object of inputs) engine.expectDeletion(object);
    } else engine.load({ existing, base, crds, inputs, provenance });
    if (engine.reads.length > indexed && !this.options.deleting) this.indexAgain();
  }

  /** Replaces the source of this id, or adds it. Gives the kinds whose look-ups may now find something else. */
  update(source: Source): ReadonlySet<string> {
    const index = this.sources.findIndex(({ id }) => id === source.id);
    if (index >= 0) this.sources[index] = source;
    else this.sources.push(source);
    const surveyed = this.surveying.replace(source) ? [SURVEYED] : [];
    const indexed = this.engine.reads.length;
    const touched = this.reindex(source, indexerFor(this.engine, [this.webhooks]));
    if (this.engine.reads.length > indexed) this.indexAgain();
    return new Set([...surveyed, ...touched.flatMap((object) => this.engine.kindsTouchedBy(object))]);
  }

  /** To be called before an object of the source is judged. */
  lookFrom(source: Source): void {
    if (source !== this.vantage) this.engine.lookFrom(resolve(source.path));
    this.vantage = source;
  }

  private keep({ id }: Source, kept: readonly Kept[]): void {
    for (const { object, from } of kept) this.provenance.set(object, from);
    if (kept.length > 0) this.kept.set(id, kept);
    else this.kept.delete(id);
  }

  /** A kept object has named a further kind that rules look up, as a policy names the kind of its parameters. */
  private indexAgain(): void {
    const index = indexerFor(this.engine);
    const judged = new Set(this.sources.map(({ id }) => id));
    const neighbours = (this.unit.neighbours ?? []).filter(({ id }) => !judged.has(id));
    for (const source of [...neighbours, ...this.sources]) this.reindex(source, index);
  }

  /** Gives the kept objects that have gone or come. */
  private reindex(source: Source, index: (source: Source) => Kept[]): JsonObject[] {
    const [before, after] = [this.kept.get(source.id) ?? [], index(source)];
    const [old, inputs] = [objectsOf(before), objectsOf(after)];
    if (equal(old, inputs)) return [];
    for (const { object, from } of before) this.engine.retract(object, from);
    this.keep(source, after);
    this.engine.load({ inputs, provenance: this.provenance });
    return [
      ...old.filter((object, i) => !equal(object, inputs[i])),
      ...inputs.filter((object, i) => !equal(object, old[i])),
    ];
  }
}
