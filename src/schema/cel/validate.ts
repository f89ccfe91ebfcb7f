import type { Variables } from "../../cel/code.ts";
import { CompileFault, EvalFault, fail, Halt } from "../../cel/faults.ts";
import { Meter } from "../../cel/meter.ts";
import { MAX_EVALUATION_COST, type Program } from "../../cel/program.ts";
import { Optional } from "../../cel/values.ts";
import { formatPath, type Path, type Step } from "../../field/path.ts";
import { asWarning, type Finding, invalid, type Problem, quote, type Reason } from "../../field/problem.ts";
import { type RuleInfo, reportedBy } from "../../field/rule-info.ts";
import type { Deadline } from "../../util/deadline.ts";
import { isObject, type Json, own } from "../../util/json.ts";
import { lazy } from "../../util/lazy.ts";
import { followFieldPath } from "../field-path.ts";
import { Pair } from "../ratchet.ts";
import { type Schema, valuesOf } from "../schema.ts";
import { type CompiledRule, compileNode, hasRules } from "./compile.ts";
import { asResource } from "./types.ts";
import { wrap } from "./values.ts";

const MAX_OBJECT_COST = 10_000_000;
const MAX_MESSAGE_LENGTH = 5120;
const REASONS: readonly Reason[] = ["FieldValueForbidden", "FieldValueRequired", "FieldValueDuplicate"];

const BROKEN: RuleInfo = {
  id: "cel/rule",
  effect: "refused",
  summary: "A value must meet the rules in its schema's `x-kubernetes-validations`.",
};
const FAILED: RuleInfo = {
  id: "cel/error",
  effect: "refused",
  summary: "A rule must not end in an error, such as reading an absent field.",
};
const TOO_DEAR: RuleInfo = {
  id: "cel/budget",
  effect: "refused",
  summary: "One rule may cost 1,000,000 to run, and all the rules of an object 10,000,000.",
};
const NOT_RUN: RuleInfo = {
  id: "cel/not-run",
  effect: "harms",
  summary: "A rule that does not compile, or that passes usher's own limits, judges nothing.",
};

export const celRuleInfos: readonly RuleInfo[] = [BROKEN, FAILED, TOO_DEAR, NOT_RUN];

const WHY_HALTED = { work: "takes too many steps", memory: "needs too much memory", time: "ran out of time" };

export interface RuleOptions {
  readonly old?: Json | undefined;
  readonly deadline: Deadline;
  /** The value is a part of an object, such as a default: it has no `metadata`, and no fault in it is excused. */
  readonly isPart?: boolean | undefined;
  /** Where the value is missing or malformed. The rules there and above would only repeat that fault. */
  readonly unsound?: readonly Path[] | undefined;
}

const oneLine = (text: string) => text.trim().split(/\s+/).join(" ");

class RuleWalk {
  readonly findings: Finding[] = [];
  private readonly steps: Step[] = [];
  private readonly meter: Meter;
  private readonly heldBack: ReadonlySet<string>;
  private readonly ratchets: boolean;
  private readonly reported = new Set<object>();
  private spent = 0;
  private stopped = false;

  constructor({ deadline, isPart, unsound = [] }: RuleOptions) {
    this.heldBack = new Set(unsound.flatMap((path) => ["", ...path.map((_, i) => formatPath(path.slice(0, i + 1)))]));
    this.meter = new Meter(deadline);
    this.ratchets = !isPart;
  }

  get path(): Step[] {
    return [...this.steps];
  }

  /** `nearest` is the value's own pair or, if it has none, that of its nearest paired ancestor. */
  visit(value: Json, schema: Schema, pair: Pair | undefined, nearest = pair, seenAs = schema): void {
    if (value === null) return;
    if (schema["x-kubernetes-validations"]?.length) this.runAll(value, seenAs, pair?.old ?? null, nearest);
    const descend = (step: Step, child: Json, childSchema: Schema | undefined) => {
      if (this.stopped || !childSchema || !hasRules(childSchema)) return;
      const childPair = pair?.child(step);
      this.steps.push(step);
      this.visit(child, childSchema, childPair, childPair ?? nearest);
      this.steps.pop();
    };
    if (Array.isArray(value)) for (const [index, item] of value.entries()) descend(index, item, schema.items);
    else if (isObject(value)) {
      for (const [key, child] of Object.entries(value))
        descend(key, child, own(schema.properties, key) ?? valuesOf(schema));
    }
  }

  private report(rule: RuleInfo, problem: Problem): void {
    this.findings.push(reportedBy(rule, problem));
  }

  private notRun(subject: object, message: string): void {
    if (!this.reported.has(subject)) this.report(NOT_RUN, invalid(this, message, { help: "check the CRD itself" }));
    this.reported.add(subject);
  }

  private runAll(value: Json, schema: Schema, old: Json, nearest: Pair | undefined): void {
    if (this.heldBack.size > 0 && this.heldBack.has(formatPath(this.steps))) return;
    const node = compileNode(schema);
    if (!node) this.notRun(schema, "the rules of this field were not run, since its schema gives it no type");
    const self = lazy(() => wrap(value, schema));
    const oldSelf = lazy(() => wrap(old, schema));
    for (const rule of node?.rules ?? []) {
      const { program, source } = rule;
      if (this.stopped) return;
      if (program instanceof CompileFault) {
        this.notRun(rule, `the rule ${quote(source.rule)} was not run, since it does not compile: ${program.message}`);
      } else if (!program.uses("oldSelf") || old !== null || source.optionalOldSelf) {
        const variables: Variables = (name) => {
          if (name === "self") return self();
          if (source.optionalOldSelf) return new Optional(old === null ? undefined : oldSelf());
          return old === null ? fail("there is no old value") : oldSelf();
        };
        if (this.evaluate(program, rule, variables, true) !== false) continue;
        const problem = this.broken(rule, schema, variables);
        const excused = this.ratchets && !program.uses("oldSelf") && nearest?.unchanged;
        const help = "the update is admitted, since it leaves this value as it is";
        this.report(BROKEN, excused ? asWarning({ ...problem, help }) : problem);
      }
    }
  }

  /** The result; `undefined` after an error. Passing a limit is always reported, and ends the walk. */
  private evaluate(program: Program, { source }: CompiledRule, variables: Variables, reportsErrors: boolean) {
    const result = program.run(variables, this.meter);
    this.spent += this.meter.cost;
    if (result instanceof Halt || this.spent > MAX_OBJECT_COST) {
      this.stop(quote(source.rule), result instanceof Halt ? result.limit : undefined);
      return undefined;
    }
    if (!(result instanceof EvalFault)) return result;
    const help = result.message.endsWith("is not set")
      ? "set it, or make the CRD's rule test for it with `has`"
      : undefined;
    if (reportsErrors)
      this.report(FAILED, {
        ...invalid(this, `the rule ${quote(source.rule)} fails: ${result.message}`, { help }),
        subject: source.rule,
      });
    return undefined;
  }

  private stop(rule: string, limit: Halt["limit"] | undefined): void {
    this.stopped = true;
    if (limit !== undefined && limit !== "cost") {
      const message = `the rule ${rule} ${WHY_HALTED[limit]}, so it and the rules after it were not run`;
      this.report(NOT_RUN, { ...invalid(this, message), reason: "InternalError" });
      return;
    }
    const message = limit
      ? `the rule ${rule} costs more than the ${MAX_EVALUATION_COST} that one rule may`
      : `the object's rules together cost more than the ${MAX_OBJECT_COST} that they may`;
    this.report(TOO_DEAR, invalid(this, message, { help: "shorten the lists and strings that the rules read" }));
  }

  private broken(rule: CompiledRule, schema: Schema, variables: Variables): Problem {
    const { fieldPath = "", reason, rule: text = "" } = rule.source;
    return {
      path: [...this.steps, ...(followFieldPath(schema, fieldPath)?.path ?? [])],
      reason: REASONS.find((known) => known === reason) ?? "FieldValueInvalid",
      subject: text,
      message:
        this.computedMessage(rule, variables) ||
        oneLine(rule.source.message ?? "") ||
        `the rule \`${oneLine(text)}\` is not met`,
    };
  }

  private computedMessage(rule: CompiledRule, variables: Variables): string {
    const program = rule.messageProgram();
    const result = program && !(program instanceof CompileFault) && this.evaluate(program, rule, variables, false);
    const text = typeof result === "string" ? result.trim() : "";
    return text.includes("\n") || Buffer.byteLength(text) > MAX_MESSAGE_LENGTH ? "" : text;
  }
}

/** Runs every rule of a schema on a value. On update, a false rule about what did not change is a warning. */
export function validateRules(schema: Schema, value: Json, options: RuleOptions): Finding[] {
  if (!hasRules(schema)) return [];
  const walk = new RuleWalk(options);
  const pair = options.old === undefined ? undefined : Pair.ofRoots(schema, value, options.old);
  walk.visit(value, schema, pair, pair, options.isPart ? schema : asResource(schema));
  return walk.findings;
}
