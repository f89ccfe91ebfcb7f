// Which policies run on a request: one invocation for each binding that matches, and each parameter of it.
import { quote } from "../../field/problem.ts";
import type { KindDefinition } from "../../schema/definition.ts";
import type { PolicyBinding } from "../kubernetes/webhooks/policy-kinds.ts";
import { match } from "./matching.ts";
import { type Seen, UNKNOWN } from "./objects/seen.ts";
import { paramsFor, seenParam } from "./params.ts";
import type { Policy } from "./policies.ts";
import type { Request } from "./request.ts";

export interface Invocation {
  readonly policy: Policy;
  readonly binding: PolicyBinding;
  /** The version in which expressions see the object. */
  readonly as: KindDefinition;
  readonly params: Seen;
  /** Names the binding and the parameter, for a finding's help. */
  readonly origin: string;
  /** Whether it is known to run: its selectors match, and its parameter is there. */
  readonly isCertain: boolean;
  /** What is wrong with the set-up. Then nothing is evaluated. */
  readonly fault?: string;
}

/** Nothing may keep a policy from being mended, and a review is a question that stores nothing. */
const isExempt = ({ group, kind, style }: KindDefinition) =>
  style === "configuration" ||
  (group === "admissionregistration.k8s.io" && kind.includes("AdmissionPolicy")) ||
  (/^auth(?:entic|oriz)ation\.k8s\.io$/.test(group) && kind.endsWith("Review"));

function throughBinding(matched: Omit<Invocation, "params" | "origin">, request: Request): Invocation[] {
  const { policy, binding, isCertain } = matched;
  const { paramKind, failsClosed } = policy;
  const paramRef = binding.spec?.paramRef;
  const origin = `it is bound by ${quote(binding.metadata?.name)}`;
  const params = paramsFor(paramKind, paramRef, request);
  if (params.state === "faulty") return [{ ...matched, origin, params: null, fault: params.fault }];
  if (params.state === "unknown") {
    // What is denied whatever the parameter is, and without one too, is denied.
    const deniesWithout = failsClosed && paramRef?.parameterNotFoundAction === "Deny";
    return [{ ...matched, origin, params: UNKNOWN, isCertain: isCertain && deniesWithout }];
  }
  return params.objects.map((param) =>
    param && paramKind
      ? {
          ...matched,
          origin: `${origin}, with the ${paramKind.kind} ${quote(param.metadata?.name)}`,
          params: seenParam(param, paramKind, request),
        }
      : { ...matched, origin, params: null },
  );
}

export function invocationsOf(policies: readonly Policy[], request: Request): Invocation[] {
  const { definition, namespace } = request.context;
  if (isExempt(definition)) return [];
  // With no CRD, an object that names no namespace may be of either scope.
  const isPlaced = namespace !== "" || request.knows(definition);
  return policies.flatMap((policy) => {
    const matched = match(policy.spec.matchConstraints, request);
    if (!matched) return [];
    return policy.bindings.flatMap((binding) => {
      const bound = match(binding.spec?.matchResources, request);
      const isCertain = isPlaced && matched.isCertain && bound?.isCertain === true;
      return bound ? throughBinding({ policy, binding, as: matched.as, isCertain }, request) : [];
    });
  });
}
