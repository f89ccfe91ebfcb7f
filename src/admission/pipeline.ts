import { Field } from "../field/field.ts";
import type { Finding, Place, Problem } from "../field/problem.ts";
import { reportedBy } from "../field/rule-info.ts";
import { conform, dropMistyped } from "../schema/conform.ts";
import { decode } from "../schema/decode.ts";
import type { KindDefinition } from "../schema/definition.ts";
import { checkMetadata } from "../schema/metadata.ts";
import { isUnchanged } from "../schema/ratchet.ts";
import { validate } from "../schema/validate.ts";
import { type Deadline, never } from "../util/deadline.ts";
import { PlainFault } from "../util/errors.ts";
import type { JsonObject } from "../util/json.ts";
import type { Catalogue } from "./catalogue.ts";
import { type Child, type Descendant, MAX_GENERATIONS, throughParent } from "./children.ts";
import { ClusterView, type World } from "./cluster-view.ts";
import { ANY_KIND, groupKind, type Kind, kindOf } from "./kind.ts";
import { Ledger } from "./ledger.ts";
import { metadataText, prepareForStorage, settleNamespace } from "./metadata.ts";
import type { Conversion, Pack } from "./pack.ts";
import type { Registered, Registry, Steps } from "./registry.ts";
import type { Context, Mutation, Operation, Rule, Target } from "./rule.ts";

const STAGES = ["decode", "plugins", "webhook", "prepare", "schema", "rules", "store"] as const;
export type Stage = (typeof STAGES)[number];

/** Which part of the pipeline runs. All of it, unless said otherwise. */
export interface Scope {
  /** An object is always decoded and given the API server's defaults; without `decode`, silently. */
  readonly stages?: readonly Stage[] | undefined;
  /** Chooses among the rules and the `webhook` mutations. */
  readonly select?: ((hook: Rule | Mutation, pack: Pack) => boolean) | undefined;
  readonly deadline?: Deadline | undefined;
  /** What hooks see in place of the engine's target. */
  readonly target?: Target | undefined;
  /** In force if neither a CRD nor a pack has anything to say about the kind. */
  readonly fallback?: KindDefinition | undefined;
  /** For an apply: as `kubectl apply --server-side --force-conflicts` sends it, and so Flux and Helm 4. */
  readonly serverSide?: boolean | undefined;
  /** The object is on its way into a cluster, so nobody will decrypt it: `sops` is a field like any other. */
  readonly asItIs?: boolean | undefined;
}

export interface Environment extends World {
  readonly catalogue: Catalogue;
  readonly registry: Registry;
  readonly target: Target;
  /** The namespace of an object that names none. */
  readonly namespace: string;
}

/** A write, as it enters the pipeline. */
export interface Write {
  readonly operation: Operation;
  /** On delete, the stored one. The pipeline edits it in place, until it is what would be stored. */
  readonly object: JsonObject;
  /** For the pipeline: as stored, decoded, and in the object's version. */
  readonly old: JsonObject | undefined;
  /** About the way in which it is sent. */
  readonly findings?: readonly Finding[] | undefined;
}

interface Attributes extends Write {
  readonly definition: KindDefinition;
  readonly scope: Scope;
}

/** The object as the hooks for one version see it. */
interface View {
  readonly object: Field<JsonObject>;
  readonly context: Context<JsonObject>;
  /** The one that made the view, if it is in another version than the object. */
  readonly conversion: Conversion | undefined;
  /** By the slot of a rule's `when`. */
  readonly present: readonly boolean[];
}

/** Most hooks have nothing to say, and walking even an empty list of unknown type is slow. */
const isEmptyList = (problems: Iterable<Problem>) => Array.isArray(problems) && problems.length === 0;

/** One object's way through the API server's stages. It goes on after a stage that fails. */
export class Pipeline {
  private readonly environment: Environment;
  private readonly attributes: Attributes;
  private readonly ledger: Ledger;
  private readonly steps: Steps;
  private readonly conversion: Conversion | undefined;
  private readonly cluster: ClusterView;
  private children: readonly Descendant[] | undefined;
  private ownView: View | undefined;
  /** `null` if the object cannot be converted. */
  private hubView: View | null | undefined;
  /** Whether the object is known to hold only what its schema's types allow, so that no walk need look for more. */
  private isWellTyped = false;
  private late = false;

  constructor(environment: Environment, attributes: Attributes, ledger: Ledger) {
    this.environment = environment;
    this.attributes = attributes;
    this.ledger = ledger;
    const { object, definition, operation } = attributes;
    const { steps, conversion } = environment.registry.hooksOf(definition);
    this.steps = steps[operation];
    this.conversion = conversion;
    this.cluster = new ClusterView(environment, () => ({
      groupKind: groupKind(definition),
      namespace: metadataText(object, "namespace"),
      name: metadataText(object, "name"),
    }));
  }

  run(): void {
    const { stages = STAGES } = this.attributes.scope;
    this.decode(stages.includes("decode"));
    if (stages.includes("plugins")) this.mutate([...this.steps.mutations.plugin, ...this.steps.mutations.policy]);
    if (stages.includes("webhook")) this.callWebhooks();
    if (stages.includes("prepare")) this.prepare();
    if (stages.includes("schema")) this.validate();
    if (stages.includes("rules")) this.judge();
    if (stages.includes("store")) this.mutate(this.steps.mutations.store);
  }

  /** What controllers make of the object as it now stands. */
  creates(): Child[] {
    const children: Child[] = [];
    for (const controller of this.steps.controllers) {
      const view = this.viewFor(controller.kind);
      if (!view) continue;
      const { conversion } = view;
      const { reads } = this.cluster;
      this.cluster.reads = controller.reads;
      this.ledger.contain(controller.id, () => {
        for (const child of controller.hook.creates(view.object, view.context)) {
          const pathIn: Child["pathIn"] = (path) =>
            conversion?.pathIn(this.attributes.object, child.pathIn(path)) ?? child.pathIn(path);
          children.push({ ...child, pathIn });
        }
      });
      this.cluster.reads = reads;
    }
    return children;
  }

  private descendants(parent?: Child, generation = 1): Descendant[] {
    return this.creates().map((own) => {
      const child = parent ? throughParent(parent, own) : own;
      const { object } = child;
      const { definition } = this.environment.catalogue.resolve(kindOf(object));
      if (!definition || generation === MAX_GENERATIONS) return { ...child, children: [] };
      const scope = { ...this.attributes.scope, stages: [] };
      const ledger = new Ledger();
      const attributes = { operation: "CREATE", object, old: undefined, definition, scope } as const;
      const pipeline = new Pipeline(this.environment, attributes, ledger);
      pipeline.run();
      const children = pipeline.descendants(child, generation + 1);
      this.ledger.crashes.push(...ledger.crashes);
      return { ...child, children };
    });
  }

  /** Whether the cluster holds what the hook is about. */
  private isDue({ whenKnown }: Registered<unknown>): boolean {
    return whenKnown?.some((key) => this.environment.state.storeOf(key)?.current.size) ?? true;
  }

  private readsOf({ reads, alsoReads }: Registered<unknown>): readonly Kind[] {
    this.cluster.reads = reads;
    return alsoReads ? [...reads, ...this.cluster.derive(alsoReads)] : reads;
  }

  private stage(findings: readonly Finding[]): void {
    this.ledger.addAll(findings);
    this.ledger.endStage();
  }

  private decode(reported: boolean): void {
    const { object, definition } = this.attributes;
    const { findings, isWellTyped } = decode(object, definition);
    this.isWellTyped = isWellTyped;
    if (reported) this.stage(findings);
    settleNamespace(object, definition, this.environment.namespace);
    this.mutate(this.steps.mutations.default);
  }

  private callWebhooks(): void {
    const { object, definition, scope } = this.attributes;
    const webhooks = this.steps.mutations.webhook.filter(({ hook, pack }) => scope.select?.(hook, pack) ?? true);
    if (webhooks.length === 0) return;
    const custom = definition.style !== "built-in";
    if (custom && !this.isWellTyped) this.stage(dropMistyped(object, definition));
    this.mutate(webhooks);
    // The API server prunes and defaults a webhook's answer, without a word.
    if (custom) this.isWellTyped = decode(object, definition).isWellTyped;
  }

  private prepare(): void {
    const { object, definition, old } = this.attributes;
    prepareForStorage(object, definition, old);
    if (old) this.isWellTyped = false;
    this.mutate(this.steps.mutations.prepare);
  }

  private validate(): void {
    const { object, definition, old } = this.attributes;
    const { deadline = never } = this.attributes.scope;
    if (definition.style !== "configuration") this.stage(checkMetadata(object, definition, old));
    if (definition.style === "built-in") return;
    this.ledger.contain("schema", () => this.stage(validate(object, definition, { old, deadline })));
    // CEL stops at the deadline, and what it has left undone must not pass.
    this.isLate("schema");
  }

  private judge(): void {
    const { definition, scope } = this.attributes;
    const isSupplied = definition.supplied !== undefined;
    for (const stage of this.steps.rules) {
      for (const rule of stage) {
        if ((rule.restatesCrd && isSupplied) || scope.select?.(rule.hook, rule.pack) === false) continue;
        const view = this.viewFor(rule.kind);
        if (!view || (rule.slot !== undefined && !view.present[rule.slot]) || !this.isDue(rule)) continue;
        if (!this.isLate(rule.id)) this.ledger.contain(rule.id, () => this.check(rule, view));
      }
      this.ledger.endStage();
    }
  }

  private check(registered: Registered<Rule>, { object, context, conversion }: View): void {
    const rule = registered.hook;
    this.cluster.reads = this.readsOf(registered);
    const problems = rule.check(object, context);
    if (isEmptyList(problems)) return;
    for (const problem of problems) {
      const path = conversion ? conversion.pathIn(this.attributes.object, problem.path) : problem.path;
      this.ledger.add(reportedBy(rule, conversion ? { ...problem, path } : problem));
    }
  }

  private mutate(all: readonly Registered<Mutation>[]): void {
    const mutations = all.filter((mutation) => this.isDue(mutation));
    const { object, old, definition } = this.attributes;
    if (mutations.length === 0) return;
    this.isWellTyped = false;
    const context = this.contextOf(object, old && this.conformed(old, definition), definition);
    for (const registered of mutations) {
      const { hook: mutation, id } = registered;
      this.ledger.contain(id, () => {
        this.cluster.reads = this.readsOf(registered);
        const problems = mutation.apply(object, context);
        if (!problems || isEmptyList(problems)) return;
        const rule = { id, summary: mutation.summary, effect: mutation.effect ?? "refused" };
        for (const problem of problems) this.ledger.add(reportedBy(rule, problem));
      });
    }
    this.ledger.endStage();
  }

  private isLate(rule: string): boolean {
    if (!this.late && this.attributes.scope.deadline?.()) {
      this.late = true;
      this.ledger.crashes.push({ rule, cause: new PlainFault("the time for this object ran out") });
    }
    return this.late;
  }

  /** `null` if the object cannot be seen in that version. */
  private viewFor(kind: Kind): View | null {
    const { definition } = this.attributes;
    if (kind === ANY_KIND || kind.version === definition.version) {
      this.ownView ??= this.buildOwnView(definition);
      return this.ownView;
    }
    if (kind.version !== this.conversion?.hub.version) return null;
    if (this.hubView === undefined) this.hubView = this.buildHubView(kind, this.conversion);
    return this.hubView;
  }

  private buildOwnView(kind: Kind): View {
    const { object, old, definition } = this.attributes;
    const hasShape = this.isWellTyped && definition.schema === this.environment.catalogue.shapeOf(kind);
    const seen = hasShape ? object : this.conformed(object, kind);
    return this.viewOf(seen, old && this.conformed(old, kind), kind, undefined);
  }

  private viewOf(
    object: JsonObject,
    old: JsonObject | undefined,
    kind: Kind,
    conversion: Conversion | undefined,
  ): View {
    const present = this.steps.fields.presentIn(object, old);
    return { object: new Field(object), context: this.contextOf(object, old, kind), conversion, present };
  }

  private buildHubView(kind: Kind, conversion: Conversion): View | null {
    const { object, old } = this.attributes;
    const inHub = (value: JsonObject) => {
      const converted = conversion.convert(value, kind.version);
      return converted && this.conformed(converted, kind);
    };
    const seen = inHub(object);
    return seen ? this.viewOf(seen, old && inHub(old), kind, conversion) : null;
  }

  /** Decoding has already done this for a built-in kind. */
  private conformed(object: JsonObject, kind: Kind): JsonObject {
    const { definition } = this.attributes;
    if (definition.style === "built-in") return object;
    return conform(object, this.environment.catalogue.shapeOf(kind) ?? definition.schema);
  }

  private contextOf(object: JsonObject, old: JsonObject | undefined, kind: Kind): Context<JsonObject> {
    const { operation, definition, scope } = this.attributes;
    const { catalogue } = this.environment;
    return {
      operation,
      old: old && new Field(old),
      namespace: metadataText(object, "namespace"),
      cluster: this.cluster,
      target: scope.target ?? this.environment.target,
      definition,
      unchanged: ({ path }: Place) =>
        old !== undefined && isUnchanged(catalogue.shapeOf(kind) ?? definition.schema, object, old, path),
      children: () => {
        this.children ??= this.descendants();
        return this.children;
      },
    };
  }
}
