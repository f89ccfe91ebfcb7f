// kube-scheduler's preemption: a pod that fits nowhere evicts pods of lower priority from one node.
import type { Host, Tenant } from "./inventory.ts";
import type { Occupancy, Placer } from "./occupancy.ts";

/** The scheduler compares no more nodes than this, unless the cluster has over a thousand. */
const COMPARED_NODES = 100;

/** All of lower priority go, and then each comes back, from the most important, if the pods still fit. */
function victimsOn(host: Host, count: number, placer: Placer, tenants: readonly Tenant[]): Tenant[] {
  let staying = tenants.filter((tenant) => !isOutranked(tenant, placer));
  const outranked = tenants.filter((tenant) => isOutranked(tenant, placer));
  return outranked
    .sort((a, b) => b.priority - a.priority)
    .filter((tenant) => {
      const spared = [...staying, tenant];
      if (placer.roomOn(host, spared).count < count) return true;
      staying = spared;
      return false;
    });
}

/** The job's own pods have no names yet, and do not evict each other here. */
const isOutranked = (tenant: Tenant, { pod }: Placer) => tenant.priority < pod.priority && tenant.name !== "";

const sumOfPriorities = (victims: readonly Tenant[]) =>
  victims.reduce((sum, { priority }) => sum + priority + 2 ** 31, 0);

/** Places up to `wanted` more pods, first on the nodes whose victims matter least. */
export function preempt(wanted: number, placer: Placer, occupancy: Occupancy): { placed: number; victims: Tenant[] } {
  const roomAfter = (host: Host) => {
    const tenants = occupancy.tenantsOf(host);
    const staying = tenants.filter((tenant) => !isOutranked(tenant, placer));
    return staying.length === tenants.length ? 0 : placer.roomOn(host, staying).count;
  };
  const candidates: { host: Host; highest: number; sum: number }[] = [];
  for (const host of occupancy.hosts) {
    if (candidates.length >= Math.max(COMPARED_NODES, wanted)) break;
    if (roomAfter(host) === 0) continue;
    const victims = victimsOn(host, 1, placer, occupancy.tenantsOf(host));
    candidates.push({ host, highest: victims[0]?.priority ?? 0, sum: sumOfPriorities(victims) });
  }
  const result = { placed: 0, victims: [] as Tenant[] };
  for (const { host } of candidates.sort((a, b) => a.highest - b.highest || a.sum - b.sum)) {
    const count = Math.min(wanted - result.placed, roomAfter(host));
    if (count === 0) continue;
    const tenants = occupancy.tenantsOf(host);
    const victims = new Set(victimsOn(host, count, placer, tenants));
    placer.place(
      host,
      count,
      tenants.filter((tenant) => !victims.has(tenant)),
    );
    result.placed += count;
    for (const victim of victims) result.victims.push(victim);
  }
  return result;
}
