// The resource groups and the weight, which a ClusterQueue and a Cohort share.
import { defineRule } from "../../../admission/rule.ts";
import { type Field, itemsUnder } from "../../../field/field.ts";
import { checkName, qualifiedNameFault } from "../../../field/names.ts";
import { invalid, type Problem, quote } from "../../../field/problem.ts";
import { memoizeLast } from "../../../util/lazy.ts";
import { nameOf, unique } from "../../kubernetes/checks.ts";
import { ClusterQueue, type ClusterQueueSpec, Cohort, type CohortSpec } from "../kinds.generated.ts";
import { crdRule, FORMER, oldRelease } from "../release.ts";

interface QuotaHolder {
  readonly spec?: Pick<ClusterQueueSpec, "cohortName"> & CohortSpec;
}

const HOLDERS = [ClusterQueue, Cohort];

export const groupsOf = (holder: Field<QuotaHolder>) => holder.get("spec").get("resourceGroups").items();
export const flavorsOf = memoizeLast((holder: Field<QuotaHolder>) => itemsUnder(groupsOf(holder), "flavors"));
export const flavorNamesOf = (holder: Field<QuotaHolder>) =>
  new Set(
    flavorsOf(holder)
      .map(({ value }) => value?.name)
      .filter((name) => name !== undefined),
  );
const quotasOf = memoizeLast((holder: Field<QuotaHolder>) => itemsUnder(flavorsOf(holder), "resources"));

export function* checkResourceCounts(holder: Field<QuotaHolder>): Iterable<Problem> {
  for (const group of groupsOf(holder)) {
    const covered = group.value?.coveredResources?.length;
    for (const flavor of group.get("flavors").items()) {
      const listed = flavor.value?.resources?.length;
      if (!covered || !listed || listed === covered) continue;
      const message = `a flavor needs one quota for each covered resource, but has ${listed} for ${covered}`;
      yield invalid(flavor.get("resources"), message, { help: "list the resources of `coveredResources`, in order" });
    }
  }
}

const resourceCount = crdRule<QuotaHolder>({
  id: "kueue/flavor-resource-count",
  kind: HOLDERS,
  summary: "Each flavor of a group has as many resources as the group covers.",
  check: (holder, { unchanged }) =>
    unchanged(holder.get("spec").get("resourceGroups")) ? [] : checkResourceCounts(holder),
});

const coveredResources = defineRule<QuotaHolder>({
  id: "kueue/covered-resources",
  upstream: { function: "validateResourceGroups" },
  kind: HOLDERS,
  effect: "refused",
  summary: "A covered resource has a valid name, and is in only one group, once.",
  *check(holder) {
    const covered = itemsUnder(groupsOf(holder), "coveredResources");
    for (const resource of covered) yield* checkName(resource, qualifiedNameFault);
    yield* unique(covered, "resource");
  },
});

const flavorOnce = defineRule<QuotaHolder>({
  id: "kueue/flavor-in-one-group",
  upstream: { function: "validateResourceGroups" },
  kind: HOLDERS,
  effect: "refused",
  summary: "A flavor is in only one resource group.",
  check(holder) {
    // A repeat inside one group is the schema's to report.
    const groups = groupsOf(holder);
    if (groups.length < 2) return [];
    const distinct = groups.flatMap((group) => {
      const flavors = group.get("flavors").items();
      return [...new Map(flavors.map((flavor) => [flavor.value?.name, flavor.get("name")])).values()];
    });
    return unique(distinct, "flavor");
  },
});

const resourceOrder = defineRule<QuotaHolder>({
  id: "kueue/resource-order",
  upstream: { function: "validateFlavorQuotas" },
  kind: HOLDERS,
  effect: "refused",
  summary: "A flavor lists its resources in the order of `coveredResources`.",
  *check(holder) {
    for (const group of groupsOf(holder)) {
      const covered = group.value?.coveredResources ?? [];
      for (const flavor of group.get("flavors").items()) {
        for (const [index, quota] of flavor.get("resources").items().entries()) {
          const [name, wanted] = [quota.get("name"), covered[index]];
          if (!name.present || !wanted || name.value === wanted) continue;
          yield invalid(name, `${quote(name.value)} stands where \`coveredResources\` has ${quote(wanted)}`, {
            help: "a flavor lists exactly the covered resources, in the same order",
          });
        }
      }
    }
  },
});

const negativeQuota = defineRule<QuotaHolder>({
  id: "kueue/negative-quota",
  upstream: { function: "validateResourceQuantity" },
  kind: HOLDERS,
  effect: "refused",
  summary: "A quota, a borrowing limit and a lending limit are at least 0.",
  *check(holder, context) {
    const lends = oldRelease(context) === undefined;
    for (const quota of quotasOf(holder)) {
      const amounts = [quota.get("nominalQuota"), quota.get("borrowingLimit")];
      for (const amount of lends ? [...amounts, quota.get("lendingLimit")] : amounts) yield* checkNotNegative(amount);
    }
  },
});

export function checkNotNegative(amount: Field<string | number | bigint>): Problem[] {
  if (amount.quantity()?.sign !== -1) return [];
  return [invalid(amount, `${nameOf(amount)} must not be negative, but is ${quote(amount.value)}`)];
}

const LIMITS = [
  { id: "kueue/borrowing-limit-needs-cohort", key: "borrowingLimit", verb: "borrow", since: 6 },
  // In v0.6 lending was behind a gate that was off.
  { id: "kueue/lending-limit-needs-cohort", key: "lendingLimit", verb: "lend", since: 7 },
] as const;

const limitsNeedParent = LIMITS.map(({ id, key, verb, since }) =>
  defineRule<QuotaHolder>({
    id,
    kind: HOLDERS,
    effect: "refused",
    summary: `A \`${key}\`, even of 0, needs a ClusterQueue to have a cohort, and a Cohort to have a parent.`,
    *check(holder, context) {
      const { cohortName, parentName } = holder.value?.spec ?? {};
      if (cohortName || parentName || (oldRelease(context) ?? since) < since) return;
      const { kind, version } = context.definition;
      const [message, parent] =
        kind === Cohort.kind
          ? [`a cohort can ${verb} only below a parent`, "parentName"]
          : [`a queue can ${verb} only inside a cohort`, version === FORMER ? "cohort" : "cohortName"];
      for (const quota of quotasOf(holder)) {
        const limit = quota.get(key);
        const help = `set \`spec.${parent}\`, or remove \`${key}\``;
        if (limit.present)
          yield invalid(limit, message, { help, ...(key === "borrowingLimit" && { refines: ["spec"] }) });
      }
    },
  }),
);

const lendingAboveQuota = defineRule({
  id: "kueue/lending-above-quota",
  upstream: { function: "validateLendingLimit" },
  kind: ClusterQueue,
  effect: "refused",
  summary: "A queue cannot lend more than its own quota.",
  *check(queue, context) {
    if (oldRelease(context) !== undefined) return;
    for (const quota of quotasOf(queue)) {
      const limit = quota.get("lendingLimit");
      const [lent, owned] = [limit.quantity(), quota.get("nominalQuota").quantity()];
      if (!lent || !owned || owned.sign < 0 || lent.compare(owned) <= 0) continue;
      yield invalid(limit, `the queue lends ${lent} but owns only ${owned}`, {
        help: `lower \`lendingLimit\` to ${owned}, or raise \`nominalQuota\``,
      });
    }
  },
});

const fairWeight = defineRule<QuotaHolder>({
  id: "kueue/fair-sharing-weight",
  upstream: { function: "validateFairSharing" },
  kind: HOLDERS,
  effect: "refused",
  summary: "The weight of a ClusterQueue or a Cohort is 0, or above `1n`.",
  *check(holder) {
    const weight = holder.get("spec").get("fairSharing").get("weight");
    const nanos = weight.quantity()?.nanos;
    if (nanos === undefined || nanos === 0n || nanos > 1n) return;
    yield invalid(weight, `\`weight\` must be 0 or more than a billionth, but is ${quote(weight.value)}`);
  },
});

export const quotaRules = [
  resourceCount,
  coveredResources,
  flavorOnce,
  resourceOrder,
  negativeQuota,
  ...limitsNeedParent,
  lendingAboveQuota,
  fairWeight,
];
