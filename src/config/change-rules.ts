import type { RuleInfo } from "../field/rule-info.ts";

/** Only `check --base` reports it. It is declared here because `usher.yaml` may name it. */
export const pruned: RuleInfo = {
  id: "change/pruned",
  effect: "harms",
  summary: "A change does not let a deployer prune a claim, a namespace, a CRD or a queue, with all that it holds.",
};
