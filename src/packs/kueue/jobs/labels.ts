// The labels and annotations that several kinds of job share.
import type { Field } from "../../../field/field.ts";
import { checkName, dns1123SubdomainFault } from "../../../field/names.ts";
import { forbidden, invalid, quote } from "../../../field/problem.ts";
import { notAllowed } from "../../kubernetes/checks.ts";
import { Pod } from "../../kubernetes/kinds.generated.ts";
import { annotation, checkAdmissionGates, isElastic, label } from "../annotations.ts";
import type { Settings } from "../configuration/settings.ts";
import {
  ADMISSION_GATED_BY,
  ELASTIC_JOB,
  MAX_EXEC_TIME,
  PREBUILT_WORKLOAD,
  PRIORITY_CLASS,
  QUEUE_NAME,
} from "../keys.ts";
import { LocalQueue } from "../kinds.generated.ts";
import { checkCount } from "../text-values.ts";
import {
  ALL_JOBS,
  type AnyJob,
  hasDefaultQueue,
  isIdle,
  isSuspended,
  type JobContext,
  jobRule,
  kindsWhere,
  queueOf,
  runsToEnd,
  withKey,
} from "./job.ts";

/** A name that may be too long for a label: an annotation stands for it. */
export function identifier(job: Field<AnyJob>, key: string, { gates }: Settings): Field<string> {
  const annotated = annotation(job, key);
  return gates.WorkloadIdentifierAnnotations && annotated.value ? annotated : label(job, key);
}

const isPodUpdate = ({ kind, old }: JobContext) => kind === Pod.kind && old !== undefined;

function howToIdle({ kind, integration: { suspendIn } }: JobContext) {
  if (suspendIn) return { help: `set \`${suspendIn.join(".")}.suspend\` to true first` };
  return { help: kind === Pod.kind ? "create a new Pod" : `scale the ${kind} to 0 first` };
}

const queueName = jobRule({
  id: "kueue/queue-name",
  upstream: { function: "ValidateQueueName" },
  kind: ALL_JOBS,
  summary: "The queue label holds the name of a LocalQueue: a subdomain.",
  check: (job, context) => (isPodUpdate(context) ? [] : checkName(label(job, QUEUE_NAME), dns1123SubdomainFault)),
});

const queueChange = jobRule({
  id: "kueue/queue-change",
  upstream: { function: "validateUpdateForQueueName" },
  kind: ALL_JOBS,
  operations: ["UPDATE"],
  reads: [LocalQueue],
  summary:
    "Only an idle job changes its queue, and only one that runs to an end and has no default queue can leave all.",
  *check(job, context) {
    const { old = job, kind, cluster, namespace } = context;
    const [field, now, before] = [label(job, QUEUE_NAME), queueOf(job), queueOf(old)];
    if (now === before) return;
    const keep = { help: `keep the label at ${quote(before)}` };
    if (now === "" && !runsToEnd(context.integration)) {
      yield invalid(field, `the queue label cannot be removed from a ${kind}`, keep);
    } else if (now === "" && hasDefaultQueue(cluster, namespace)) {
      yield invalid(field, "the queue label cannot be removed in a namespace that has a LocalQueue `default`", keep);
    } else if (!isIdle(job, context)) {
      yield invalid(field, `the queue cannot change while the ${kind} runs`, howToIdle(context));
    }
  },
});

const priorityClassChange = jobRule({
  id: "kueue/priority-class-change",
  kind: ALL_JOBS,
  operations: ["UPDATE"],
  summary: "The priority class label is never removed, and is added only to an idle job.",
  when: withKey(PRIORITY_CLASS),
  *check(job, context) {
    const field = label(job, PRIORITY_CLASS);
    const before = label(context.old ?? job, PRIORITY_CLASS).value;
    if (before && !field.value) {
      yield invalid(field, "the priority class label cannot be removed", { help: "name another class instead" });
    } else if (!before && field.value && !isIdle(job, context)) {
      yield invalid(field, `a priority class cannot be added while the ${context.kind} runs`, howToIdle(context));
    }
  },
});

const admissionGates = jobRule({
  id: "kueue/admission-gates",
  kind: ALL_JOBS,
  gate: "AdmissionGatedBy",
  summary: "A job's admission gates are distinct domain-prefixed names, and can only be removed.",
  when: withKey(ADMISSION_GATED_BY),
  check: (job, { old }) => checkAdmissionGates(job, old),
});

const elastic = jobRule({
  id: "kueue/elastic",
  kind: ALL_JOBS,
  gate: "ElasticJobsViaWorkloadSlices",
  summary: "Only a Job or one of KubeRay's kinds can be elastic, and it is so from its creation or never.",
  when: withKey(ELASTIC_JOB),
  *check(job, context) {
    const { old, kind, settings } = context;
    const field = annotation(job, ELASTIC_JOB);
    if (!context.integration.canBeElastic && !isPodUpdate(context)) {
      if (isElastic(job, settings)) yield forbidden(field, `a ${kind} cannot be elastic`, { help: "use a Job" });
    } else if (old && isElastic(old, settings) !== isElastic(job, settings)) {
      yield invalid(field, `whether a ${kind} is elastic cannot be changed`, { help: `create a new ${kind}` });
    }
  },
});

const timeLimit = jobRule({
  id: "kueue/max-exec-time",
  upstream: { function: "validateCreateForMaxExecTime" },
  kind: kindsWhere(runsToEnd),
  summary: "The time limit is a whole number of seconds above 0, and changes only while the job stays idle.",
  when: withKey(MAX_EXEC_TIME),
  *check(job, context) {
    const { old, kind } = context;
    const limit = label(job, MAX_EXEC_TIME);
    if (!isPodUpdate(context)) yield* checkCount(limit);
    if (!old || (limit.value ?? "") === (label(old, MAX_EXEC_TIME).value ?? "")) return;
    if (isSuspended(old, context) && isSuspended(job, context)) return;
    yield invalid(limit, `the time limit can change only if the ${kind} is idle before and after`, howToIdle(context));
  },
});

const prebuiltWorkload = jobRule({
  id: "kueue/prebuilt-workload",
  upstream: { function: "validateCreateForPrebuiltWorkload" },
  kind: kindsWhere(runsToEnd),
  summary: "A prebuilt Workload's name is a subdomain, and changes only on an idle or elastic job.",
  when: withKey(PREBUILT_WORKLOAD),
  *check(job, context) {
    const { old, kind, settings } = context;
    const name = identifier(job, PREBUILT_WORKLOAD, settings);
    const frozen = old !== undefined && !isIdle(job, context) && !isElastic(old, settings);
    if (!frozen || kind !== Pod.kind) yield* checkName(name, dns1123SubdomainFault);
    if (context.integration.refusesPrebuilt) yield* notAllowed(name, `on a ${kind}`);
    if (frozen && (name.value ?? "") !== (identifier(old, PREBUILT_WORKLOAD, settings).value ?? "")) {
      yield invalid(name, `the prebuilt Workload cannot change while the ${kind} runs`, howToIdle(context));
    }
  },
});

export const labelRules = [
  queueName,
  queueChange,
  priorityClassChange,
  admissionGates,
  elastic,
  timeLimit,
  prebuiltWorkload,
];
