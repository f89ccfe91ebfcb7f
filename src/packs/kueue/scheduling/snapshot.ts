// The state of one cohort tree, as a Workload that arrives meets it.
import type { Surroundings } from "../../../scheduling/batch-system.ts";
import { type Host, isPermanent, type Tenant } from "../../../scheduling/nodes/inventory.ts";
import { advance, type Line } from "../../../scheduling/quota/pending.ts";
import type { Admitted, Flavor, Queue, Request, Snapshot } from "../../../scheduling/quota/queue.ts";
import { type QuotaNode, queuesBelow, rootOf } from "../../../scheduling/quota/tree.ts";
import { Usage } from "../../../scheduling/quota/usage.ts";
import type { Load } from "../../../scheduling/stage.ts";
import { buildDomains, type DomainTree } from "../../../scheduling/topology/domains.ts";
import { memoize } from "../../../util/lazy.ts";
import { Node } from "../../kubernetes/kinds.generated.ts";
import { MULTIKUEUE, POD_SET_PREFIX, PROVISIONING_REQUEST } from "../keys.ts";
import { ClusterQueue, Workload } from "../kinds.generated.ts";
import { selectsNamespace } from "../namespaces.ts";
import { checksIn, controllerOf, inactivityOf } from "./activity.ts";
import type { Queues } from "./queues.ts";
import { admittedOf, pendingOf, reservedBy, residentsOf } from "./workloads.ts";

/** Such a pod is counted through its Workload's assignment. */
const isPlacedByTopology = ({ annotations = {} }: Tenant) =>
  Object.keys(annotations).some((key) => key.startsWith(POD_SET_PREFIX) && key.includes("-topology"));

const COUNTED = {
  current: (tenant: Tenant) => !isPlacedByTopology(tenant),
  empty: isPermanent,
};

const treesOf = memoize((_: readonly Host[]) => new Map<string, DomainTree>());

function domainsUnder(load: Load, flavor: Flavor, hosts: readonly Host[]): DomainTree {
  const [trees, key] = [treesOf(hosts), `${load} ${flavor.name}`];
  const tree = trees.get(key) ?? buildDomains(flavor, hosts, COUNTED[load]);
  trees.set(key, tree);
  return tree;
}

/** The admission checks that a Workload with one of these flavors must pass. */
export const checksOn = (queue: ClusterQueue, flavors: readonly string[]) =>
  checksIn(queue).flatMap(({ name = "", onFlavors = [] }) =>
    onFlavors.length === 0 || flavors.some((flavor) => onFlavors.includes(flavor)) ? name : [],
  );

/** The check that finds nodes for a flavor, by having them made or by sending the job to another cluster. */
export const providerOf = (queue: ClusterQueue, flavors: readonly string[], { cluster }: Surroundings) =>
  checksOn(queue, flavors).find((check) =>
    [PROVISIONING_REQUEST, MULTIKUEUE].includes(controllerOf(check, cluster) ?? ""),
  );

const holdingOf = memoize(admittedOf);

/** Without the Workloads, the queues' own status says how much is in use, though not by whom. */
export const goesByStatus = ({ cluster, isWithheld }: Surroundings) =>
  isWithheld(Workload) || cluster.list(Workload).length === 0;

export interface Arrival extends Omit<Request, "podSets"> {
  readonly queues: Queues;
  /** Its own Workload, which is not in its way. */
  readonly own: Workload | undefined;
}

export function lineFor(arrival: Arrival, load: Load, surroundings: Surroundings): Line {
  const { cluster, hosts, isWithheld } = surroundings;
  const objectOf = ({ node }: Queue) => cluster.find(ClusterQueue, node.name).object?.value ?? {};
  const admitted = new Map<QuotaNode, readonly Admitted[]>();
  const snapshot: Snapshot = {
    usage: new Usage(),
    admittedIn: (node) => admitted.get(node) ?? [],
    domainsOf(flavor, queue) {
      const isUnknown =
        hosts().length === 0 || isWithheld(Node) || providerOf(objectOf(queue), [flavor.name], surroundings);
      return isUnknown ? undefined : domainsUnder(load, flavor, hosts());
    },
  };
  if (load === "empty") return advance(arrival, [], snapshot);
  const inTree = new Set(queuesBelow(rootOf(arrival.queue.node)));
  const sharesNodes = arrival.queue.groups.some(({ flavors }) => flavors.some(({ levels }) => levels));
  const pending = [...arrival.queues.values()].flatMap((queue) => {
    const { node } = queue;
    if (!inTree.has(node) && !sharesNodes) return [];
    const object = objectOf(queue);
    if (goesByStatus(surroundings)) {
      snapshot.usage.add(reservedBy(object, node));
      return [];
    }
    const { holding, waiting } = residentsOf(node.name, cluster);
    const holders = holding.filter((each) => each !== arrival.own).map((each) => ({ ...holdingOf(each, queue), node }));
    for (const holder of holders) snapshot.usage.add(holder);
    if (!inTree.has(node) || (queue !== arrival.queue && inactivityOf(object, cluster))) return [];
    admitted.set(node, holders);
    const { namespaceSelector } = object.spec ?? {};
    const isSelected = ({ metadata }: Workload) =>
      namespaceSelector && selectsNamespace(namespaceSelector, metadata?.namespace ?? "", cluster) !== false;
    return waiting
      .filter((each) => each !== arrival.own && isSelected(each))
      .map((each) => pendingOf(each, queue, cluster));
  });
  return advance(arrival, pending, snapshot);
}
