import { ANY_KIND } from "../../admission/kind.ts";
import { type Context, defineRule, type Rule } from "../../admission/rule.ts";
import type { Field } from "../../field/field.ts";
import { forbidden, invalid, type Problem } from "../../field/problem.ts";
import type { JsonObject } from "../../util/json.ts";
import { memoizeLast } from "../../util/lazy.ts";
import { type Decision, decide } from "./decisions.ts";
import { type Invocation, invocationsOf } from "./invocations.ts";
import { notRun, whyNotRun } from "./not-run.ts";
import { type PolicySet, VALIDATING } from "./policies.ts";
import { Request } from "./request.ts";

/** Each is reported under a rule of its own, so that it can be given a level of its own. */
type Outcome = "denied" | "warned" | "conditional" | "notRun";

const VERBS = { denied: "denies it", warned: "warns", conditional: "may deny it, depending on who applies it" };

function outcomeOf({ type }: Decision, { binding }: Invocation): Outcome | undefined {
  const actions = binding.spec?.validationActions ?? [];
  if (type === "refusal") return "denied";
  if (type === "halted") return "notRun";
  if (actions.includes("Deny")) return type === "violation" ? "denied" : "conditional";
  return actions.includes("Warn") && type === "violation" ? "warned" : undefined;
}

function decisionsOf(invocation: Invocation, request: Request, { allowance }: PolicySet): Decision[] {
  const { policy, fault } = invocation;
  if (fault) return policy.failsClosed ? [{ type: "refusal", message: fault }] : [];
  const message = whyNotRun(policy, allowance);
  if (message) return [{ type: "halted", message }];
  return allowance.spend(policy, request.meter, () => decide(invocation, request));
}

/** Once for each object, for all the rules below. Several bindings often say the same, and it is said once. */
const judge = memoizeLast((object: Field<JsonObject>, context: Context<JsonObject>) => {
  const set = VALIDATING.setIn(context.cluster);
  const request = new Request(object.value ?? {}, context, "validating");
  const found = new Map<string, { outcome: Outcome; problem: Problem }>();
  set.allowance.replenish();
  for (const invocation of invocationsOf(set.policies, request).filter(({ isCertain }) => isCertain)) {
    for (const decision of decisionsOf(invocation, request, set)) {
      const outcome = outcomeOf(decision, invocation);
      if (!outcome) continue;
      const { path = [], message, reason } = decision;
      const { policy, origin } = invocation;
      const problem =
        outcome === "notRun"
          ? notRun(policy, message)
          : (reason === "Forbidden" ? forbidden : invalid)({ path }, `${policy.title} ${VERBS[outcome]}: ${message}`, {
              help: origin,
            });
      found.set(JSON.stringify([problem.message, path]), { outcome, problem });
    }
  }
  return [...found.values()];
});

const reporting = (outcome: Outcome, info: Pick<Rule, "id" | "effect" | "summary">) =>
  defineRule({
    ...info,
    ...VALIDATING.needs,
    kind: ANY_KIND,
    operations: ["CREATE", "UPDATE", "DELETE"],
    upstream: { function: "policy/validating.dispatcher.Dispatch" },
    check: (object, context) =>
      judge(object, context).flatMap((found) => (found.outcome === outcome ? [found.problem] : [])),
  });

export const policyDenial = reporting("denied", {
  id: "admission-policies/denied",
  effect: "refused",
  summary: "An object must pass each ValidatingAdmissionPolicy that a binding with the action `Deny` applies to it.",
});

export const policyWarning = reporting("warned", {
  id: "admission-policies/warned",
  effect: "harms",
  summary: "An object should pass each ValidatingAdmissionPolicy that a binding with the action `Warn` applies to it.",
});

export const policyByUser = reporting("conditional", {
  id: "admission-policies/depends-on-user",
  effect: "harms",
  summary: "An object that a policy allows only to some users is denied if another one applies it.",
});

export const policyNotRun = reporting("notRun", {
  id: "admission-policies/not-run",
  effect: "harms",
  summary: "A validating policy that does not compile, or that passes usher's own limits, judges nothing.",
});
