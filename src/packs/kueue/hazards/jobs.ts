// Jobs that are admitted, and then wait for ever or pass Kueue by.
import { checkReference } from "../../../admission/cluster.ts";
import { groupKind } from "../../../admission/kind.ts";
import { defineRule } from "../../../admission/rule.ts";
import { Field } from "../../../field/field.ts";
import { formatPath } from "../../../field/path.ts";
import { invalid, quote } from "../../../field/problem.ts";
import { isObject } from "../../../util/json.ts";
import { Deployment, Pod, StatefulSet } from "../../kubernetes/kinds.generated.ts";
import { annotation, label } from "../annotations.ts";
import { Configuration } from "../configuration/kind.ts";
import { FRAMEWORKS } from "../configuration/names.ts";
import { assuming, settingsOf } from "../configuration/settings.ts";
import { BUILT_IN } from "../jobs/integrations.ts";
import {
  ALL_JOBS,
  type AnyJob,
  hasManagedOwner,
  inManagedNamespace,
  isManaged,
  jobRule,
  kindsWhere,
  podOf,
  reachesWebhook,
  withKey,
  withTopology,
} from "../jobs/job.ts";
import { checkTopologyRequest } from "../jobs/topology.ts";
import { POD_SET_PREFIX, PRIORITY_CLASS, QUEUE_NAME } from "../keys.ts";
import { LocalQueue, Workload, WorkloadPriorityClass } from "../kinds.generated.ts";
import { checkExists } from "./queues.ts";

const unusableQueue = jobRule({
  id: "kueue/unusable-queue",
  kind: ALL_JOBS,
  effect: "harms",
  reads: [LocalQueue],
  summary: "A job is never admitted if its LocalQueue does not exist, or Kueue does not manage its namespace.",
  check(job, context) {
    const { cluster, namespace, kind, settings } = context;
    const queue = label(job, QUEUE_NAME);
    if (!queue.value || hasManagedOwner(job, context)) return [];
    if (inManagedNamespace(context) !== false) {
      const target = { kind: LocalQueue, name: queue.value, namespace };
      return checkReference(queue, cluster, target, `so the ${kind} is never admitted`);
    }
    const heldBack = kind !== Pod.kind && reachesWebhook(namespace);
    const effect = heldBack ? "is held back and never admitted" : "runs outside any quota";
    const problem = invalid(
      queue,
      `Kueue does not manage the namespace ${quote(namespace)}, so the ${kind} ${effect}`,
      {
        help: "use a namespace that `managedJobsNamespaceSelector` selects",
      },
    );
    return assuming(settings, "its own namespace and `kube-system` are left out", [problem]);
  },
});

const workloadQueue = defineRule({
  id: "kueue/missing-workload-queue",
  kind: Workload,
  effect: "harms",
  reads: [LocalQueue],
  summary: "A Workload is never admitted while its LocalQueue does not exist.",
  check(workload, { cluster, namespace }) {
    const queue = workload.get("spec").get("queueName");
    if (!queue.value) return [];
    const target = { kind: LocalQueue, name: queue.value, namespace };
    return checkReference(queue, cluster, target, "so the Workload is never admitted");
  },
});

const missingClass = jobRule({
  id: "kueue/missing-priority-class",
  kind: ALL_JOBS,
  effect: "harms",
  reads: [WorkloadPriorityClass],
  summary: "No Workload is made for a job while its WorkloadPriorityClass does not exist.",
  when: withKey(PRIORITY_CLASS),
  check: (job, { cluster, kind }) =>
    checkExists(label(job, PRIORITY_CLASS), WorkloadPriorityClass, cluster, `so no Workload is made for the ${kind}`),
});

const queueAsAnnotation = jobRule({
  id: "kueue/queue-as-annotation",
  kind: ALL_JOBS,
  effect: "harms",
  summary: "Kueue reads the queue only from a label: an annotation of that name does nothing.",
  when: [`metadata.annotations[${QUEUE_NAME}]`],
  *check(job, context) {
    const misplaced = annotation(job, QUEUE_NAME);
    if (!misplaced.present || label(job, QUEUE_NAME).present) return;
    const effect = isManaged(job, context) ? "waits in no queue" : "runs outside any quota";
    yield invalid(misplaced, `Kueue does not read the queue from an annotation, so the ${context.kind} ${effect}`, {
      help: "move it to `metadata.labels`",
    });
  },
});

/** The objects and templates that hold a pod template, such as the template of a JobSet's Job. */
function* holdersOf(field: Field<unknown> | undefined): Iterable<Field<Pick<AnyJob, "metadata">>> {
  for (let at = field?.parent; at; at = at.parent) {
    if (isObject(at.value) && at.value.metadata) yield new Field(at.value, at.parent, at.step);
  }
}

const misplacedTopology = jobRule({
  id: "kueue/misplaced-topology",
  kind: kindsWhere(({ kind }) => kind !== Pod),
  effect: "harms",
  summary: "Topology annotations count only on the pod template.",
  when: withTopology,
  *check(job, context) {
    const podSets = context.integration.podSets(job, context) ?? [];
    const written = podSets.filter(({ pathIn }) => !pathIn).map(({ template }) => template);
    const holders = new Map(
      [job, ...written.flatMap((each) => [...holdersOf(each)])].map((each) => [each.value, each]),
    );
    const [first] = podSets;
    if (!first) return;
    const place =
      first.pathIn || podSets.length > 1
        ? "the annotations of a pod template"
        : quote(`${formatPath(first.template.path)}.metadata.annotations`);
    for (const holder of holders.values()) {
      for (const [key, field] of holder.get("metadata").get("annotations").entries()) {
        if (
          !key.startsWith(POD_SET_PREFIX) ||
          podSets.some(({ template }) => annotation(template, key).value === field.value)
        )
          continue;
        const owner = holder.parent ? "a Job's template" : `the ${context.kind} itself`;
        yield invalid(field, `Kueue ignores ${quote(key)} on ${owner}`, { help: `move it to ${place}` });
      }
    }
  },
});

const unmanagedKind = defineRule({
  id: "kueue/unmanaged-kind",
  kind: kindsWhere((integration) => !BUILT_IN.includes(integration)),
  effect: "harms",
  when: [`metadata.labels[${QUEUE_NAME}]`],
  reads: [Configuration],
  summary: "A job of an operator runs outside any quota unless Kueue's Configuration lists its framework.",
  *check(job, { cluster, definition }) {
    const { assumed, managedKinds } = settingsOf(cluster);
    const queue = label(job, QUEUE_NAME);
    if (!queue.value || assumed || managedKinds.has(groupKind(definition))) return;
    const [framework] = [...FRAMEWORKS].find(([, { manages }]) => manages === groupKind(definition)) ?? [];
    yield invalid(queue, `Kueue does not manage ${definition.kind}s, so this one runs outside any quota`, {
      help: `add ${quote(framework)} to \`integrations.frameworks\` in Kueue's Configuration`,
    });
  },
});

const deniedPods = jobRule({
  id: "kueue/template-topology",
  kind: [Deployment, StatefulSet],
  effect: "harms",
  summary: "A Deployment or StatefulSet with faulty topology annotations is admitted, and each of its Pods is denied.",
  when: withTopology,
  check(job, { kind, namespace, settings }) {
    if (!reachesWebhook(namespace)) return [];
    const faults = [...checkTopologyRequest(podOf(job, kind).get("metadata").get("annotations"), settings)];
    const problems = faults.map((fault) => ({ ...fault, message: `each Pod will be denied: ${fault.message}` }));
    return assuming(settings, "it manages Pods", problems);
  },
});

export const jobHazards = [
  unusableQueue,
  workloadQueue,
  missingClass,
  queueAsAnnotation,
  misplacedTopology,
  unmanagedKind,
  deniedPods,
];
