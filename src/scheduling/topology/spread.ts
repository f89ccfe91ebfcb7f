// Which domains Kueue picks for a pod set. It matters to the pod sets that come after it.
import { copiesIn, plus } from "../resources.ts";
import { type Domain, isLeaf, type Leaf, leavesBelow } from "./domains.ts";
import type { Room } from "./room.ts";

const tightestFirst = (domains: readonly Domain[], room: Room) => domains.toSorted((a, b) => room.in(a) - room.in(b));

/** The domains that could hold all the pods, from the one that Kueue likes best. */
export function* candidatesFor(room: Room): Iterable<Domain> {
  const { podSet, tree } = room;
  const holding = (domains: readonly Domain[] = []) =>
    tightestFirst(
      domains.filter((domain) => room.in(domain) >= podSet.count),
      room,
    );
  if (!podSet.topology?.required) {
    for (let depth = room.depth; depth > 0; depth--) yield* holding(tree.tiers[depth - 1]);
  }
  yield* holding(room.choices);
}

/** Pods that name a level fill the largest domains, and end in the tightest. Others fill the gaps first. */
export function* spread(room: Room, domain: Domain, count: number): Iterable<[Leaf, number]> {
  if (isLeaf(domain)) return yield [domain, count];
  const anywhere = room.depth === 0;
  const parts = anywhere && !room.podSet.topology?.slices.length ? leavesBelow(domain) : domain.children;
  const ascending = tightestFirst(
    parts.filter((part) => room.in(part) > 0),
    room,
  );
  const alone = anywhere ? ascending.find((part) => room.in(part) >= count) : undefined;
  const order = alone ? [alone] : anywhere ? ascending : ascending.toSorted((a, b) => room.in(b) - room.in(a));
  let rest = count;
  for (const [index, part] of order.entries()) {
    if (room.in(part) >= rest) {
      const last = anywhere ? part : tightestFirst(order.slice(index), room).find((each) => room.in(each) >= rest);
      return yield* spread(room, last ?? part, rest);
    }
    rest -= room.in(part);
    yield* spread(room, part, room.in(part));
  }
}

/** Where in a domain a leader takes the room of the fewest workers. */
export function leafForLeader(leader: Room, workers: Room, domain: Domain): Leaf | undefined {
  const cost = (leaf: Leaf) => {
    const left = copiesIn(plus(workers.freeIn(leaf), leader.requests, -1), workers.requests).count;
    return Math.max(0, workers.in(leaf) - left);
  };
  const costs = leavesBelow(domain).flatMap((leaf) => (leader.in(leaf) > 0 ? { leaf, cost: cost(leaf) } : []));
  return costs.sort((a, b) => a.cost - b.cost)[0]?.leaf;
}
