import { defineRule } from "../../admission/rule.ts";
import { parseDuration } from "../../field/duration.ts";
import { checkAnnotations, checkLabels } from "../../field/labels.ts";
import { duplicate, invalid, quote, required } from "../../field/problem.ts";
import { NONE, positive, repeats } from "../kubernetes/checks.ts";
import { PodCliqueSet } from "./kinds.generated.ts";
import { checkMinAvailable, cliquesOf, groupedNames, inCliques, notBelow, partName, templateOf } from "./set.ts";

const kind = PodCliqueSet;

const noCliques = defineRule({
  id: "grove/no-cliques",
  upstream: { function: "validatePodCliqueTemplates" },
  kind,
  effect: "crashes",
  summary: "A set has at least one clique: Grove's validating webhook panics on none.",
  check(set) {
    const cliques = templateOf(set).get("cliques");
    return cliques.value?.length
      ? NONE
      : [required(cliques, "the set has no clique, and Grove's webhook panics on that")];
  },
});

const terminationDelay = defineRule({
  id: "grove/termination-delay",
  upstream: { function: "validateTerminationDelay" },
  kind,
  effect: "refused",
  summary: "`terminationDelay` is above zero.",
  *check(set) {
    const delay = templateOf(set).get("terminationDelay");
    const nanos = parseDuration(delay.value ?? "");
    if (nanos !== undefined && nanos <= 0n) yield invalid(delay, `the delay ${quote(delay.value)} must be above zero`);
  },
});

const metadata = defineRule({
  id: "grove/clique-metadata",
  kind,
  effect: "refused",
  summary: "A clique's labels and annotations are well formed.",
  when: [...inCliques("labels"), ...inCliques("annotations")],
  *check(set) {
    for (const clique of cliquesOf(set)) {
      yield* checkLabels(clique.get("labels"));
      yield* checkAnnotations(clique.get("annotations"));
    }
  },
});

const roles = defineRule({
  id: "grove/duplicate-role",
  upstream: { function: "validatePodCliqueTemplates" },
  kind,
  effect: "refused",
  summary: "No two cliques have one role name, be it the empty one.",
  check(set) {
    const names = cliquesOf(set).map((clique) => clique.get("spec").get("roleName"));
    return repeats(names, ({ value }) => JSON.stringify(value)).map((name) =>
      duplicate(name, `an earlier clique has the role name ${quote(name.value)} too`),
    );
  },
});

const FROM_REPLICAS = "when it is left out, it takes the clique's `replicas` as written, or 0: set `replicas` above 0";

const counts = defineRule({
  id: "grove/clique-replicas",
  upstream: { function: "validatePodCliqueSpec" },
  kind,
  effect: "refused",
  summary: "A clique's `minAvailable` is from 1 to its `replicas`, and its autoscaler's bounds make room for both.",
  *check(set) {
    for (const clique of cliquesOf(set)) {
      const spec = clique.get("spec");
      yield* positive(spec.get("replicas"));
      yield* checkMinAvailable(spec, FROM_REPLICAS);
      const autoscaler = spec.get("autoScalingConfig");
      if (!autoscaler.present) continue;
      const [least, most] = [autoscaler.get("minReplicas"), autoscaler.get("maxReplicas")];
      yield* notBelow(least, spec.get("minAvailable"), least.value === 0 ? FROM_REPLICAS : undefined);
      yield* [...notBelow(most, least), ...notBelow(most, spec.get("replicas"))].slice(0, 1);
    }
  },
});

const noReplicas = defineRule({
  id: "grove/no-replicas",
  kind,
  effect: "harms",
  operations: ["CREATE"],
  summary: "A new set runs nothing while `spec.replicas` is 0, which is its default.",
  *check(set) {
    const replicas = set.get("spec").get("replicas");
    if (replicas.value !== 0 || cliquesOf(set).length === 0) return;
    // The API server fills in the default before any webhook looks, so a 0 that was written looks the same.
    const help = "if that is not meant, set `spec.replicas` above 0: when left out, it is 0";
    yield invalid(replicas, "the set starts with 0 replicas, so nothing runs until it is scaled up", { help });
  },
});

const GROUP_LABELS = ["grove.io/podcliquescalinggroup", "grove.io/podcliquescalinggroup-replica-index"];

const reservedLabels = defineRule({
  id: "grove/reserved-label",
  kind,
  effect: "harms",
  summary: "A clique outside the scaling groups does not carry the labels by which Grove knows their members.",
  when: GROUP_LABELS.flatMap((key) => inCliques(`labels[${key}]`)),
  *check(set) {
    const grouped = groupedNames(set);
    for (const clique of cliquesOf(set)) {
      const label = GROUP_LABELS.map((key) => clique.get("labels").entry(key)).find(({ present }) => present);
      if (!label || grouped.has(partName(clique))) continue;
      const message = `with ${quote(label.step)} Grove takes this clique for a group's member, and may make no pods`;
      yield invalid(label, message, { help: "remove the label: Grove sets it where it belongs" });
    }
  },
});

export const cliqueRules = [noCliques, terminationDelay, metadata, roles, counts, noReplicas, reservedLabels];
