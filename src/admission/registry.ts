import type { KindId } from "../schema/definition.ts";
import { groupKind, type Kind } from "./kind.ts";
import { KindCache } from "./kind-cache.ts";
import { type Conversion, type Embedding, embeddingsOf, type Pack } from "./pack.ts";
import type { Mutation, MutationStage, Operation, Rule } from "./rule.ts";

/** A rule or a mutation, for one of its kinds. Hooks come in many shapes, which is slow to read; these have one. */
export interface Registered<H> {
  readonly hook: H;
  readonly id: string;
  readonly pack: Pack;
  readonly kind: Kind;
  readonly reads: readonly Kind[];
  readonly restatesCrd: boolean;
}

/** What runs on one operation. */
export interface Steps {
  /** In stages: each pack's restated CRD rules, then its own; the warnings of all packs come last. */
  readonly rules: readonly (readonly Registered<Rule>[])[];
  readonly mutations: Readonly<Record<MutationStage, readonly Registered<Mutation>[]>>;
}

/** All that the packs have for one version of a kind. The rules are those of every version. */
export interface KindHooks {
  readonly steps: Readonly<Record<Operation, Steps>>;
  readonly embeddings: readonly Embedding[];
  readonly conversion: Conversion | undefined;
}

export const kindsOf = ({ kind }: Rule | Mutation): readonly Kind[] => ("version" in kind ? [kind] : kind);

export const runsOn = ({ operations }: Rule | Mutation, operation: Operation) =>
  operations ? operations.includes(operation) : operation !== "DELETE";

function stepsOf(operation: Operation, byPack: Registered<Rule>[][], all: Registered<Mutation>[]): Steps {
  const due = byPack.map((rules) => rules.filter(({ hook }) => runsOn(hook, operation)));
  const errors = due.map((rules) => rules.filter(({ hook }) => hook.effect !== "harms"));
  const stages = [
    ...errors.flatMap((rules) => [rules.filter((rule) => rule.restatesCrd), rules.filter((rule) => !rule.restatesCrd)]),
    due.flat().filter(({ hook }) => hook.effect === "harms"),
  ];
  const at = (stage: MutationStage) => all.filter(({ hook }) => hook.stage === stage && runsOn(hook, operation));
  return {
    rules: stages.filter((stage) => stage.length > 0),
    mutations: { default: at("default"), webhook: at("webhook"), prepare: at("prepare"), store: at("store") },
  };
}

/** Finds the hooks of a kind. */
export class Registry {
  /** The kinds that some hook looks up, each once. */
  readonly reads: readonly Kind[];
  private readonly packs: readonly Pack[];
  private readonly byKind = new KindCache((id) => this.gather(id));

  constructor(packs: readonly Pack[]) {
    this.packs = packs;
    const reads = packs.flatMap((pack) => [...pack.rules, ...(pack.mutations ?? [])]).flatMap((h) => h.reads ?? []);
    this.reads = [...new Map(reads.map((kind) => [groupKind(kind), kind])).values()];
  }

  hooksOf(id: KindId): KindHooks {
    return this.byKind.get(id);
  }

  private gather({ group, version, kind }: KindId): KindHooks {
    const matches = (other: Kind) => other.kind === kind && other.group === group;
    function register<H extends Rule | Mutation>(pack: Pack, hooks: readonly H[] = []): Registered<H>[] {
      const registered: Registered<H>[] = [];
      for (const hook of hooks) {
        for (const own of kindsOf(hook)) {
          if (!matches(own)) continue;
          const restatesCrd = "restatesCrd" in hook && hook.restatesCrd === true;
          registered.push({ hook, id: hook.id, pack, kind: own, reads: hook.reads ?? [], restatesCrd });
        }
      }
      return registered;
    }
    const rules = this.packs.map((pack) => register(pack, pack.rules));
    const mutations = this.packs
      .flatMap((pack) => register(pack, pack.mutations))
      .filter(({ kind }) => kind.version === version);
    const on = (operation: Operation) => stepsOf(operation, rules, mutations);
    return {
      steps: { CREATE: on("CREATE"), UPDATE: on("UPDATE"), DELETE: on("DELETE") },
      embeddings: embeddingsOf(this.packs).filter(({ host }) => matches(host)),
      conversion: this.packs.flatMap((pack) => pack.conversions ?? []).find(({ hub }) => matches(hub)),
    };
  }
}
