import { defineMutation, defineRule } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import { dns1123LabelFault } from "../../../field/names.ts";
import { asWarning, invalid, type Problem, quote } from "../../../field/problem.ts";
import { amountOf, countOrPercent, neededName, notNegative, oneOf, optionalName } from "../checks.ts";
import { isOn, releaseOf } from "../gates.ts";
import { immutable } from "../immutable.ts";
import { type PersistentVolumeClaim, StatefulSet, type StatefulSetSpec } from "../kinds.generated.ts";
import { checkClaimSpec, defaultClaimSpec } from "../pod/claim-spec.ts";
import { itemsOf } from "../pod/defaults.ts";
import { drop } from "../pod/gated-fields.ts";
import { checkWholeBytes } from "../pod/warnings.ts";
import { recreate } from "./controllers.ts";
import { fieldOf } from "./templates.ts";

const FIXED = ["selector", "serviceName", "podManagementPolicy", "volumeClaimTemplates"] as const;

export const statefulSetDefaults = defineMutation({
  id: "kubernetes/stateful-set-defaults",
  kind: StatefulSet,
  stage: "default",
  summary: "A StatefulSet starts and replaces its pods in order, and keeps their claims.",
  apply({ spec }, { target }) {
    if (!spec) return;
    spec.serviceName ??= "";
    spec.podManagementPolicy ||= "OrderedReady";
    spec.updateStrategy ??= {};
    const strategy = spec.updateStrategy;
    if (!strategy.type) strategy.rollingUpdate ??= {};
    strategy.type ||= "RollingUpdate";
    if (strategy.type === "RollingUpdate" && strategy.rollingUpdate) {
      strategy.rollingUpdate.partition ??= 0;
      if (isOn("MaxUnavailableStatefulSet", target)) strategy.rollingUpdate.maxUnavailable ??= 1;
    }
    spec.persistentVolumeClaimRetentionPolicy ??= {};
    spec.persistentVolumeClaimRetentionPolicy.whenDeleted ||= "Retain";
    spec.persistentVolumeClaimRetentionPolicy.whenScaled ||= "Retain";
    for (const claim of itemsOf(spec.volumeClaimTemplates)) {
      claim.apiVersion = "v1";
      claim.kind = "PersistentVolumeClaim";
      claim.spec ??= {};
      defaultClaimSpec(claim.spec);
      claim.status ??= {};
      claim.status.phase ||= "Pending";
    }
  },
});

export const gatedStatefulSetFields = defineMutation({
  id: "kubernetes/gated-stateful-set-field",
  kind: StatefulSet,
  stage: "prepare",
  effect: "harms",
  summary: "A StatefulSet's `maxUnavailable` is dropped without a word while its feature gate is off.",
  apply(set, { target, old }) {
    const inUse = old?.value?.spec?.updateStrategy?.rollingUpdate?.maxUnavailable !== undefined;
    if (inUse || isOn("MaxUnavailableStatefulSet", target)) return [];
    const rolling = fieldOf<StatefulSet>(set).get("spec").get("updateStrategy").get("rollingUpdate");
    return drop(rolling.get("maxUnavailable"), "MaxUnavailableStatefulSet", target);
  },
});

export const statefulSetPolicies = defineRule({
  id: "kubernetes/stateful-set-policies",
  upstream: { function: "ValidateStatefulSetSpec" },
  kind: StatefulSet,
  effect: "refused",
  summary: "A StatefulSet's policies and update strategy are known ones, and its ordinals are not negative.",
  *check(set, { target }) {
    const spec = set.get("spec");
    const retention = spec.get("persistentVolumeClaimRetentionPolicy");
    yield* oneOf(spec.get("podManagementPolicy"), ["OrderedReady", "Parallel"]);
    yield* oneOf(retention.get("whenDeleted"), ["Retain", "Delete"]);
    yield* oneOf(retention.get("whenScaled"), ["Retain", "Delete"]);
    yield* notNegative(spec.get("ordinals").get("start"));
    const type = spec.get("updateStrategy").get("type");
    const rolling = spec.get("updateStrategy").get("rollingUpdate");
    yield* oneOf(type, [
      "RollingUpdate",
      "OnDelete",
      ...(isOn("StatefulSetRecreateStrategy", target) ? ["Recreate"] : []),
    ]);
    if (type.value === "OnDelete" && rolling.present) {
      yield invalid(rolling, "`rollingUpdate` cannot be set with `type: OnDelete`", {
        help: "write `rollingUpdate: null`, which also removes one that was stored as a default",
      });
    }
    if (type.value !== "RollingUpdate") return;
    const unavailable = rolling.get("maxUnavailable");
    yield* notNegative(rolling.get("partition"));
    yield* countOrPercent(unavailable, 100);
    if (amountOf(unavailable) === 0) yield invalid(unavailable, "with `maxUnavailable` 0, no pod could be replaced");
  },
});

const warnUnless = (refused: boolean, problems: Iterable<Problem>) =>
  refused ? problems : [...problems].map(asWarning);

/** The API server finds the fault in the volume that it adds to the template for the claim. */
function checkClaimName(claim: Field<PersistentVolumeClaim>, spec: Field<StatefulSetSpec>): Problem[] {
  const name = claim.get("metadata").get("name");
  const volumes = spec.get("template").get("spec").get("volumes");
  const volume = volumes.item(volumes.value?.length ?? 0);
  return neededName(name, dns1123LabelFault).flatMap((problem) => [
    problem,
    invalid(volume.get("name"), `the claim template ${quote(name.value ?? "")} cannot give its name to a volume`),
  ]);
}

export const statefulSetIdentity = defineRule({
  id: "kubernetes/stateful-set-identity",
  upstream: { function: "ValidateStatefulSetSpec" },
  kind: StatefulSet,
  effect: "refused",
  summary: "A StatefulSet's service name is a DNS label, and each claim template is a valid claim with such a name.",
  *check(set, { old, target }) {
    const spec = set.get("spec");
    // These cannot change, so an update is spared them; and older releases leave them for the pods to fail on.
    const refusedFrom = (release: number) => !old && releaseOf(target) >= release;
    yield* warnUnless(refusedFrom(33), optionalName(spec.get("serviceName"), dns1123LabelFault));
    for (const claim of spec.get("volumeClaimTemplates").items()) {
      yield* warnUnless(refusedFrom(34), checkClaimSpec(claim.get("spec")));
      yield* warnUnless(false, checkWholeBytes(claim.get("spec").get("resources").get("requests").entry("storage")));
      yield* warnUnless(refusedFrom(34), checkClaimName(claim, spec));
    }
  },
});

export const statefulSetUpdate = defineRule({
  id: "kubernetes/stateful-set-update",
  upstream: { function: "ValidateStatefulSetUpdate" },
  kind: StatefulSet,
  effect: "refused",
  operations: ["UPDATE"],
  summary: "A StatefulSet's selector, service name, pod management policy and claim templates cannot change.",
  *check(set, { old, target }) {
    if (!old) return;
    for (const key of releaseOf(target) < 33 ? ([...FIXED, "revisionHistoryLimit"] as const) : FIXED) {
      for (const problem of immutable(set.get("spec").get(key), old.get("spec").get(key), recreate("StatefulSet"))) {
        const grow = problem.path.at(-1) === "storage" ? "to grow the volumes, edit each claim; then " : "";
        yield { ...problem, reason: "FieldValueForbidden", help: grow + problem.help };
      }
    }
  },
});
