// Grove copies these settings into HorizontalPodAutoscalers unchecked. If one is refused, the whole set gets no pods.
import { defineRule } from "../../admission/rule.ts";
import { duplicate, quote, withConsequence } from "../../field/problem.ts";
import { checkMetric } from "../kubernetes/autoscaling/metrics.ts";
import { PodCliqueSet } from "./kinds.generated.ts";
import { cliquesOf, groupsOf, inCliques, inGroups, notBelow, partName } from "./set.ts";

const refused = defineRule({
  id: "grove/autoscaler-refused",
  kind: PodCliqueSet,
  effect: "harms",
  summary: "A group's `maxReplicas` and all `metrics` make a valid autoscaler, or the set gets no pods.",
  when: [...inGroups("scaleConfig"), ...inCliques("spec.autoScalingConfig")],
  check(set) {
    const ofGroups = groupsOf(set).map((group) => group.get("scaleConfig"));
    const ofCliques = cliquesOf(set).map((clique) => clique.get("spec").get("autoScalingConfig"));
    const metrics = [...ofGroups, ...ofCliques].flatMap((scaling) => scaling.get("metrics").items());
    const problems = [
      ...ofGroups.flatMap((scaling) =>
        notBelow(scaling.get("maxReplicas"), scaling.get("minReplicas"), "when left out, it is 0"),
      ),
      ...metrics.flatMap((metric) => [...checkMetric(metric)]),
    ];
    return withConsequence(problems, "the autoscaler will be refused, and the set will get no pods");
  },
});

const shared = defineRule({
  id: "grove/autoscaler-shared",
  kind: PodCliqueSet,
  effect: "harms",
  summary: "An autoscaled group and an autoscaled clique differ in name, or only one of them gets an autoscaler.",
  when: inGroups("scaleConfig"),
  *check(set) {
    const autoscaled = cliquesOf(set).filter(({ value }) => value?.spec?.autoScalingConfig);
    const taken = new Set(autoscaled.map(partName));
    for (const group of groupsOf(set)) {
      if (!group.value?.scaleConfig || !taken.has(partName(group))) continue;
      const message = `a clique is named ${quote(partName(group))} too, so only one of the two gets an autoscaler`;
      yield duplicate(group.get("name"), message, { help: "rename the group" });
    }
  },
});

export const autoscalerRules = [refused, shared];
