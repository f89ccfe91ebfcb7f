// One cluster, before and after the change.
import { metadataText } from "../../admission/metadata.ts";
import { fileSource } from "../../sources/documents.ts";
import { diskFiles } from "../../sources/files.ts";
import type { Source } from "../../sources/source.ts";
import { groupBy } from "../../util/collections.ts";
import { clone, equal } from "../../util/json.ts";
import { lazy } from "../../util/lazy.ts";
import type { ClusterModel } from "../cluster-model.ts";
import type { Judgeable } from "../indexing.ts";
import type { Subject } from "../judge.ts";
import { type Held, joinHeld } from "../state.ts";
import { isRecreated } from "./as-stored.ts";
import type { OldSide, OldUnit } from "./old.ts";
import { type KeyOf, keysFor, type Placed, pair, placedIn, placeOf } from "./pairs.ts";

/** An object that is created, edited or taken out. */
export interface Change {
  readonly before: Placed | undefined;
  readonly after: Placed | undefined;
}

/** What a cluster is provided with: by the run's own paths, which the base has too, and by anything else. */
export interface Provided {
  readonly shared: Held;
  readonly own: Held;
}

export class Comparison {
  readonly cluster: ClusterModel;
  readonly side: OldSide;
  readonly keyOf: KeyOf;
  /** The cluster as the base made it. Most runs never ask. */
  readonly oldCluster: () => ClusterModel;
  readonly changes = lazy(() => [...this.edits(), ...this.removals()]);
  private readonly held: Held;
  /** The objects of the sources that may differ. */
  private readonly today: readonly Placed[];
  private readonly old: readonly Placed[];
  private readonly oldSources: ReadonlyMap<string, Source>;
  private readonly pairs: ReadonlyMap<string, Placed>;
  /** The keys of objects that were read from a cluster, which knows better than Git what they replace. */
  private readonly stored: ReadonlySet<string>;
  /** Today's sources of which something could not be read or built. */
  private readonly broken = new Set<Source>();

  constructor(cluster: ClusterModel, side: OldSide, { shared, own }: Provided) {
    const { sources, neighbours = [], name } = cluster.unit;
    const oldUnit: OldUnit = side.units.find((unit) => unit.name === name) ?? { sources: [], neighbours: [] };
    const oldSources = [...oldUnit.neighbours, ...oldUnit.sources];
    const differing = [...neighbours, ...sources].filter((source) => !side.isSame(source));
    this.cluster = cluster;
    this.side = side;
    this.keyOf = keysFor(cluster.options);
    this.held = joinHeld(shared, own);
    const { existing = [], base = [] } = this.held;
    this.stored = new Set([...existing, ...base].filter((object) => metadataText(object, "uid")).map(this.keyOf));
    this.today = [...placedIn(differing, this.keyOf, (source) => this.broken.add(source))];
    this.old = [...placedIn(oldSources, this.keyOf)];
    this.oldSources = new Map(oldSources.map((source) => [source.id, source]));
    this.pairs = new Map([...this.movedHere(), ...pair(this.today, this.old)]);
    this.oldCluster = lazy(() => {
      const model = cluster.variant(oldSources, side.isSame);
      model.provide(joinHeld(side.held ?? shared, own));
      return model;
    });
  }

  /** Where an object was at the base, or else where it would have been. */
  before(today: Source, key: string): Omit<Placed, "manifest"> | undefined {
    const source = this.side.isSame(today) ? today : this.oldSources.get(today.id);
    return this.pairs.get(placeOf({ source: today, key })) ?? (source && { source, key });
  }

  /** Whether the change touches a source's file, or is why the source is there. */
  isTouched(source: Source): boolean {
    return this.side.isTouched(source) || !(this.side.isSame(source) || this.oldSources.has(source.id));
  }

  /** The old manifest that an apply replaces, if Git is all that tells. To be asked before the engine edits the new. */
  replaced({ source, manifest }: Subject<Judgeable>): Omit<Placed, "key"> | undefined {
    const key = this.keyOf(manifest.object);
    if (isRecreated(manifest) || this.stored.has(key)) return undefined;
    if (this.side.isSame(source)) return { source, manifest: { ...manifest, object: clone(manifest.object) } };
    return this.pairs.get(placeOf({ source, key }));
  }

  /** With the old objects that rules may look up: those whose name tells which they are, and that will not be pruned. */
  state(): Held {
    const { engine, inputs } = this.cluster;
    const today = groupBy(inputs, this.keyOf);
    const recreated = new Set(this.today.filter(({ manifest }) => isRecreated(manifest)).map(({ key }) => key));
    const base = [...groupBy(this.old, ({ key }) => key)].flatMap(([key, [only, ...others]]) => {
      if (!only || others.length > 0 || recreated.has(key) || this.stored.has(key)) return [];
      const { object, applying } = only.manifest;
      const count = today.get(key)?.length ?? 0;
      return (count === 1 || (count === 0 && !applying?.prunes)) && engine.matters(object) ? [object] : [];
    });
    return joinHeld(this.held, { base });
  }

  private *edits(): Iterable<Change> {
    // Of two in one source, the cluster is left with the last.
    for (const [place, after] of new Map(this.today.map((placed) => [placeOf(placed), placed]))) {
      const before = this.pairs.get(place);
      if (!equal(before?.manifest.object, after.manifest.object)) yield { before, after };
    }
  }

  private *removals(): Iterable<Change> {
    const { name, sources, notBuilt = [] } = this.cluster.unit;
    const unknown = new Set([...notBuilt, ...Array.from(this.broken, ({ id }) => id)]);
    // A root that is missing may only be one that a broken root would have produced.
    const present = [...this.broken].some(({ root }) => root) ? new Set(sources.map(({ id }) => id)) : undefined;
    const carriedOn = new Set([...this.pairs.values()].map(placeOf));
    // Sources without a cluster may be those of several, so only in a cluster does one root stand in for another.
    const kept = new Set(name === undefined ? [] : this.today.map(({ key }) => key));
    for (const [place, before] of new Map(this.old.map((placed) => [placeOf(placed), placed]))) {
      const { id, root } = before.source;
      const isUnknown = unknown.has(id) || (root !== undefined && present?.has(id) === false);
      if (!isUnknown && !carriedOn.has(place) && !kept.has(before.key)) yield { before, after: undefined };
    }
  }

  /** Objects that have come from a file outside the paths that are checked. */
  private movedHere(): Map<string, Placed> {
    const { elsewhere } = this.side;
    const inFiles = this.today.filter(({ source }) => source.input?.isFile);
    if (elsewhere.length === 0 || inFiles.length === 0) return new Map();
    const now = ({ input }: Source) =>
      input && diskFiles.typeOf(input.file) === "file" && !diskFiles.escapes(input.file, input.file)
        ? fileSource({ ...input, text: () => diskFiles.read(input.file) }, this.cluster.engine.packs)
        : [];
    const stayed = new Set(Array.from(placedIn(elsewhere.flatMap(now), this.keyOf), placeOf));
    return pair(
      inFiles,
      [...placedIn(elsewhere, this.keyOf)].filter((placed) => !stayed.has(placeOf(placed))),
    );
  }
}
