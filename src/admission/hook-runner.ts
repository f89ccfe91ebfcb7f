import type { Path } from "../field/path.ts";
import type { Problem } from "../field/problem.ts";
import { reportedBy } from "../field/rule-info.ts";
import { OutOfTime } from "../util/budget.ts";
import type { Attributes } from "./attributes.ts";
import type { Child } from "./children.ts";
import type { ClusterView } from "./cluster-view.ts";
import type { Dispatch } from "./dispatch.ts";
import type { Ledger } from "./ledger.ts";
import type { Registered, Steps } from "./registry.ts";
import type { Mutation, Rule } from "./rule.ts";
import { hasField, type View, type Views } from "./views.ts";

export type Round = "apply" | "reinvoke";

/** Most hooks have nothing to say, and walking even an empty list of unknown type is slow. */
const isEmptyList = (problems: Iterable<Problem>) => Array.isArray(problems) && problems.length === 0;

interface Setting {
  readonly attributes: Attributes;
  readonly steps: Steps;
  readonly cluster: ClusterView;
  readonly dispatch: Dispatch;
  readonly views: Views;
  readonly ledger: Ledger;
}

/** Calls the rules, mutations and controllers that are due for one object. One that throws costs only its own answer. */
export class HookRunner {
  /** How often a mutation has run, so that what was derived from the object can be told to be out of date. */
  edits = 0;
  private readonly attributes: Attributes;
  private readonly steps: Steps;
  private readonly cluster: ClusterView;
  private readonly dispatch: Dispatch;
  private readonly views: Views;
  private readonly ledger: Ledger;
  private late = false;

  constructor({ attributes, steps, cluster, dispatch, views, ledger }: Setting) {
    this.attributes = attributes;
    this.steps = steps;
    this.cluster = cluster;
    this.dispatch = dispatch;
    this.views = views;
    this.ledger = ledger;
  }

  runRules(): void {
    const { definition, scope } = this.attributes;
    const isSupplied = definition.supplied !== undefined;
    const { select, deadline } = scope;
    for (const stage of this.dispatch.dueAmong(this.steps.rules)) {
      for (const rule of stage) {
        if ((rule.restatesCrd && isSupplied) || select?.(rule.hook, rule.pack) === false) continue;
        const view = this.views.of(rule.kind);
        if (!view || (rule.slot !== undefined && !hasField(view, this.steps.fields, rule.slot))) continue;
        if (deadline && this.isLate(rule.id)) continue;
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

  mutate(mutations: readonly Registered<Mutation>[], round: Round = "apply"): void {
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
    this.edits++;
    if (!problems || isEmptyList(problems)) return;
    const rule = { id, summary: mutation.summary, effect: mutation.effect ?? "refused" };
    for (const problem of problems) this.ledger.add(reportedBy(rule, problem));
  }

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

  isLate(rule: string): boolean {
    if (!this.late && this.attributes.scope.deadline?.()) {
      this.late = true;
      this.ledger.crashes.push({ rule, cause: new OutOfTime() });
    }
    return this.late;
  }
}
