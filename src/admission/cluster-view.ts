import type { Field } from "../field/field.ts";
import { PlainFault } from "../util/errors.ts";
import { memoize } from "../util/lazy.ts";
import type { Catalogue } from "./catalogue.ts";
import { type Change, changesIn } from "./changes.ts";
import type { Cluster, Lookup } from "./cluster.ts";
import { groupKind, type Kind } from "./kind.ts";
import type { Registry } from "./registry.ts";
import type { Target } from "./rule.ts";
import type { State } from "./state.ts";
import type { Entry, Identity, Store } from "./store.ts";

export interface World {
  readonly state: State;
  readonly target: Target;
  readonly catalogue: Catalogue;
  readonly registry: Registry;
  /** A kept object as rules see it; `undefined` while it is being prepared. */
  view<T>(entry: Entry, kind: Kind<T>): Field<T> | undefined;
}

const UNKNOWN = { state: "unknown" } as const;

/** A text that is made anew must also be hashed anew. */
const keyOf = memoize((kind: Kind) => groupKind(kind));

const files = new WeakMap<Field<unknown>, string>();

/** The cluster as hooks see it, while they judge one object. */
export class ClusterView implements Cluster {
  /** What the hook that is running may look up. */
  reads: readonly Kind[];
  private readonly world: World;
  private readonly asker: (() => Identity) | undefined;

  constructor(world: World, asker?: () => Identity, reads: readonly Kind[] = []) {
    this.world = world;
    this.asker = asker;
    this.reads = reads;
  }

  get target(): Target {
    return this.world.target;
  }

  find<T>(kind: Kind<T>, name: string, namespace = ""): Lookup<T> {
    const store = this.storeOf(kind);
    const slot = store?.find({ namespace, name });
    if (slot) {
      const entry = this.world.state.choose(slot);
      const object = entry && this.view(entry, kind);
      return object ? { state: "found", object } : UNKNOWN;
    }
    if (this.world.state.isPartial) return UNKNOWN;
    const asker = store && this.asker?.();
    const absence = store?.absence(asker?.groupKind === keyOf(kind) ? asker : undefined) ?? "unknown";
    return absence === "unknown" ? UNKNOWN : { state: "absent", certain: absence === "certain" };
  }

  list<T>(kind: Kind<T>): readonly Field<T>[] {
    const namespaces = [...(this.storeOf(kind)?.current.values() ?? [])];
    return namespaces
      .flatMap((names) => [...names.values()])
      .flatMap((slot) => this.world.state.choose(slot) ?? [])
      .sort((a, b) => a.order - b.order)
      .flatMap((entry) => this.view(entry, kind) ?? []);
  }

  names(kind: Kind, namespace = ""): Iterable<string> {
    return this.storeOf(kind)?.current.get(namespace)?.keys() ?? [];
  }

  changes<T>(kind: Kind<T>, namespace = ""): readonly Change<T>[] {
    return changesIn(this.world, kind, namespace);
  }

  fileOf(object: Field<unknown>): string | undefined {
    return files.get(object);
  }

  derive<V>(build: (cluster: Cluster) => V, key?: string): V {
    // What is derived is shared, so it cannot depend on who asks.
    return this.world.state.derive(key ?? build, () => build(new ClusterView(this.world, undefined, this.reads)));
  }

  private view<T>(entry: Entry, kind: Kind<T>): Field<T> | undefined {
    const object = this.world.view(entry, kind);
    if (object && entry.from) files.set(object, entry.from.file);
    return object;
  }

  private storeOf(kind: Kind): Store | undefined {
    if (!this.reads.includes(kind) && !this.reads.some((read) => keyOf(read) === keyOf(kind))) {
      throw new PlainFault(`it looks up ${kind.kind}, which is not in its \`reads\``);
    }
    const store = this.world.state.storeOf(keyOf(kind));
    return store?.coverage === "unknown" ? undefined : store;
  }
}
