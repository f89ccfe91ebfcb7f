// One mutation of a policy, on one object.
import { EvalFault, fail, Halt, Unknown } from "../../../cel/faults.ts";
import type { Value } from "../../../cel/values.ts";
import { isError } from "../../../field/rule-info.ts";
import { apiVersionOf } from "../../../schema/definition.ts";
import { isObject, type JsonObject, nestsDeeperThan } from "../../../util/json.ts";
import { encodeAsGo } from "../../kubernetes/api/go-encoding.ts";
import type { CompiledMutation } from "../../kubernetes/expressions/policy.ts";
import { Activation, MAX_BATCH_COST } from "../activation.ts";
import { Failure, failureOf, overBudget, seesSecrets } from "../conditions.ts";
import type { Invocation } from "../invocations.ts";
import type { Request } from "../request.ts";
import { applyConfiguration } from "./apply-configuration.ts";
import { toJson } from "./json.ts";
import { applyJsonPatch } from "./json-patch.ts";

const MAX_PATCHED_DEPTH = 200;

/** A patched object that the API server cannot read. That denies, whatever the `failurePolicy`. */
export class Undecodable extends Failure {}

function patched(value: Value, { isJsonPatch }: CompiledMutation, invocation: Invocation, request: Request) {
  const { meter, context } = request;
  const object = { ...encodeAsGo(request.object, context.definition), apiVersion: apiVersionOf(invocation.as) };
  const patch = toJson(value, meter);
  let result: JsonObject | undefined;
  if (isJsonPatch && Array.isArray(patch)) result = applyJsonPatch(object, patch, meter);
  else if (isObject(patch)) result = applyConfiguration(object, patch, invocation.as);
  else fail("it gives no patch");
  if (!result) return request.object;
  if (nestsDeeperThan(result, MAX_PATCHED_DEPTH)) throw new Halt("memory");
  Object.assign(result, { apiVersion: apiVersionOf(context.definition), kind: context.definition.kind });
  // A custom resource is pruned without a word, and its schema judges it later.
  const fault = context.scheme
    .decode(result)
    .find((found) => isError(found) && context.definition.style === "built-in");
  if (!fault) return result;
  const message = `what it makes cannot be decoded${seesSecrets(invocation) ? "" : `: ${fault.message}`}`;
  return new (isJsonPatch ? Undecodable : Failure)(message, fault.path);
}

/** The object as the mutation leaves it, with its defaults. The request's own is not edited. */
export function mutated(
  mutation: CompiledMutation,
  invocation: Invocation,
  request: Request,
): JsonObject | Failure | Unknown | Halt {
  const activation = new Activation(invocation, request, "validation");
  const value = activation.evaluate(mutation.program);
  if (activation.cost > MAX_BATCH_COST) return overBudget("variables", MAX_BATCH_COST);
  if (value instanceof EvalFault) return failureOf(mutation, value, invocation, activation.blame(mutation.program));
  if (value instanceof Unknown || value instanceof Halt) return value;
  try {
    return patched(value, mutation, invocation, request);
  } catch (thrown) {
    if (thrown instanceof Unknown || thrown instanceof Halt) return thrown;
    if (!(thrown instanceof EvalFault)) throw thrown;
    return new Failure(`its patch does not apply${seesSecrets(invocation) ? "" : `: ${thrown.message}`}`);
  }
}
