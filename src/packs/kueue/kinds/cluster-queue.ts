import { defineRule } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import { checkSelector } from "../../../field/labels.ts";
import { forbidden, invalid, listOf, notSupported, quote } from "../../../field/problem.ts";
import { didYouMean } from "../../../field/suggest.ts";
import { immutable } from "../../kubernetes/immutable.ts";
import { Configuration } from "../configuration/kind.ts";
import { settingsOf } from "../configuration/settings.ts";
import { ClusterQueue } from "../kinds.generated.ts";
import { oldRelease } from "../release.ts";
import { releaseOf } from "../version.ts";
import { flavorNamesOf, groupsOf } from "./quotas.ts";

const MAX_IN_ALL = 256;
const MAX_QUOTAS_IN_GROUP = 512;

export const checksOf = (queue: Field<ClusterQueue>) =>
  queue.get("spec").get("admissionChecksStrategy").get("admissionChecks").items();

const lengthOfAll = (lists: readonly (readonly unknown[] | undefined)[]) =>
  lists.reduce((sum, list) => sum + (list?.length ?? 0), 0);

const sameMembers = (left: ReadonlySet<string>, right: ReadonlySet<string>) =>
  left.size === right.size && [...left].every((member) => right.has(member));

function flavorAdvice(name: string, flavors: ReadonlySet<string>) {
  return { help: didYouMean(name, flavors) ?? (flavors.size > 0 ? `use ${listOf([...flavors])}` : undefined) };
}

const size = defineRule({
  id: "kueue/queue-size",
  kind: ClusterQueue,
  effect: "refused",
  summary: "A queue has at most 256 flavors and 256 covered resources, and at most 512 quotas in a group.",
  *check(queue, context) {
    if (oldRelease(context) !== undefined) return;
    const groups = groupsOf(queue);
    for (const key of ["flavors", "coveredResources"] as const) {
      const total = lengthOfAll(groups.map(({ value }) => value?.[key]));
      if (total <= MAX_IN_ALL) continue;
      const message = `the groups have ${total} \`${key}\` in all, and ${MAX_IN_ALL} is the most`;
      yield invalid(queue.get("spec").get("resourceGroups"), message);
    }
    for (const group of groups) {
      const total = lengthOfAll(group.value?.flavors?.map((flavor) => flavor?.resources) ?? []);
      if (total <= MAX_QUOTAS_IN_GROUP) continue;
      yield invalid(group, `the group's flavors have ${total} quotas in all, and ${MAX_QUOTAS_IN_GROUP} is the most`);
    }
  },
});

const namespaceSelector = defineRule({
  id: "kueue/namespace-selector",
  upstream: { function: "validateClusterQueueSpec" },
  kind: ClusterQueue,
  effect: "refused",
  summary: "A queue's `namespaceSelector` is a valid label selector.",
  check: (queue) => checkSelector(queue.get("spec").get("namespaceSelector")),
});

const preemption = defineRule({
  id: "kueue/borrow-preemption-needs-reclaim",
  upstream: { function: "validatePreemption" },
  kind: ClusterQueue,
  effect: "refused",
  summary: "A queue that never reclaims within its cohort cannot preempt in order to borrow.",
  *check(queue) {
    // A queue that v0.5 stored has no `borrowWithinCohort`, and may have no `preemption`. Neither is a fault.
    const preemption = queue.get("spec").get("preemption");
    const policy = preemption.get("borrowWithinCohort").get("policy").value ?? "Never";
    if (preemption.value?.reclaimWithinCohort !== "Never" || policy === "Never") return;
    yield invalid(
      preemption,
      `\`borrowWithinCohort\` cannot be ${quote(policy)} while \`reclaimWithinCohort\` is \`Never\``,
      {
        help: "set `reclaimWithinCohort` to `LowerPriority` or `Any`, or remove `borrowWithinCohort`",
      },
    );
  },
});

const preference = defineRule({
  id: "kueue/fungibility-preference",
  kind: ClusterQueue,
  effect: "refused",
  summary: "A fungibility `preference` needs `TryNextFlavor` for both borrowing and preempting.",
  *check(queue) {
    const fungibility = queue.get("spec").get("flavorFungibility");
    const preference = fungibility.get("preference");
    if (!preference.present) return;
    const keys = ["whenCanBorrow", "whenCanPreempt"] as const;
    const stopping = keys.filter((key) => fungibility.value?.[key] !== "TryNextFlavor");
    if (stopping.length === 0) return;
    yield invalid(preference, "a `preference` only applies if the search goes on through all flavors", {
      help: `set ${listOf(stopping, "and")} to \`TryNextFlavor\`, or remove \`preference\``,
      refines: fungibility.path,
    });
  },
});

const onFlavors = defineRule({
  id: "kueue/check-on-flavors",
  kind: ClusterQueue,
  effect: "refused",
  reads: [Configuration],
  summary: "An admission check's `onFlavors` names flavors of its queue, unless an update leaves both as they were.",
  *check(queue, { old, cluster }) {
    const checks = checksOf(queue);
    if (checks.length === 0) return;
    const flavors = flavorNamesOf(queue);
    const lenient =
      old &&
      !settingsOf(cluster).gates.RejectUpdatesToCQWithInvalidOnFlavors &&
      sameMembers(flavors, flavorNamesOf(old));
    const stored = new Map((lenient ? checksOf(old) : []).map(({ value }) => [value?.name, new Set(value?.onFlavors)]));
    for (const check of checks) {
      const before = stored.get(check.value?.name);
      if (before && sameMembers(before, new Set(check.value?.onFlavors))) continue;
      for (const flavor of check.get("onFlavors").items()) {
        const name = flavor.value;
        if (name === undefined || flavors.has(name)) continue;
        yield notSupported(flavor, `${quote(name)} is not a flavor of this queue`, flavorAdvice(name, flavors));
      }
    }
  },
});

const concurrentAdmission = defineRule({
  id: "kueue/concurrent-admission",
  upstream: { function: "validateConcurrentAdmissionPolicy" },
  kind: ClusterQueue,
  effect: "refused",
  reads: [Configuration],
  summary:
    "Concurrent admission needs one group of 16 flavors at most (32 from v0.20), no `StrictFIFO`, and constraints that apply.",
  *check(queue, { cluster, target }) {
    const spec = queue.get("spec");
    const policy = spec.get("concurrentAdmissionPolicy");
    if (!policy.present || !settingsOf(cluster).gates.ConcurrentAdmission) return;
    const groups = spec.get("resourceGroups");
    const flavors = groups.item(0).get("flavors");
    const [groupCount = 0, flavorCount = 0] = [groups.value?.length, flavors.value?.length];
    const mostFlavors = releaseOf(target).isAtLeast("0.20") ? 32 : 16;
    if (groupCount !== 1) {
      yield invalid(groups, `concurrent admission needs exactly one resource group, but there are ${groupCount}`);
    } else if (flavorCount > mostFlavors) {
      yield invalid(flavors, `concurrent admission takes ${mostFlavors} flavors at most, not ${flavorCount}`);
    }
    if (spec.value?.queueingStrategy === "StrictFIFO") {
      const message = "concurrent admission does not work with `StrictFIFO`";
      yield invalid(spec.get("queueingStrategy"), message, { help: "use `BestEffortFIFO`" });
    }
    const mode = policy.get("migration").get("mode").value;
    const constraints = policy.get("migration").get("constraints");
    const last = constraints.get("lastAcceptableFlavorName");
    const names = flavorNamesOf(queue);
    if (constraints.present && mode && mode !== "TryPreferredFlavors") {
      yield forbidden(constraints, `\`constraints\` need the mode \`TryPreferredFlavors\`, not ${quote(mode)}`);
    } else if (last.value !== undefined && !names.has(last.value)) {
      yield invalid(last, `${quote(last.value)} is not a flavor of this queue`, flavorAdvice(last.value, names));
    }
  },
});

const concurrentAdmissionFrozen = defineRule({
  id: "kueue/concurrent-admission-immutable",
  kind: ClusterQueue,
  effect: "refused",
  operations: ["UPDATE"],
  summary: "A queue's `concurrentAdmissionPolicy` cannot be added, changed or removed.",
  check(queue, { old = queue }) {
    const policyOf = (object: Field<ClusterQueue>) => object.get("spec").get("concurrentAdmissionPolicy");
    return immutable(policyOf(queue), policyOf(old), "create a new ClusterQueue with the policy that you want");
  },
});

export const clusterQueueRules = [
  size,
  namespaceSelector,
  preemption,
  preference,
  onFlavors,
  concurrentAdmission,
  concurrentAdmissionFrozen,
];
