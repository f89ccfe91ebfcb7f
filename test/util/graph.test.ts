import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { formatCycle } from "../../src/field/cycle.ts";
import { findCycles } from "../../src/util/graph.ts";

const cyclesOf = (edges) => findCycles(Object.keys(edges), (node) => edges[node]).map((cycle) => cycle.join(""));

describe("findCycles", () => {
  it.each([
    ["a diamond", { a: "bc", b: "d", c: "d", d: "" }, []],
    ["an edge that leads outside", { a: "z" }, []],
    ["a loop", { a: "b", b: "b" }, ["b"]],
    ["a cycle behind a tail", { a: "c", b: "c", c: "d", d: "b" }, ["bcd"]],
    ["two joined cycles", { a: "b", b: "ac", c: "d", d: "c" }, ["ab", "cd"]],
    ["a tangle", { a: "bd", b: "c", c: "a", d: "a" }, ["ad"]],
  ])("handles %s", (_, edges, cycles) => expect(cyclesOf(edges)).toEqual(cycles));

  it("handles a long chain, and a ladder with 2^1000 paths", () => {
    const nodes = Array.from({ length: 50_000 }, (_, i) => i);
    expect(findCycles(nodes, (i) => [(i + 1) % nodes.length])).toEqual([nodes]);
    expect(findCycles(nodes.slice(0, 2000), (i) => [(i | 1) + 1, (i | 1) + 2])).toEqual([]);
  });

  it("starts a cycle at the first node of each tangle, as a search from every node would", () => {
    const graphs = fc.array(fc.array(fc.nat(7), { maxLength: 2 }), { minLength: 8, maxLength: 8 });
    const agrees = fc.property(graphs, (edges) => {
      const reach = edges.map((next) => {
        const reached = new Set(next);
        for (const node of reached) for (const target of edges[node]) reached.add(target);
        return reached;
      });
      const firstWith = (node) => reach.findIndex((other, i) => other.has(node) && reach[node].has(i));
      const cycles = findCycles(edges.keys(), (node) => edges[node]);
      expect(cycles.map(([first]) => first)).toEqual([...edges.keys()].filter((node) => firstWith(node) === node));
      for (const cycle of cycles) {
        for (const [i, node] of cycle.entries()) expect(edges[node]).toContain(cycle[(i + 1) % cycle.length]);
      }
    });
    fc.assert(agrees, { seed: 1 });
  });
});

describe("formatCycle", () => {
  it("closes the cycle", () => expect(formatCycle(["a", "b", "c"], 1)).toBe("`b` → `c` → `a` → `b`"));
  it("cuts a long one", () => expect(formatCycle([..."abcdefghijklmnopqrstuv"])).toMatch(/`t` → 2 more → `a`$/));
});
