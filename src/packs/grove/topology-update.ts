import { defineRule } from "../../admission/rule.ts";
import { forbidden, invalid, type Problem, quote } from "../../field/problem.ts";
import { equal } from "../../util/json.ts";
import { PodCliqueSet } from "./kinds.generated.ts";
import { byName, type Constraint, constraintsOf, PART_LISTS, partName, templateOf } from "./set.ts";
import { legacyStateOf, preferredDomainOf, requiredDomainOf } from "./topology-names.ts";
import { RECREATE } from "./update.ts";

const nameOf = (constraint: Constraint | undefined) => constraint?.value?.topologyName ?? "";

function isRepair(constraint: Constraint, old: Constraint | undefined): boolean {
  const legacy = old?.value?.packDomain;
  return !!legacy && legacy === constraint.value?.packDomain && !nameOf(old) && !!nameOf(constraint);
}

/** What the update does to a constraint, if Grove forbids that. `packDomain` may move to `pack.required`. */
function changeOf(constraint: Constraint, old: Constraint | undefined): string | undefined {
  if (!old?.present) return constraint.present ? "added" : undefined;
  if (!constraint.present) return "removed";
  const [meaning, oldMeaning] = [constraint, old].map((it) => [
    nameOf(it),
    requiredDomainOf(it),
    preferredDomainOf(it),
  ]);
  const [legacy, oldLegacy] = [constraint.value?.packDomain, old.value?.packDomain];
  const moved = !legacy && oldLegacy === requiredDomainOf(constraint);
  return equal(meaning, oldMeaning) && (moved || legacy === oldLegacy) ? undefined : "changed";
}

const immutable = defineRule({
  id: "grove/topology-immutable",
  kind: PodCliqueSet,
  effect: "refused",
  operations: ["UPDATE"],
  summary: "Constraints stay as they are, except that a `packDomain` may gain its name or move to `pack.required`.",
  *check(set, { old }) {
    if (!old) return;
    const state = legacyStateOf(old);
    const advice = { help: RECREATE };
    function* compare(constraint: Constraint, stored: Constraint | undefined): Iterable<Problem> {
      const change = changeOf(constraint, stored);
      if (!change || (state === "repairable" && isRepair(constraint, stored))) return;
      if (constraint.parent?.step === "template" && nameOf(constraint) !== nameOf(stored)) {
        const message = `the topology cannot change from ${quote(nameOf(stored))} to ${quote(nameOf(constraint))}`;
        yield forbidden(constraint.get("topologyName"), message, advice);
      } else yield forbidden(constraint, `a topology constraint cannot be ${change} once the set exists`, advice);
    }

    const ofSet = templateOf(set).get("topologyConstraint");
    if (state === "stuck") {
      const message = "Grove cannot resolve the stored set's topology constraints, and refuses every update";
      yield { ...invalid(ofSet.get("topologyName"), message, advice), reason: "InternalError" };
      return;
    }
    yield* compare(ofSet, templateOf(old).get("topologyConstraint"));
    for (const partsOf of PART_LISTS) {
      const stored = byName(partsOf(old));
      for (const part of partsOf(set)) {
        yield* compare(part.get("topologyConstraint"), stored.get(partName(part))?.get("topologyConstraint"));
      }
    }
  },
});

const deprecated = defineRule({
  id: "grove/pack-domain-deprecated",
  kind: PodCliqueSet,
  effect: "harms",
  operations: ["UPDATE"],
  summary: "`packDomain` is deprecated in favour of `pack.required`.",
  check: (set) =>
    constraintsOf(set)
      .map((constraint) => constraint.get("packDomain"))
      .filter(({ value }) => value)
      .map((field) => invalid(field, "`packDomain` is deprecated", { help: "move its value to `pack.required`" })),
});

export const topologyUpdateRules = [immutable, deprecated];
