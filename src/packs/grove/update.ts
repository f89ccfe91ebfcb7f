import { defineRule } from "../../admission/rule.ts";
import type { Field } from "../../field/field.ts";
import { forbidden, invalid, type Problem, quote } from "../../field/problem.ts";
import { immutable } from "../kubernetes/immutable.ts";
import { PodCliqueSet } from "./kinds.generated.ts";
import { schedulerNameOf } from "./schedulers.ts";
import { byName, cliquesOf, groupsOf, type Part, paired, partName, templateOf } from "./set.ts";
import { startsInOrder } from "./startup.ts";

const kind = PodCliqueSet;
const operations = ["UPDATE"] as const;

export const RECREATE = "delete the set and create it again";
const PIN_MIN_AVAILABLE = "when it is left out, it follows `replicas`: write out the stored value";

function* keep<T extends object>(owner: Field<T>, old: Field<T>, keys: readonly (keyof T & string)[]) {
  for (const key of keys) yield* immutable(owner.get(key), old.get(key), RECREATE);
}

function* checkCount(list: Field<readonly unknown[]>, old: Field<readonly unknown[]>, what: string): Iterable<Problem> {
  const [count, stored] = [list.value?.length ?? 0, old.value?.length ?? 0];
  if (count === stored) return;
  yield forbidden(list, `the number of ${what} cannot change from ${stored} to ${count}`, { help: RECREATE });
}

function checkKnown(parts: readonly Part[], stored: readonly Part[], what: string): Problem[] {
  const names = byName(stored);
  return parts
    .filter((part) => !names.has(partName(part)))
    .map((part) =>
      forbidden(part.get("name"), `the stored set has no ${what} ${quote(partName(part))}`, { help: RECREATE }),
    );
}

const template = defineRule({
  id: "grove/template-immutable",
  upstream: { function: "validatePodCliqueSetTemplateSpecUpdate" },
  kind,
  effect: "refused",
  operations,
  summary: "A set's startup type, claim templates and resource sharing cannot change.",
  *check(set, { old }) {
    if (!old) return;
    yield* keep(templateOf(set), templateOf(old), ["cliqueStartupType", "resourceClaimTemplates", "resourceSharing"]);
  },
});

const cliques = defineRule({
  id: "grove/cliques-immutable",
  upstream: { function: "validatePodCliqueUpdate" },
  kind,
  effect: "refused",
  operations,
  summary: "Cliques keep their names, role, `minAvailable`, startup order, scheduler and resource sharing.",
  *check(set, { old }) {
    if (!old) return;
    yield* checkCount(templateOf(set).get("cliques"), templateOf(old).get("cliques"), "cliques");
    yield* checkKnown(cliquesOf(set), cliquesOf(old), "clique");
    const pairs = paired(cliquesOf(set), cliquesOf(old));
    const [moved] = pairs.find(([clique, stored]) => clique.step !== stored.step) ?? [];
    if (moved && startsInOrder(set)) {
      yield invalid(moved, `the clique ${quote(partName(moved))} cannot move: this startup type fixes the order`);
    }
    for (const [clique, stored] of pairs) {
      const [spec, oldSpec] = [clique.get("spec"), stored.get("spec")];
      const pinned = oldSpec.value?.minAvailable;
      const help = pinned === undefined ? `it was stored without one: ${RECREATE}` : `${PIN_MIN_AVAILABLE}, ${pinned}`;
      yield* immutable(spec.get("minAvailable"), oldSpec.get("minAvailable"), help);
      yield* keep(spec, oldSpec, ["roleName", "startsAfter"]);
      yield* keep(clique, stored, ["resourceSharing"]);
      yield* immutable(schedulerNameOf(clique), schedulerNameOf(stored), RECREATE);
    }
  },
});

const groups = defineRule({
  id: "grove/groups-immutable",
  upstream: { function: "validatePodCliqueScalingGroupConfigsUpdate" },
  kind,
  effect: "refused",
  operations,
  summary: "Scaling groups keep their names, members, `minAvailable` and resource sharing.",
  *check(set, { old }) {
    if (!old) return;
    const key = "podCliqueScalingGroups";
    const [miscount] = checkCount(templateOf(set).get(key), templateOf(old).get(key), "scaling groups");
    if (miscount) return yield miscount;
    yield* checkKnown(groupsOf(set), groupsOf(old), "scaling group");
    for (const [group, stored] of paired(groupsOf(set), groupsOf(old))) {
      yield* keep(group, stored, ["cliqueNames", "minAvailable", "resourceSharing"]);
    }
  },
});

function* checkUnscaled(replicas: Field<number>, stored: number | undefined, made: string): Iterable<Problem> {
  if (replicas.value === undefined || stored === undefined || replicas.value === stored) return;
  const message = `the ${made}s that exist keep their count: ${replicas.value} replicas apply only to new ones`;
  yield invalid(replicas, message, { help: `scale each ${made} with \`kubectl scale\`` });
}

const replicas = defineRule({
  id: "grove/replicas-not-applied",
  kind,
  effect: "harms",
  operations,
  summary: "New `replicas` of a clique or a group do not reach the objects that Grove has already made.",
  *check(set, { old }) {
    if (!old) return;
    for (const [clique, stored] of paired(cliquesOf(set), cliquesOf(old))) {
      yield* checkUnscaled(clique.get("spec").get("replicas"), stored.value?.spec?.replicas, "PodClique");
    }
    for (const [group, stored] of paired(groupsOf(set), groupsOf(old))) {
      yield* checkUnscaled(group.get("replicas"), stored.value?.replicas, "PodCliqueScalingGroup");
    }
  },
});

export const updateRules = [template, cliques, groups, replicas];
