// What a job's owner, or the queue's, could change for Kueue to admit it.
import type { Cluster } from "../../../admission/cluster.ts";
import { quote } from "../../../field/problem.ts";
import { MAX_TRIED, tolerating } from "../../../scheduling/changes.ts";
import type { Job, TopologyRequest } from "../../../scheduling/job.ts";
import type { Decision } from "../../../scheduling/quota/admission.ts";
import type { Line } from "../../../scheduling/quota/pending.ts";
import { mayPreempt } from "../../../scheduling/quota/queue.ts";
import { quotaOf, splitPair } from "../../../scheduling/quota/tree.ts";
import { describeAmount, formatAmount } from "../../../scheduling/resources.ts";
import type { Stage, Variant } from "../../../scheduling/stage.ts";
import { ClusterQueue, Cohort, LocalQueue, WorkloadPriorityClass } from "../kinds.generated.ts";
import { buildQueues, valuesOf } from "./queues.ts";
import type { Route } from "./route.ts";
import type { Ticket } from "./stage.ts";

interface Situation {
  readonly job: Job;
  readonly ticket: Ticket;
  readonly target: Route["target"];
  readonly cluster: Cluster;
  refusal(): (Decision & { readonly line: Line }) | undefined;
}

type Restage = (edit: Partial<Ticket>) => Stage;

function* widerLevels({ job, target }: Situation): Iterable<Variant> {
  const level = job.podSets.find(({ topology }) => topology?.required)?.topology?.level;
  const flavors = target?.queue.groups.flatMap((group) => group.flavors) ?? [];
  const { levels = [] } =
    flavors.find((each) => each.levels?.includes(level ?? "")) ?? flavors.find((each) => each.levels) ?? {};
  if (level === undefined) return;
  const edited = (edit: Partial<TopologyRequest>) => ({
    ...job,
    podSets: job.podSets.map((each) =>
      each.topology?.level === level ? { ...each, topology: { ...each.topology, ...edit } } : each,
    ),
  });
  for (const wider of (levels.includes(level) ? levels.slice(0, levels.indexOf(level)) : levels).toReversed()) {
    yield { description: `with the level ${quote(wider)}`, job: edited({ level: wider }) };
  }
  yield { description: `with the level ${quote(level)} preferred, not required`, job: edited({ required: false }) };
}

function* otherQueues({ job, ticket, cluster }: Situation, restage: Restage): Iterable<Variant> {
  const names = [...cluster.names(LocalQueue, job.ref.namespace)].filter((name) => name !== ticket.queueName);
  for (const queueName of names.slice(0, MAX_TRIED))
    yield { description: `in the LocalQueue ${quote(queueName)}`, stage: restage({ queueName }) };
}

function* higherPriorities({ ticket, target, cluster }: Situation, restage: Restage): Iterable<Variant> {
  if (!target || !(mayPreempt(target.queue) || target.queue.strict)) return;
  const classes = valuesOf(cluster.list(WorkloadPriorityClass)).map(({ metadata, value = 0 }) => ({
    name: metadata?.name,
    value,
  }));
  const higher = classes.filter(({ value }) => value > ticket.priority).sort((a, b) => a.value - b.value);
  for (const { name, value } of higher.slice(0, MAX_TRIED)) {
    yield { description: `with the WorkloadPriorityClass ${quote(name)}`, stage: restage({ priority: value }) };
  }
}

/** For each flavor in turn, just as much more as is missing. */
function* moreQuota({ target, cluster, refusal }: Situation, restage: Restage): Iterable<Variant> {
  const { failures: [first] = [], success, line } = refusal() ?? {};
  if (!target || !line || !first || success) return;
  const { node } = target.queue;
  const { usage } = line.snapshot;
  const { failed, searches } = first.assignment;
  for (const { shares } of (failed?.trials ?? searches.flatMap(({ chosen }) => chosen ?? [])).slice(0, MAX_TRIED)) {
    const raised = shares.flatMap(({ pair, amount }) => {
      const free = usage.availableTo(node, pair);
      const enough = free > 0n ? quotaOf(node, pair) + amount - free : usage.usedBy(node, pair) + amount;
      return amount > free ? { ...splitPair(pair), enough } : [];
    });
    const [{ flavor } = { flavor: undefined }] = raised;
    if (flavor === undefined) continue;
    const object = structuredClone(target.object);
    for (const quota of object.spec?.resourceGroups
      ?.flatMap(({ flavors = [] }) => flavors)
      .find(({ name }) => name === flavor)?.resources ?? []) {
      const { resource, enough } = raised.find((each) => each.resource === quota.name) ?? {};
      if (resource && enough) Object.assign(quota, { nominalQuota: formatAmount(resource, enough) });
    }
    const all = valuesOf(cluster.list(ClusterQueue)).map((each) => (each === target.object ? object : each));
    const amounts = raised.map(({ resource, enough }) => describeAmount(resource, enough)).join(" and ");
    const queues = buildQueues(all, valuesOf(cluster.list(Cohort)), cluster);
    yield {
      description: `with a quota of ${amounts} for ${quote(flavor)} in ${quote(node.name)}`,
      stage: restage({ queues }),
    };
  }
}

export function variantsOf(situation: Situation, restage: Restage): Iterable<Variant>[] {
  const { job, target } = situation;
  const taints = target?.queue.groups.flatMap(({ flavors }) => flavors.flatMap((flavor) => flavor.taints)) ?? [];
  return [
    widerLevels(situation),
    ...tolerating(job, taints),
    otherQueues(situation, restage),
    higherPriorities(situation, restage),
    target
      ? moreQuota(situation, restage)
      : [{ description: "without the queue's `stopPolicy`", stage: restage({ released: true }) }],
  ];
}
