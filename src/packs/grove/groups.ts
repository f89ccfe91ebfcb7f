import { defineRule } from "../../admission/rule.ts";
import { checkAnnotations } from "../../field/labels.ts";
import { duplicate, invalid, quote, withConsequence } from "../../field/problem.ts";
import { didYouMean } from "../../field/suggest.ts";
import { positive, repeats } from "../kubernetes/checks.ts";
import { PodCliqueSet } from "./kinds.generated.ts";
import { byName, checkMinAvailable, cliquesOf, groupsOf, inGroups, inTemplate, notBelow } from "./set.ts";

const kind = PodCliqueSet;

const members = defineRule({
  id: "grove/group-members",
  upstream: { function: "validateScalingGroupPodCliqueNames" },
  kind,
  effect: "refused",
  summary: "A scaling group's members are cliques of the set, in no other group, and with no autoscaler of their own.",
  when: inGroups("cliqueNames"),
  *check(set) {
    const names = groupsOf(set).flatMap((group) => group.get("cliqueNames").items());
    if (names.length === 0) return;
    const cliques = byName(cliquesOf(set));
    for (const field of names) {
      const name = field.value ?? "";
      const clique = cliques.get(name);
      if (!clique) {
        yield invalid(field, `the set has no clique ${quote(name)}`, { help: didYouMean(name, cliques.keys()) });
      } else if (clique.value?.spec?.autoScalingConfig) {
        const help = "remove its `autoScalingConfig`, and scale the group with `scaleConfig`";
        yield invalid(field, `the clique ${quote(name)} is in a group, and cannot have its own autoscaler`, { help });
      }
    }
    for (const field of repeats(names, ({ value }) => value)) {
      yield duplicate(field, `the clique ${quote(field.value)} is already a member of a group`);
    }
  },
});

const counts = defineRule({
  id: "grove/group-replicas",
  upstream: { function: "validatePodCliqueScalingGroupConfigs" },
  kind,
  effect: "refused",
  summary: "A scaling group's `minAvailable` is from 1 to its `replicas`, and at most its `minReplicas`.",
  when: inTemplate("podCliqueScalingGroups"),
  *check(set) {
    for (const group of groupsOf(set)) {
      yield* positive(group.get("replicas"));
      yield* checkMinAvailable(group);
      yield* notBelow(group.get("scaleConfig").get("minReplicas"), group.get("minAvailable"));
    }
  },
});

const empty = defineRule({
  id: "grove/empty-group",
  kind,
  effect: "harms",
  summary: "A scaling group has a member.",
  when: inGroups("cliqueNames"),
  check: (set) =>
    groupsOf(set)
      .map((group) => group.get("cliqueNames"))
      .filter(({ value }) => value?.length === 0)
      .map((names) => invalid(names, "the group has no member, so it scales nothing")),
});

const annotations = defineRule({
  id: "grove/group-annotations",
  kind,
  effect: "harms",
  summary: "A scaling group's annotations are well formed, or the group cannot be made.",
  when: inGroups("annotations"),
  check: (set) =>
    groupsOf(set).flatMap((group) =>
      withConsequence(checkAnnotations(group.get("annotations")), "the group will get no pods"),
    ),
});

export const groupRules = [members, counts, empty, annotations];
