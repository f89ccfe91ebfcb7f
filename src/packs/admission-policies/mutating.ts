import { ANY_KIND } from "../../admission/kind.ts";
import { type Context, defineMutation } from "../../admission/rule.ts";
import { Halt, Unknown } from "../../cel/faults.ts";
import { startsWith } from "../../field/path.ts";
import { invalid, type Problem } from "../../field/problem.ts";
import type { JsonObject } from "../../util/json.ts";
import type { CompiledMutation } from "../kubernetes/expressions/policy.ts";
import { checkConditions, Failure } from "./conditions.ts";
import { type Invocation, invocationsOf } from "./invocations.ts";
import { HALTED, notRun, whyNotRun } from "./not-run.ts";
import { isRenaming } from "./objects/versions.ts";
import { mutated, Undecodable } from "./patches/index.ts";
import { reachOf } from "./patches/reach.ts";
import { MUTATING } from "./policies.ts";
import { Request } from "./request.ts";

function refusal(failure: Failure, { policy, origin }: Invocation): Problem[] {
  if (!policy.failsClosed && !(failure instanceof Undecodable)) return [];
  return [invalid({ path: failure.path ?? [] }, `${policy.title} denies it: ${failure.message}`, { help: origin })];
}

/** The mutations may or may not have happened, so what they reach is not known from here on. */
function leaveOpen(mutations: readonly CompiledMutation[], request: Request): void {
  for (const path of mutations.flatMap(reachOf)) request.context.uncertain.push(path);
  request.refresh();
}

function mutate(mutation: CompiledMutation, invocation: Invocation, request: Request): Problem[] {
  const result = mutated(mutation, invocation, request);
  const touchesOpen = () =>
    reachOf(mutation).some((a) => request.context.uncertain.some((b) => startsWith(a, b) || startsWith(b, a)));
  if (result instanceof Failure && !touchesOpen()) return refusal(result, invocation);
  if (result instanceof Failure || result instanceof Unknown || result instanceof Halt) {
    leaveOpen([mutation], request);
    return result instanceof Halt ? [notRun(invocation.policy, HALTED)] : [];
  }
  if (result === request.object) return [];
  for (const key in request.object) delete request.object[key];
  Object.assign(request.object, result);
  request.refresh();
  return [];
}

/** Gives what it finds, and whether it came as far as its mutations. */
function invoke(invocation: Invocation, request: Request): { problems: Problem[]; ran?: boolean } {
  const { policy, fault, isCertain, as } = invocation;
  const { mutations } = policy.compiled();
  if (fault) return { problems: isCertain ? refusal(new Failure(fault), invocation) : [] };
  const runs = checkConditions(invocation, request);
  if (runs instanceof Failure) return { problems: isCertain ? refusal(runs, invocation) : [] };
  if (runs === false) return { problems: [] };
  if (runs === true && isCertain && isRenaming(request.context.definition, as)) {
    return { problems: mutations.flatMap((mutation) => mutate(mutation, invocation, request)), ran: true };
  }
  leaveOpen(mutations, request);
  return { problems: runs instanceof Halt ? [notRun(policy, HALTED)] : [] };
}

/** The invocations of each request's first round that want a second. */
const reinvocable = new WeakMap<Context<JsonObject>, Set<string>>();
const keyOf = ({ policy, origin }: Invocation) => `${policy.title} ${origin}`;

function round(object: JsonObject, context: Context<JsonObject>, only?: ReadonlySet<string>): Problem[] {
  const { policies, allowance } = MUTATING.setIn(context.cluster);
  const request = new Request(object, context, "mutating");
  const again = new Set<string>();
  reinvocable.set(context, again);
  allowance.replenish();
  return invocationsOf(policies, request).flatMap((invocation) => {
    const { policy } = invocation;
    if (only && !only.has(keyOf(invocation))) return [];
    const why = whyNotRun(policy, allowance);
    if (why) {
      leaveOpen(policy.compiled().mutations, request);
      return [notRun(policy, why)];
    }
    const { problems, ran } = allowance.spend(policy, request.meter, () => invoke(invocation, request));
    if (ran && problems.length === 0 && policy.spec.reinvocationPolicy === "IfNeeded") again.add(keyOf(invocation));
    return problems;
  });
}

export const policyMutations = defineMutation<JsonObject>({
  id: "admission-policies/mutation",
  kind: ANY_KIND,
  stage: "policy",
  effect: "refused",
  summary: "Each MutatingAdmissionPolicy that is bound to an object patches it, and denies it if the patch fails.",
  upstream: { function: "policy/mutating.dispatcher.dispatchInvocations" },
  ...MUTATING.needs,
  apply: (object: JsonObject, context) => round(object, context),
  reinvoke: (object: JsonObject, context) => round(object, context, reinvocable.get(context) ?? new Set()),
});
