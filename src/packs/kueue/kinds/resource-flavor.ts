import { defineRule } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import { checkLabels } from "../../../field/labels.ts";
import { checkName, labelValueFault, qualifiedNameFault } from "../../../field/names.ts";
import { duplicate, invalid, listOf, notOneOf, type Problem, quote } from "../../../field/problem.ts";
import { equal } from "../../../util/json.ts";
import { optionalName, repeats } from "../../kubernetes/checks.ts";
import { ResourceFlavor, type ResourceFlavorTolerations } from "../kinds.generated.ts";
import { crdRule } from "../release.ts";
import { releaseOf } from "../version.ts";

const EFFECTS = ["NoSchedule", "PreferNoSchedule", "NoExecute"];

/** Unlike in a pod, `""` is a value here, and a wrong one is `Invalid`. */
function checkWord(field: Field<string>, words: readonly string[]): Problem[] {
  if (field.value === undefined || words.includes(field.value)) return [];
  if (field.value === "") return [invalid(field, `\`${field.step}\` must be ${listOf(words)}`)];
  return [{ ...notOneOf(field, field.value, words), reason: "FieldValueInvalid" }];
}

export function checkTaintEffects(flavor: Field<ResourceFlavor>): Problem[] {
  const taints = flavor.get("spec").get("nodeTaints").items();
  return taints.flatMap((taint) => checkWord(taint.get("effect"), EFFECTS));
}

const taintEffects = crdRule({
  id: "kueue/flavor-taint-effect",
  kind: ResourceFlavor,
  summary: "A flavor's taint has the effect `NoSchedule`, `PreferNoSchedule` or `NoExecute`.",
  check: (flavor, { unchanged }) => (unchanged(flavor.get("spec").get("nodeTaints")) ? [] : checkTaintEffects(flavor)),
});

function* checkToleration(toleration: Field<ResourceFlavorTolerations>): Iterable<Problem> {
  if (!toleration.value) return;
  const { key, operator, value, effect, tolerationSeconds } = toleration.value;
  const wrongWords = [
    ...checkWord(toleration.get("operator"), ["Equal", "Exists"]),
    ...checkWord(toleration.get("effect"), EFFECTS),
  ];
  if (wrongWords.length > 0) return yield* wrongWords;
  if (key === undefined && operator !== "Exists") {
    yield invalid(toleration.get("operator"), "a toleration without a `key` needs the operator `Exists`");
  }
  if (operator === "Exists" && value !== undefined) {
    yield invalid(toleration.get("value"), "`Exists` takes no `value`", { help: "remove it, or use `Equal`" });
  }
  if (tolerationSeconds !== undefined && effect !== "NoExecute") {
    yield invalid(toleration.get("tolerationSeconds"), "`tolerationSeconds` needs the effect `NoExecute`");
  }
}

const tolerations = crdRule({
  id: "kueue/flavor-tolerations",
  upstream: { function: "validateTolerations" },
  kind: ResourceFlavor,
  summary: "The key, operator, value, effect and seconds of a flavor's toleration agree with each other.",
  *check(flavor, { unchanged }) {
    const list = flavor.get("spec").get("tolerations");
    if (!unchanged(list)) for (const toleration of list.items()) yield* checkToleration(toleration);
  },
});

const topologyNeedsLabel = crdRule({
  id: "kueue/flavor-topology-needs-label",
  kind: ResourceFlavor,
  summary: "A flavor with a topology has at least one node label.",
  *check(flavor, { unchanged }) {
    const spec = flavor.get("spec");
    const topology = spec.get("topologyName");
    if (!topology.present || Object.keys(spec.value?.nodeLabels ?? {}).length > 0 || unchanged(spec)) return;
    yield invalid(topology, "a flavor with a topology needs at least one node label", {
      help: "add `nodeLabels` that select the topology's nodes",
    });
  },
});

const topologyFreezes = crdRule({
  id: "kueue/flavor-topology-immutable",
  kind: ResourceFlavor,
  operations: ["UPDATE"],
  summary: "Once a flavor has a topology, that cannot change, nor before v0.20 its node labels and tolerations.",
  *check(flavor, { old, target }) {
    const [spec, stored] = [flavor.get("spec"), old?.value?.spec];
    if (!spec.value || stored?.topologyName === undefined) return;
    const alsoFrozen = releaseOf(target).isAtLeast("0.20") ? [] : (["nodeLabels", "tolerations"] as const);
    for (const key of ["topologyName", ...alsoFrozen] as const) {
      if (equal(spec.value[key], stored[key])) continue;
      yield invalid(spec.get(key), `\`${key}\` cannot change once the flavor has a topology`, {
        help: "create a new ResourceFlavor, and move the queues to it",
      });
    }
  },
});

const names = defineRule({
  id: "kueue/flavor-labels",
  upstream: { function: "ValidateResourceFlavor" },
  kind: ResourceFlavor,
  effect: "refused",
  summary: "A flavor's node labels, taints and toleration keys have the form of labels.",
  *check(flavor) {
    const spec = flavor.get("spec");
    yield* checkLabels(spec.get("nodeLabels"));
    for (const taint of spec.get("nodeTaints").items()) {
      yield* checkName(taint.get("key"), qualifiedNameFault);
      yield* checkName(taint.get("value"), labelValueFault);
    }
    for (const toleration of spec.get("tolerations").items())
      yield* optionalName(toleration.get("key"), qualifiedNameFault);
  },
});

const taintOnce = defineRule({
  id: "kueue/flavor-repeated-taint",
  upstream: { function: "validateNodeTaints" },
  kind: ResourceFlavor,
  effect: "refused",
  summary: "No two taints of a flavor have the same key and effect.",
  *check(flavor) {
    const taints = flavor.get("spec").get("nodeTaints").items();
    for (const taint of repeats(taints, ({ value }) => value?.key && `${value.key}:${value.effect}`)) {
      yield duplicate(taint, `an earlier taint has the key ${quote(taint.value?.key)} with the same effect`);
    }
  },
});

export const resourceFlavorRules = [taintEffects, tolerations, topologyNeedsLabel, topologyFreezes, names, taintOnce];
