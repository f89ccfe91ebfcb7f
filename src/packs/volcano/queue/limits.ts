// A queue's amounts against those of its ancestors, siblings and descendants.

import { invalid, type Problem, quote } from "../../../field/problem.ts";
import { Quantity } from "../../../field/quantity.ts";
import { amountOf } from "../../../scheduling/resources.ts";
import { describeSum } from "../../../scheduling/words.ts";
import { memoize } from "../../../util/lazy.ts";
import { Queue } from "../kinds.generated.ts";
import { webhookRule } from "../webhooks.ts";
import { type Amounts, resourcesOf, SHARES, type Share } from "./amounts.ts";
import { requestOf } from "./request.ts";
import { DEFAULT_QUEUE, MAX_LEVELS_WALKED, type Node, type Tree } from "./tree.ts";

/** A capability of 0 is no limit. */
function limitOf(node: Node, resource: string): Quantity | undefined {
  const amount = node.capability.get(resource);
  return amount?.sign === 1 ? amount : undefined;
}

/** On each branch, only the first queue that limits the resource counts. */
function descendantAbove(queue: Node, resource: string, most: Quantity, tree: Tree): Node | undefined {
  let level = [queue];
  for (let depth = 0; depth < MAX_LEVELS_WALKED && level.length > 0; depth++) {
    const children = level.flatMap(({ name }) => tree.childrenOf(name)).filter(({ name }) => name !== queue.name);
    const above = children.find((child) => limitOf(child, resource)?.compare(most) === 1);
    if (above) return above;
    level = children.filter((child) => !limitOf(child, resource));
  }
  return undefined;
}

const capability = webhookRule({
  id: "volcano/queue-capability",
  kind: Queue,
  effect: "refused",
  summary: "A queue's capability is at most its nearest ancestor's, and at least that of each descendant.",
  reads: [Queue],
  *check(queue, context) {
    const { node, tree, ancestors, affectsAmounts } = requestOf(queue, context);
    if (!affectsAmounts) return;
    for (const [resource, amount] of node.capability) {
      if (amount.sign !== 1) continue;
      const ancestor = ancestors.find((other) => limitOf(other, resource));
      const tooLow = ancestor && limitOf(ancestor, resource)?.compare(amount) === -1;
      const other = tooLow ? ancestor : descendantAbove(node, resource, amount, tree);
      if (!other) continue;
      const relation = tooLow ? "more than the" : "less than the";
      const theirs = `${limitOf(other, resource)} of its ${tooLow ? "ancestor" : "descendant"} ${quote(other.name)}`;
      const message = `the queue is capable of ${amount} of ${quote(resource)}, ${relation} ${theirs}`;
      yield invalid(resourcesOf(queue, "capability").entry(resource), message);
    }
  },
});

/** A sum, and how many queues list the resource. */
interface Total {
  readonly amount: Quantity;
  readonly listings: number;
}

const NOTHING: Total = { amount: Quantity.zero, listings: 0 };

function plus(total: Total, amount: Quantity | undefined, sign: 1 | -1 = 1): Total {
  return amount ? { amount: total.amount.plus(amount.times(sign)), listings: total.listings + sign } : total;
}

/** Beyond `cpu` and `memory`, a parent must list what a child lists, even at 0. */
function exceeds({ amount, listings }: Total, resource: string, owned: Amounts): boolean {
  const most = owned.get(resource) ?? (resource === "cpu" || resource === "memory" ? Quantity.zero : undefined);
  return most ? amount.compare(most) > 0 : listings > 0;
}

/** What the children of a queue add up to. Each parent of a tree is summed once, however many children ask. */
const familiesOf = memoize((tree: Tree) =>
  memoize((parent: Node) => {
    const sum = (share: Share) => {
      const totals = new Map<string, Total>();
      for (const child of tree.childrenOf(parent.name)) {
        for (const [resource, amount] of child[share])
          totals.set(resource, plus(totals.get(resource) ?? NOTHING, amount));
      }
      return { totals, excesses: [...totals].filter(([resource, total]) => exceeds(total, resource, parent[share])) };
    };
    return { guarantee: sum("guarantee"), deserved: sum("deserved") };
  }),
);

/** The first resource that does not fit in the parent, once `queue` takes the place of its namesake in the tree. */
function excessAmongSiblings(queue: Node, parent: Node, share: Share, tree: Tree): [string, Total] | undefined {
  const { totals, excesses } = familiesOf(tree)(parent)[share];
  const namesake = tree.find(queue.name);
  const replaced = namesake?.parent === parent.name ? namesake[share] : undefined;
  const ofOthers = excesses.slice(0, (replaced?.size ?? 0) + 1).map(([resource]) => resource);
  for (const resource of [...queue[share].keys(), ...ofOthers]) {
    const total = plus(plus(totals.get(resource) ?? NOTHING, replaced?.get(resource), -1), queue[share].get(resource));
    if (exceeds(total, resource, parent[share])) return [resource, total];
  }
  return undefined;
}

function describeExcess(
  parent: Node,
  children: readonly Node[],
  share: Share,
  [resource, { amount }]: [string, Total],
): string {
  const members = children.map(
    (child) => [child.name, amountOf(resource, child[share].get(resource) ?? Quantity.zero)] as const,
  );
  const terms = describeSum(resource, members);
  const sum = `the children of ${quote(parent.name)} have ${amount} of ${quote(resource)} as \`${share}\`${terms && ` (${terms})`}`;
  return `${sum}, but it has ${parent[share].get(resource) ?? "none"} to hand down`;
}

const shares = webhookRule({
  id: "volcano/queue-children-sum",
  kind: Queue,
  effect: "refused",
  summary: "What a queue's children deserve, and are guaranteed, adds up to at most what the queue has.",
  reads: [Queue],
  *check(queue, context): Iterable<Problem> {
    const { node, tree, ancestors, affectsAmounts } = requestOf(queue, context);
    if (!affectsAmounts) return;
    const [parent] = ancestors;
    const assumed = parent?.name === DEFAULT_QUEUE && context.cluster.find(Queue, DEFAULT_QUEUE).state !== "found";
    const help = assumed ? "this assumes that `default` is as Volcano made it: pass it with `--existing`" : undefined;
    for (const share of SHARES) {
      const amounts = resourcesOf(queue, share);
      const above = parent && excessAmongSiblings(node, parent, share, tree);
      if (above) {
        const family = [node, ...tree.childrenOf(parent.name).filter(({ name }) => name !== node.name)];
        yield invalid(amounts.entry(above[0]), describeExcess(parent, family, share, above), { help });
      }
      const [below] = familiesOf(tree)(node)[share].excesses;
      if (below) yield invalid(amounts.entry(below[0]), describeExcess(node, tree.childrenOf(node.name), share, below));
    }
  },
});

export const limitRules = [capability, shares];
