import { defineRule } from "../../admission/rule.ts";
import type { Field } from "../../field/field.ts";
import { invalid, quote } from "../../field/problem.ts";
import { equal } from "../../util/json.ts";
import { repeats, unique } from "../kubernetes/checks.ts";
import { crdRule } from "../operators/crd-rules.ts";
import { Topology } from "./kinds.generated.ts";

const HOSTNAME = "kubernetes.io/hostname";

const levelsOf = (topology: Field<Topology>) => topology.get("spec").get("levels");
const labelsOf = (topology: Field<Topology>) => levelsOf(topology).value?.map((level) => level?.nodeLabel);

const levels = crdRule({
  id: "kai/topology-levels",
  kind: Topology,
  summary: "A topology's levels have distinct node labels, with the host name last, and these labels never change.",
  *check(topology, { old }) {
    const [field, labels] = [levelsOf(topology), labelsOf(topology)];
    if (!labels) return;
    for (const label of new Set(repeats(labels, (each) => each))) {
      yield invalid(field, `the node label ${quote(label)} is used by more than one level`);
    }
    if (labels.includes(HOSTNAME) && labels.at(-1) !== HOSTNAME)
      yield invalid(field, `\`${HOSTNAME}\` must be the last level`);
    const stored = old && labelsOf(old);
    if (stored && !equal(labels, stored)) {
      yield invalid(field, "the levels' node labels cannot be changed", { help: "create another Topology" });
    }
  },
});

const aliases = defineRule({
  id: "kai/topology-alias",
  kind: Topology,
  effect: "refused",
  when: ["spec.levels[*].alias"],
  upstream: { function: "validateAliases" },
  summary: "A level's alias is used once, and is not the node label of any level.",
  *check(topology) {
    const labels = new Set(labelsOf(topology));
    const all = levelsOf(topology)
      .items()
      .map((level) => level.get("alias"));
    yield* unique(all, "alias");
    for (const alias of all.filter(({ value }) => value && labels.has(value))) {
      yield invalid(alias, `the alias ${quote(alias.value)} is the node label of a level`);
    }
  },
});

export const topologyRules = [levels, aliases];
