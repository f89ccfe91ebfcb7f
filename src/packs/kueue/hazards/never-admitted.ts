// A pod set gets one flavor from each resource group that it needs. These are the ways in which none will do.
import type { Rule } from "../../../admission/rule.ts";
import { Field } from "../../../field/field.ts";
import { invalid, listOf, type Problem, quote } from "../../../field/problem.ts";
import { Quantity } from "../../../field/quantity.ts";
import { didYouMean } from "../../../field/suggest.ts";
import { own } from "../../../util/json.ts";
import type { PodSpec, Taint, Toleration } from "../../kubernetes/kinds.generated.ts";
import { Configuration } from "../configuration/kind.ts";
import { assuming, behindGate } from "../configuration/settings.ts";
import { ALL_JOBS, type AnyJob, jobRule, MARKS } from "../jobs/job.ts";
import { groupsOf } from "../kinds/quotas.ts";
import { resourcesOf } from "../kinds/workload.ts";
import {
  ClusterQueue,
  type ClusterQueueFlavors,
  LocalQueue,
  ResourceFlavor,
  type ResourceFlavorSpec,
  Topology,
  Workload,
} from "../kinds.generated.ts";
import { type Demand, demandsOfJob, demandsOfWorkload } from "./demand.ts";

const MAX_EXPLAINED = 4;

const queueName = ({ queue }: Demand) => `the ClusterQueue ${quote(queue.value?.metadata?.name)}`;

/** Where the pod asks for a resource. Overhead and `pods` have no such place, so the first container stands in. */
function placeOf(resource: string, { spec }: Demand): Field<unknown> {
  const all = resourcesOf(spec);
  return all.find(({ value }) => own(value?.requests, resource) ?? own(value?.limits, resource)) ?? all[0] ?? spec;
}

interface Obstacle {
  readonly reason: string;
}

/** For each needed group in which every flavor has an obstacle: those obstacles. */
function* deadEnds<O extends Obstacle>(
  { queue, requests }: Demand,
  obstacleOf: (flavor: ClusterQueueFlavors) => O | undefined,
): Iterable<[O, ...O[]]> {
  for (const { value: group } of groupsOf(queue)) {
    if (!group?.coveredResources?.some((name) => requests.has(name))) continue;
    const obstacles = (group.flavors ?? []).map((flavor) => obstacleOf(flavor ?? {}));
    if (!obstacles.every((obstacle) => obstacle !== undefined)) continue;
    const [first, ...rest] = obstacles;
    if (first) yield [first, ...rest];
  }
}

function explain(obstacles: readonly Obstacle[]): string {
  const reasons = obstacles.slice(0, MAX_EXPLAINED).map(({ reason }) => reason);
  const others = obstacles.length - reasons.length;
  return [...reasons, ...(others > 0 ? [`and so on for ${others} more`] : [])].join("; ");
}

/** `undefined` unless the ResourceFlavor is found. */
function flavorSpec({ name = "" }: ClusterQueueFlavors, { cluster }: Demand): ResourceFlavorSpec | undefined {
  const flavor = cluster.find(ResourceFlavor, name).object;
  return flavor && (flavor.value?.spec ?? {});
}

function* checkCovered(demand: Demand): Iterable<Problem> {
  if (demand.settings.ignoresUndeclared) return;
  const covered = new Set(groupsOf(demand.queue).flatMap(({ value }) => value?.coveredResources ?? []));
  for (const resource of demand.requests.keys()) {
    if (covered.has(resource)) continue;
    const message = `this is never admitted: ${queueName(demand)} has no quota for ${quote(resource)}`;
    const help = didYouMean(resource, covered) ?? "add it to a resource group of the queue";
    yield* assuming(demand.settings, "every resource needs quota", [
      invalid(placeOf(resource, demand), message, { help }),
    ]);
  }
}

function shortfall({ name, resources = [] }: ClusterQueueFlavors, { queue, requests, count }: Demand) {
  const inCohort = Boolean(queue.value?.spec?.cohortName);
  for (const quota of new Field(resources).items()) {
    const resource = quota.value?.name ?? "";
    const [each, owned] = [requests.get(resource), quota.get("nominalQuota").quantity()];
    const borrowed = inCohort ? quota.get("borrowingLimit").quantity() : Quantity.zero;
    // Without a limit, a queue in a cohort may borrow an amount that we cannot know.
    if (!each || !owned || !borrowed) continue;
    const [needed, most] = [each.times(count), owned.plus(borrowed)];
    if (needed.compare(most) <= 0) continue;
    const need = count === 1 ? `${needed}` : `${count} × ${each} = ${needed}`;
    const hold = borrowed.sign > 0 ? `${owned} + ${borrowed} borrowed = ${most}` : `${most}`;
    return { resource, reason: `it needs ${need} of ${quote(resource)}, and ${quote(name)} holds ${hold}` };
  }
  return undefined;
}

function* checkSize(demand: Demand): Iterable<Problem> {
  for (const obstacles of deadEnds(demand, (flavor) => shortfall(flavor, demand))) {
    const message = `this never fits in ${queueName(demand)}: ${explain(obstacles)}`;
    const help = "ask for less, or raise the quota: the pods of one set are never split between flavors";
    yield invalid(placeOf(obstacles[0].resource, demand), message, { help });
  }
}

const tolerates = ({ key, operator, value = "", effect }: Toleration, taint: Taint) =>
  (!effect || effect === taint.effect) &&
  (!key || key === taint.key) &&
  (operator === "Exists" || value === (taint.value ?? ""));

function conflict(name: string | undefined, flavor: ResourceFlavorSpec, pod: PodSpec): Obstacle | undefined {
  const tolerations = [...(pod.tolerations ?? []), ...(flavor.tolerations ?? [])];
  const taint = flavor.nodeTaints
    ?.filter((each) => each?.effect === "NoSchedule" || each?.effect === "NoExecute")
    .find((each) => !tolerations.some((toleration) => toleration && tolerates(toleration, each)));
  if (taint) return { reason: `${quote(name)} has the taint ${quote(taint.key)}, which is not tolerated` };
  for (const [key, value] of Object.entries(flavor.nodeLabels ?? {})) {
    const wanted = own(pod.nodeSelector, key) ?? value;
    if (wanted !== value) return { reason: `${quote(name)} has ${quote(`${key}: ${value}`)}, not ${quote(wanted)}` };
  }
  return undefined;
}

function* checkPlacement(demand: Demand): Iterable<Problem> {
  const obstacleOf = (flavor: ClusterQueueFlavors) => {
    const spec = flavorSpec(flavor, demand);
    return spec && conflict(flavor.name, spec, demand.spec.value ?? {});
  };
  for (const obstacles of deadEnds(demand, obstacleOf)) {
    yield invalid(demand.spec, `no flavor of ${queueName(demand)} ever takes these pods: ${explain(obstacles)}`, {
      help: "change the pods' `tolerations` or `nodeSelector`, or use another queue",
    });
  }
}

function missingLevel(flavor: ClusterQueueFlavors, level: string, demand: Demand) {
  const spec = flavorSpec(flavor, demand);
  if (!spec) return undefined;
  if (!spec.topologyName) return { levels: [], reason: `${quote(flavor.name)} has no topology` };
  const topology = demand.cluster.find(Topology, spec.topologyName).object?.value;
  const levels = topology?.spec?.levels?.flatMap((each) => each?.nodeLabel ?? []);
  if (!levels || levels.includes(level)) return undefined;
  return { levels, reason: `the topology of ${quote(flavor.name)} has only ${listOf(levels, "and")}` };
}

function* checkLevels(demand: Demand): Iterable<Problem> {
  for (const field of demand.levels) {
    const level = field.value;
    const [obstacles] = level ? deadEnds(demand, (flavor) => missingLevel(flavor, level, demand)) : [];
    if (!level || !obstacles) continue;
    const message = `no flavor of ${queueName(demand)} has the level ${quote(level)}: ${explain(obstacles)}`;
    const known = obstacles.flatMap(({ levels }) => levels);
    yield invalid(field, `this is never admitted, since ${message}`, { help: didYouMean(level, known) });
  }
}

const READS = [Configuration, LocalQueue, ClusterQueue, ResourceFlavor, Topology];

/** One rule for the jobs and for a Workload. */
function demandRule(
  id: string,
  summary: string,
  check: (demand: Demand) => Iterable<Problem>,
): Rule<AnyJob & Workload> {
  const checkAll = (demands: readonly Demand[]) =>
    demands.flatMap((demand) =>
      Array.from(check(demand), (found) => ({ ...found, path: demand.pathIn?.(found.path) ?? found.path })),
    );
  const forJobs = jobRule({
    id,
    summary,
    kind: ALL_JOBS,
    effect: "harms",
    reads: READS,
    check: (job, context) => checkAll(demandsOfJob(job, context)),
  });
  return {
    ...forJobs,
    kind: [...ALL_JOBS, Workload],
    when: (kind) => (kind === Workload ? ["spec"] : MARKS),
    check: (object, context) =>
      context.definition.kind === Workload.kind
        ? checkAll(demandsOfWorkload(object, context))
        : forJobs.check(object, context),
  };
}

export const neverAdmitted = [
  demandRule(
    "kueue/uncovered-resource",
    "A job is never admitted if it asks for a resource that its ClusterQueue does not cover.",
    checkCovered,
  ),
  demandRule(
    "kueue/never-fits",
    "A job is never admitted if no single flavor of its ClusterQueue can hold all its pods.",
    checkSize,
  ),
  demandRule(
    "kueue/no-usable-flavor",
    "A job is never admitted if taints or its node selector rule out every flavor of a group.",
    checkPlacement,
  ),
  demandRule(
    "kueue/no-topology-level",
    "A job is never admitted if no flavor of a group has the topology level that it asks for.",
    (demand) => behindGate(demand.settings, "TopologyAwareScheduling", () => checkLevels(demand)),
  ),
];
