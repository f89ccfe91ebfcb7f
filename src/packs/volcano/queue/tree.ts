// The cluster's queues as a tree. Stored queues can form a cycle, so every walk is bounded.
import { type Cluster, checkReference } from "../../../admission/cluster.ts";
import { Field } from "../../../field/field.ts";
import type { Place, Problem } from "../../../field/problem.ts";
import { Queue } from "../kinds.generated.ts";
import { type AmountKind, type Amounts, countedAmounts } from "./amounts.ts";

export const ROOT_QUEUE = "root";
export const DEFAULT_QUEUE = "default";

/** How far a walk goes up or down. Volcano admits 5 levels; this bound keeps a long stored chain cheap. */
export const MAX_LEVELS_WALKED = 50;

export interface Node extends Readonly<Record<AmountKind, Amounts>> {
  readonly name: string;
  /** Empty for `root` and its children: Volcano checks nothing against `root`. */
  readonly parent: string;
  readonly queue: Queue;
}

export interface Tree {
  find(name: string): Node | undefined;
  childrenOf(name: string): readonly Node[];
}

/** Volcano makes these two itself. */
export const isBuiltIn = (name: string | undefined) => name === ROOT_QUEUE || name === DEFAULT_QUEUE;

export const builtInQueue = (name: string) => new Field<Queue>({ metadata: { name }, spec: {} });

export function nodeOf(queue: Field<Queue>): Node {
  const parent = queue.value?.spec?.parent ?? "";
  return {
    name: queue.value?.metadata?.name ?? "",
    parent: parent === ROOT_QUEUE ? "" : parent,
    queue: queue.value ?? {},
    capability: countedAmounts(queue, "capability"),
    guarantee: countedAmounts(queue, "guarantee"),
    deserved: countedAmounts(queue, "deserved"),
  };
}

function buildTree(cluster: Cluster): Tree {
  const queues = [builtInQueue(DEFAULT_QUEUE), ...cluster.list(Queue)];
  const nodes = new Map(queues.map(nodeOf).map((node) => [node.name, node]));
  const children = new Map<string, Node[]>();
  for (const node of nodes.values()) {
    if (node.name === ROOT_QUEUE) continue;
    const parent = node.parent || ROOT_QUEUE;
    const siblings = children.get(parent) ?? [];
    siblings.push(node);
    children.set(parent, siblings);
  }
  return { find: (name) => nodes.get(name), childrenOf: (name) => children.get(name) ?? [] };
}

export const treeOf = (cluster: Cluster) => cluster.derive(buildTree);

/** A few of them, for a message. */
export const childNames = (children: readonly Node[]) => children.slice(0, 3).map(({ name }) => name);

export function checkQueueExists(place: Place, name: string, cluster: Cluster): Problem[] {
  return isBuiltIn(name) ? [] : checkReference(place, cluster, { kind: Queue, name });
}

interface Ancestry {
  /** From the parent up, each once, without `root`. */
  readonly ancestors: readonly Node[];
  /** The name of an ancestor that is not known. */
  readonly missing?: string;
  /** The walk came back to one of the ancestors. */
  readonly endless?: boolean;
}

/** Where the walk meets `queue` itself, it finds `stored`: the webhook sees the cluster as it is before the request. */
export function ancestryOf(queue: Node, stored: Node | undefined, tree: Tree): Ancestry {
  const ancestors = new Set<Node>();
  for (let name = queue.parent; name !== "" && ancestors.size < MAX_LEVELS_WALKED; ) {
    const node = name === queue.name ? stored : tree.find(name);
    if (!node) return { ancestors: [...ancestors], missing: name };
    if (ancestors.has(node)) return { ancestors: [...ancestors], endless: true };
    ancestors.add(node);
    name = node.parent;
  }
  return { ancestors: [...ancestors] };
}
