// A DisaggregatedSet: several LeaderWorkerSets, called roles, that are rolled out together.
import { defineRule } from "../../admission/rule.ts";
import type { Field } from "../../field/field.ts";
import { forbidden, invalid, quote } from "../../field/problem.ts";
import { needed } from "../kubernetes/checks.ts";
import { crdRule } from "../operators/crd-rules.ts";
import { annotation, objectName } from "../operators/metadata.ts";
import { DisaggregatedSet, type DisaggregatedSetRoles } from "./kinds.generated.ts";
import { EXCLUSIVE_TOPOLOGY, groupOf, replicasOf, rollingUpdateOf, SUBGROUP_EXCLUSIVE_TOPOLOGY } from "./parts.ts";
import { checkRolloutPace } from "./set.ts";

const MAX_NAME_LENGTH = 253;
const SCALING = ["spec.roles[*].scaling"];

const rolesOf = (set: Field<DisaggregatedSet>) => set.get("spec").get("roles").items();
const isExternal = (role: Field<DisaggregatedSetRoles>) => role.value?.scaling?.mode === "External";

const replicas = crdRule({
  id: "lws/role-replicas",
  kind: DisaggregatedSet,
  summary: "The roles that nothing else scales all have replicas, or none has.",
  *check(set) {
    const counts = rolesOf(set).flatMap((role) => (isExternal(role) ? [] : (role.value?.spec?.replicas ?? 0)));
    if (counts.every((count) => count === 0) || counts.every((count) => count > 0)) return;
    yield invalid(set.get("spec"), "some roles have replicas and others have none", {
      help: "scale all roles to 0, or none",
    });
  },
});

const rollout = defineRule({
  id: "lws/role-rollout",
  kind: DisaggregatedSet,
  effect: "refused",
  upstream: { function: "validateRoleRolloutStrategy" },
  summary: "A role has no `partition`, and its `maxUnavailable` and `maxSurge` are as in a LeaderWorkerSet.",
  *check(set) {
    for (const role of rolesOf(set)) {
      const partition = rollingUpdateOf(role).get("partition");
      if (partition.value) yield forbidden(partition, "a role cannot have a `partition`: all are updated together");
      if (replicasOf(role) !== 0) yield* checkRolloutPace(role);
    }
  },
});

const placement = defineRule({
  id: "lws/placement",
  kind: DisaggregatedSet,
  effect: "refused",
  when: ["spec.placementPolicy"],
  upstream: { function: "validatePlacement" },
  summary: "A placement policy names a topology, and no role then asks for an exclusive one.",
  *check(set) {
    const policy = set.get("spec").get("placementPolicy");
    if ((policy.value?.type || "None") === "None") return;
    yield* needed(policy.get("topology"), "name the node label that tells one domain from another");
    for (const role of rolesOf(set)) {
      const holders = [role, groupOf(role).get("leaderTemplate"), groupOf(role).get("workerTemplate")];
      const fields = [EXCLUSIVE_TOPOLOGY, SUBGROUP_EXCLUSIVE_TOPOLOGY].flatMap((key) =>
        holders.map((holder) => annotation(holder, key)),
      );
      for (const field of fields.filter(({ present }) => present)) {
        yield forbidden(field, `an exclusive topology cannot be used with the placement ${quote(policy.value?.type)}`);
      }
    }
  },
});

const external = defineRule({
  id: "lws/external-role",
  kind: DisaggregatedSet,
  effect: "refused",
  when: SCALING,
  upstream: { function: "DisaggregatedSetWebhook.validate" },
  summary: "A set with a role that is scaled externally has one slice, and room for the scaler's name.",
  *check(set) {
    const [roles, slices] = [rolesOf(set).filter(isExternal), set.get("spec").get("slices")];
    if (roles.length > 0 && (slices.value ?? 1) > 1) {
      yield forbidden(slices, "`slices` must be 1 while a role's scaling is `External`");
    }
    for (const name of roles.map((role) => role.get("name"))) {
      const { length } = `${objectName(set).value}-${name.value}`;
      if (length <= MAX_NAME_LENGTH) continue;
      yield invalid(
        name,
        `the role's scaler would have a name of ${length} characters, and ${MAX_NAME_LENGTH} is the most`,
      );
    }
  },
});

const ignoredReplicas = defineRule({
  id: "lws/ignored-replicas",
  kind: DisaggregatedSet,
  effect: "harms",
  when: SCALING,
  summary: "A role that is scaled externally ignores its own `replicas`.",
  *check(set) {
    for (const role of rolesOf(set).filter((each) => isExternal(each) && replicasOf(each) > 1)) {
      yield invalid(role.get("spec").get("replicas"), "`replicas` is ignored, since the role's scaling is `External`", {
        help: "set it in the role's DisaggregatedSetRoleScaler",
      });
    }
  },
});

export const disaggregatedRules = [replicas, rollout, placement, external, ignoredReplicas];
