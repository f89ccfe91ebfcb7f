// From one judged object to its answer.
import { flatten } from "../../admission/children.ts";
import type { Cluster } from "../../admission/cluster.ts";
import type { Outcome } from "../../admission/decision.ts";
import type { Engine } from "../../admission/engine.ts";
import { groupKind, kindOf } from "../../admission/kind.ts";
import { Registry } from "../../admission/registry.ts";
import { copyInVersion } from "../../admission/versions.ts";
import { Field } from "../../field/field.ts";
import { valueAt } from "../../field/path.ts";
import { type Finding, quote } from "../../field/problem.ts";
import { batchSystems } from "../../packs/batch-systems.ts";
import { DaemonSet, Pod, type PodSpec } from "../../packs/kubernetes/kinds.generated.ts";
import { type Forecast, forecast } from "../../scheduling/answer.ts";
import type { BatchSystem, Leg, Submission, Surroundings } from "../../scheduling/batch-system.ts";
import { type Change, smallestChanges } from "../../scheduling/changes.ts";
import { type Job, MAX_POD_SETS, type ObjectRef, podSetsMadeBy } from "../../scheduling/job.ts";
import { belongsTo, originOf } from "../../scheduling/nodes/ownership.ts";
import { NodeStage } from "../../scheduling/nodes/stage.ts";
import { blocks, endsAt, type Stage, type Step, unknown } from "../../scheduling/stage.ts";
import { conform } from "../../schema/conform.ts";
import { clone, type JsonObject } from "../../util/json.ts";
import { memoize } from "../../util/lazy.ts";
import { admissionStage } from "./admission.ts";

export interface Question {
  readonly ref: ObjectRef;
  readonly outcome: Outcome;
  readonly findings: readonly Finding[];
  readonly isStored: boolean;
  readonly isSuspended: boolean;
  readonly engine: Engine;
}

export interface Answered extends Forecast {
  readonly ref: ObjectRef;
  readonly changes: readonly Change[];
}

const DEFAULT_SCHEDULER = "default-scheduler";

/** With only what its kind's type promises, as rules see it. */
function typed<T>(object: JsonObject, { catalogue }: Engine): T {
  const shape = catalogue.shapeOf(kindOf(object));
  return (shape ? conform(object, shape) : object) as T;
}

type Subject = Pick<Outcome, "object" | "definition" | "operation" | "children">;

function submissionOf(subject: Subject, question: Question, surroundings: Surroundings): Submission | undefined {
  const { ref, isStored, engine } = question;
  const { object, definition, operation, children } = subject;
  if (!definition) return undefined;
  const { conversion } = new Registry(engine.packs).hooksOf(definition);
  const { cluster } = surroundings;
  const admitSpec = memoize((spec: PodSpec) => {
    const pod: object = { apiVersion: "v1", kind: Pod.kind, metadata: { name: "pod", namespace: ref.namespace }, spec };
    const request = { operation: "CREATE", object: clone(pod as JsonObject), stages: ["plugins", "policies"] } as const;
    return typed<Pod>(engine.admit(request).object, engine).spec ?? spec;
  });
  const { namespace } = ref;
  const submission: Submission = {
    ...surroundings,
    isStored,
    object: new Field(typed(conversion ? copyInVersion(object, conversion.hub.version, conversion) : object, engine)),
    context: {
      operation,
      old: undefined,
      namespace,
      cluster,
      target: cluster.target,
      definition,
      unchanged: () => false,
      children: () => children(),
      childrenAsSent: () => undefined,
      scheme: engine.scheme,
      survey: engine.survey,
      uncertain: [],
    },
    job: { ref, podSets: podSetsMadeBy(typed(object, engine), children) },
    admitPod: admitSpec,
  };
  const gang = firstClaim((system) => system.gang?.(submission));
  return gang ? { ...submission, gang, job: { ref, podSets: gang.podSets } } : submission;
}

const endingAt = (step: Step): Stage => ({ pass: () => endsAt(step) });

function firstClaim<T>(claim: (system: BatchSystem) => T | undefined): T | undefined {
  return batchSystems.reduce<T | undefined>((found, system) => found ?? claim(system), undefined);
}

const queueOf = (submission: Submission) => firstClaim((system) => system.queue?.(submission));

/** A CronJob is in no queue, while its Job may be. */
function queueBelow(question: Question, surroundings: Surroundings): Leg | undefined {
  const children = question.outcome.children();
  for (const child of flatten(children)) {
    const subject = {
      ...child,
      definition: child.definition,
      operation: "CREATE",
      children: () => child.children,
    } as const;
    const submission = submissionOf(subject, { ...question, isStored: false }, surroundings);
    const leg = submission && queueOf(submission);
    if (!leg) continue;
    const message = `each ${submission.context.definition.kind} that it makes is queued by itself: ask about one of them`;
    return children.length === 1 && children[0] === child && child.count === 1
      ? leg
      : { stage: endingAt(unknown("queue", message)) };
  }
  return undefined;
}

function schedulerOf(job: Job, submission: Submission, isQueued: boolean): Leg {
  const claimed = firstClaim((system) => system.scheduler?.({ ...submission, job }));
  const other = job.podSets
    .map(({ spec }) => spec.schedulerName || DEFAULT_SCHEDULER)
    .find((name) => name !== DEFAULT_SCHEDULER);
  if (claimed) return claimed;
  if (other)
    return { stage: endingAt(unknown("nodes", `its pods are placed by ${quote(other)}, whose plugins are not known`)) };
  return { stage: new NodeStage(submission, { isOptional: isQueued }) };
}

const hasPods = (ref: ObjectRef, cluster: Cluster, isOwn = belongsTo([ref])) =>
  cluster.list(Pod).some(({ value }) => isOwn(originOf(value?.metadata)));

export const isSuspended = (object: JsonObject) =>
  valueAt(object, ["spec", "suspend"]) === true || valueAt(object, ["spec", "runPolicy", "suspend"]) === true;

const suspension = () => endingAt(blocks("queue", "it is suspended, and no queue resumes it"));

/** `undefined` for an object that runs no pods, or one on every node. */
export function ask(question: Question, surroundings: Surroundings): Answered | undefined {
  const { ref, outcome, findings, isStored, engine } = question;
  const submission = submissionOf(outcome, question, surroundings);
  if (!submission || groupKind(submission.context.definition) === groupKind(DaemonSet)) return undefined;
  const queue = queueOf(submission) ?? queueBelow(question, surroundings);
  const scheduler = schedulerOf(queue?.job ?? submission.job, submission, queue !== undefined);
  const job = queue?.job ?? scheduler.job ?? submission.job;
  if (!queue && !scheduler.job && job.podSets.length === 0) return undefined;
  const unmade = isStored && hasPods(ref, surroundings.cluster) ? [] : outcome.children();
  const limit = unknown(
    "admission",
    `it has ${job.podSets.length} pod sets, and at most ${MAX_POD_SETS} are worked out`,
  );
  const stages = [
    admissionStage(isStored ? [] : findings, unmade, engine),
    ...(job.podSets.length > MAX_POD_SETS ? [endingAt(limit)] : []),
    ...(queue ? [queue.stage] : question.isSuspended ? [suspension()] : []),
    scheduler.stage,
  ];
  const result = forecast(job, stages);
  const isStuck = ["waits", "never", "partly"].includes(result.answer);
  return { ...result, ref, changes: isStuck ? smallestChanges(job, stages) : [] };
}
