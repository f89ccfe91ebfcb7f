import type { Finding } from "../field/problem.ts";
import { dropMistyped } from "../schema/conform.ts";
import { decode } from "../schema/decode.ts";
import type { KindDefinition } from "../schema/definition.ts";
import { checkMetadata } from "../schema/metadata.ts";
import { validate } from "../schema/validate.ts";
import { never } from "../util/deadline.ts";
import { clone, equal, type JsonObject } from "../util/json.ts";
import { type Attributes, type Environment, type Scope, STAGES, type Stage } from "./attributes.ts";
import type { Child, Descendant } from "./children.ts";
import { ClusterView } from "./cluster-view.ts";
import { descendantsOf, judgeChildren } from "./descendants.ts";
import { Dispatch, type Exposure } from "./dispatch.ts";
import { HookRunner, type Round } from "./hook-runner.ts";
import { groupKind, kindOf } from "./kind.ts";
import type { Ledger } from "./ledger.ts";
import { metadataText, prepareForStorage, settleNamespace } from "./metadata.ts";
import type { Registered, Steps } from "./registry.ts";
import type { Mutation } from "./rule.ts";
import { Views } from "./views.ts";

/** What followed from the object after so many edits. */
interface AsOf<T> {
  readonly edits: number;
  readonly all: readonly T[];
}

/** One object's way through the API server's stages. It goes on after a stage that fails. */
export class Pipeline {
  readonly definition: KindDefinition;
  readonly ledger: Ledger;
  private readonly environment: Environment;
  private readonly attributes: Attributes;
  private readonly steps: Steps;
  private readonly dispatch: Dispatch;
  private readonly views: Views;
  private readonly hooks: HookRunner;
  private created: AsOf<Child> | undefined;
  private descendants: AsOf<Descendant> | undefined;

  constructor(environment: Environment, attributes: Attributes, ledger: Ledger) {
    const { object, definition, operation, scope } = attributes;
    const { steps, conversion } = environment.registry.hooksOf(definition);
    this.definition = definition;
    this.ledger = ledger;
    this.environment = environment;
    this.attributes = attributes;
    this.steps = steps[operation];
    const cluster = new ClusterView(environment, () => ({
      groupKind: groupKind(definition),
      namespace: metadataText(object, "namespace"),
      name: metadataText(object, "name"),
    }));
    this.dispatch = new Dispatch(environment.state, cluster);
    const target = scope.target ?? environment.target;
    const children = (other?: JsonObject) => this.children(other);
    const { survey } = environment;
    const scheme = environment.scheme();
    const surroundings = {
      operation,
      cluster,
      target,
      children,
      childrenAsSent: () => this.childrenAsSent(),
      scheme,
      survey,
      uncertain: ledger.uncertain,
    };
    this.views = new Views(attributes, surroundings, environment.catalogue, conversion);
    const { dispatch, views } = this;
    this.hooks = new HookRunner({ attributes, steps: this.steps, cluster, dispatch, views, ledger });
  }

  run(): void {
    const { stages = STAGES } = this.attributes.scope;
    this.decode(stages.includes("decode"));
    this.admitMutations(stages);
    if (stages.includes("prepare")) this.prepare();
    if (stages.includes("schema")) this.validate();
    if (stages.includes("rules")) this.hooks.runRules();
    if (stages.includes("store")) this.hooks.mutate(this.steps.mutations.store);
    if (stages.includes("children")) this.runChildren();
  }

  /** What will descend from the object, or from another one that has its defaults. */
  children(other?: JsonObject): readonly Descendant[] {
    if (this.steps.controllers.length === 0 && !other) return [];
    const parent = other && this.spawn(other, this.attributes.scope, this.ledger);
    if (other) return parent ? descendantsOf(parent) : [];
    const { edits } = this.hooks;
    if (this.descendants?.edits !== edits) this.descendants = { edits, all: descendantsOf(this) };
    return this.descendants.all;
  }

  /** What controllers make of the object as it now stands. */
  creates(): readonly Child[] {
    const { edits } = this.hooks;
    if (this.created?.edits !== edits) this.created = { edits, all: this.hooks.creates() };
    return this.created.all;
  }

  private childrenAsSent(): readonly Child[] | undefined {
    const children = this.creates();
    return children.some(({ object }) => this.screen(object).exposure === "edits") ? undefined : children;
  }

  runs(stage: Stage): boolean {
    return this.attributes.scope.stages?.includes(stage) ?? true;
  }

  /** The pipeline that would create another object in this cluster; `undefined` for a kind that it does not have. */
  spawn(object: JsonObject, { stages, select }: Scope, ledger: Ledger): Pipeline | undefined {
    const { definition } = this.environment.catalogue.resolve(kindOf(object));
    if (!definition) return undefined;
    const { deadline, target } = this.attributes.scope;
    const scope = { stages, select, deadline, target };
    return new Pipeline(this.environment, { operation: "CREATE", object, old: undefined, definition, scope }, ledger);
  }

  /** For a child, which it does not edit. */
  screen(object: JsonObject): { readonly exposure: Exposure; readonly isParent: boolean } {
    const hooks = this.environment.registry.hooksOf(kindOf(object));
    return { exposure: this.dispatch.exposureOf(object, hooks), isParent: hooks.steps.CREATE.controllers.length > 0 };
  }

  private stage(findings: readonly Finding[]): void {
    this.ledger.addAll(findings);
    this.ledger.endStage();
  }

  private decode(reported: boolean): void {
    const { object, definition } = this.attributes;
    const { findings, isWellTyped } = decode(object, definition);
    this.views.isWellTyped = isWellTyped;
    if (reported) this.stage(findings);
    settleNamespace(object, definition, this.environment.namespace);
    this.hooks.mutate(this.steps.mutations.default);
  }

  /** Plugins, policies and webhooks. If a policy or a webhook changes the object, there is a second round. */
  private admitMutations(stages: readonly Stage[]): void {
    const { object, scope } = this.attributes;
    const { plugin, policy, webhook } = this.steps.mutations;
    const plugins = stages.includes("plugins") ? plugin : [];
    const policies = stages.includes("policies") ? policy.filter((mutation) => this.dispatch.isDue(mutation)) : [];
    const webhooks = stages.includes("webhook")
      ? webhook.filter(({ hook, pack }) => scope.select?.(hook, pack) ?? true)
      : [];
    this.hooks.mutate(plugins);
    if (policies.length + webhooks.length === 0) return;
    const [before, { edits }] = [policies.length > 0 ? clone(object) : undefined, this.hooks];
    this.mutateFromOutside(policies, "apply");
    this.mutateFromOutside(webhooks, "apply");
    if (edits === this.hooks.edits || (before && equal(before, object))) return;
    // Plugins are idempotent, so no copy is made only to tell whether they need run.
    this.hooks.mutate(plugins);
    this.mutateFromOutside(policies, "reinvoke");
  }

  private mutateFromOutside(mutations: readonly Registered<Mutation>[], round: Round): void {
    const { object, definition } = this.attributes;
    if (mutations.length === 0) return;
    const custom = definition.style !== "built-in";
    if (custom && !this.views.isWellTyped) this.stage(dropMistyped(object, definition));
    this.hooks.mutate(mutations, round);
    // The API server prunes and defaults the answer, without a word.
    if (custom) this.views.isWellTyped = decode(object, definition).isWellTyped;
  }

  private prepare(): void {
    const { object, definition, old } = this.attributes;
    prepareForStorage(object, definition, old);
    if (old) this.views.isWellTyped = false;
    this.hooks.mutate(this.steps.mutations.prepare);
  }

  private validate(): void {
    const { object, definition, old } = this.attributes;
    const { deadline = never } = this.attributes.scope;
    if (definition.style !== "configuration") this.stage(checkMetadata(object, definition, old));
    if (definition.style === "built-in") return;
    const release = this.environment.target.releases?.kubernetes;
    this.ledger.contain("schema", () => this.stage(validate(object, definition, { old, deadline, release })));
    // CEL stops at the deadline, and what it has left undone must not pass.
    this.hooks.isLate("schema");
  }

  private runChildren(): void {
    if (this.steps.controllers.length > 0) judgeChildren(this);
  }
}
