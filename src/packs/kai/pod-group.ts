// A PodGroup's subgroups form a tree. A leaf counts pods, and any other subgroup counts its children.
import { defineRule } from "../../admission/rule.ts";
import { formatCycle } from "../../field/cycle.ts";
import type { Field } from "../../field/field.ts";
import { asWarning, forbidden, invalid, notFound, quote, required } from "../../field/problem.ts";
import { didYouMean } from "../../field/suggest.ts";
import { findCycles } from "../../util/graph.ts";
import { unique } from "../kubernetes/checks.ts";
import { byName } from "../operators/crd-rules.ts";
import { PodGroup } from "./kinds.generated.ts";

const subGroupsOf = (group: Field<PodGroup>) => group.get("spec").get("subGroups");

/** By the name of their parent; `undefined` is the PodGroup itself. */
function countChildren(group: Field<PodGroup>): Map<string | undefined, number> {
  const counts = new Map<string | undefined, number>();
  for (const { value } of subGroupsOf(group).items()) counts.set(value?.parent, (counts.get(value?.parent) ?? 0) + 1);
  return counts;
}

const tree = defineRule({
  id: "kai/subgroup-tree",
  kind: PodGroup,
  effect: "refused",
  when: ["spec.subGroups"],
  upstream: { function: "validateSubGroups" },
  summary: "Subgroups have names of their own, and each parent is another subgroup, with no cycle.",
  *check(group) {
    const [all, find] = [subGroupsOf(group).items(), byName(subGroupsOf(group))];
    const names = all.map((each) => each.get("name"));
    const known = names.map(({ value }) => value ?? "");
    yield* unique(names, "subgroup name");
    for (const parent of all.map((each) => each.get("parent"))) {
      if (parent.value === undefined || find(parent.value)) continue;
      yield notFound(parent, `there is no subgroup ${quote(parent.value)}`, { help: didYouMean(parent.value, known) });
    }
    for (const cycle of findCycles(known, (name) => [find(name)?.value?.parent ?? []].flat())) {
      const place = find(cycle[0])?.get("parent") ?? subGroupsOf(group);
      yield invalid(place, `the subgroup's parents lead back to it: ${formatCycle(cycle)}`);
    }
  },
});

const minimums = defineRule({
  id: "kai/group-minimum",
  kind: PodGroup,
  effect: "refused",
  upstream: { function: "validateSubGroupMinFields" },
  summary: "Nothing has both minimums: a leaf has `minMember`, and a subgroup with children may have `minSubGroup`.",
  *check(group, { old }) {
    const children = countChildren(group);
    const hasBoth = ({ value }: Field<{ minMember?: number; minSubGroup?: number }>) =>
      value?.minMember !== undefined && value.minSubGroup !== undefined;
    const both = "`minMember` and `minSubGroup` exclude each other";
    if (hasBoth(group.get("spec"))) yield forbidden(group.get("spec").get("minSubGroup"), both);
    for (const each of subGroupsOf(group).items()) {
      const [members, groups] = [each.get("minMember"), each.get("minSubGroup")];
      if (hasBoth(each)) yield forbidden(groups, both);
      else if (!children.has(each.value?.name ?? "")) {
        if (groups.present) yield forbidden(groups, "a subgroup with no children cannot have `minSubGroup`");
        if (!members.present) yield required(members, "a subgroup with no children needs `minMember`");
      } else if (members.present) {
        const problem = forbidden(members, "a subgroup with children cannot have `minMember`", {
          help: "use `minSubGroup`",
        });
        yield old ? asWarning(problem) : problem;
      }
    }
  },
});

const tooFew = defineRule({
  id: "kai/too-few-subgroups",
  kind: PodGroup,
  effect: "harms",
  when: ["spec.minSubGroup", "spec.subGroups[*].minSubGroup"],
  summary: "A group is never scheduled while its `minSubGroup` is above the number of its children.",
  *check(group) {
    const children = countChildren(group);
    const parents = subGroupsOf(group)
      .items()
      .map((each) => ({ least: each.get("minSubGroup"), count: children.get(each.value?.name ?? "") }));
    const whole = { least: group.get("spec").get("minSubGroup"), count: children.get(undefined) ?? 0 };
    for (const { least, count } of [whole, ...parents]) {
      if (count === undefined || (least.value ?? 0) <= count) continue;
      yield invalid(
        least,
        `\`minSubGroup\` is ${least.value}, above the ${count} directly below it, so it is never met`,
      );
    }
  },
});

export const podGroupRules = [tree, minimums, tooFew];
