// What the inputs need of a cluster.

import { isEncrypted } from "../../admission/decision.ts";
import type { Engine } from "../../admission/engine.ts";
import { groupKind, type Kind, kindOf } from "../../admission/kind.ts";
import { metadataText } from "../../admission/metadata.ts";
import type { Pack } from "../../admission/pack.ts";
import { isAdmissionChain, Registry } from "../../admission/registry.ts";
import type { Policy } from "../../config/policy.ts";
import type { JsonObject } from "../../util/json.ts";
import type { Observer } from "../indexing.ts";
import type { Demands } from "./demands.ts";

/** An object of the inputs, without its content. */
export interface Wanted {
  readonly id: Kind;
  readonly namespace: string;
  readonly name: string;
}

export interface Needs {
  readonly objects: Wanted[];
  /** Their kinds and those of the documents inside them, by `groupKind`. */
  readonly kinds: Map<string, Kind>;
  /** The kinds that occur outside a folder walk. */
  readonly named: Set<string>;
  readonly demands: Demands;
}

export const wantedOf = (object: JsonObject, fallback: string): Wanted => ({
  id: kindOf(object),
  namespace: metadataText(object, "namespace") || fallback,
  name: metadataText(object, "name"),
});

/** Adds to `needs` as the inputs are indexed. */
export function needsObserver(
  needs: Needs,
  engine: Engine,
  { policy, namespace }: { policy: Policy; namespace: string },
): Observer {
  const registry = new Registry(engine.packs);
  return {
    wanted: () => true,
    see({ object }, source) {
      const wanted = wantedOf(object, namespace);
      if (isEncrypted(object) || policy.skips(wanted.id)) return;
      const { embeddings } = registry.hooksOf(wanted.id);
      const inside = embeddings.map(({ kind }) => kind).filter((kind) => engine.embeds(object, kind));
      for (const kind of [wanted.id, ...inside]) needs.kinds.set(groupKind(kind), kind);
      if (!source.walked) needs.named.add(groupKind(wanted.id));
      needs.objects.push(wanted);
      needs.demands.add(object, engine);
    },
  };
}

/** The admission chain and the references ask for single namespaces and objects, which takes fewer rights. */
const listsWholeKinds = (pack: Pack) => !isAdmissionChain(pack) && !pack.surveyor;

/** What the hooks of these packs may look up in any namespace, while they judge the inputs. */
export function readsOf({ kinds }: Needs, packs: readonly Pack[], deleting: boolean): Kind[] {
  const registry = new Registry(packs.filter(listsWholeKinds));
  const reads = [...kinds.values()]
    .map((kind) => registry.hooksOf(kind).steps)
    .flatMap((steps) => (deleting ? [steps.DELETE] : [steps.CREATE, steps.UPDATE]))
    .flatMap(({ rules, mutations }) => [...rules.flat(), ...Object.values(mutations).flat()])
    .flatMap((hook) => hook.reads);
  return [...new Map(reads.map((kind) => [groupKind(kind), kind])).values()];
}
