// A default install of KubeRay has no webhook. Its controllers check an object after it is admitted.

import type { Context, Rule } from "../../admission/rule.ts";
import type { Field } from "../../field/field.ts";
import { asWarning, type Problem, withConsequence } from "../../field/problem.ts";
import { ValidatingWebhookConfiguration } from "../kubernetes/kinds.generated.ts";
import { isRegistered } from "../operators/webhooks.ts";
import { type ClusterSpec, clusterSpecOf, RAY_KINDS, type RayObject } from "./parts.ts";

export const ignored = ({ definition }: Context<unknown>) => `KubeRay will not act on this ${definition.kind}`;

/** An object that breaks it gets an event and no pods, or keeps the pods that it had. */
export const controllerRule = (rule: Omit<Rule<RayObject>, "effect">): Rule<RayObject> => ({
  ...rule,
  effect: "harms",
  check: (object, context) => withConsequence(rule.check(object, context), ignored(context)),
});

interface ClusterRule extends Pick<Rule, "id" | "summary"> {
  check(spec: ClusterSpec, object: Field<RayObject>): Iterable<Problem>;
}

/** It holds for a cluster's spec, in every kind that has one. */
export const clusterRule = ({ check, ...rule }: ClusterRule) =>
  controllerRule({
    ...rule,
    kind: RAY_KINDS,
    upstream: { function: "ValidateRayClusterSpec" },
    check: (object) => (clusterSpecOf(object).present ? check(clusterSpecOf(object), object) : []),
  });

interface OptInRule extends Omit<Rule<RayObject>, "effect" | "reads"> {
  /** What happens where the webhook is off. */
  readonly otherwise?: string;
}

/** It refuses where the webhook of the object's kind is registered, and warns elsewhere. */
export const optInRule = ({ otherwise, ...rule }: OptInRule): Rule<RayObject> => ({
  ...rule,
  effect: "refused",
  reads: [ValidatingWebhookConfiguration],
  check(object, context) {
    const problems = rule.check(object, context);
    const path = `/validate-ray-io-v1-${context.definition.kind.toLowerCase()}`;
    if (isRegistered(path, context.cluster)) return problems;
    return withConsequence(problems, otherwise ?? ignored(context)).map(asWarning);
  },
});
