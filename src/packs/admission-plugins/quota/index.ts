import { flatten } from "../../../admission/children.ts";
import { refusalOf } from "../../../admission/descendants.ts";
import { ANY_KIND } from "../../../admission/kind.ts";
import { metadataText } from "../../../admission/metadata.ts";
import { type Context, defineRule } from "../../../admission/rule.ts";
import { Field } from "../../../field/field.ts";
import { asWarning, forbidden, listOf, type Problem, quote, required } from "../../../field/problem.ts";
import type { JsonObject } from "../../../util/json.ts";
import { LimitRange, Pod, ResourceQuota } from "../../kubernetes/kinds.generated.ts";
import { allContainers } from "../../kubernetes/pod/all-containers.ts";
import { COMPUTE } from "../../kubernetes/policy/quota-names.ts";
import { allOf, isListed } from "../known.ts";
import { budgetOf, exceeded, type Taken } from "./budget.ts";
import { alone, amountIn, type Charge, growthOf, type Limit, type Member, sum, usesOf } from "./charges.ts";
import { inputKinds, storedKinds } from "./counted.ts";
import { isInScope } from "./scopes.ts";

const shared = { kind: ANY_KIND, effect: "refused", phase: "quota", whenKnown: [ResourceQuota] } as const;

/** Of a kind that nothing defines, it is not known whether it has a namespace. */
const isUnderQuota = ({ cluster, namespace, definition }: Context<JsonObject>) =>
  definition.plural !== undefined && [...cluster.names(ResourceQuota, namespace)].length > 0;

function describeSum(limit: Limit, growth: Charge, taken: Taken, whose: string): string {
  const terms = [
    [sum(taken.stored, taken.storedBelow), "in use"],
    [sum(taken.inputs, taken.inputsBelow), "for the other inputs"],
    [growth, whose],
  ] as const;
  const total = amountIn(sum(...terms.map(([charge]) => charge)), limit);
  const shown = terms.filter(([charge]) => amountIn(charge, limit).sign !== 0);
  const parts = shown.map(([charge, meaning]) => `${amountIn(charge, limit)} ${meaning}`).join(" + ");
  const bound = `the ResourceQuota ${quote(limit.quota.metadata?.name)} limits ${quote(limit.key)} to ${limit.hard}`;
  return `${bound}, and ${shown.length > 1 ? `${parts} = ${total}` : `it takes ${parts}`}`;
}

/** The member that uses the most of a limit, and the field that asks for it. */
function heaviest(members: readonly Member[], limit: Limit) {
  const [use] = [...usesOf(members, [limit])].sort((a, b) => b.amount.compare(a.amount));
  return use && { member: use.member, place: { path: use.member.pathIn(use.place?.().path ?? []) } };
}

function* checkRoom(object: JsonObject, context: Context<JsonObject>): Iterable<Problem> {
  const { definition, children } = context;
  const [name, old] = [metadataText(object, "name"), context.old?.value];
  const budget = budgetOf(context);
  // A quota that is new is not yet there to refuse itself.
  const limits = budget.limits.filter(({ quota }) => quota.kind !== object.kind || quota.metadata?.name !== name);
  const descendants = flatten(children());
  const { own, below } = growthOf({ object, old, definition, descendants }, limits, children);
  const taken = budget.before(definition, name);
  const more = old ? "more for" : "for";

  const certain = exceeded(own, taken.stored, taken.inputs);
  for (const limit of exceeded(own, ...Object.values(taken))) {
    const { place = { path: [] } } = heaviest([alone(object, definition)], limit) ?? {};
    const problem = forbidden(place, describeSum(limit, own, taken, `${more} this ${definition.kind}`));
    const help = "the sum counts objects that controllers have yet to make, so it or one of those will be refused";
    yield certain.includes(limit) ? problem : asWarning({ ...problem, help });
  }
  for (const limit of exceeded(below, ...Object.values(taken))) {
    const { member, place } = heaviest(descendants, limit) ?? {};
    if (!member?.definition || !place) continue;
    const count = [...usesOf(descendants, [limit])].reduce((total, use) => total + use.member.count, 0);
    const whose =
      count === 1 ? `${more} its ${member.definition.kind}` : `${more} its ${count} ${member.definition.plural}`;
    yield asWarning(forbidden(place, `${refusalOf(member.definition)}: ${describeSum(limit, below, taken, whose)}`));
  }
}

export const withinQuota = defineRule({
  id: "admission-plugins/quota",
  ...shared,
  reads: [ResourceQuota],
  alsoReads: storedKinds,
  alsoKeeps: inputKinds,
  upstream: { function: "CheckRequest" },
  summary: "An object, with the pods and claims that it brings, fits in every ResourceQuota of its namespace.",
  check: ({ value = {} }, context) => (isUnderQuota(context) ? checkRoom(value, context) : []),
});

function* checkStated(object: JsonObject, quotas: readonly ResourceQuota[]): Iterable<Problem> {
  const spec = new Field<Pod>(object).get("spec");
  const { requests, limits } = spec.value?.resources ?? {};
  if (Object.keys({ ...requests, ...limits }).length > 0) return;
  const matching = quotas.filter((quota) => isInScope(quota, object));
  for (const resources of allContainers(spec).map((container) => container.get("resources"))) {
    const isUnstated = (key: string) =>
      !resources.get(key.startsWith("limits.") ? "limits" : "requests").entry(key.replace(/^\w+\./, "")).present;
    const lacking = (quota: ResourceQuota) =>
      COMPUTE.filter((key) => quota.spec?.hard?.[key] !== undefined && isUnstated(key));
    const demanding = matching.filter((quota) => lacking(quota).length > 0);
    if (demanding.length === 0) continue;
    const names = listOf(
      demanding.map(({ metadata }) => metadata?.name),
      "and",
    );
    const keys = new Set(demanding.flatMap(lacking).map((key) => (key.includes(".") ? key : `requests.${key}`)));
    yield required(
      resources,
      `under the ResourceQuota ${names}, each container must state ${listOf([...keys], "and")}`,
    );
  }
}

export const statedResources = defineRule({
  id: "admission-plugins/quota-unstated",
  ...shared,
  reads: [ResourceQuota],
  alsoReads: () => [LimitRange],
  upstream: { function: "podEvaluator.Constraints" },
  summary: "Under a quota for CPU or memory, each container of a new Pod states its request or limit.",
  *check({ value: object = {} }, context) {
    if (!isUnderQuota(context)) return;
    const { cluster, namespace, definition, old } = context;
    const quotas = allOf(cluster, ResourceQuota, namespace);
    const isCertain = isListed(cluster, LimitRange, namespace);
    const help = isCertain ? undefined : "a LimitRange that is not in sight may supply it";
    if (definition.kind === Pod.kind && definition.group === "" && !old) {
      for (const problem of checkStated(object, quotas)) yield isCertain ? problem : asWarning({ ...problem, help });
    }
    for (const pod of flatten(context.children())) {
      if (pod.definition?.kind !== Pod.kind || pod.count === 0) continue;
      const refusal = refusalOf(pod.definition, isCertain ? "will" : "may");
      for (const problem of checkStated(pod.object, quotas)) {
        yield asWarning({
          ...problem,
          path: pod.pathIn(problem.path),
          message: `${refusal}: ${problem.message}`,
          help,
        });
      }
    }
  },
});
