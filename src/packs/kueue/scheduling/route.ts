// From a queue's name to a ClusterQueue that may admit the job.
import type { Cluster } from "../../../admission/cluster.ts";
import type { Kind } from "../../../admission/kind.ts";
import { quote } from "../../../field/problem.ts";
import { nearest } from "../../../field/suggest.ts";
import type { Surroundings } from "../../../scheduling/batch-system.ts";
import type { Queue } from "../../../scheduling/quota/queue.ts";
import { MAX_COHORT_DEPTH } from "../../../scheduling/quota/tree.ts";
import { blocks, passes, type Step, unknown } from "../../../scheduling/stage.ts";
import { ClusterQueue, Cohort, LocalQueue } from "../kinds.generated.ts";
import { selectsNamespace } from "../namespaces.ts";
import { inactivityOf, requirementsOf, stopPolicyOf } from "./activity.ts";
import type { Queues } from "./queues.ts";

export interface Route {
  readonly steps: readonly Step[];
  /** Unless the way ends here. */
  readonly target?: { readonly queue: Queue; readonly object: ClusterQueue };
}

/** For an object that the way needs, and that is not found. */
export function lackOf(kind: Kind, name: string, { cluster, isWithheld }: Surroundings, namespace?: string): Step {
  const lookup = cluster.find(kind, name, namespace);
  const what = `${kind.kind} ${quote(name)}${namespace ? ` in the namespace ${quote(namespace)}` : ""}`;
  if (lookup.state === "absent" && lookup.certain) {
    const meant = nearest(name, cluster.names(kind, namespace));
    return blocks("queue", `there is no ${what}`, meant ? [`did you mean ${quote(meant)}?`] : []);
  }
  return unknown(
    "queue",
    `the ${what} ${isWithheld(kind) ? "may not be read" : "is not among the objects that were given"}`,
  );
}

function isInCycle(queue: ClusterQueue, cluster: Cluster): boolean {
  const seen = new Set<string>();
  let name = queue.spec?.cohortName;
  for (; name && !seen.has(name); name = cluster.find(Cohort, name).object?.value?.spec?.parentName) seen.add(name);
  return Boolean(name);
}

/** With `released`, both queues are taken to have no `stopPolicy`. */
export function routeOf(
  asked: { queueName: string; queues: Queues; released?: boolean },
  namespace: string,
  surroundings: Surroundings,
): Route {
  const { cluster, isWithheld } = surroundings;
  const { queueName, queues, released } = asked;
  const endAt = (step: Step) => ({ steps: [step] });
  if (!queueName) return endAt(blocks("queue", "Kueue holds it back, and it names no queue"));
  const local = cluster.find(LocalQueue, queueName, namespace).object?.value;
  if (!local) return endAt(lackOf(LocalQueue, queueName, surroundings, namespace));
  const policy = released ? undefined : stopPolicyOf(local);
  if (policy)
    return endAt(blocks("queue", `the LocalQueue ${quote(queueName)} is stopped by ${quote(`stopPolicy: ${policy}`)}`));
  const name = local.spec?.clusterQueue ?? "";
  const object = cluster.find(ClusterQueue, name).object?.value;
  if (!object) return endAt(lackOf(ClusterQueue, name, surroundings));
  const title = `the ClusterQueue ${quote(name)}`;
  const inactivity = inactivityOf(
    released ? { ...object, spec: { ...object.spec, stopPolicy: "None" } } : object,
    cluster,
  );
  if (inactivity) return endAt(blocks("queue", `${title} ${inactivity}`));
  const { namespaceSelector, cohortName } = object.spec ?? {};
  if (!namespaceSelector)
    return endAt(blocks("queue", `${title} has no \`namespaceSelector\`, so it admits from no namespace`));
  const isSelected = selectsNamespace(namespaceSelector, namespace, cluster);
  if (isSelected === false) return endAt(blocks("queue", `${title} does not select the namespace ${quote(namespace)}`));
  const queue = queues.get(name);
  if (!queue && isInCycle(object, cluster))
    return endAt(blocks("queue", `${title} is inactive, since its cohorts form a cycle`));
  if (!queue)
    return endAt(unknown("queue", `the cohort tree of ${title} is more than ${MAX_COHORT_DEPTH} levels deep`));
  const unread = [...requirementsOf(object, cluster)].find((each) => !cluster.find(each.kind, each.name).object);
  if (unread) return endAt(lackOf(unread.kind, unread.name, surroundings));
  if (cohortName && isWithheld(Cohort))
    return endAt(unknown("quota", `the Cohorts may not be listed, so what ${title} can borrow is not known`));
  const step = isSelected
    ? passes("queue", `the LocalQueue ${quote(queueName)} leads to ${title}`)
    : unknown("queue", `whether ${title} selects the namespace depends on its labels, which are not known`);
  return { steps: [step], target: { queue, object } };
}
