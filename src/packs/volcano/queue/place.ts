// A queue's place in the tree, and its removal from there.
import { defineRule } from "../../../admission/rule.ts";
import { formatCycle } from "../../../field/cycle.ts";
import type { Field } from "../../../field/field.ts";
import { forbidden, invalid, listOf, quote } from "../../../field/problem.ts";
import { Quantity } from "../../../field/quantity.ts";
import { Queue } from "../kinds.generated.ts";
import { webhookRule } from "../webhooks.ts";
import { requestOf } from "./request.ts";
import { ancestryOf, checkQueueExists, childNames, isBuiltIn, type Node, treeOf } from "./tree.ts";

const MAX_LEVELS = 5;

const parentOf = (queue: Field<Queue>) => queue.get("spec").get("parent");
const allocatedPods = (queue: Queue | undefined) => Quantity.parse(queue?.status?.allocated?.pods ?? 0)?.units ?? 0n;
const namesOf = (nodes: readonly Node[]) => nodes.map(({ name }) => name);

/** A resource that the queue limits, and that Volcano then looks for among these queues without end. */
function soughtInVain(queue: Node, others: readonly Node[]): string | undefined {
  const limits = (node: Node, name: string) => node.capability.get(name)?.sign === 1;
  return [...queue.capability.keys()].find((name) => limits(queue, name) && !others.some((node) => limits(node, name)));
}

const parent = webhookRule({
  id: "volcano/queue-parent",
  upstream: { function: "validateHierarchicalQueue" },
  kind: Queue,
  effect: "refused",
  summary: `A queue's ancestors exist, it is ${MAX_LEVELS} levels below \`root\` at most, and its parent runs no pods.`,
  reads: [Queue],
  *check(queue, context) {
    const { node, tree, moves, affectsAmounts, ancestors, missing, endless } = requestOf(queue, context);
    const field = parentOf(queue);
    const [first] = ancestors;
    if (!moves) {
      if (affectsAmounts && missing && !first) yield* checkQueueExists(field, missing, context.cluster);
    } else if (node.parent === node.name) yield invalid(field, "a queue cannot be its own parent");
    else if (missing === node.name) {
      yield invalid(field, `the queues are each other's parents: ${formatCycle(namesOf([node, ...ancestors]))}`);
    } else if (endless) yield invalid(field, `the ancestors of ${quote(node.parent)} form a cycle`);
    else if (ancestors.length + Number(missing !== undefined) >= MAX_LEVELS) {
      const help = `its ancestors are ${listOf(namesOf(ancestors), "and")}`;
      yield invalid(field, `the queue would be more than ${MAX_LEVELS} levels below \`root\``, { help });
    } else if (missing) yield* checkQueueExists(field, missing, context.cluster);
    else if (first && allocatedPods(first.queue) !== 0n) {
      if (tree.childrenOf(first.name).some(({ name }) => name !== node.name)) return;
      const message = `${quote(first.name)} runs ${allocatedPods(first.queue)} pods, and cannot become a parent until they end`;
      yield invalid(field, message);
    }
  },
});

const endlessSearch = webhookRule({
  id: "volcano/queue-cycle-capability",
  kind: Queue,
  effect: "crashes",
  summary: "Below a parent cycle, a queue gets no capability that the cycle lacks: Volcano's webhook loops for ever.",
  reads: [Queue],
  *check(queue, context) {
    const { node, moves, affectsAmounts, ancestors, endless } = requestOf(queue, context);
    const resource = endless && affectsAmounts && !moves && soughtInVain(node, ancestors);
    if (!resource) return;
    const message = `the queue's ancestors form a cycle, which Volcano would search for ${quote(resource)} without end`;
    yield invalid(parentOf(queue), message, { help: "first set `parent: root`, and change nothing else" });
  },
});

const cycle = defineRule({
  id: "volcano/queue-cycle",
  kind: Queue,
  effect: "harms",
  operations: ["UPDATE"],
  summary: "No queue is its own ancestor, and one that leaves such a cycle gets no new capability in the same update.",
  reads: [Queue],
  *check(queue, context) {
    const { node, stored, tree, ancestors } = requestOf(queue, context);
    if (!stored) return;
    const length = ancestors.indexOf(stored);
    if (length >= 0) {
      const members = formatCycle(namesOf([node, ...ancestors.slice(0, length)]));
      const message = `the queues are each other's parents, so they take no jobs and cannot be deleted: ${members}`;
      yield invalid(parentOf(queue), message, { help: "give one of them `parent: root`" });
      return;
    }
    const former = ancestryOf(stored, stored, tree).ancestors;
    const resource = former.includes(stored) && soughtInVain(node, former);
    if (!resource) return;
    const message = `leaving a parent cycle and limiting ${quote(resource)} at once ends Volcano's webhook process`;
    yield invalid(queue.get("spec").get("capability"), message, {
      help: "change `parent` first, in an update of its own",
    });
  },
});

const removal = webhookRule({
  id: "volcano/queue-delete",
  upstream: { function: "validateQueueDeleting" },
  kind: Queue,
  effect: "refused",
  operations: ["DELETE"],
  summary: "`root`, `default` and queues with children cannot be deleted.",
  reads: [Queue],
  *check(queue, { cluster }) {
    const field = queue.get("metadata").get("name");
    const children = treeOf(cluster).childrenOf(field.value ?? "");
    if (isBuiltIn(field.value)) yield forbidden(field, `the queue ${quote(field.value)} cannot be deleted`);
    else if (children.length > 0) {
      const help = `first delete or move them, starting with ${listOf(childNames(children), "and")}`;
      yield forbidden(field, `the queue ${quote(field.value)} cannot be deleted while it has children`, { help });
    }
  },
});

const removalInUse = defineRule({
  id: "volcano/queue-delete-in-use",
  kind: Queue,
  effect: "harms",
  operations: ["DELETE"],
  summary: "Deleting a queue that runs pods leaves its jobs without a queue.",
  *check(queue) {
    const pods = allocatedPods(queue.value);
    if (pods === 0n) return;
    const message = `the queue runs ${pods} pods, whose jobs will be left without a queue`;
    yield forbidden(queue.get("metadata").get("name"), message, { help: "close it, and wait for them to end" });
  },
});

export const placeRules = [parent, endlessSearch, cycle, removal, removalInUse];
