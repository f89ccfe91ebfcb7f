// Kueue's topology-aware scheduling: whether the domains hold the pod sets of one Workload, and where.
import { listOf } from "../../field/problem.ts";
import { lazy } from "../../util/lazy.ts";
import type { PodSet } from "../job.ts";
import { cannotBePacked } from "../packing.ts";
import { type AssignedPodSet, groupPodSets } from "../quota/assignment.ts";
import type { Queue, Snapshot } from "../quota/queue.ts";
import type { Usage } from "../quota/usage.ts";
import type { Resources } from "../resources.ts";
import type { Domain, Leaf } from "./domains.ts";
import { type Explanation, explainCrowding, explainLack } from "./explain.ts";
import { Room } from "./room.ts";
import { candidatesFor, leafForLeader, spread } from "./spread.ts";

export interface Seat {
  readonly podSet: PodSet;
  readonly leaf: Leaf;
  readonly count: number;
  /** Of one pod. */
  readonly requests: Resources;
}

interface TopologyFailure {
  /** False where another choice of domains for earlier pod sets might have left room. */
  readonly certain: boolean;
  /** It looks at every node, and most failures are never shown. */
  explain(): Explanation;
}

export interface Seating {
  readonly seats: readonly Seat[];
  readonly failure?: TopologyFailure;
}

const fitsAlone = (room: Room) => room.choices.some((domain) => room.in(domain) >= room.podSet.count);

export class TopologyFit {
  /** Those that Kueue places by topology. */
  readonly podSets: readonly AssignedPodSet[];
  private readonly usage: Usage;
  private readonly rooms: () => readonly Room[];

  constructor(assigned: readonly AssignedPodSet[], queue: Queue, { usage, domainsOf }: Snapshot) {
    this.podSets = assigned.filter(({ podSet }) => podSet.count > 0 && (podSet.topology || queue.topologyOnly));
    this.usage = usage;
    this.rooms = lazy(() =>
      this.podSets.flatMap(({ podSet, topologyFlavors: [flavor] }) => {
        const tree = flavor && domainsOf(flavor, queue);
        return tree ? new Room(podSet, flavor, tree, usage) : [];
      }),
    );
  }

  fits(): boolean {
    const rooms = this.rooms();
    return !this.ambiguity() && rooms.every(fitsAlone) && (rooms.length < 2 || !this.seatAll().unseated);
  }

  seat(): Seating {
    const rooms = this.rooms();
    const tooLarge = rooms.find((room) => !fitsAlone(room));
    const failure =
      this.ambiguity() ??
      (tooLarge && { certain: true, explain: () => explainLack(tooLarge, this.podSets.length > 1) });
    if (failure) return { seats: [], failure };
    const { seats, unseated } = this.seatAll();
    if (!unseated) return { seats };
    const leaves = new Map(
      rooms.flatMap((room) => [...room.tree.leaves].map(([key, leaf]) => [key, room.freeIn(leaf)])),
    );
    const sized = rooms.map(({ requests, podSet }) => ({ requests, count: podSet.count }));
    const certain =
      (seats.length === 0 && !unseated[0]?.podSet.topology?.slices.length) ||
      cannotBePacked(sized, [...leaves.values()]);
    return { seats: [], failure: { certain, explain: () => explainCrowding(unseated, seats.length > 0) } };
  }

  private ambiguity(): TopologyFailure | undefined {
    const flavors = this.podSets.find(({ topologyFlavors }) => topologyFlavors.length !== 1)?.topologyFlavors;
    if (!flavors) return undefined;
    const names = listOf(
      flavors.map(({ name }) => name),
      "and",
    );
    const got = flavors.length > 0 ? `get ${names}` : "ask for no resource that has one";
    const message = `the pods need exactly one flavor with a topology, and ${got}`;
    return { certain: true, explain: () => ({ message, details: [] }) };
  }

  /** One group after the other, each in what the earlier ones leave. */
  private seatAll(): { seats: Seat[]; unseated: Room[] | undefined } {
    const seats: Seat[] = [];
    const unseated = groupPodSets(this.rooms(), ({ podSet }) => podSet)
      .map((group) => group.sort((a, b) => b.podSet.count - a.podSet.count))
      .find(([workers, ...leaders]) => {
        for (const domain of workers ? candidatesFor(workers) : []) {
          if (workers && this.seatIn(domain, workers, leaders, seats)) return false;
        }
        return true;
      });
    this.release(seats);
    return { seats, unseated };
  }

  private seatIn(domain: Domain, workers: Room, leaders: readonly Room[], seats: Seat[]): boolean {
    const start = seats.length;
    const take = ({ podSet, requests }: Room, leaf: Leaf, count: number) => {
      this.usage.addToDomain(leaf.key, requests, count);
      seats.push({ podSet, leaf, count, requests });
    };
    for (const leader of leaders) {
      const leaf = leafForLeader(leader, workers, domain);
      if (leaf) take(leader, leaf, 1);
    }
    if (seats.length - start < leaders.length || workers.in(domain) < workers.podSet.count) {
      this.release(seats.splice(start));
      return false;
    }
    for (const [leaf, count] of [...spread(workers, domain, workers.podSet.count)]) take(workers, leaf, count);
    return true;
  }

  private release(seats: readonly Seat[]): void {
    for (const { leaf, requests, count } of seats) this.usage.addToDomain(leaf.key, requests, -count);
  }
}
