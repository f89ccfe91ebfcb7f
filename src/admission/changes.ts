import type { Field } from "../field/field.ts";
import type { KindDefinition } from "../schema/definition.ts";
import type { World } from "./cluster-view.ts";
import { ANY_KIND, groupKind, type Kind, kindOf } from "./kind.ts";
import type { Entry } from "./store.ts";

/** One name, before and after the inputs are applied. Each object is worked out when it is read. */
export interface Change<T> {
  readonly name: string;
  readonly definition: KindDefinition;
  readonly hasController: boolean;
  /** What the cluster holds. */
  readonly stored: Field<T> | undefined;
  /** What an input makes of it. */
  readonly input: Field<T> | undefined;
}

function changeOf<T>(world: World, kind: Kind<T>, name: string, entry: Entry): Change<T> | undefined {
  const own = kindOf(entry.object);
  const { definition } = world.catalogue.resolve(own);
  if (!definition) return undefined;
  const [stored, input] = entry.origin === "input" ? [entry.earlier, entry] : [entry, undefined];
  const seenAs: Kind<T> = kind === ANY_KIND ? own : kind;
  return {
    name,
    definition,
    hasController: world.registry.hooksOf(own).steps.CREATE.controllers.length > 0,
    get stored() {
      return stored && world.view(stored, seenAs);
    },
    get input() {
      return input && world.view(input, seenAs);
    },
  };
}

/** An old version that no input replaces is left out: it may be what the change removes. */
export function changesIn<T>(world: World, kind: Kind<T>, namespace: string): Change<T>[] {
  const { state } = world;
  return (kind === ANY_KIND ? state.kinds() : [groupKind(kind)])
    .map((key) => state.storeOf(key))
    .flatMap((store) => (store?.coverage === "unknown" ? [] : [...(store?.current.get(namespace) ?? [])]))
    .flatMap(([name, slot]) => {
      const entry = state.choose(slot);
      return entry && entry.origin !== "base" ? [{ name, entry }] : [];
    })
    .sort((a, b) => a.entry.order - b.entry.order)
    .flatMap(({ name, entry }) => changeOf(world, kind, name, entry) ?? []);
}
