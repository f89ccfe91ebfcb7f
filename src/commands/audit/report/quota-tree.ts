// A forest of queues as rows to draw. Stored queues may form cycles and chains of any length, so nothing recurses.

import type { Severity } from "../../../field/problem.ts";
import type { Quantity } from "../../../field/quantity.ts";
import { findCycles } from "../../../util/graph.ts";

/** By resource or, where quota is by flavor, by `keyOf` the two. */
export type Amounts = Map<string, Quantity>;

/** No resource's name has a space. */
export const keyOf = (resource: string | undefined, flavor = "") => resource && `${resource} ${flavor}`;

export interface TreeNode {
  readonly kind: string;
  readonly name: string;
  /** The name of a node of the tree's `parentKind`. */
  readonly parent: string | undefined;
  readonly quota: Amounts;
  readonly used: Amounts;
  /** A parent that is named, and has no object. */
  readonly isImplied?: boolean;
}

export interface Tree {
  readonly title: string;
  readonly legend: string;
  readonly parentKind: string;
  /** Whether a node's amounts are to include those of the nodes below it. */
  readonly sumsUp: boolean;
  readonly nodes: readonly TreeNode[];
}

export interface Row extends TreeNode {
  readonly above: Row | undefined;
  readonly depth: number;
  readonly severity: Severity | undefined;
  readonly isInCycle: boolean;
}

export type SeverityOf = (kind: string, name: string) => Severity | undefined;

export function addTo(amounts: Amounts, name: string | undefined, amount: Quantity | undefined): void {
  if (name !== undefined && amount) amounts.set(name, amounts.get(name)?.plus(amount) ?? amount);
}

function linkParents({ nodes, parentKind }: Tree): Map<TreeNode, TreeNode | undefined> {
  const named = new Map(nodes.filter(({ kind }) => kind === parentKind).map((node) => [node.name, node]));
  const parents = new Map<TreeNode, TreeNode | undefined>();
  for (const node of nodes) {
    const { parent: name } = node;
    if (name && !named.has(name)) {
      const implied = { kind: parentKind, name, parent: undefined, quota: new Map(), used: new Map(), isImplied: true };
      named.set(name, implied);
      parents.set(implied, undefined);
    }
    parents.set(node, name ? named.get(name) : undefined);
  }
  return parents;
}

/** Each node after its parent. A cycle is cut open at its first member, which becomes a root. */
export function rowsOf(tree: Tree, severityOf: SeverityOf): Row[] {
  const parents = linkParents(tree);
  const cycles = findCycles(parents.keys(), (node) => [parents.get(node) ?? []].flat());
  const inCycle = new Set(cycles.flat());
  for (const [first] of cycles) parents.set(first, undefined);

  const children = new Map<TreeNode | undefined, TreeNode[]>();
  for (const [node, parent] of parents) {
    const siblings = children.get(parent) ?? [];
    siblings.push(node);
    children.set(parent, siblings);
  }
  // Backwards, for the stack: those with children come first, and then by name.
  const backwards = (a: TreeNode, b: TreeNode) =>
    Number(children.has(a)) - Number(children.has(b)) || (a.name < b.name ? 1 : -1);
  const stack: [TreeNode, Row | undefined][] = [];
  const pushChildren = (node: TreeNode | undefined, row: Row | undefined) => {
    for (const child of children.get(node)?.sort(backwards) ?? []) stack.push([child, row]);
  };

  const rows: Row[] = [];
  pushChildren(undefined, undefined);
  for (let top = stack.pop(); top; top = stack.pop()) {
    const [node, above] = top;
    const depth = above ? above.depth + 1 : 0;
    const row = { ...node, above, depth, severity: severityOf(node.kind, node.name), isInCycle: inCycle.has(node) };
    rows.push(row);
    pushChildren(node, row);
  }
  if (tree.sumsUp) sumUp(rows);
  return rows;
}

function sumUp(rows: readonly Row[]): void {
  for (const row of rows.toReversed()) {
    for (const key of ["quota", "used"] as const) {
      if (row.above) for (const [name, amount] of row[key]) addTo(row.above[key], name, amount);
    }
  }
}

const urgencyOf = ({ severity, isInCycle }: Row) =>
  severity === "error" || isInCycle ? 2 : Number(severity === "warning");

/** At most `most` rows: the faulty ones first, then those nearest a root, each with its ancestors if they fit. */
export function chooseRows(rows: readonly Row[], most: number): Row[] {
  const chosen = new Set<Row>();
  for (const row of rows.toSorted((a, b) => urgencyOf(b) - urgencyOf(a) || a.depth - b.depth)) {
    for (let at: Row | undefined = row; at && !chosen.has(at) && chosen.size < most; at = at.above) chosen.add(at);
  }
  return rows.filter((row) => chosen.has(row));
}
