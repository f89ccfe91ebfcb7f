import type { Path } from "../field/path.ts";
import type { Finding, Problem } from "../field/problem.ts";
import { reportedBy } from "../field/rule-info.ts";
import { dropMistyped } from "../schema/conform.ts";
import { decode } from "../schema/decode.ts";
import type { KindDefinition } from "../schema/definition.ts";
import { checkMetadata } from "../schema/metadata.ts";
import { validate } from "../schema/validate.ts";
import { OutOfTime } from "../util/budget.ts";
import { type Deadline, never } from "../util/deadline.ts";
import { clone, equal, type JsonObject } from "../util/json.ts";
import type { Catalogue } from "./catalogue.ts";
import type { Child, Descendant } from "./children.ts";
import { ClusterView, type World } from "./cluster-view.ts";
import { descendantsOf, judgeChildren } from "./descendants.ts";
import { Dispatch, type Exposure } from "./dispatch.ts";
import { groupKind, kindOf } from "./kind.ts";
import type { Ledger } from "./ledger.ts";
import { metadataText, prepareForStorage, settleNamespace } from "./metadata.ts";
import type { Pack } from "./pack.ts";
import type { Registered, Registry, Steps } from "./registry.ts";
import type { Mutation, Operation, Rule, Target } from "./rule.ts";
import type { Scheme } from "./scheme.ts";
import type { Survey } from "./survey.ts";
import { hasField, type View, Views } from "./views.ts";

const STAGES = ["decode", "plugins", "policies", "webhook", "prepare", "schema", "rules", "store", "children"] as const;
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
  readonly survey: Survey;
  scheme(): Scheme;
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

type Round = "apply" | "reinvoke";

/** Most hooks have nothing to say, and walking even an empty list of unknown type is slow. */
const isEmptyList = (problems: Iterable<Problem>) => Array.isArray(problems) && problems.length === 0;

/** One object's way through the API server's stages. It goes on after a stage that fails. */
export class Pipeline {
  readonly definition: KindDefinition;
  readonly ledger: Ledger;
  private readonly environment: Environment;
  private readonly attributes: Attributes;
  private readonly steps: Steps;
  private readonly cluster: ClusterView;
  private readonly dispatch: Dispatch;
  private readonly views: Views;
  private descendants: readonly Descendant[] | undefined;
  private late = false;

  constructor(environment: Environment, attributes: Attributes, ledger: Ledger) {
    const { object, definition, operation, scope } = attributes;
    const { steps, conversion } = environment.registry.hooksOf(definition);
    this.definition = definition;
    this.ledger = ledger;
    this.environment = environment;
    this.attributes = attributes;
    this.steps = steps[operation];
    this.cluster = new ClusterView(environment, () => ({
      groupKind: groupKind(definition),
      namespace: metadataText(object, "namespace"),
      name: metadataText(object, "name"),
    }));
    this.dispatch = new Dispatch(environment.state, this.cluster);
    const target = scope.target ?? environment.target;
    const children = (other?: JsonObject) => this.children(other);
    const { survey } = environment;
    const scheme = environment.scheme();
    const surroundings = {
      operation,
      cluster: this.cluster,
      target,
      children,
      scheme,
      survey,
      uncertain: ledger.uncertain,
    };
    this.views = new Views(attributes, surroundings, environment.catalogue, conversion);
  }

  run(): void {
    const { stages = STAGES } = this.attributes.scope;
    this.decode(stages.includes("decode"));
    this.admitMutations(stages);
    if (stages.includes("prepare")) this.prepare();
    if (stages.includes("schema")) this.validate();
    if (stages.includes("rules")) this.runRules();
    if (stages.includes("store")) this.mutate(this.steps.mutations.store);
    if (stages.includes("children")) this.runChildren();
  }

  /** What will descend from the object, or from another one that has its defaults. */
  children(other?: JsonObject): readonly Descendant[] {
    if (this.steps.controllers.length === 0 && !other) return [];
    const parent = other && this.spawn(other, this.attributes.scope, this.ledger);
    if (other) return parent ? descendantsOf(parent) : [];
    this.descendants ??= descendantsOf(this);
    return this.descendants;
  }

  /** What controllers make of the object as it now stands. */
  creates(): Child[] {
    const children: Child[] = [];
    const { reads } = this.cluster;
    for (const controller of this.steps.controllers) {
      const view = this.views.of(controller.kind);
      if (!view) continue;
      const { conversion } = view;
      this.cluster.reads = controller.reads;
      this.ledger.contain(controller.id, () => {
        for (const child of controller.hook.creates(view.object, view.context)) {
          const pathIn = conversion && ((path: Path) => conversion.pathIn(this.attributes.object, child.pathIn(path)));
          children.push(pathIn ? { ...child, pathIn } : child);
        }
      });
    }
    this.cluster.reads = reads;
    return children;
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
    this.mutate(this.steps.mutations.default);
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
    this.mutate(plugins);
    if (policies.length + webhooks.length === 0) return;
    const before = policies.length > 0 ? clone(object) : undefined;
    this.mutateFromOutside(policies, "apply");
    this.mutateFromOutside(webhooks, "apply");
    if (before && equal(before, object)) return;
    // Plugins are idempotent, so no copy is made only to tell whether they need run.
    this.mutate(plugins);
    this.mutateFromOutside(policies, "reinvoke");
  }

  private mutateFromOutside(mutations: readonly Registered<Mutation>[], round: Round): void {
    const { object, definition } = this.attributes;
    if (mutations.length === 0) return;
    const custom = definition.style !== "built-in";
    if (custom && !this.views.isWellTyped) this.stage(dropMistyped(object, definition));
    this.mutate(mutations, round);
    // The API server prunes and defaults the answer, without a word.
    if (custom) this.views.isWellTyped = decode(object, definition).isWellTyped;
  }

  private prepare(): void {
    const { object, definition, old } = this.attributes;
    prepareForStorage(object, definition, old);
    if (old) this.views.isWellTyped = false;
    this.mutate(this.steps.mutations.prepare);
  }

  private validate(): void {
    const { object, definition, old } = this.attributes;
    const { deadline = never } = this.attributes.scope;
    if (definition.style !== "configuration") this.stage(checkMetadata(object, definition, old));
    if (definition.style === "built-in") return;
    const release = this.environment.target.releases?.kubernetes;
    this.ledger.contain("schema", () => this.stage(validate(object, definition, { old, deadline, release })));
    // CEL stops at the deadline, and what it has left undone must not pass.
    this.isLate("schema");
  }

  private runRules(): void {
    const { definition, scope } = this.attributes;
    const isSupplied = definition.supplied !== undefined;
    for (const stage of this.steps.rules) {
      for (const rule of stage) {
        if ((rule.restatesCrd && isSupplied) || scope.select?.(rule.hook, rule.pack) === false) continue;
        const view = this.views.of(rule.kind);
        if (!view || (rule.slot !== undefined && !hasField(view, this.steps.fields, rule.slot))) continue;
        if (!this.dispatch.isDue(rule) || this.isLate(rule.id)) continue;
        // As `contain` does, without a closure for each rule.
        try {
          this.check(rule, view);
        } catch (cause) {
          this.ledger.crashes.push({ rule: rule.id, cause });
        }
      }
      this.ledger.endStage();
    }
  }

  private check(registered: Registered<Rule>, { object, context, conversion }: View): void {
    const rule = registered.hook;
    this.dispatch.enter(registered);
    const problems = rule.check(object, context);
    if (isEmptyList(problems)) return;
    for (const problem of problems) {
      const path = conversion ? conversion.pathIn(this.attributes.object, problem.path) : problem.path;
      this.ledger.add(reportedBy(rule, conversion ? { ...problem, path } : problem));
    }
  }

  private mutate(mutations: readonly Registered<Mutation>[], round: Round = "apply"): void {
    const { object, old } = this.attributes;
    for (const registered of mutations) {
      const { id, slot } = registered;
      if (!this.dispatch.isDue(registered) || (slot !== undefined && !this.steps.fields.presentIn(object, old)[slot]))
        continue;
      try {
        this.edit(registered, round);
      } catch (cause) {
        this.ledger.crashes.push({ rule: id, cause });
      }
    }
    this.ledger.endStage();
  }

  private edit(registered: Registered<Mutation>, round: Round): void {
    const { hook: mutation, id } = registered;
    this.dispatch.enter(registered);
    const problems = mutation[round]?.(this.attributes.object, this.views.forMutation());
    this.descendants = undefined;
    if (!problems || isEmptyList(problems)) return;
    const rule = { id, summary: mutation.summary, effect: mutation.effect ?? "refused" };
    for (const problem of problems) this.ledger.add(reportedBy(rule, problem));
  }

  private runChildren(): void {
    if (this.steps.controllers.length > 0) judgeChildren(this);
  }

  private isLate(rule: string): boolean {
    if (!this.late && this.attributes.scope.deadline?.()) {
      this.late = true;
      this.ledger.crashes.push({ rule, cause: new OutOfTime() });
    }
    return this.late;
  }
}
