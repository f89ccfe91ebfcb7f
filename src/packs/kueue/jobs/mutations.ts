// How Kueue's webhooks take hold of a job, so that it waits for quota.
import type { Kind } from "../../../admission/kind.ts";
import type { Draft, Mutation } from "../../../admission/rule.ts";
import { Field } from "../../../field/field.ts";
import { reencode } from "../../../schema/round-trip.ts";
import { clone, equal, fingerprint, own } from "../../../util/json.ts";
import { lazyModule } from "../../../util/lazy.ts";
import { RayJob } from "../../kuberay/kinds.generated.ts";
import { Deployment, Namespace, Pod, StatefulSet } from "../../kubernetes/kinds.generated.ts";
import { LeaderWorkerSet } from "../../lws/kinds.generated.ts";
import { annotation, isElastic, label } from "../annotations.ts";
import { Configuration } from "../configuration/kind.ts";
import { settingsOf } from "../configuration/settings.ts";
import * as key from "../keys.ts";
import { checksOf } from "../kinds/cluster-queue.ts";
import { AdmissionCheck, ClusterQueue, LocalQueue, WorkloadPriorityClass } from "../kinds.generated.ts";
import { clusterQueueBehind } from "../queues.ts";
import { addGate, type Described, mapAt, set, templateIn } from "./drafts.ts";
import {
  type AnyJob,
  hasDefaultQueue,
  hasManagedOwner,
  inManagedNamespace,
  isManaged,
  type JobContext,
  jobContext,
  kindsWhere,
  mentionsKueue,
  queueOf,
  reachesWebhook,
} from "./job.ts";
import { shapeOf } from "./pod-shape.ts";

const crypto = lazyModule<typeof import("node:crypto")>("node:crypto");

/** `job` reads the object that `draft` edits. */
type Edit = (draft: Draft<AnyJob>, job: Field<AnyJob>, context: JobContext) => void;

const fillDefaults: Edit = (draft, job, context) => {
  const { cluster, namespace, settings } = context;
  if (hasManagedOwner(job, context)) return;
  if (!queueOf(job) && hasDefaultQueue(cluster, namespace) && inManagedNamespace(context)) {
    set(draft, "labels", key.QUEUE_NAME, "default");
  }
  if (!settings.gates.WorkloadPriorityClassDefaulting || label(job, key.PRIORITY_CLASS).value) return;
  if (cluster.find(WorkloadPriorityClass, "default").object) set(draft, "labels", key.PRIORITY_CLASS, "default");
};

function runsElsewhere(job: Field<AnyJob>, { cluster, namespace }: JobContext): boolean {
  const queue = clusterQueueBehind(queueOf(job), namespace, cluster);
  const checks = queue ? checksOf(queue).map(({ value }) => cluster.find(AdmissionCheck, value?.name ?? "")) : [];
  return checks.some(({ object }) => object?.value?.spec?.controllerName === key.MULTIKUEUE);
}

const suspendJob: Edit = (draft, job, context) => {
  const { suspendIn, manager, canBeElastic } = context.integration;
  fillDefaults(draft, job, context);
  if (!draft.spec || !suspendIn) return;
  // A RayJob's gates are left to the cluster that is made from it.
  if (isElastic(job, context.settings) && canBeElastic && context.kind !== RayJob.kind) {
    for (const podSet of context.integration.podSets(job, context) ?? []) {
      addGate(templateIn(draft, podSet)?.spec, key.ELASTIC_JOB);
    }
  }
  if (!isManaged(job, context)) return;
  mapAt(draft, suspendIn).suspend = true;
  if (!manager || !runsElsewhere(job, context)) return;
  const holder = mapAt(draft, manager.in);
  if ((holder.managedBy ?? manager.own) === manager.own) holder.managedBy = key.MULTIKUEUE;
};

/** Equal for pods of one shape, as Kueue's is, but not the same digits: Kueue hashes Go's encoding. */
function roleHash(pod: Field<AnyJob>): string {
  const shape = shapeOf(pod.get("spec")).map(({ path, value }) => [path, value]);
  return crypto().createHash("sha256").update(fingerprint(shape)).digest("hex").slice(0, 8);
}

const gatePod: Edit = (draft, pod, context) => {
  if (!annotation(pod, key.SUSPENDING_PARENT).present) {
    if (inManagedNamespace(context) !== false) fillDefaults(draft, pod, context);
    if (!isManaged(pod, context)) return;
    set(draft, "labels", key.MANAGED, "true");
    const { metadata = {} } = draft;
    if (!metadata.finalizers?.includes(key.MANAGED))
      metadata.finalizers = [...(metadata.finalizers ?? []), key.MANAGED];
  }
  addGate(draft.spec, key.ADMISSION_GATE);
  if (context.settings.gates.TopologyAwareScheduling) {
    addGate(draft.spec, key.TOPOLOGY_GATE);
    const source = annotation(pod, key.POD_INDEX_SOURCE).value;
    if (source !== undefined) set(draft, "labels", key.POD_INDEX, own(draft.metadata?.labels, source) ?? "");
  }
  if (!annotation(pod, key.ROLE_HASH).present) set(draft, "annotations", key.ROLE_HASH, roleHash(pod));
};

function passQueueOn(job: Field<AnyJob>, template: Described): void {
  for (const name of [key.QUEUE_NAME, key.PRIORITY_CLASS]) {
    const { value } = label(job, name);
    if (value) set(template, "labels", name, value);
  }
}

const markTemplate: Edit = (draft, job, context) => {
  fillDefaults(draft, job, context);
  const template = draft.spec?.template;
  if (!template || !isManaged(job, context)) return;
  set(template, "annotations", key.SUSPENDING_PARENT, context.kind.toLowerCase());
  if (context.kind !== Deployment.kind) return;
  set(template, "labels", key.MANAGED, "true");
  passQueueOn(job, template);
};

const markGroup: Edit = (draft, job, context) => {
  fillDefaults(draft, job, context);
  const podSets = isManaged(job, context) ? context.integration.podSets(job, context) : undefined;
  for (const podSet of podSets ?? []) {
    const template = templateIn(draft, podSet);
    if (!template) continue;
    passQueueOn(job, template);
    set(template, "annotations", key.SUSPENDING_PARENT, "leaderworkerset.x-k8s.io/leaderworkerset");
    set(template, "annotations", key.POD_GROUP_SERVING, "true");
    // The workers' indexes begin at 1, after the leader's.
    const isOffset = podSet.name === "worker" && !annotation(podSet.template, key.POD_SET_GROUP).present;
    if (isOffset && context.settings.gates.TopologyAwareScheduling)
      set(template, "annotations", key.POD_INDEX_OFFSET, "1");
  }
};

const READS: readonly Kind[] = [Configuration, Namespace, LocalQueue, WorkloadPriorityClass];

function jobMutation(edit: Edit, hook: Omit<Mutation<AnyJob>, "stage" | "apply">): Mutation<AnyJob> {
  return {
    reads: READS,
    ...hook,
    stage: "webhook",
    apply(draft, given) {
      const { cluster, namespace, definition } = given;
      // A draft differs only in that a list item may be null, which reads as absent.
      const job = new Field(draft as AnyJob);
      const { managesJobsWithoutQueue, gates } = settingsOf(cluster);
      const takesAll = managesJobsWithoutQueue || gates.WorkloadPriorityClassDefaulting;
      if (!takesAll && !mentionsKueue(job.value) && !hasDefaultQueue(cluster, namespace)) return;
      const context = reachesWebhook(namespace) ? jobContext(job, given) : undefined;
      if (!context) return;
      if (definition.style === "built-in") return edit(draft, job, context);
      // A webhook that changes anything also rewrites the object as Go encodes it: `cpu: 0.5` becomes `500m`.
      const before = clone(draft);
      edit(draft, job, context);
      if (!equal(before, draft)) reencode(draft, definition.schema);
    },
  };
}

export const jobMutations = [
  jobMutation(suspendJob, {
    id: "kueue/suspend-job",
    kind: kindsWhere(({ suspendIn }) => suspendIn),
    operations: ["CREATE"],
    reads: [...READS, ClusterQueue, AdmissionCheck],
    summary: "A new job that runs to an end gets the default queue and class, and is suspended if Kueue manages it.",
  }),
  jobMutation(gatePod, {
    id: "kueue/gate-pod",
    kind: Pod,
    operations: ["CREATE"],
    summary: "A new Pod gets the default queue and class, and scheduling gates if Kueue manages it.",
  }),
  jobMutation(markTemplate, {
    id: "kueue/mark-template",
    kind: [Deployment, StatefulSet],
    summary: "A Deployment or StatefulSet gets the default queue and class, and if it is managed, its pods are marked.",
  }),
  jobMutation(markGroup, {
    id: "kueue/mark-group",
    kind: kindsWhere(({ kind }) => kind === LeaderWorkerSet),
    summary: "A LeaderWorkerSet gets the default queue and class, and if it is managed, its pods are marked.",
  }),
];
