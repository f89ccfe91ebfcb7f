// One cluster, before and after the change.
import { Engine } from "../../admission/engine.ts";
import { textAt } from "../../field/path.ts";
import { fileSource } from "../../sources/documents.ts";
import { diskFiles } from "../../sources/files.ts";
import type { Source } from "../../sources/source.ts";
import { groupBy } from "../../util/collections.ts";
import { clone } from "../../util/json.ts";
import { lazy } from "../../util/lazy.ts";
import type { ClusterModel } from "../cluster-model.ts";
import type { Judgeable } from "../indexing.ts";
import type { Subject } from "../judge.ts";
import { type Held, joinHeld } from "../state.ts";
import type { OldSide, OldUnit } from "./old.ts";
import { type KeyOf, type Placed, pair, placedIn, placeOf } from "./pairs.ts";

/** Helm, Argo CD and Flux can be told to delete an object and create it anew, rather than update it. */
export function isRecreated({ object, applying }: Judgeable): boolean {
  const annotation = (key: string) => textAt(object, "metadata", "annotations", key);
  return (
    applying?.recreates === true ||
    annotation("helm.sh/hook") + annotation("argocd.argoproj.io/hook") !== "" ||
    annotation("argocd.argoproj.io/sync-options").includes("Force=true") ||
    annotation("kustomize.toolkit.fluxcd.io/force").toLowerCase() === "enabled"
  );
}

/** It knows no CRD, so that both sides agree on which kinds have a namespace. */
function keysFor({ options }: ClusterModel): KeyOf {
  const engine = new Engine(options);
  return (object) => {
    const { groupKind, namespace, name } = engine.identityOf(object);
    return name === "" ? undefined : `${groupKind} ${namespace}/${name}`;
  };
}

export class Comparison {
  /** The objects of the sources that may differ. */
  readonly today: readonly Placed[];
  readonly old: readonly Placed[];
  readonly keyOf: KeyOf;
  readonly cluster: ClusterModel;
  readonly oldUnit: OldUnit;
  /** The cluster as the base made it. Most runs never ask. */
  readonly oldCluster: () => ClusterModel;
  private readonly side: OldSide;
  private readonly pairs: ReadonlyMap<string, Placed>;

  constructor(cluster: ClusterModel, side: OldSide, held: Held) {
    const { unit } = cluster;
    const { sources, neighbours = [] } = unit;
    const oldUnit = side.units.find(({ name }) => name === unit.name) ?? { sources: [], neighbours: [] };
    this.cluster = cluster;
    this.side = side;
    this.oldUnit = oldUnit;
    this.keyOf = keysFor(cluster);
    this.today = [
      ...placedIn(
        [...sources, ...neighbours].filter((source) => !side.isSame(source)),
        this.keyOf,
      ),
    ];
    this.old = [...placedIn([...oldUnit.sources, ...oldUnit.neighbours], this.keyOf)];
    this.pairs = new Map([...this.movedHere(), ...pair(this.today, this.old)]);
    this.oldCluster = lazy(() => {
      const model = cluster.variant([...oldUnit.neighbours, ...oldUnit.sources], side.isSame);
      model.provide(held);
      return model;
    });
  }

  /** What an object was at the base, if it was there. To be asked before the engine edits it. */
  previous({ source, manifest }: Omit<Subject<Judgeable>, "cluster">): Omit<Placed, "key"> | undefined {
    const key = this.keyOf(manifest.object);
    if (this.side.isSame(source)) return { source, manifest: { ...manifest, object: clone(manifest.object) } };
    return key === undefined ? undefined : this.pairs.get(placeOf({ source, key }));
  }

  /** With the old objects that rules may look up: those whose name tells which they are, and that will not be pruned. */
  state(held: Held): Held {
    const { engine, inputs } = this.cluster;
    const today = groupBy(inputs, this.keyOf);
    const recreated = new Set(this.today.filter(({ manifest }) => isRecreated(manifest)).map(({ key }) => key));
    const base = [...groupBy(this.old, ({ key }) => key)].flatMap(([key, [only, ...others]]) => {
      if (!only || others.length > 0 || recreated.has(key) || !engine.matters(only.manifest.object)) return [];
      const count = today.get(key)?.length ?? 0;
      return count === 1 || (count === 0 && !only.manifest.applying?.prunes) ? [only.manifest.object] : [];
    });
    return joinHeld(held, { base });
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
    return pair([...inFiles, ...placedIn(elsewhere.flatMap(now), this.keyOf)], [...placedIn(elsewhere, this.keyOf)]);
  }
}
