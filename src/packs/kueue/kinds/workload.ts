import { defineRule } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import { checkAnnotations, checkLabels } from "../../../field/labels.ts";
import { invalid, quote, required } from "../../../field/problem.ts";
import { parseInteger } from "../../../field/strconv.ts";
import { notAllowed, positive } from "../../kubernetes/checks.ts";
import type { PodSpec } from "../../kubernetes/kinds.generated.ts";
import { allContainers } from "../../kubernetes/pod/all-containers.ts";
import { annotation, checkAdmissionGates, isElastic } from "../annotations.ts";
import { Configuration } from "../configuration/kind.ts";
import { behindGate, settingsOf } from "../configuration/settings.ts";
import { PRIORITY_CLASSES } from "../conversion.ts";
import { PRIORITY_BOOST } from "../keys.ts";
import { Workload, WorkloadV1beta1 } from "../kinds.generated.ts";
import { crdRule, HUB } from "../release.ts";
import { checkNotNegative } from "./quotas.ts";

export const podSetsOf = (workload: Field<Workload>) => workload.get("spec").get("podSets").items();

/** Every place in which a pod asks for resources: its containers first. */
export const resourcesOf = (pod: Field<PodSpec>) => [
  ...allContainers(pod).map((each) => each.get("resources")),
  pod.get("resources"),
];

const minCountBound = crdRule({
  id: "kueue/min-count-above-count",
  kind: Workload,
  summary: "A pod set's `minCount` is at most its `count`.",
  *check(workload, { unchanged }) {
    for (const podSet of podSetsOf(workload)) {
      const { minCount, count } = podSet.value ?? {};
      if (minCount === undefined || count === undefined || minCount <= count || unchanged(podSet)) continue;
      yield invalid(podSet.get("minCount"), `\`minCount\` is ${minCount}, but the pod set has a \`count\` of ${count}`);
    }
  },
});

const NO_PRIORITY = "a Workload with a priority class also needs its `priority`";
const COPY_VALUE = { help: "set `spec.priority` to the value of the class" };

const classReference = crdRule({
  id: "kueue/priority-class-ref",
  kind: Workload,
  version: HUB,
  summary: "A Workload's `priorityClassRef` needs a `priority`, and a kind that is in its group.",
  *check(workload, { unchanged }) {
    const spec = workload.get("spec");
    const reference = spec.get("priorityClassRef");
    if (!reference.value) return;
    if (!spec.get("priority").present && !unchanged(spec)) yield invalid(spec.get("priority"), NO_PRIORITY, COPY_VALUE);
    const { group, kind } = reference.value;
    const wanted = PRIORITY_CLASSES.find((known) => known.group === group)?.kind;
    if (wanted && kind && kind !== wanted && !unchanged(reference)) {
      yield invalid(reference.get("kind"), `the priority classes of ${quote(group)} have the kind \`${wanted}\``);
    }
  },
});

const className = crdRule({
  id: "kueue/priority-class-name",
  kind: WorkloadV1beta1,
  summary: "In `v1beta1`, a Workload's `priorityClassName` needs a `priority`.",
  *check(workload, { unchanged }) {
    const spec = workload.get("spec");
    if (!spec.get("priorityClassName").present || spec.get("priority").present || unchanged(spec)) return;
    yield invalid(spec.get("priority"), NO_PRIORITY, COPY_VALUE);
  },
});

const partialAdmission = defineRule({
  id: "kueue/partial-pod-sets",
  upstream: { function: "ValidateWorkload" },
  kind: Workload,
  effect: "refused",
  reads: [Configuration],
  summary: "At most one pod set has a `minCount`, and none in an elastic Workload.",
  *check(workload, { cluster }) {
    const settings = settingsOf(cluster);
    const [first, second] = podSetsOf(workload)
      .map((podSet) => podSet.get("minCount"))
      .filter(({ present }) => present);
    if (second) yield invalid(second, "only one pod set of a Workload can have a `minCount`");
    if (first && isElastic(workload, settings)) {
      yield* behindGate(settings, "ElasticJobsViaWorkloadSlices", () => [
        invalid(first, "an elastic Workload cannot have a `minCount`"),
      ]);
    }
  },
});

const templateMetadata = defineRule({
  id: "kueue/pod-set-metadata",
  kind: Workload,
  effect: "refused",
  reads: [Configuration],
  summary: "The labels and annotations of a pod set's template are valid.",
  check: (workload, { cluster }) =>
    behindGate(settingsOf(cluster), "WorkloadValidationForPodSetMetadata", function* () {
      for (const podSet of podSetsOf(workload)) {
        const metadata = podSet.get("template").get("metadata");
        yield* checkLabels(metadata.get("labels"));
        yield* checkAnnotations(metadata.get("annotations"));
      }
    }),
});

const resources = defineRule({
  id: "kueue/pod-set-resources",
  upstream: { function: "validateContainer" },
  kind: Workload,
  effect: "refused",
  reads: [Configuration],
  summary: "A pod set asks for no negative amount, and not for the resource `pods`.",
  *check(workload, { cluster }) {
    const amounts = podSetsOf(workload)
      .flatMap((podSet) => resourcesOf(podSet.get("template").get("spec")))
      .flatMap((resources) => [...resources.get("requests").entries(), ...resources.get("limits").entries()]);
    for (const [name, amount] of amounts) {
      if (name !== "pods") continue;
      yield invalid(amount, "a pod cannot ask for the resource `pods`", {
        help: "remove it: Kueue counts pods itself",
      });
    }
    yield* behindGate(settingsOf(cluster), "WorkloadValidateResourcesAreNonNegative", () =>
      amounts.flatMap(([, amount]) => checkNotNegative(amount)),
    );
  },
});

const sliceSize = defineRule({
  id: "kueue/pod-set-slice-size",
  kind: Workload,
  effect: "refused",
  reads: [Configuration],
  summary: "A pod set has a slice size exactly if it has a slice topology, and every slice size is above 0.",
  check: (workload, { cluster }) =>
    behindGate(settingsOf(cluster), "TASValidateWorkloadSliceSize", function* () {
      for (const podSet of podSetsOf(workload)) {
        const request = podSet.get("topologyRequest");
        const size = request.get("podSetSliceSize");
        if (request.value?.podSetSliceRequiredTopology === undefined) {
          yield* notAllowed(size, "without `podSetSliceRequiredTopology`");
        } else if (size.present) yield* positive(size);
        else yield required(size, "`podSetSliceRequiredTopology` needs a `podSetSliceSize`");
        const layers = request.get("podsetSliceRequiredTopologyConstraints").items();
        for (const layer of layers) yield* positive(layer.get("size"));
      }
    }),
});

const subGroupCount = defineRule({
  id: "kueue/negative-sub-group-count",
  kind: Workload,
  effect: "harms",
  summary: "A negative `subGroupCount` is admitted with a warning, and a later release will refuse it.",
  *check(workload) {
    for (const podSet of podSetsOf(workload)) {
      const count = podSet.get("topologyRequest").get("subGroupCount");
      if ((count.value ?? 0) >= 0) continue;
      yield invalid(count, "a later release of Kueue will refuse a negative `subGroupCount`");
    }
  },
});

const admissionGates = defineRule({
  id: "kueue/workload-admission-gates",
  kind: Workload,
  effect: "refused",
  reads: [Configuration],
  summary: "A Workload's admission gates are distinct domain-prefixed names, and can only be removed.",
  check: (workload, { old, cluster }) =>
    behindGate(settingsOf(cluster), "AdmissionGatedBy", () => checkAdmissionGates(workload, old)),
});

const priorityBoost = defineRule({
  id: "kueue/priority-boost",
  kind: Workload,
  effect: "refused",
  reads: [Configuration],
  summary: "With the gate `PriorityBoost` on, a Workload's boost is a 32-bit integer.",
  *check(workload, { cluster }) {
    const boost = annotation(workload, PRIORITY_BOOST);
    if (!boost.present || !settingsOf(cluster).gates.PriorityBoost) return;
    if (parseInteger(boost.value, 32) !== undefined) return;
    yield invalid(boost, `a priority boost must be a whole number that fits in 32 bits, but is ${quote(boost.value)}`);
  },
});

export const workloadRules = [
  minCountBound,
  classReference,
  className,
  partialAdmission,
  templateMetadata,
  resources,
  sliceSize,
  subGroupCount,
  admissionGates,
  priorityBoost,
];
