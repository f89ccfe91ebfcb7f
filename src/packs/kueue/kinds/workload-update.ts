// A pending Workload may change freely. These rules hold once it has quota.
import { defineRule } from "../../../admission/rule.ts";
import { Field } from "../../../field/field.ts";
import { invalid } from "../../../field/problem.ts";
import { immutable } from "../../kubernetes/immutable.ts";
import { Configuration } from "../configuration/kind.ts";
import { settingsOf } from "../configuration/settings.ts";
import { WORKLOAD_PRIORITY_SOURCE } from "../keys.ts";
import { Workload, type WorkloadStatus, WorkloadV1beta1 } from "../kinds.generated.ts";
import { crdRule, HUB } from "../release.ts";
import { podSetsOf } from "./workload.ts";

type Conditioned = Field<{ readonly status?: Pick<WorkloadStatus, "conditions"> }>;

const holds = (workload: Conditioned | undefined, type: string) =>
  workload?.value?.status?.conditions?.some((each) => each?.type === type && each.status === "True") === true;
const isReserved = (workload: Conditioned | undefined) => holds(workload, "QuotaReserved");

const RELEASE_FIRST = "the Workload holds quota: set `spec.active` to false, and change it once that is released";

const frozen = (field: Field<unknown>) =>
  invalid(field, `\`${field.step}\` cannot change while quota is reserved`, { help: RELEASE_FIRST });

const podSets = defineRule({
  id: "kueue/reserved-pod-sets",
  upstream: { function: "ValidateWorkloadUpdate" },
  kind: Workload,
  effect: "refused",
  operations: ["UPDATE"],
  reads: [Configuration],
  summary: "While quota is reserved, pod sets cannot change, except that a `count` may fall.",
  *check(workload, { old = workload, cluster }) {
    if (!isReserved(old)) return;
    const [sets, stored] = [podSetsOf(workload), podSetsOf(old)];
    if (sets.length !== stored.length) return yield frozen(workload.get("spec").get("podSets"));
    const mayShrink = settingsOf(cluster).gates.ElasticJobsViaWorkloadSlices;
    for (const [index, podSet] of sets.entries()) {
      const [before, count = 0] = [stored[index]?.value, podSet.value?.count];
      const shrunk = mayShrink && count < (before?.count ?? 0);
      yield* immutable(podSet, new Field(shrunk ? { ...before, count } : before), RELEASE_FIRST);
    }
  },
});

const queue = crdRule({
  id: "kueue/reserved-queue",
  kind: Workload,
  operations: ["UPDATE"],
  summary: "While quota is reserved, a Workload stays in its queue.",
  *check(workload, { old }) {
    const name = workload.get("spec").get("queueName");
    if (isReserved(old) && isReserved(workload) && name.value !== old?.value?.spec?.queueName) yield frozen(name);
  },
});

const timeLimit = crdRule({
  id: "kueue/admitted-time-limit",
  kind: Workload,
  operations: ["UPDATE"],
  summary: "While a Workload is admitted, its `maximumExecutionTimeSeconds` cannot change.",
  *check(workload, { old }) {
    if (!holds(old, "Admitted") || !holds(workload, "Admitted")) return;
    const limit = workload.get("spec").get("maximumExecutionTimeSeconds");
    if ((limit.value ?? 0) !== (old?.value?.spec?.maximumExecutionTimeSeconds ?? 0)) yield frozen(limit);
  },
});

const classReference = crdRule({
  id: "kueue/reserved-priority-class-ref",
  kind: Workload,
  version: HUB,
  operations: ["UPDATE"],
  summary: "While quota is reserved, only the name of a WorkloadPriorityClass may change in `priorityClassRef`.",
  *check(workload, { old }) {
    if (!isReserved(old)) return;
    const reference = workload.get("spec").get("priorityClassRef");
    const [now, before] = [reference.value, old?.value?.spec?.priorityClassRef];
    const sameKind = now?.group === before?.group && now?.kind === before?.kind;
    if (!sameKind || (now?.kind === "PriorityClass" && now.name !== before?.name)) yield frozen(reference);
  },
});

const className = crdRule({
  id: "kueue/reserved-priority-class-name",
  kind: WorkloadV1beta1,
  operations: ["UPDATE"],
  summary: "In `v1beta1`, while quota is reserved, a priority class keeps its source, and a pod's class its name.",
  *check(workload, { old }) {
    const [spec, before] = [workload.get("spec"), old?.value?.spec];
    // An empty source is not stored, so such a Workload may still gain a class.
    if (!isReserved(old) || !before?.priorityClassSource) return;
    const [source, name] = [spec.get("priorityClassSource"), spec.get("priorityClassName")];
    const renamed = name.present && before.priorityClassName !== undefined && name.value !== before.priorityClassName;
    if (source.value !== before.priorityClassSource) yield frozen(source);
    else if (renamed && source.value !== WORKLOAD_PRIORITY_SOURCE) yield frozen(name);
  },
});

export const workloadUpdateRules = [podSets, queue, timeLimit, classReference, className];
