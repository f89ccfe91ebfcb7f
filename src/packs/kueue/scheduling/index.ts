// Kueue, for `usher why`.
import { groupKind } from "../../../admission/kind.ts";
import { quote } from "../../../field/problem.ts";
import type { BatchSystem, Leg, Submission } from "../../../scheduling/batch-system.ts";
import type { Job, PodSet } from "../../../scheduling/job.ts";
import { METADATA, TEMPLATE_SPEC } from "../../../scheduling/nodes/reads.ts";
import { requestsOf } from "../../../scheduling/resources.ts";
import { blocks, endsAt, type Passage, passes, type Step, unknown } from "../../../scheduling/stage.ts";
import { Deployment, Namespace, PriorityClass } from "../../kubernetes/kinds.generated.ts";
import { LeaderWorkerSet } from "../../lws/kinds.generated.ts";
import { annotation, label } from "../annotations.ts";
import { settingsOf } from "../configuration/settings.ts";
import { podSetsOfJob } from "../jobs/integrations.ts";
import { isManaged, jobContext, queueOf } from "../jobs/job.ts";
import { ADMISSION_GATED_BY, POD_GROUP, PREBUILT_WORKLOAD, PRIORITY_CLASS } from "../keys.ts";
import { AdmissionCheck, ClusterQueue, LocalQueue, Workload, WorkloadPriorityClass } from "../kinds.generated.ts";
import { started } from "./grant.ts";
import { podSetOf, podSetsOfWorkload, requestIn } from "./pod-sets.ts";
import { flavorOf, QUEUE_READS, queuesOf, valuesOf } from "./queues.ts";
import { lackOf } from "./route.ts";
import { providerOf } from "./snapshot.ts";
import { KueueStage, type Ticket } from "./stage.ts";
import { conditionOf, isFinished, ownersOf, queuedAtOf, refOf, restOf } from "./workloads.ts";

const fixed = (step: Step): Leg => ({ stage: { pass: () => endsAt(step) } });

/** Kueue counts a pod's overhead and the namespace's default requests, as the API server will add them. */
const sized = (podSets: readonly PodSet[], { admitPod, job }: Submission): Job => ({
  ...job,
  podSets: podSets.map((podSet) => ({ ...podSet, requests: requestsOf(admitPod(podSet.spec)) })),
});

/** For a Workload that has its quota: only its checks and the nodes are left. */
function reserved(workload: Workload, job: Job, submission: Submission): Passage {
  const { cluster } = submission;
  const { admission: { clusterQueue = "", podSetAssignments = [] } = {}, admissionChecks = [] } = workload.status ?? {};
  const flavors = Object.fromEntries(podSetAssignments.map(({ name = "", flavors: given = {} }) => [name, given]));
  const names = podSetAssignments.flatMap((each) => Object.values(each.flavors ?? {}));
  const open = admissionChecks.filter(({ state }) => state !== "Ready");
  const steps = [
    passes("quota", `it has its quota in the ClusterQueue ${quote(clusterQueue)}`),
    ...open.map(({ name, state, message }) =>
      unknown(
        "checks",
        `it waits for the admission check ${quote(name)}, which is ${quote(state)}`,
        message ? [message] : [],
      ),
    ),
  ];
  const podSets = job.podSets.map((podSet) => {
    const { count = podSet.count, flavors: given = {} } =
      podSetAssignments.find(({ name }) => name === podSet.name) ?? {};
    const own = [...new Set(Object.values(given))].map((name) => flavorOf(name, cluster));
    return started({ ...podSet, count: Math.min(count, podSet.count) }, own, submission);
  });
  const provider = providerOf(cluster.find(ClusterQueue, clusterQueue).object?.value ?? {}, names, submission);
  if (!provider) return { steps, flavors, next: { ...job, podSets } };
  return {
    steps:
      open.length > 0
        ? steps
        : [...steps, unknown("nodes", `the admission check ${quote(provider)} supplies its nodes`)],
    flavors,
  };
}

function ofWorkload(workload: Workload, submission: Submission): Leg {
  const { cluster, isStored } = submission;
  const job = sized(podSetsOfWorkload(workload, settingsOf(cluster)), submission);
  if (isStored && workload.status?.admission)
    return { job, stage: { pass: (given) => reserved(workload, given, submission) } };
  const rest = restOf(workload);
  const cause = conditionOf(workload, "Evicted")?.message;
  if (rest)
    return fixed(
      (workload.spec?.active === false ? blocks : unknown)("queue", `its Workload ${rest}`, cause ? [cause] : []),
    );
  const { queueName = "", priority = 0 } = workload.spec ?? {};
  const queuedAt = isStored ? queuedAtOf(workload) : Number.POSITIVE_INFINITY;
  const own = valuesOf(cluster.list(Workload)).find(
    ({ metadata }) => metadata?.name === workload.metadata?.name && metadata?.namespace === job.ref.namespace,
  );
  return { job, stage: new KueueStage({ queueName, priority, queuedAt, own, queues: queuesOf(cluster) }, submission) };
}

function priorityOf({ podSets }: Job, submission: Submission): number | Step {
  const { cluster, object } = submission;
  const own = label(object, PRIORITY_CLASS).value;
  const name = own || podSets.find(({ spec }) => spec.priorityClassName)?.spec.priorityClassName;
  if (!name) return valuesOf(cluster.list(PriorityClass)).find(({ globalDefault }) => globalDefault)?.value ?? 0;
  const kind = own ? WorkloadPriorityClass : PriorityClass;
  return cluster.find<{ value?: number }>(kind, name).object?.value?.value ?? lackOf(kind, name, submission);
}

/** These make a Workload for each replica, and are answered for one of them. */
const PER_REPLICA = [Deployment, LeaderWorkerSet].map(groupKind);

function ofJob(submission: Submission): Leg | undefined {
  const { cluster, object, isStored, job: made } = submission;
  const context = jobContext(object, submission.context);
  if (!submission.isServed(ClusterQueue)) return undefined;
  if (!context && queueOf(object) && settingsOf(cluster).assumed) {
    return fixed(
      unknown("queue", `whether Kueue manages a ${made.ref.kind} depends on its Configuration, which is not known`),
    );
  }
  if (!context || !isManaged(object, context)) return undefined;
  const { kind, name, namespace } = made.ref;
  const prebuilt = label(object, PREBUILT_WORKLOAD).value ?? label(object, POD_GROUP).value;
  const own = valuesOf(cluster.list(Workload)).find(
    (each) =>
      refOf(each).namespace === namespace &&
      !isFinished(each) &&
      (refOf(each).name === prebuilt || ownersOf(each).some((owner) => owner.kind === kind && owner.name === name)),
  );
  if (own && (isStored || prebuilt)) return ofWorkload(own, submission);
  if (prebuilt)
    return fixed(unknown("queue", `it runs as part of the Workload ${quote(prebuilt)}, which is not known`));
  if (annotation(object, ADMISSION_GATED_BY).value)
    return fixed(unknown("queue", "it is held back until its admission gates are removed"));
  const declared = podSetsOfJob(object, context);
  if (!declared) return fixed(unknown("queue", `Kueue manages it, and the pods of this ${kind} are not known`));
  const podSets = declared.map(({ template: { value: template = {} }, ...rest }) =>
    podSetOf({ ...rest, template }, requestIn(template), context.settings),
  );
  const job = sized(podSets, submission);
  const priority = priorityOf(job, submission);
  if (typeof priority !== "number") return fixed(priority);
  const ticket: Ticket = {
    queueName: queueOf(object),
    priority,
    queuedAt: Number.POSITIVE_INFINITY,
    own,
    queues: queuesOf(cluster),
  };
  const stage = new KueueStage(ticket, submission);
  if (!PER_REPLICA.includes(groupKind(context.definition))) return { job, stage };
  const note = passes("queue", "Kueue admits each replica by itself, and this is the answer for the first");
  const pass: typeof stage.pass = (given, load, brief) => {
    const passage = stage.pass(given, load, brief);
    return { ...passage, steps: [note, ...passage.steps] };
  };
  return { job, stage: { pass, variants: (given) => stage.variants(given) } };
}

const TEMPLATE = { metadata: true, spec: TEMPLATE_SPEC } as const;
const POD_SETS = { name: true, count: true, minCount: true, topologyRequest: true, template: TEMPLATE } as const;

export const kueueSystem: BatchSystem = {
  reads: [...QUEUE_READS, LocalQueue, AdmissionCheck, WorkloadPriorityClass, PriorityClass, Namespace],
  bulk: [
    {
      kind: Workload,
      keep: {
        metadata: { ...METADATA, uid: true, creationTimestamp: true },
        spec: { active: true, priority: true, queueName: true, podSets: POD_SETS },
        status: true,
      },
    },
  ],
  queue: (submission) =>
    groupKind(submission.context.definition) === groupKind(Workload)
      ? ofWorkload(submission.object.value ?? {}, submission)
      : ofJob(submission),
};
