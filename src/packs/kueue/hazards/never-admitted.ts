// The ways in which a job that has a ClusterQueue is never admitted to it.
import type { Rule } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import { invalid, type Place, type Problem, quote } from "../../../field/problem.ts";
import { didYouMean } from "../../../field/suggest.ts";
import { lackOfLevels } from "../../../scheduling/quota/matching.ts";
import { firstOf } from "../../../scheduling/words.ts";
import { own } from "../../../util/json.ts";
import { assuming, behindGate } from "../configuration/settings.ts";
import { ALL_JOBS, type AnyJob, jobRule, MARKS } from "../jobs/job.ts";
import { resourcesOf } from "../kinds/workload.ts";
import { AdmissionCheck, LocalQueue, ResourceFlavor, Workload } from "../kinds.generated.ts";
import { inactivityOf, stopPolicyOf } from "../scheduling/activity.ts";
import { flavorOf, QUEUE_READS } from "../scheduling/queues.ts";
import { type Demand, demandOfJob, demandOfWorkload, type Part } from "./demand.ts";

const queueName = ({ queue }: Demand) => `the ClusterQueue ${quote(queue.metadata?.name)}`;

const inJob = ({ pathIn }: Part, { path }: Field<unknown>): Place => ({ path: pathIn?.(path) ?? path });

/** Where the pod asks for a resource. Overhead and `pods` have no such place, so the first container stands in. */
function placeOf(resource: string, part: Part): Place {
  const all = resourcesOf(part.spec);
  const asking = all.find(({ value }) => own(value?.requests, resource) ?? own(value?.limits, resource));
  return inJob(part, asking ?? all[0] ?? part.spec);
}

const askedBy = ({ podSet }: Part, { settings }: Demand) =>
  [...podSet.requests].flatMap(([resource, amount]) => (amount > 0n && settings.counts(resource) ? resource : []));

function* checkActive(demand: Demand): Iterable<Problem> {
  const { queueName: field, namespace, queue, cluster } = demand;
  const policy = stopPolicyOf(cluster.find(LocalQueue, field.value ?? "", namespace).object?.value);
  const inactivity = inactivityOf(queue, cluster);
  if (policy)
    yield invalid(
      field,
      `this is not admitted while the LocalQueue ${quote(field.value)} has ${quote(`stopPolicy: ${policy}`)}`,
    );
  else if (inactivity) yield invalid(field, `this is not admitted: ${queueName(demand)} ${inactivity}`);
}

function* checkCovered(demand: Demand): Iterable<Problem> {
  if (demand.settings.ignoresUndeclared) return;
  const covered = new Set(demand.queue.spec?.resourceGroups?.flatMap(({ coveredResources = [] }) => coveredResources));
  for (const part of demand.parts) {
    for (const resource of askedBy(part, demand).filter((each) => !covered.has(each))) {
      const message = `this is never admitted: ${queueName(demand)} has no quota for ${quote(resource)}`;
      const help = didYouMean(resource, covered) ?? "add it to a resource group of the queue";
      yield* assuming(demand.settings, "every resource needs quota", [
        invalid(placeOf(resource, part), message, { help }),
      ]);
    }
  }
}

function* checkSize(demand: Demand): Iterable<Problem> {
  const { index = -1, resource, reasons } = demand.deadEnd() ?? {};
  const part = demand.parts[index];
  if (!part || resource === undefined) return;
  yield invalid(placeOf(resource, part), `this never fits in ${queueName(demand)}: ${reasons}`, {
    help: "ask for less, or raise the quota: the pods of one set are never split between flavors",
  });
}

function* checkPlacement(demand: Demand): Iterable<Problem> {
  const { index = -1, resource, reasons } = demand.deadEnd() ?? {};
  const part = demand.parts[index];
  if (!part || resource !== undefined) return;
  yield invalid(inJob(part, part.spec), `no flavor of ${queueName(demand)} ever takes these pods: ${reasons}`, {
    help: "change the pods' `tolerations` or `nodeSelector`, or use another queue",
  });
}

/** The flavors of a group that the pods need, if all are known and none has the level. */
function flavorsWithout(level: string, part: Part, demand: Demand) {
  const { queue, cluster } = demand;
  const asked = ["pods", ...askedBy(part, demand)];
  return queue.spec?.resourceGroups
    ?.filter(({ coveredResources = [] }) => coveredResources.some((resource) => asked.includes(resource)))
    .map(({ flavors = [] }) => flavors.map(({ name = "" }) => flavorOf(name, cluster)))
    .find(
      (flavors) =>
        flavors.length > 0 &&
        flavors.every(
          (each) =>
            cluster.find(ResourceFlavor, each.name).object && each.levels?.length !== 0 && lackOfLevels(each, [level]),
        ),
    );
}

function* checkLevels(demand: Demand): Iterable<Problem> {
  for (const part of demand.parts) {
    for (const field of part.levels) {
      const level = field.value;
      const flavors = level && flavorsWithout(level, part, demand);
      if (!flavors) continue;
      const reasons = firstOf(flavors.flatMap((flavor) => lackOfLevels(flavor, [level]) ?? [])).join("; ");
      const message = `no flavor of ${queueName(demand)} has the level ${quote(level)}: ${reasons}`;
      const known = flavors.flatMap(({ levels = [] }) => levels);
      yield invalid(inJob(part, field), `this is never admitted, since ${message}`, { help: didYouMean(level, known) });
    }
  }
}

/** One rule for the jobs and for a Workload. */
function demandRule(
  id: string,
  summary: string,
  check: (demand: Demand) => Iterable<Problem>,
): Rule<AnyJob & Workload> {
  const checkAny = (demand: Demand | undefined) => (demand ? check(demand) : []);
  const forJobs = jobRule({
    id,
    summary,
    kind: ALL_JOBS,
    effect: "harms",
    reads: [...QUEUE_READS, LocalQueue, AdmissionCheck],
    check: (job, context) => checkAny(demandOfJob(job, context)),
  });
  return {
    ...forJobs,
    kind: [...ALL_JOBS, Workload],
    when: (kind) => (kind === Workload ? ["spec"] : MARKS),
    check: (object, context) =>
      context.definition.kind === Workload.kind
        ? checkAny(demandOfWorkload(object, context))
        : forJobs.check(object, context),
  };
}

export const neverAdmitted = [
  {
    ...demandRule(
      "kueue/inactive-queue",
      "A job is not admitted while its queue is held, or is inactive for want of a flavor or a check.",
      checkActive,
    ),
    operations: ["CREATE"] as const,
  },
  demandRule(
    "kueue/uncovered-resource",
    "A job is never admitted if it asks for a resource that its ClusterQueue does not cover.",
    checkCovered,
  ),
  demandRule(
    "kueue/never-fits",
    "A job is never admitted if no flavor of its ClusterQueue can hold a pod set, even with all that it may borrow.",
    checkSize,
  ),
  demandRule(
    "kueue/no-usable-flavor",
    "A job is never admitted if taints or its choice of nodes rule out every flavor of a group.",
    checkPlacement,
  ),
  demandRule(
    "kueue/no-topology-level",
    "A job is never admitted if no flavor of a group has the topology level that it asks for.",
    (demand) => behindGate(demand.settings, "TopologyAwareScheduling", () => checkLevels(demand)),
  ),
];
