import { countPods, type Job, type PodSet } from "../job.ts";
import { cannotBePacked } from "../packing.ts";
import { describeAmount, formatAmount, max, withPodSlot } from "../resources.ts";
import { counted, firstOf, ofPodSet } from "../words.ts";
import { type Host, isPermanent, type Tenant } from "./inventory.ts";
import { type Occupancy, Placer, type Room } from "./occupancy.ts";
import { preempt } from "./preemption.ts";
import { exclusion } from "./selection.ts";

/** A pod set that the nodes do not hold in full. */
export interface Shortage {
  readonly podSet: PodSet;
  readonly placed: number;
  readonly rooms: ReadonlyMap<Host, Room>;
}

export interface Placement {
  readonly placed: number;
  readonly wanted: number;
  readonly shortages: readonly Shortage[];
  readonly victims: readonly Tenant[];
}

const devicesOf = ({ requests }: PodSet) =>
  [...requests].reduce((sum, [name, amount]) => (name.includes("/") ? sum + amount : sum), 0n);

const largestFirst = (a: PodSet, b: PodSet) =>
  Number(devicesOf(b) - devicesOf(a)) || Number((b.requests.get("cpu") ?? 0n) - (a.requests.get("cpu") ?? 0n));

/** Places as many of the job's pods as the nodes take. It fills `occupancy`. */
export function place(job: Job, occupancy: Occupancy, { preempting = false } = {}): Placement {
  const shortages: Shortage[] = [];
  let victims: Tenant[] = [];
  for (const podSet of job.podSets.toSorted(largestFirst)) {
    const placer = new Placer(podSet, job.ref.namespace, occupancy);
    const rooms = new Map<Host, Room>();
    let placed = 0;
    for (const host of occupancy.hosts) {
      if (placed === podSet.count) break;
      const room = placer.roomOn(host);
      const count = Math.min(room.count, podSet.count - placed);
      if (count > 0) placer.place(host, count);
      rooms.set(host, room);
      placed += count;
    }
    if (placed < podSet.count && preempting && podSet.spec.preemptionPolicy !== "Never" && !podSet.spec.nodeName) {
      const more = preempt(podSet.count - placed, placer, occupancy);
      placed += more.placed;
      victims = victims.concat(more.victims);
    }
    if (placed < podSet.count) shortages.push({ podSet, placed, rooms });
  }
  const wanted = countPods(job.podSets);
  const missing = shortages.reduce((sum, { podSet, placed }) => sum + podSet.count - placed, 0);
  return { placed: wanted - missing, wanted, shortages, victims };
}

/** For a job that `place` could not place whole: whether no other order would have done better. */
export function cannotBePlacedWhole(job: Job, fresh: () => Occupancy): boolean {
  const { podSets } = job;
  if (podSets.length === 1) return true;
  if (podSets.some((podSet) => place({ ...job, podSets: [podSet] }, fresh()).shortages.length > 0)) return true;
  const occupancy = fresh();
  const usable = occupancy.hosts.filter((host) => podSets.some(({ spec }) => !exclusion(spec, host)));
  return cannotBePacked(
    podSets.map(({ requests, count }) => ({ requests: withPodSlot(requests), count })),
    usable.map((host) => occupancy.freeOn(host)),
  );
}

interface Tally {
  nodes: number;
  pods: number;
  mostFree: bigint;
  readonly room: Room;
}

function describeTally({ nodes, pods, mostFree, room }: Tally, { requests }: PodSet): string {
  const { reason, scarcest = "pods" } = room;
  const start = `${counted(nodes, "node")} with`;
  if (reason) return `${start} ${reason}`;
  if (scarcest === "pods")
    return `${start} ${pods > 0 ? `places for ${counted(pods, "pod")}` : "no place for another pod"}`;
  const each = formatAmount(scarcest, requests.get(scarcest) ?? 0n);
  const free = `${start} ${nodes > 1 && mostFree > 0n ? "at most " : ""}${describeAmount(scarcest, mostFree)} free`;
  return `${free}, where a pod needs ${each}${pods > 0 ? `: room for ${counted(pods, "pod")}` : ""}`;
}

/** The nodes, grouped by what limits them. Those that only lack room come first, since they are the nearest miss. */
export function explainShortage({ podSet, rooms }: Shortage, job: Job): string[] {
  const tallies = new Map<string, Tally>();
  for (const room of rooms.values()) {
    const key = room.reason ?? `${room.scarcest} ${room.count > 0}`;
    const tally = tallies.get(key) ?? { nodes: 0, pods: 0, mostFree: 0n, room };
    tallies.set(key, tally);
    tally.nodes++;
    tally.pods += room.count;
    tally.mostFree = max(tally.mostFree, room.free ?? 0n);
  }
  const isExcluded = ({ room }: Tally) => Number(room.reason !== undefined);
  const sorted = [...tallies.values()].sort(
    (a, b) => b.pods - a.pods || isExcluded(a) - isExcluded(b) || Number(b.mostFree - a.mostFree) || b.nodes - a.nodes,
  );
  const prefix = job.podSets.length > 1 ? `for the pods${ofPodSet(podSet, job)}, ` : "";
  return firstOf(
    sorted.map((tally) => prefix + describeTally(tally, podSet)),
    6,
  );
}

/** The pods that are in the way: those on nodes that would take more of the job if they were empty. */
export function holdersOf({ podSet, rooms }: Shortage, namespace: string, empty: Occupancy): Tenant[] {
  const placer = new Placer(podSet, namespace, empty);
  return [...rooms].flatMap(([host, { count, scarcest }]) => {
    if (placer.roomOn(host).count <= count) return [];
    const holds = ({ requests }: Tenant) => !scarcest || scarcest === "pods" || (requests.get(scarcest) ?? 0n) > 0n;
    return host.tenants.filter((tenant) => !isPermanent(tenant) && holds(tenant));
  });
}
