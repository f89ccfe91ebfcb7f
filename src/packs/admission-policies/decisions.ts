// What one invocation of a validating policy makes of a request.
import { EvalFault, Halt, Unknown } from "../../cel/faults.ts";
import type { Path } from "../../field/path.ts";
import { quote } from "../../field/problem.ts";
import type { CompiledValidation } from "../kubernetes/expressions/policy.ts";
import { Activation, MAX_BATCH_COST, type Result } from "./activation.ts";
import { checkConditions, evaluateAll, Failure, failureOf, overBudget, seesSecrets, sourceOf } from "./conditions.ts";
import type { Invocation } from "./invocations.ts";
import { HALTED } from "./not-run.ts";
import type { Request } from "./request.ts";

const MAX_MESSAGE_BYTES = 5120;

export interface Decision {
  /**
   * A `violation` meets the binding's actions, and a `refusal` denies whatever they are. One that is `conditional` is
   * a violation for some users. What is `halted` has passed our own limits.
   */
  readonly type: "violation" | "refusal" | "conditional" | "halted";
  readonly message: string;
  readonly path?: Path | undefined;
  /** The validation's own `reason`. */
  readonly reason?: string | undefined;
}

const halted: Decision = { type: "halted", message: HALTED };

function failed(type: Decision["type"], { message, path }: Failure, { policy }: Invocation): Decision[] {
  return policy.failsClosed ? [{ type, message, path }] : [];
}

function messageOf(validation: CompiledValidation, computed: Result | undefined): string {
  const text = typeof computed === "string" ? computed.trim() : "";
  if (text !== "" && !text.includes("\n") && Buffer.byteLength(text) <= MAX_MESSAGE_BYTES) return text;
  return validation.source.message?.trim() || `${quote(sourceOf(validation))} is not met`;
}

/** The API server computes every message, needed or not, from what the validations have left of the budget. */
function computeMessages(invocation: Invocation, request: Request, budget: number): (Result | undefined)[] | undefined {
  const activation = new Activation(invocation, request, "message");
  const messages: (Result | undefined)[] = [];
  for (const { message } of invocation.policy.compiled().validations) {
    messages.push(message && activation.evaluate(message));
    if (activation.cost > budget) return undefined;
  }
  return seesSecrets(invocation) ? [] : messages;
}

function validate(invocation: Invocation, request: Request): Decision[] | Failure {
  const { validations } = invocation.policy.compiled();
  const activation = new Activation(invocation, request, "validation");
  const results = evaluateAll(activation, validations, MAX_BATCH_COST);
  const messages = results && computeMessages(invocation, request, MAX_BATCH_COST - activation.cost);
  if (!results || !messages) return overBudget("validations", MAX_BATCH_COST);
  return validations.flatMap((validation, index): Decision[] => {
    const result = results[index];
    if (result === true || (result instanceof Unknown && !result.isUser)) return [];
    if (result instanceof Halt) return [halted];
    const path = activation.blame(validation.program);
    if (result instanceof EvalFault)
      return failed("violation", failureOf(validation, result, invocation, path), invocation);
    // One that turns on the user alone says nothing about the object.
    if (result instanceof Unknown && !path) return [];
    const message = messageOf(validation, messages[index]);
    return [
      {
        type: result instanceof Unknown ? "conditional" : "violation",
        message,
        path,
        reason: validation.source.reason,
      },
    ];
  });
}

function annotate(invocation: Invocation, request: Request): Decision[] | Failure {
  const { auditAnnotations } = invocation.policy.compiled();
  if (auditAnnotations.length === 0) return [];
  const activation = new Activation(invocation, request, "message");
  const results = evaluateAll(activation, auditAnnotations, MAX_BATCH_COST);
  if (!results) return overBudget("audit annotations", MAX_BATCH_COST);
  return auditAnnotations.flatMap((annotation, index) => {
    const result = results[index];
    if (!(result instanceof EvalFault)) return result instanceof Halt ? [halted] : [];
    return failed(
      "refusal",
      failureOf(annotation, result, invocation, activation.blame(annotation.program)),
      invocation,
    );
  });
}

function run(invocation: Invocation, request: Request): Decision[] {
  const validated = validate(invocation, request);
  if (validated instanceof Failure) return failed("violation", validated, invocation);
  const annotated = annotate(invocation, request);
  return annotated instanceof Failure ? failed("violation", annotated, invocation) : [...validated, ...annotated];
}

export function decide(invocation: Invocation, request: Request): Decision[] {
  const runs = checkConditions(invocation, request);
  if (runs instanceof Failure) return failed("violation", runs, invocation);
  if (runs instanceof Halt) return [halted];
  if (typeof runs === "boolean") return runs ? run(invocation, request) : [];
  if (!runs.isUser) return [];
  // Whom a condition lets through is not known, so only what the object itself gets wrong is worth a word.
  return run(invocation, request).flatMap((decision) =>
    decision.type === "violation" && decision.path ? [{ ...decision, type: "conditional" }] : [],
  );
}
