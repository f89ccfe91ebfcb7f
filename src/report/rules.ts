import { ANY_KIND } from "../admission/kind.ts";
import type { ListedRule } from "../admission/rule-list.ts";
import type { Effect } from "../field/rule-info.ts";

export const WHY_IT_MATTERS: Readonly<Record<Effect, string>> = {
  refused: "An object that breaks this rule is refused, by the cluster or by its deployer.",
  crashes: "An object that breaks this rule makes a component fail, which can stop it for everyone.",
  harms: "An object that gets this warning is admitted, but may not do what its author meant.",
};

const kindNames = (kinds: ListedRule["kind"]) => [
  ...new Set([kinds ?? []].flat().flatMap((one) => (one === ANY_KIND ? [] : one.kind))),
];

/** What `usher rules` and the rule's page say about it. */
export function factsOf({ id, summary, effect, kind, operations = ["CREATE", "UPDATE"], reads, upstream }: ListedRule) {
  const severity = effect === "harms" ? "warning" : "error";
  return { id, summary, severity, effect, kinds: kindNames(kind), operations, reads: kindNames(reads), upstream };
}

export type RuleFacts = ReturnType<typeof factsOf>;

/** A warning is usher's own, unless it names a function of the project. */
export function describeUpstream({ effect, upstream }: RuleFacts): string | undefined {
  if (!upstream?.project || (effect === "harms" && !upstream.function)) return undefined;
  const release = [upstream.project, upstream.release].filter(Boolean).join(" ");
  return upstream.function ? `\`${upstream.function}\` of ${release}` : release;
}
