import type { KindId } from "../schema/definition.ts";
import { type Controller, PARENT_KINDS } from "./children.ts";
import type { Cluster } from "./cluster.ts";
import { FieldIndex } from "./field-index.ts";
import { ANY_KIND, groupKind, type Kind } from "./kind.ts";
import { KindCache } from "./kind-cache.ts";
import { type Conversion, type Embedding, embeddingsOf, type Pack, phaseOf } from "./pack.ts";
import { type Mutation, type MutationStage, type Operation, PHASES, type Rule } from "./rule.ts";

/** What the registry reads of a rule, a mutation or a controller. */
type Dispatched = Pick<
  Rule,
  "id" | "kind" | "reads" | "alsoReads" | "alsoKeeps" | "when" | "whenKnown" | "appliesIn" | "restatesCrd"
>;

/** A hook, for one of its kinds. Hooks come in many shapes, which is slow to read; these have one. */
export interface Registered<H> {
  readonly hook: H;
  readonly id: string;
  readonly pack: Pack;
  readonly kind: Kind;
  readonly reads: readonly Kind[];
  readonly alsoReads: Rule["alsoReads"];
  readonly restatesCrd: boolean;
  /** Of its `when`, in the index of fields. */
  readonly slot: number | undefined;
  /** Each as a `groupKind`. */
  readonly whenKnown: readonly string[] | undefined;
  readonly appliesIn: Rule["appliesIn"];
}

/** What runs on one operation. */
export interface Steps {
  /** In stages: by phase, each pack's restated CRD rules and then its own. The warnings of all packs come last. */
  readonly rules: readonly (readonly Registered<Rule>[])[];
  readonly fields: FieldIndex;
  readonly mutations: Readonly<Record<MutationStage, readonly Registered<Mutation>[]>>;
  readonly controllers: readonly Registered<Controller>[];
}

/** All that the packs have for one version of a kind. The rules are those of every version. */
export interface KindHooks {
  readonly steps: Readonly<Record<Operation, Steps>>;
  /** What can refuse a child whose template is valid, with the fields for their `when`. */
  readonly beyondValidation: { readonly hooks: readonly Registered<object>[]; readonly fields: FieldIndex };
  readonly embeddings: readonly Embedding[];
  readonly conversion: Conversion | undefined;
}

/** The hooks that one pack has for a kind. */
interface Share {
  readonly pack: Pack;
  readonly rules: readonly Rule[];
  readonly mutations: readonly Mutation[];
  readonly controllers: readonly Controller[];
}

export const kindsOf = ({ kind }: Pick<Rule, "kind">): readonly Kind[] => ("version" in kind ? [kind] : kind);

const fieldsOf = ({ when = [] }: Dispatched, kind: Kind) => (typeof when === "function" ? when(kind) : when);

export const runsOn = ({ operations }: Rule | Mutation, operation: Operation) =>
  operations ? operations.includes(operation) : operation !== "DELETE";

/** A child's warnings are not reported, and a quota is charged once, for an object with all its descendants. */
export const canRefuseChild = (hook: Rule | Mutation, pack: Pack) =>
  "stage" in hook || (hook.effect !== "harms" && phaseOf(hook, pack) !== "quota");

/** A mutation counts if it follows objects of the cluster, as a LimitRange's defaults do. */
function beyondValidation({ pack, rules, mutations }: Share): Dispatched[] {
  return [
    ...rules.filter((rule) => phaseOf(rule, pack) !== "validation" && canRefuseChild(rule, pack)),
    ...mutations.filter(({ whenKnown }) => whenKnown),
  ].filter((hook) => runsOn(hook, "CREATE"));
}

/** The API server's own plugins and policies, which a webhook leaves to it. */
export const isAdmissionChain = ({ phase }: Pack) => phase === "plugin" || phase === "policy";

/** What a webhook watches. */
export const webhookReadsOf = (packs: readonly Pack[]) =>
  declaredReadsOf(packs.filter((pack) => !isAdmissionChain(pack)));

const hooksIn = (packs: readonly Pack[]): Dispatched[] =>
  packs.flatMap(({ rules, mutations = [], controllers = [] }) => [...rules, ...mutations, ...controllers]);

const distinct = (kinds: readonly Kind[]) => [...new Map(kinds.map((kind) => [groupKind(kind), kind])).values()];

function inStages(byPack: readonly (readonly Registered<Rule>[])[]): Registered<Rule>[][] {
  const errors = PHASES.flatMap((phase) =>
    byPack.map((rules) => rules.filter(({ hook, pack }) => hook.effect !== "harms" && phaseOf(hook, pack) === phase)),
  ).filter((rules) => rules.length > 0);
  return [
    ...errors.flatMap((rules) => [rules.filter((rule) => rule.restatesCrd), rules.filter((rule) => !rule.restatesCrd)]),
    byPack.flat().filter(({ hook }) => hook.effect === "harms"),
  ];
}

/** The kinds that some hook of these packs looks up, each once, whatever the cluster holds. */
export function declaredReadsOf(packs: readonly Pack[]): Kind[] {
  const kinds = new Set<Kind>();
  for (const { reads } of hooksIn(packs)) if (reads) for (const kind of reads) kinds.add(kind);
  return distinct([...kinds]);
}

/** Of the packs that have any hook for a kind. */
function sharesOf(packs: readonly Pack[], matches: (kind: Kind) => boolean): Share[] {
  const isFor = (hook: Dispatched) => kindsOf(hook).some(matches);
  return packs
    .map((pack) => ({
      pack,
      rules: pack.rules.filter(isFor),
      mutations: pack.mutations?.filter(isFor) ?? [],
      controllers: pack.controllers?.filter(isFor) ?? [],
    }))
    .filter(({ rules, mutations, controllers }) => rules.length + mutations.length + controllers.length > 0);
}

/** Finds the hooks of a kind. */
export class Registry {
  private readonly packs: readonly Pack[];
  /** The hooks whose reads depend on the cluster. */
  private readonly naming: readonly Dispatched[];
  private readonly declaredReads: readonly Kind[];
  private readonly byKind = new KindCache((id) => this.gather(id));

  constructor(packs: readonly Pack[]) {
    this.packs = packs;
    this.naming = hooksIn(packs).filter(({ alsoReads, alsoKeeps }) => alsoReads ?? alsoKeeps);
    this.declaredReads = declaredReadsOf(packs);
  }

  /** With the kinds that kept objects name. `clusterFor` gives the cluster as a hook with these reads sees it. */
  readsIn(clusterFor: (reads: readonly Kind[]) => Cluster): Kind[] {
    const named = this.naming.flatMap(({ reads = [], alsoReads, alsoKeeps }) =>
      [alsoReads, alsoKeeps].flatMap((name) => (name ? clusterFor(reads).derive(name) : [])),
    );
    const parents = () => this.packs.flatMap(({ controllers = [] }) => controllers.flatMap(kindsOf));
    return distinct([...this.declaredReads, ...named.flatMap((kind) => (kind === PARENT_KINDS ? parents() : kind))]);
  }

  hooksOf(id: KindId): KindHooks {
    return this.byKind.get(id);
  }

  private gather(id: KindId): KindHooks {
    const matches = (other: Kind) => other === ANY_KIND || (other.kind === id.kind && other.group === id.group);
    const fields = new FieldIndex();
    function register<H extends Dispatched>(pack: Pack, hooks: readonly H[], index = fields): Registered<H>[] {
      return hooks.flatMap((hook) =>
        kindsOf(hook)
          .filter(matches)
          .map((kind) => ({
            hook,
            id: hook.id,
            pack,
            kind,
            reads: hook.reads ?? [],
            alsoReads: hook.alsoReads,
            restatesCrd: hook.restatesCrd === true,
            slot: hook.when && index.add(() => fieldsOf(hook, kind)),
            whenKnown: hook.whenKnown?.map(groupKind),
            appliesIn: hook.appliesIn,
          })),
      );
    }
    const shares = sharesOf(this.packs, matches);
    const rules = shares.map((share) => register(share.pack, share.rules));
    const controllers = shares.flatMap((share) => register(share.pack, share.controllers));
    const mutations = shares
      .flatMap((share) => register(share.pack, share.mutations))
      .filter(({ kind }) => kind === ANY_KIND || kind.version === id.version);
    const stages = inStages(rules);
    function on(operation: Operation): Steps {
      const at = (stage: MutationStage) =>
        mutations.filter(({ hook }) => hook.stage === stage && runsOn(hook, operation));
      return {
        rules: stages
          .map((stage) => stage.filter(({ hook }) => runsOn(hook, operation)))
          .filter((stage) => stage.length > 0),
        fields,
        mutations: {
          default: at("default"),
          plugin: at("plugin"),
          policy: at("policy"),
          webhook: at("webhook"),
          prepare: at("prepare"),
          store: at("store"),
        },
        controllers,
      };
    }
    const fewFields = new FieldIndex();
    const beyond = shares.flatMap((share) => register(share.pack, beyondValidation(share), fewFields));
    return {
      beyondValidation: { hooks: beyond, fields: fewFields },
      steps: { CREATE: on("CREATE"), UPDATE: on("UPDATE"), DELETE: on("DELETE") },
      embeddings: embeddingsOf(this.packs).filter(({ host }) => matches(host)),
      conversion: this.packs.flatMap((pack) => pack.conversions ?? []).find(({ hub }) => matches(hub)),
    };
  }
}
