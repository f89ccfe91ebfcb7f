// The nodes of one flavor, as a tree of blocks, racks or whatever its Topology calls its levels.
import { selects } from "../../field/labels.ts";
import { own } from "../../util/json.ts";
import { freeOn, HOST_NAME, type Host, type Tenant } from "../nodes/inventory.ts";
import type { Flavor } from "../quota/queue.ts";
import { NO_RESOURCES, plus, type Resources } from "../resources.ts";

export interface Domain {
  /** Its labels from the top level down: `r1` in two blocks is two racks. */
  readonly path: readonly string[];
  readonly parent: Domain | undefined;
  readonly children: Domain[];
}

/** A domain of the lowest level. */
export interface Leaf extends Domain {
  readonly key: string;
  /** Where the lowest level is the host name. Otherwise Kueue adds nodes up, and sees no taints or selectors. */
  readonly host: Host | undefined;
  /** Before the admitted Workloads take their part. */
  capacity: Resources;
}

export interface DomainTree {
  readonly levels: readonly string[];
  /** Above the top level. */
  readonly root: Domain;
  /** The domains of each level, in order of their paths. */
  readonly tiers: readonly (readonly Domain[])[];
  readonly leaves: ReadonlyMap<string, Leaf>;
}

export const endsInHosts = (levels: readonly string[]) => levels.at(-1) === HOST_NAME;

/** Flavors that share a node share its room. */
export const leafKey = (flavor: string, levels: readonly string[], values: readonly string[]) =>
  endsInHosts(levels) ? (values.at(-1) ?? "") : [flavor, ...values].join("/");

export const isLeaf = (domain: Domain): domain is Leaf => "key" in domain;

export const leavesBelow = (domain: Domain): Leaf[] =>
  isLeaf(domain) ? [domain] : domain.children.flatMap(leavesBelow);

/** `counts` picks the pods that take room beside the admitted Workloads. */
export function buildDomains(flavor: Flavor, hosts: readonly Host[], counts: (tenant: Tenant) => boolean): DomainTree {
  const { levels = [], nodeLabels } = flavor;
  const root: Domain = { path: [], parent: undefined, children: [] };
  const tiers = levels.map(() => new Map<string, Domain>());
  const leaves = new Map<string, Leaf>();
  const members = hosts
    .filter(({ healthy, labels }) => healthy && selects({ matchLabels: nodeLabels }, labels))
    .map((host) => ({ host, values: levels.flatMap((level) => own(host.labels, level) ?? []) }))
    .filter(({ values }) => values.length === levels.length)
    .map(({ host, values }) => ({ host, values, order: values.join("\n") }))
    .sort((a, b) => (a.order < b.order ? -1 : Number(a.order > b.order)));
  for (const { host, values } of members) {
    let parent = root;
    for (const [depth, tier] of tiers.entries()) {
      const path = values.slice(0, depth + 1);
      let domain = tier.get(path.join("/"));
      if (!domain) {
        domain = { path, parent, children: [] };
        if (path.length === levels.length) {
          const key = leafKey(flavor.name, levels, path);
          const leaf = { ...domain, key, host: endsInHosts(levels) ? host : undefined, capacity: NO_RESOURCES };
          leaves.set(key, leaf);
          domain = leaf;
        }
        tier.set(path.join("/"), domain);
        parent.children.push(domain);
      }
      parent = domain;
    }
    const free = freeOn(host, host.tenants.filter(counts));
    if (isLeaf(parent)) parent.capacity = parent.capacity.size > 0 ? plus(parent.capacity, free) : free;
  }
  return { levels, root, tiers: tiers.map((tier) => [...tier.values()]), leaves };
}
