// To Kueue, a Pod, a Deployment or a JobSet is a job as much as a Job is: a thing that waits in a queue.
import type { Cluster } from "../../../admission/cluster.ts";
import { defineKind, groupKind, type Kind, kindOf } from "../../../admission/kind.ts";
import type { Context, Rule } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import { valueAt } from "../../../field/path.ts";
import { asWarning, type Problem } from "../../../field/problem.ts";
import type { Effect } from "../../../field/rule-info.ts";
import { apiVersionOf } from "../../../schema/definition.ts";
import { isObject } from "../../../util/json.ts";
import { memoizeLast } from "../../../util/lazy.ts";
import { NONE } from "../../kubernetes/checks.ts";
import {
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
import { ADMISSION_GATE, GROUP, POD_SET_PREFIX, QUEUE_NAME, STOPPING, SUSPENDING_PARENT } from "../keys.ts";
import { LocalQueue } from "../kinds.generated.ts";
import { selectsNamespace } from "../namespaces.ts";
import { BUILT_IN, INTEGRATIONS, type Integration, integrationOf } from "./integrations.ts";

/** What is read of any kind. A field that a kind does not have is absent. */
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

export const kindsWhere = (holds: (integration: Integration) => unknown): readonly Kind<AnyJob>[] =>
  INTEGRATIONS.filter(holds).map(({ kind }) => defineKind(apiVersionOf(kind), kind.kind));

export const ALL_JOBS = kindsWhere(() => true);

/** The others serve, and are held back through their pods. */
export const runsToEnd = ({ kind, suspendIn }: Integration) => suspendIn !== undefined || kind === Pod;

/** The webhooks' own selector leaves these out, whatever the Configuration says. */
const SKIPPED_NAMESPACES = ["kube-system", "kueue-system"];

export interface JobContext<T = AnyJob> extends Context<T> {
  readonly kind: string;
  readonly integration: Integration;
  readonly settings: Settings;
}

/** The pod that it runs: itself, or its template. */
export const podOf = (job: Field<AnyJob>, kind: string): Field<PodTemplateSpec> =>
  kind === Pod.kind ? job : job.get("spec").get("template");

export const queueOf = (job: Field<AnyJob>) => label(job, QUEUE_NAME).value ?? "";

/** Whether a job that runs to an end is held back. A Pod that is over counts as held back. */
export function isSuspended(job: Field<AnyJob>, { kind, integration }: JobContext): boolean {
  const { spec, status } = job.value ?? {};
  if (kind === Job.kind && annotation(job, STOPPING).value === "true") return false;
  if (integration.suspendIn)
    return isObject(job.value) && valueAt(job.value, [...integration.suspendIn, "suspend"]) === true;
  const gated = spec?.schedulingGates?.some((gate) => gate?.name === ADMISSION_GATE) === true;
  return gated || status?.phase === "Succeeded" || status?.phase === "Failed";
}

/** Whether an update finds it with nothing running. */
export function isIdle(job: Field<AnyJob>, context: JobContext): boolean {
  return runsToEnd(context.integration) ? isSuspended(job, context) : !context.old?.value?.status?.readyReplicas;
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
  const { cluster, definition } = context;
  const settings = settingsOf(cluster);
  const integration = integrationOf(definition);
  // Whoever gives a queue to a kind that the default install leaves out has most likely added it.
  const isPresumed = settings.assumed && queueOf(job) !== "";
  if (!integration || !(isPresumed || settings.managedKinds.has(groupKind(definition)))) return undefined;
  const { kind } = definition;
  const parent = kind === StatefulSet.kind ? annotation(podOf(job, kind), SUSPENDING_PARENT).value : undefined;
  if (parent !== undefined && parent !== "statefulset") return undefined;
  // V8 gives each spread copy a shape of its own, which slows every rule that reads it.
  return Object.assign({ kind, integration, settings }, context);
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

/** A rule's `when`, for a label or an annotation of the job itself. */
export const withKey = (key: string) => [`metadata.labels[${key}]`, `metadata.annotations[${key}]`];

/** An operator's kind has templates in many places, and is rare enough to be judged without a mark. */
const ifBuiltIn = (marks: readonly string[]) => (kind: Kind) =>
  BUILT_IN.some((each) => groupKind(each.kind) === groupKind(kind)) ? marks : ["metadata"];

/** The `when` of a rule on topology annotations, be they in their place or not. */
export const withTopology = ifBuiltIn(
  ["metadata", "spec.template.metadata"].map((metadata) => `${metadata}.annotations[${POD_SET_PREFIX}*]`),
);

/** What holds of every managed kind, whatever else `T` has. */
type Described = Pick<AnyJob, "metadata">;

interface JobRule<T> extends Omit<Rule<T>, "check" | "effect" | "restatesCrd"> {
  /** `refused`, unless given. */
  readonly effect?: Effect;
  /** The rule holds only while this gate is on. */
  readonly gate?: Gate;
  check(job: Field<T>, context: JobContext & JobContext<T>): Iterable<Problem>;
}

/** A rule that runs only where Kueue sees the object. */
export function jobRule<T extends Described = AnyJob>({
  effect = "refused",
  gate,
  reads = [],
  ...rule
}: JobRule<T>): Rule<AnyJob> {
  const hook: JobRule<Described> = rule;
  return {
    when: ifBuiltIn(MARKS),
    ...hook,
    effect,
    reads: [Configuration, Namespace, ...reads],
    check(job, given) {
      const context = effect === "harms" || reachesWebhook(given.namespace) ? jobContext(job, given) : undefined;
      if (!context) return NONE;
      const { settings, kind, definition } = context;
      const check = () => hook.check(job, context);
      if (!settings.managedKinds.has(groupKind(definition)))
        return !gate || settings.gates[gate] ? Array.from(check(), asWarning) : NONE;
      if (gate) return behindGate(settings, gate, check);
      // Every Configuration has `batch/job` unless it says otherwise; only the install adds the other kinds.
      return kind === Job.kind || effect === "harms" ? check() : assuming(settings, `it manages ${kind}s`, check());
    },
  };
}
