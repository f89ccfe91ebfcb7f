import type { Cluster } from "../../admission/cluster.ts";
import { defineRule } from "../../admission/rule.ts";
import { formatCycle } from "../../field/cycle.ts";
import type { Field } from "../../field/field.ts";
import { compilePattern } from "../../field/pattern.ts";
import { invalid, listOf, quote, required } from "../../field/problem.ts";
import { findCycles } from "../../util/graph.ts";
import { equal } from "../../util/json.ts";
import { HyperNode } from "./kinds.generated.ts";
import { webhookRule } from "./webhooks.ts";

const MATCHERS = ["exactMatch", "regexMatch", "labelMatch"] as const;

const membersOf = (hyperNode: Field<HyperNode>) => hyperNode.get("spec").get("members");
const nameOf = (hyperNode: Field<HyperNode>) => hyperNode.value?.metadata?.name ?? "";

/** The fields that name other hypernodes. */
const childrenOf = (hyperNode: Field<HyperNode>) =>
  membersOf(hyperNode)
    .items()
    .filter(({ value }) => value?.type === "HyperNode")
    .map((member) => member.get("selector").get("exactMatch").get("name"))
    .filter(({ present }) => present);

const childNames = (hyperNode: Field<HyperNode>) => childrenOf(hyperNode).map(({ value = "" }) => value);

const selector = defineRule({
  id: "volcano/hyper-node-selector",
  kind: HyperNode,
  effect: "refused",
  restatesCrd: true,
  summary: "A member's selector matches in exactly one way.",
  *check(hyperNode, { unchanged }) {
    for (const member of membersOf(hyperNode).items()) {
      const field = member.get("selector");
      const ways = MATCHERS.filter((key) => field.get(key).present).length;
      if (!field.present || ways === 1 || unchanged(field)) continue;
      yield invalid(field, `a selector needs exactly one of ${listOf(MATCHERS)}, and this one has ${ways || "none"}`);
    }
  },
});

const members = webhookRule({
  id: "volcano/hyper-node-members",
  kind: HyperNode,
  effect: "refused",
  summary: "A hypernode has members, and their patterns compile as RE2.",
  *check(hyperNode) {
    const list = membersOf(hyperNode);
    if (!list.value?.length) yield invalid(list, "a hypernode needs at least one member");
    for (const member of list.items()) {
      const pattern = member.get("selector").get("regexMatch").get("pattern");
      const fault = pattern.value && compilePattern(pattern.value).fault;
      if (fault) yield invalid(pattern, `${quote(pattern.value)} is not an RE2 pattern: ${fault}`);
    }
  },
});

const idleMembers = defineRule({
  id: "volcano/hyper-node-member-ignored",
  kind: HyperNode,
  effect: "harms",
  summary: "A member has a selector, and one of type `HyperNode` has an `exactMatch`.",
  *check(hyperNode) {
    for (const member of membersOf(hyperNode).items()) {
      const field = member.get("selector");
      if (!field.present) yield required(field, "a member without a selector selects nothing");
      else if (member.value?.type === "HyperNode" && !field.value?.exactMatch) {
        const help = "list each hypernode by name";
        yield invalid(field, "Volcano finds a hypernode only by `exactMatch`, and ignores this member", { help });
      }
    }
  },
});

type Edges = ReadonlyMap<string, readonly string[]>;

/** Each name that is on a cycle, with that cycle and its place there. */
function cyclesIn(edges: Edges) {
  const cycles = findCycles(edges.keys(), (name) => edges.get(name) ?? []);
  return new Map(cycles.flatMap((cycle) => cycle.map((name, index) => [name, { cycle, index }] as const)));
}

function indexTopology(cluster: Cluster) {
  const edges: Edges = new Map(cluster.list(HyperNode).map((hyperNode) => [nameOf(hyperNode), childNames(hyperNode)]));
  const parents = new Map<string | undefined, string[]>();
  for (const [parent, children] of edges) {
    for (const child of new Set(children)) {
      const known = parents.get(child) ?? [];
      known.push(parent);
      parents.set(child, known);
    }
  }
  return { edges, parents, cycles: cyclesIn(edges) };
}

const NOT_READY = "so no job with a network topology is scheduled";

const tree = defineRule({
  id: "volcano/hyper-node-tree",
  kind: HyperNode,
  effect: "harms",
  summary: "Hypernodes form a tree: none contains itself, and none has two parents.",
  reads: [HyperNode],
  *check(hyperNode, { cluster }) {
    const [name, children] = [nameOf(hyperNode), childrenOf(hyperNode)];
    if (children.length === 0) return;
    const { edges, parents, cycles } = cluster.derive(indexTopology);
    for (const child of children) {
      const other = parents.get(child.value)?.find((parent) => parent !== name);
      if (other) yield invalid(child, `${quote(child.value)} is a member of ${quote(other)} too, ${NOT_READY}`);
    }
    // The index has this very hypernode if it is one of the inputs, but not if it is a lone request.
    const names = childNames(hyperNode);
    const found = (equal(edges.get(name), names) ? cycles : cyclesIn(new Map(edges).set(name, names))).get(name);
    if (!found) return;
    const next = children.find(({ value }) => value === (found.cycle[found.index + 1] ?? found.cycle[0]));
    const message = `the hypernodes contain each other, ${NOT_READY}: ${formatCycle(found.cycle, found.index)}`;
    yield invalid(next ?? membersOf(hyperNode), message);
  },
});

export const hyperNodeRules = [selector, members, idleMembers, tree];
