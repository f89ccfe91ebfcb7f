import type { Field } from "../../field/field.ts";
import { invalid, listOf, quote } from "../../field/problem.ts";
import { crdRule, fixedOnceSet } from "../operators/crd-rules.ts";
import { RayCluster } from "./kinds.generated.ts";
import { clusterSpecOf, JOB_KINDS, jobSpecOf, KUBERAY_CONTROLLER, RAY_KINDS, type RayObject } from "./parts.ts";

const MANAGERS = [KUBERAY_CONTROLLER, "kueue.x-k8s.io/multikueue"];

/** The object's own, and that of the cluster in it. */
const managersOf = (object: Field<RayObject>) => [
  clusterSpecOf(object).get("managedBy"),
  ...(object.value?.kind === RayCluster.kind ? [] : [jobSpecOf(object).get("managedBy")]),
];

const manager = crdRule({
  id: "kuberay/managed-by",
  kind: RAY_KINDS,
  summary: "`managedBy` names KubeRay or MultiKueue.",
  check: (object) =>
    managersOf(object)
      .filter(({ value }) => value !== undefined && !MANAGERS.includes(value))
      .map((field) => invalid(field, `${quote(field.value)} is not one of ${listOf(MANAGERS)}`)),
});

const fixedFields = crdRule({
  id: "kuberay/fixed-fields",
  kind: RAY_KINDS,
  operations: ["UPDATE"],
  summary: "`managedBy` and the backend for fault tolerance do not change once they are set.",
  check(object, context) {
    const [now = [], before = []] = [object, context.old ?? object].map((each) => [
      ...managersOf(each),
      clusterSpecOf(each).get("gcsFaultToleranceOptions").get("backend"),
    ]);
    return now.flatMap((field, index) => fixedOnceSet(field, before[index], context));
  },
});

const deletionStrategy = crdRule({
  id: "kuberay/deletion-strategy",
  kind: JOB_KINDS,
  summary: "A deletion strategy has rules, each on one status, or else both `onSuccess` and `onFailure`.",
  *check(object) {
    const strategy = jobSpecOf(object).get("deletionStrategy");
    if (!strategy.value) return;
    const { onSuccess, onFailure, deletionRules } = strategy.value;
    if (deletionRules && (onSuccess || onFailure)) {
      yield invalid(strategy, "`deletionRules` cannot be given with `onSuccess` or `onFailure`");
    } else if (!deletionRules && !(onSuccess && onFailure)) {
      yield invalid(strategy, "`deletionStrategy` needs `deletionRules`, or both `onSuccess` and `onFailure`");
    }
    for (const rule of strategy.get("deletionRules").items()) {
      const condition = rule.get("condition");
      if (!condition.present || condition.get("jobStatus").present !== condition.get("jobDeploymentStatus").present)
        continue;
      yield invalid(condition, "a condition needs exactly one of `jobStatus` and `jobDeploymentStatus`");
    }
  },
});

export const crdRules = [manager, fixedFields, deletionStrategy];
