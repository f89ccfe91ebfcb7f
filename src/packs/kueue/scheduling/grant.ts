// What a Workload that has its quota takes with it to the nodes.
import { listOf, quote } from "../../../field/problem.ts";
import type { Submission } from "../../../scheduling/batch-system.ts";
import { countPods, type Job, type PodSet } from "../../../scheduling/job.ts";
import { HOST_NAME } from "../../../scheduling/nodes/inventory.ts";
import type { Attempt } from "../../../scheduling/quota/admission.ts";
import { chargeOf } from "../../../scheduling/quota/assignment.ts";
import { explainGrant } from "../../../scheduling/quota/explain.ts";
import { mismatch } from "../../../scheduling/quota/matching.ts";
import type { Flavor, Queue, Snapshot } from "../../../scheduling/quota/queue.ts";
import { pairOf, potentialOf } from "../../../scheduling/quota/tree.ts";
import { type Passage, partly, passes, preempts, type Step, unknown } from "../../../scheduling/stage.ts";
import { counted } from "../../../scheduling/words.ts";
import { Pod } from "../../kubernetes/kinds.generated.ts";
import { GROUP } from "../keys.ts";
import { ClusterQueue } from "../kinds.generated.ts";
import { checksOn, goesByStatus, providerOf } from "./snapshot.ts";

/** Kueue gives the pods their flavors' labels and tolerations. The API server then adds its part. */
export function started(podSet: PodSet, flavors: readonly Flavor[], { admitPod, job }: Submission): PodSet {
  const { spec, metadata } = podSet;
  const { nodeSelector, tolerations = [], priority, preemptionPolicy } = admitPod(spec);
  const labels = flavors.flatMap(({ nodeLabels }) => Object.entries(nodeLabels));
  const made = job.podSets.length === 1 ? job.podSets[0]?.metadata : undefined;
  return {
    ...podSet,
    minCount: undefined,
    metadata: { ...metadata, labels: { ...made?.labels, ...metadata.labels } },
    spec: {
      ...spec,
      priority,
      schedulingGates: spec.schedulingGates?.filter(({ name }) => !name?.startsWith(GROUP)),
      preemptionPolicy,
      nodeSelector: { ...nodeSelector, ...Object.fromEntries(labels) },
      tolerations: [...tolerations, ...flavors.flatMap((flavor) => flavor.tolerations)],
    },
  };
}

function topologyStep({ assignment, seating }: Attempt, submission: Submission): Step[] {
  const { seats = [] } = seating ?? {};
  if (!assignment.podSets.some(({ podSet, topologyFlavors }) => podSet.count > 0 && topologyFlavors.length > 0))
    return [];
  if (seats.length === 0) return [unknown("topology", "Kueue places it by topology, and the Nodes are not known")];
  const isUnseen =
    submission.isWithheld(Pod) ||
    (goesByStatus(submission) &&
      submission.cluster.list(ClusterQueue).some(({ value }) => value?.status?.reservingWorkloads));
  if (isUnseen) return [unknown("topology", "the domains are large enough, but what runs in them is not known")];
  const paths = seats.map(({ leaf }) => leaf.path);
  const shared = paths[0]?.filter((_, depth) =>
    paths.every((path) => `${path.slice(0, depth + 1)}` === `${paths[0]?.slice(0, depth + 1)}`),
  );
  return [
    passes(
      "topology",
      shared?.length ? `the pods fit in ${quote(shared.join("/"))}` : "the pods fit across the flavor's nodes",
    ),
  ];
}

/** Each other flavor that could hold a pod set, given to all the pod sets that may have it. */
function* otherFlavors({ assignment }: Attempt, queue: Queue, next: Job, submission: Submission) {
  for (const { flavors, resources } of queue.groups) {
    for (const flavor of flavors) {
      const suits = (podSet: PodSet) =>
        !mismatch(flavor, podSet, queue, true) &&
        [...chargeOf(podSet, queue)].every(
          ([name, each]) =>
            !resources.has(name) ||
            each * BigInt(podSet.minCount ?? podSet.count) <= potentialOf(queue.node, pairOf(flavor.name, name)),
        );
      const podSets = assignment.podSets.map(({ podSet, flavors: got }) =>
        started(
          podSet,
          [...got].map(([name, own]) => (resources.has(name) && suits(podSet) ? flavor : own)),
          submission,
        ),
      );
      yield { flavor: flavor.name, next: { ...next, podSets } };
    }
  }
}

export function grant(
  success: Attempt,
  job: Job,
  target: { queue: Queue; object: ClusterQueue },
  snapshot: Snapshot,
  submission: Submission,
): Passage {
  const { assignment, victims, seating } = success;
  const { queue, object } = target;
  const names = assignment.podSets.flatMap(({ flavors }) => [...flavors.values()].map(({ name }) => name));
  const podSets = assignment.podSets.map(({ podSet, flavors }) => {
    const hosts = new Map<string, number>();
    for (const { leaf, count } of seating?.seats.filter((seat) => seat.podSet === podSet) ?? []) {
      if (leaf.host) hosts.set(leaf.host.labels[HOST_NAME] ?? "", count);
    }
    return {
      ...started(podSet, [...new Set(flavors.values())], submission),
      hosts: hosts.size > 0 ? hosts : undefined,
    };
  });
  const steps = explainGrant(assignment.searches, job, queue, snapshot.usage);
  const [admitted, wanted] = [countPods(podSets), countPods(job.podSets)];
  if (admitted < wanted)
    steps.push(partly("quota", `Kueue admits it with ${admitted} of its ${wanted} pods, as it allows`));
  const from = listOf([...new Set(victims.map(({ node }) => node.name))], "and");
  if (victims.length > 0)
    steps.push(preempts("preemption", `Kueue evicts ${counted(victims.length, "Workload")} of ${from} to make room`));
  const [checks, provider] = [checksOn(object, names), providerOf(object, names, submission)];
  if (!provider) steps.push(...topologyStep(success, submission));
  if (checks.length > 0)
    steps.push(
      unknown("checks", `it gets its quota, and then depends on the admission check ${listOf(checks, "and")}`),
    );
  const next = { ...job, podSets, evicted: victims.flatMap(({ owners }) => owners) };
  const byResource = (flavors: ReadonlyMap<string, Flavor>) =>
    Object.fromEntries([...flavors].map(([resource, { name }]) => [resource, name]));
  return {
    steps,
    next: provider ? undefined : next,
    flavors: Object.fromEntries(assignment.podSets.map(({ podSet, flavors }) => [podSet.name, byResource(flavors)])),
    victims: victims.map(({ ref }) => ref),
    otherwise: () => otherFlavors(success, queue, next, submission),
  };
}
