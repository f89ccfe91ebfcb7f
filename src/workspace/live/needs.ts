// What the inputs need of a cluster, found by one pass over them.
import { type Engine, isEncrypted } from "../../admission/engine.ts";
import { groupKind, type Kind, kindOf } from "../../admission/kind.ts";
import { metadataText } from "../../admission/metadata.ts";
import type { Pack } from "../../admission/pack.ts";
import { Registry } from "../../admission/registry.ts";
import type { Policy } from "../../config/policy.ts";
import { documentsOf, isJudgeable } from "../../sources/documents.ts";
import type { Input } from "../../sources/input.ts";
import type { JsonObject } from "../../util/json.ts";

/** An object of the inputs, without its content. */
export interface Wanted {
  readonly id: Kind;
  readonly namespace: string;
  readonly name: string;
}

export interface Needs {
  readonly objects: readonly Wanted[];
  /** Their kinds and those of the documents inside them, by `groupKind`. */
  readonly kinds: ReadonlyMap<string, Kind>;
  /** The kinds that occur outside a folder walk. */
  readonly named: ReadonlySet<string>;
}

export const wantedOf = (object: JsonObject, fallback: string): Wanted => ({
  id: kindOf(object),
  namespace: metadataText(object, "namespace") || fallback,
  name: metadataText(object, "name"),
});

export function needsOf(
  engine: Engine,
  inputs: readonly Input[],
  { policy, namespace }: { policy: Policy; namespace: string },
): Needs {
  const registry = new Registry(engine.packs);
  const needs = { objects: [] as Wanted[], kinds: new Map<string, Kind>(), named: new Set<string>() };
  for (const input of inputs) {
    for (const document of documentsOf(input, input.text(), engine.packs)) {
      if (!isJudgeable(document) || isEncrypted(document.object)) continue;
      const wanted = wantedOf(document.object, namespace);
      if (policy.skips(wanted.id)) continue;
      const { embeddings } = registry.hooksOf(wanted.id);
      const inside = embeddings.map(({ kind }) => kind).filter((kind) => engine.embeds(document.object, kind));
      for (const kind of [wanted.id, ...inside]) needs.kinds.set(groupKind(kind), kind);
      if (input.named) needs.named.add(groupKind(wanted.id));
      needs.objects.push(wanted);
    }
  }
  return needs;
}

/** What the hooks of these packs may look up while they judge the inputs. */
export function readsOf({ kinds }: Needs, packs: readonly Pack[], deleting: boolean): Kind[] {
  const registry = new Registry(packs);
  const reads = [...kinds.values()]
    .map((kind) => registry.hooksOf(kind).steps)
    .flatMap((steps) => (deleting ? [steps.DELETE] : [steps.CREATE, steps.UPDATE]))
    .flatMap(({ rules, mutations }) => [...rules.flat(), ...Object.values(mutations).flat()])
    .flatMap((hook) => hook.reads);
  return [...new Map(reads.map((kind) => [groupKind(kind), kind])).values()];
}
