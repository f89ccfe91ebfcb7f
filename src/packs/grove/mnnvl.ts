// Multi-node NVLink: an annotation on the set, a group or a clique names the NVLink domain that its pods join.
import { defineRule } from "../../admission/rule.ts";
import type { Field } from "../../field/field.ts";
import type { Labels } from "../../field/labels.ts";
import { checkName, dns1123LabelFault } from "../../field/names.ts";
import { forbidden, invalid, quote } from "../../field/problem.ts";
import { OperatorConfiguration, settingsOf, withAssumption } from "./configuration.ts";
import { PodCliqueSet } from "./kinds.generated.ts";
import { inAnyPart, PART_LISTS, paired, partsOf } from "./set.ts";
import { RECREATE } from "./update.ts";

const ANNOTATION = "grove.io/mnnvl-group";

const groupOf = (owner: Field<{ annotations?: Labels }>) => owner.get("annotations").entry(ANNOTATION);

const onCreate = defineRule({
  id: "grove/mnnvl-group",
  kind: PodCliqueSet,
  effect: "refused",
  operations: ["CREATE"],
  summary: "An MNNVL group other than `none` is a DNS label, and needs MNNVL, which is off by default.",
  reads: [OperatorConfiguration],
  when: [`metadata.annotations[${ANNOTATION}]`, ...inAnyPart(`annotations[${ANNOTATION}]`)],
  *check(set, { cluster }) {
    for (const field of [set.get("metadata"), ...partsOf(set)].map(groupOf)) {
      if (!field.present || field.value === "none") continue;
      yield* checkName(field, dns1123LabelFault);
      const settings = settingsOf(cluster);
      if (settings.mnnvl) continue;
      const help = withAssumption(settings, "set `network.autoMNNVLEnabled` in Grove's configuration");
      yield invalid(field, `MNNVL is off, so nothing can join the group ${quote(field.value)}`, { help });
    }
  },
});

const onUpdate = defineRule({
  id: "grove/mnnvl-immutable",
  kind: PodCliqueSet,
  effect: "refused",
  operations: ["UPDATE"],
  summary: "An MNNVL group cannot be added, changed or removed.",
  *check(set, { old }) {
    if (!old) return;
    const parts = PART_LISTS.flatMap((listOf) => paired(listOf(set), listOf(old)));
    for (const [owner, stored] of [[set.get("metadata"), old.get("metadata")] as const, ...parts]) {
      const [field, before] = [groupOf(owner), groupOf(stored).value];
      const advice = { help: RECREATE };
      if (field.value === before) continue;
      if (!field.present) yield forbidden(field, `\`${ANNOTATION}\` cannot be removed`, advice);
      else if (before === undefined) yield forbidden(field, `\`${ANNOTATION}\` cannot be added`, advice);
      else yield invalid(field, `the MNNVL group cannot change from ${quote(before)} to ${quote(field.value)}`, advice);
    }
  },
});

export const mnnvlRules = [onCreate, onUpdate];
