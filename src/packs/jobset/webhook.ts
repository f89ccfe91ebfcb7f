// A CRD that is supplied without the registration of JobSet's webhooks may be all that the cluster has.
import type { Context, Rule } from "../../admission/rule.ts";
import { asWarning } from "../../field/problem.ts";
import { ValidatingWebhookConfiguration } from "../kubernetes/kinds.generated.ts";
import { isRegistered } from "../operators/webhooks.ts";

const PATH = "/validate-jobset-x-k8s-io-v1alpha2-jobset";
const NOTE =
  "JobSet's webhook refuses this, but only its CRD was given: leave that out, or add the webhook's configuration";

/** The caller's `reads` must name `ValidatingWebhookConfiguration`. */
export const hasCrdAlone = ({ definition, cluster }: Context<unknown>) =>
  definition.supplied !== undefined && !isRegistered(PATH, cluster);

/** What the webhook refuses is only a warning where there may be no webhook. */
export function behindWebhook(rule: Rule): Rule {
  if (rule.effect !== "refused") return rule;
  return {
    ...rule,
    reads: [...(rule.reads ?? []), ValidatingWebhookConfiguration],
    check(set, context) {
      const problems = rule.check(set, context);
      if (!hasCrdAlone(context)) return problems;
      return Array.from(problems, (found) =>
        asWarning({ ...found, help: found.help ? `${found.help} (${NOTE})` : NOTE }),
      );
    },
  };
}
