// Walks over graphs that users write: linear in their size, and with no recursion, since a chain may be long.

/** A node's edges. One that leads outside the graph's nodes is ignored. */
export type Successors<N> = (node: N) => Iterable<N>;

/** Each node leads to the next, and the last to the first. */
export type Cycle<N> = readonly [first: N, ...rest: N[]];

interface Vertex<N> {
  readonly node: N;
  readonly next: Vertex<N>[];
  readonly previous: Vertex<N>[];
  seen: boolean;
  /** Stands for all the vertices that this one both reaches and is reached from. */
  component?: Vertex<N>;
}

function verticesOf<N>(nodes: Iterable<N>, successors: Successors<N>): Vertex<N>[] {
  const vertices = new Map<N, Vertex<N>>();
  for (const node of nodes) vertices.set(node, { node, next: [], previous: [], seen: false });
  for (const vertex of vertices.values()) {
    for (const node of successors(vertex.node)) {
      const target = vertices.get(node);
      if (target) vertex.next.push(target);
      target?.previous.push(vertex);
    }
  }
  return [...vertices.values()];
}

/** The order in which a depth-first search is done with the vertices. */
function finishingOrder<N>(vertices: readonly Vertex<N>[]): Vertex<N>[] {
  const finished: Vertex<N>[] = [];
  const stack: { vertex?: Vertex<N>; edges: Iterator<Vertex<N>, undefined> }[] = [{ edges: vertices.values() }];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const vertex = top.edges.next().value;
    if (!vertex) {
      if (top.vertex) finished.push(top.vertex);
      stack.pop();
    } else if (!vertex.seen) {
      vertex.seen = true;
      stack.push({ vertex, edges: vertex.next.values() });
    }
  }
  return finished;
}

/** Kosaraju's algorithm. */
function markComponents<N>(vertices: readonly Vertex<N>[]): void {
  for (const root of finishingOrder(vertices).reverse()) {
    const members = new Set(root.component ? [] : [root]);
    for (const member of members) {
      member.component = root;
      for (const source of member.previous) if (!source.component) members.add(source);
    }
  }
}

function shortestCycle<N>(start: Vertex<N>): Cycle<N> | undefined {
  const cameFrom = new Map([[start, start]]);
  for (const vertex of cameFrom.keys()) {
    for (const target of vertex.next) {
      if (target === start) {
        const rest: N[] = [];
        for (let at = vertex; at !== start; at = cameFrom.get(at) ?? start) rest.push(at.node);
        return [start.node, ...rest.reverse()];
      }
      if (target.component === start.component && !cameFrom.has(target)) cameFrom.set(target, vertex);
    }
  }
  return undefined;
}

/**
 * One cycle for each tangle of nodes that all reach each other: the shortest through the first of them, starting
 * there. A node with an edge to itself is a cycle of one.
 */
export function findCycles<N>(nodes: Iterable<N>, successors: Successors<N>): Cycle<N>[] {
  const vertices = verticesOf(nodes, successors);
  markComponents(vertices);
  const firsts = new Map<Vertex<N> | undefined, Vertex<N>>();
  for (const vertex of vertices) if (!firsts.has(vertex.component)) firsts.set(vertex.component, vertex);
  return [...firsts.values()].map(shortestCycle).filter((cycle) => cycle !== undefined);
}
