// To Kueue, a Job, a Pod, a Deployment and a StatefulSet are all jobs: things that wait in a queue.
import type { Cluster } from "../../../admission/cluster.ts";
import { groupKind, type Kind, kindOf } from "../../../admission/kind.ts";
import type { Context, Rule } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import type { Problem } from "../../../field/problem.ts";
import type { Effect } from "../../../field/rule-info.ts";
import { memoizeLast } from "../../../util/lazy.ts";
import { NONE } from "../../kubernetes/checks.ts";
import {
  Deployment,
  Job,
  type JobSpec,
  type JobStatus,
  Namespace,
  type ObjectMeta,
  Pod,
  type PodSpec,
  type PodTemplateSpec,
  StatefulSet,
} from "../../kubernetes/kinds.generated.ts";
import { annotation, label } from "../annotations.ts";
import { Configuration } from "../configuration/kind.ts";
import type { Gate } from "../configuration/names.ts";
import { assuming, behindGate, type Settings, settingsOf } from "../configuration/settings.ts";
import { ADMISSION_GATE, GROUP, QUEUE_NAME, STOPPING, SUSPENDING_PARENT } from "../keys.ts";
import { LocalQueue } from "../kinds.generated.ts";
import { selectsNamespace } from "../namespaces.ts";

/** What is read of any of the four kinds. A field that a kind does not have is absent. */
export interface AnyJob {
  readonly metadata?: ObjectMeta;
  readonly spec?: PodSpec &
    Pick<JobSpec, "template" | "suspend" | "parallelism" | "completions" | "completionMode" | "managedBy"> & {
      readonly replicas?: number;
    };
  readonly status?: Pick<JobStatus, "active"> & {
    readonly phase?: string;
    readonly replicas?: number;
    readonly readyReplicas?: number;
  };
}

export const ALL_JOBS: readonly Kind<AnyJob>[] = [Job, Pod, Deployment, StatefulSet];

/** The webhooks' own selector leaves these out, whatever the Configuration says. */
const SKIPPED_NAMESPACES = ["kube-system", "kueue-system"];

export interface JobContext extends Context<AnyJob> {
  readonly kind: string;
  readonly settings: Settings;
}

/** The pod that it runs: itself, or its template. */
export const podOf = (job: Field<AnyJob>, kind: string): Field<PodTemplateSpec> =>
  kind === Pod.kind ? job : job.get("spec").get("template");

export const queueOf = (job: Field<AnyJob>) => label(job, QUEUE_NAME).value ?? "";

export function podCount(job: Field<AnyJob>): number {
  const { parallelism = 1, completions = parallelism } = job.value?.spec ?? {};
  return Math.min(parallelism, completions);
}

/** Whether a Job or a Pod is held back, or over. */
export function isSuspended(job: Field<AnyJob>, kind: string): boolean {
  const { spec, status } = job.value ?? {};
  if (kind === Job.kind) return spec?.suspend === true && annotation(job, STOPPING).value !== "true";
  const gated = spec?.schedulingGates?.some((gate) => gate?.name === ADMISSION_GATE) === true;
  return gated || status?.phase === "Succeeded" || status?.phase === "Failed";
}

/** Whether an update finds it with nothing running. */
export function isIdle(job: Field<AnyJob>, { kind, old }: JobContext): boolean {
  return kind === Job.kind || kind === Pod.kind ? isSuspended(job, kind) : !old?.value?.status?.readyReplicas;
}

export const hasDefaultQueue = (cluster: Cluster, namespace: string) =>
  cluster.find(LocalQueue, "default", namespace).state === "found";

export const inManagedNamespace = ({ settings, namespace, cluster }: JobContext) =>
  selectsNamespace(settings.managedNamespaces, namespace, cluster);

/**
 * Whether it is left to its controlling owner. We hold no jobs, so an owner of a managed kind is taken to be
 * managed. A Pod is the exception under a StatefulSet, which would have annotated it.
 */
export function hasManagedOwner(job: Field<AnyJob>, { kind, settings }: JobContext): boolean {
  const owner = job.value?.metadata?.ownerReferences?.find((each) => each?.controller);
  if (!owner) return false;
  const ownerKind = groupKind(kindOf({ apiVersion: owner.apiVersion ?? "", kind: owner.kind ?? "" }));
  return settings.managedKinds.has(ownerKind) && !(kind === Pod.kind && ownerKind === groupKind(StatefulSet));
}

/** Whether Kueue holds it back until it has quota. */
export function isManaged(job: Field<AnyJob>, context: JobContext): boolean {
  const queued = queueOf(job) !== "";
  if (!queued && !context.settings.managesJobsWithoutQueue) return false;
  if (job.value?.metadata?.deletionTimestamp || hasManagedOwner(job, context)) return false;
  if (!queued) return inManagedNamespace(context) === true;
  return context.kind !== Pod.kind || inManagedNamespace(context) !== false;
}

/** `undefined` if Kueue has nothing to do with the kind, or leaves this StatefulSet to another framework. */
export const jobContext = memoizeLast((job: Field<AnyJob>, context: Context<AnyJob>): JobContext | undefined => {
  const { operation, old, namespace, cluster, target, definition, unchanged, children } = context;
  const settings = settingsOf(cluster);
  if (!settings.managedKinds.has(groupKind(definition))) return undefined;
  const { kind } = definition;
  const parent = kind === StatefulSet.kind ? annotation(podOf(job, kind), SUSPENDING_PARENT).value : undefined;
  if (parent !== undefined && parent !== "statefulset") return undefined;
  // Spelt out: V8 gives each spread copy a shape of its own, which slows every rule that reads it.
  return { operation, old, namespace, cluster, target, definition, unchanged, children, kind, settings };
});

export const reachesWebhook = (namespace: string) => !SKIPPED_NAMESPACES.includes(namespace);

function hasKueueKey(map: Readonly<Record<string, string>> | undefined): boolean {
  for (const key in map) if (key.startsWith(GROUP)) return true;
  return false;
}

export const mentionsKueue = ({ metadata, spec }: AnyJob = {}) =>
  hasKueueKey(metadata?.labels) ||
  hasKueueKey(metadata?.annotations) ||
  hasKueueKey(spec?.template?.metadata?.annotations);

/** Where an object mentions Kueue. */
export const MARKS = ["metadata.labels", "metadata.annotations", "spec.template.metadata.annotations"].map(
  (map) => `${map}[${GROUP}*]`,
);

interface JobRule extends Omit<Rule<AnyJob>, "check" | "effect" | "restatesCrd"> {
  /** `refused`, unless given. */
  readonly effect?: Effect;
  /** The rule holds only while this gate is on. */
  readonly gate?: Gate;
  check(job: Field<AnyJob>, context: JobContext): Iterable<Problem>;
}

/** A rule that runs only where Kueue sees the object, and the object has something of Kueue's in it. */
export function jobRule({ effect = "refused", gate, reads = [], ...rule }: JobRule): Rule<AnyJob> {
  return {
    when: MARKS,
    ...rule,
    effect,
    reads: [Configuration, Namespace, ...reads],
    check(job, given) {
      const context = effect === "harms" || reachesWebhook(given.namespace) ? jobContext(job, given) : undefined;
      if (!context) return NONE;
      const { settings, kind } = context;
      if (gate) return behindGate(settings, gate, () => rule.check(job, context));
      const problems = rule.check(job, context);
      // Every Configuration has `batch/job` unless it says otherwise; only the install adds the other kinds.
      return kind === Job.kind || effect === "harms" ? problems : assuming(settings, `it manages ${kind}s`, problems);
    },
  };
}
