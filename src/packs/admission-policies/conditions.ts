import { EvalFault, Halt, Unknown } from "../../cel/faults.ts";
import type { Path } from "../../field/path.ts";
import { quote } from "../../field/problem.ts";
import type { Expression } from "../kubernetes/expressions/policy.ts";
import { Activation, MAX_CONDITIONS_COST, type Result } from "./activation.ts";
import type { Invocation } from "./invocations.ts";
import type { Request } from "./request.ts";

/** An expression that ended in an error, or a budget that is spent. */
export class Failure {
  readonly message: string;
  readonly path: Path | undefined;

  constructor(message: string, path?: Path) {
    this.message = message;
    this.path = path;
  }
}

export const overBudget = (what: string, most: number) =>
  new Failure(`its ${what} together cost more than the ${most} that they may`);

export const sourceOf = ({ field }: Expression) => (field.value ?? "").trim().split(/\s+/).join(" ");

/** An error may quote a value, and a computed message may hold one. */
export const seesSecrets = ({ as, policy }: Invocation) =>
  as.secretPaths !== undefined || policy.paramKind?.kind === "Secret";

export function failureOf(expression: Expression, fault: EvalFault, invocation: Invocation, path?: Path): Failure {
  const detail = seesSecrets(invocation) ? "" : `: ${fault.message}`;
  return new Failure(`the expression ${quote(sourceOf(expression))} fails${detail}`, path);
}

/** Evaluates each, until the budget is spent. */
export function evaluateAll(activation: Activation, expressions: readonly Expression[], most: number) {
  const results: Result[] = [];
  for (const { program } of expressions) {
    results.push(activation.evaluate(program));
    if (activation.cost > most) return undefined;
  }
  return results;
}

/** Whether the policy runs. A false condition decides, before an unknown one does, and that before an error. */
export function checkConditions(invocation: Invocation, request: Request): boolean | Unknown | Halt | Failure {
  const { conditions } = invocation.policy.compiled();
  if (conditions.length === 0) return true;
  const activation = new Activation(invocation, request, "condition");
  const results = evaluateAll(activation, conditions, MAX_CONDITIONS_COST);
  if (!results) return overBudget("match conditions", MAX_CONDITIONS_COST);
  if (results.includes(false)) return false;
  const unknowns = results.filter((result) => result instanceof Unknown);
  const open =
    results.find((result) => result instanceof Halt) ?? unknowns.find(({ isUser }) => !isUser) ?? unknowns[0];
  if (open) return open;
  for (const [index, condition] of conditions.entries()) {
    const result = results[index];
    if (result instanceof EvalFault)
      return failureOf(condition, result, invocation, activation.blame(condition.program));
  }
  return true;
}
