// The nodes while one job is placed on them. Pods that are alike are counted, never placed one by one.
import { quote } from "../../field/problem.ts";
import { own } from "../../util/json.ts";
import { memoize } from "../../util/lazy.ts";
import type { PodSet } from "../job.ts";
import { copiesIn, type Resources, withPodSlot } from "../resources.ts";
import { freeOn, HOST_NAME, type Host, newTenant, type Tenant } from "./inventory.ts";
import { type NamespaceLabels, repellingKeys, sharedPort } from "./neighbours.ts";
import { exclusion } from "./selection.ts";

/** How many more pods a node takes, and what sets that limit: a resource, or else a `reason` to follow "nodes with". */
export interface Room {
  readonly count: number;
  readonly reason?: string;
  readonly scarcest?: string | undefined;
  /** Of the scarcest resource. */
  readonly free?: bigint;
}

const ANTI_AFFINITY = "a pod nearby that anti-affinity keeps it away from";

/** One list of tenants is never edited, so what it leaves is worked out once. */
const freeBeside = memoize((tenants: readonly Tenant[], host: Host) => freeOn(host, tenants));

export class Occupancy {
  readonly hosts: readonly Host[];
  readonly labelsOf: NamespaceLabels;
  private readonly changed = new Map<Host, readonly Tenant[]>();

  constructor(hosts: readonly Host[], labelsOf: NamespaceLabels, stays: (tenant: Tenant) => boolean) {
    this.hosts = hosts;
    this.labelsOf = labelsOf;
    for (const host of hosts) if (!host.tenants.every(stays)) this.changed.set(host, host.tenants.filter(stays));
  }

  tenantsOf(host: Host): readonly Tenant[] {
    return this.changed.get(host) ?? host.tenants;
  }

  freeOn(host: Host): Resources {
    return freeBeside(this.tenantsOf(host), host);
  }

  setTenants(host: Host, tenants: readonly Tenant[]): void {
    this.changed.set(host, tenants);
  }
}

/** Puts the pods of one pod set on nodes. */
export class Placer {
  readonly pod: Tenant;
  private readonly podSet: PodSet;
  private readonly occupancy: Occupancy;
  private readonly requests: Resources;
  /** The labels by which its own pods repel each other. */
  private readonly ownKeys: readonly string[];
  /** By label, the values that anti-affinity closes. The host name is left to `roomOn`, since evictions open it. */
  private readonly closed = new Map<string, Set<string>>();

  constructor(podSet: PodSet, namespace: string, occupancy: Occupancy) {
    this.podSet = podSet;
    this.occupancy = occupancy;
    this.pod = newTenant(podSet, namespace);
    this.requests = withPodSlot(podSet.requests);
    this.ownKeys = repellingKeys(this.pod, this.pod, occupancy.labelsOf);
    for (const host of occupancy.hosts) {
      for (const tenant of occupancy.tenantsOf(host))
        this.close(host, repellingKeys(this.pod, tenant, occupancy.labelsOf));
    }
  }

  /** Why it may not use the node, whatever is evicted from it. */
  exclusionFrom(host: Host): string | undefined {
    for (const [key, values] of this.closed) {
      const value = own(host.labels, key);
      if (value !== undefined && values.has(value)) return ANTI_AFFINITY;
    }
    return exclusion(this.podSet.spec, host);
  }

  roomOn(host: Host, tenants = this.occupancy.tenantsOf(host)): Room {
    const reason = this.exclusionFrom(host) ?? this.conflictOn(host, tenants);
    if (reason) return { count: 0, reason };
    const room = this.roomByResources(host, tenants);
    if (room.count <= 1) return room;
    const [port] = this.pod.ports;
    if (port) return { count: 1, reason: `room for one pod only, because of the host port ${port.port}` };
    const key = this.ownKeys.find((each) => Object.hasOwn(host.labels, each));
    return key ? { count: 1, reason: `room for one pod only, because of anti-affinity by ${quote(key)}` } : room;
  }

  place(host: Host, count: number, tenants = this.occupancy.tenantsOf(host)): void {
    this.occupancy.setTenants(host, [...tenants, { ...this.pod, count }]);
    this.close(host, this.ownKeys);
  }

  private roomByResources(host: Host, tenants: readonly Tenant[]): Room {
    const { hosts } = this.podSet;
    if (hosts) return { count: hosts.get(host.labels[HOST_NAME] ?? "") ?? 0, reason: "no more pods assigned to it" };
    const left = freeBeside(tenants, host);
    const { count, scarcest } = copiesIn(left, this.requests);
    return { count, scarcest, free: left.get(scarcest ?? "") ?? 0n };
  }

  private conflictOn(host: Host, tenants: readonly Tenant[]): string | undefined {
    for (const tenant of tenants) {
      const port = sharedPort(this.pod, tenant);
      if (port) return `the host port ${port.port} in use`;
      const repels = repellingKeys(this.pod, tenant, this.occupancy.labelsOf).includes(HOST_NAME);
      if (repels && Object.hasOwn(host.labels, HOST_NAME)) return ANTI_AFFINITY;
    }
    return undefined;
  }

  private close(host: Host, keys: readonly string[]): void {
    for (const key of keys) {
      const value = key === HOST_NAME ? undefined : own(host.labels, key);
      if (value !== undefined) this.closed.set(key, (this.closed.get(key) ?? new Set<string>()).add(value));
    }
  }
}
