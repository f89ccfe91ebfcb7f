// The most that Volcano lets a queue have.
import type { Cluster } from "../../../admission/cluster.ts";
import { quote } from "../../../field/problem.ts";
import type { QueueLimit } from "../../../scheduling/gang.ts";
import { addTo, max, type Resources, resourcesOf } from "../../../scheduling/resources.ts";
import { memoize } from "../../../util/lazy.ts";
import { pluginsOf } from "../../volcano-scheduler/settings.ts";
import { Queue } from "../kinds.generated.ts";
import { isCounted } from "../queue/amounts.ts";
import { ancestryOf, type Node, ROOT_QUEUE, treeOf } from "../queue/tree.ts";

const usedBy = ({ queue }: Node, resource: string) => resourcesOf(queue.status?.allocated).get(resource) ?? 0n;

/** `cpu` and `memory` of 0 are no limit, while a device of 0 is one. */
const capabilityOf = memoize((node: Node): readonly QueueLimit[] => {
  const title = `the capability of the queue ${quote(node.name)}`;
  return [...resourcesOf(node.queue.spec?.capability)]
    .filter(
      ([resource, most]) =>
        isCounted(resource) && resource !== "pods" && (most > 0n || (resource !== "cpu" && resource !== "memory")),
    )
    .map(([resource, most]) => ({ resource, most, used: usedBy(node, resource), title }));
});

/** What is guaranteed to other queues is kept from it, even while they use none of it. */
function unreserved(node: Node, others: readonly Node[], total: Resources): QueueLimit[] {
  const reserved = others.reduce(
    (sum, { queue }) => addTo(sum, resourcesOf(queue.spec?.guarantee?.resource)),
    new Map<string, bigint>(),
  );
  const own = resourcesOf(node.queue.spec?.guarantee?.resource);
  const title = `what the guarantees of other queues leave to ${quote(node.name)}`;
  return [...reserved].flatMap(([resource, amount]) => {
    const most = max((total.get(resource) ?? 0n) - amount, own.get(resource) ?? 0n);
    return amount > 0n && resource !== "pods" ? { resource, most, used: usedBy(node, resource), title } : [];
  });
}

/** None where no plugin enforces them, or one may override them. `total` is what all nodes have, if that is known. */
export function limitsOf(name: string, cluster: Cluster, total?: Resources): QueueLimit[] {
  const { names, hierarchical } = pluginsOf(cluster);
  const tree = treeOf(cluster);
  const node = tree.find(name);
  if (!node || !(names.has("proportion") || names.has("capacity")) || names.has("sla") || names.has("extender"))
    return [];
  const above = hierarchical ? [...ancestryOf(node, node, tree).ancestors, tree.find(ROOT_QUEUE) ?? []].flat() : [];
  const capabilities = [node, ...above].flatMap((each) => capabilityOf(each));
  if (!total) return capabilities;
  const rivals = hierarchical
    ? tree.childrenOf(node.parent || ROOT_QUEUE)
    : [...cluster.names(Queue)].flatMap((each) => tree.find(each) ?? []);
  const others = rivals.filter((each) => each !== node && each.name !== ROOT_QUEUE);
  return [...capabilities, ...unreserved(node, others, total)];
}
