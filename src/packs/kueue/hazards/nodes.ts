// Flavors and topologies that name labels which no node has.
import type { Cluster } from "../../../admission/cluster.ts";
import { defineRule } from "../../../admission/rule.ts";
import { type Labels, selects } from "../../../field/labels.ts";
import { invalid, listOf, quote } from "../../../field/problem.ts";
import { didYouMean } from "../../../field/suggest.ts";
import { markOfAutoscaler } from "../../../scheduling/nodes/growth.ts";
import { Node } from "../../kubernetes/kinds.generated.ts";
import { AdmissionCheck, ResourceFlavor, Topology } from "../kinds.generated.ts";
import { knowsAll } from "../queues.ts";
import { PARAMETERS_OF } from "../scheduling/activity.ts";

/** `undefined` where nodes are made on demand, or are in other clusters, so that those in sight prove nothing. */
function readNodes(cluster: Cluster): { all: Labels[]; values: Map<string, Set<string>> } | undefined {
  const isSupplied = cluster
    .list(AdmissionCheck)
    .some(({ value }) => PARAMETERS_OF.has(value?.spec?.controllerName ?? ""));
  if (isSupplied || !knowsAll(Node, cluster) || markOfAutoscaler(cluster)) return undefined;
  const all = cluster.list(Node).map(({ value }) => value?.metadata?.labels ?? {});
  const values = new Map<string, Set<string>>();
  for (const [key, value] of all.flatMap((labels) => Object.entries(labels)))
    values.set(key, (values.get(key) ?? new Set<string>()).add(value));
  return { all, values };
}

const shared = { effect: "harms", reads: [Node, AdmissionCheck], whenKnown: [Node] } as const;

const flavorWithoutNodes = defineRule({
  id: "kueue/flavor-without-nodes",
  kind: ResourceFlavor,
  ...shared,
  when: ["spec.nodeLabels"],
  summary: "Kueue admits jobs to a flavor whose labels no node has, and their pods then stay pending.",
  *check(flavor, { cluster }) {
    const [field, nodes] = [flavor.get("spec").get("nodeLabels"), cluster.derive(readNodes)];
    if (!nodes || nodes.all.some((labels) => selects({ matchLabels: field.value }, labels))) return;
    const consequence = "so the pods of this flavor have nowhere to run";
    const [key, label] = field.entries().find(([name, { value = "" }]) => !nodes.values.get(name)?.has(value)) ?? [];
    if (key === undefined || !label) return yield invalid(field, `no node has all of these labels, ${consequence}`);
    const known = nodes.values.get(key);
    const help = known
      ? (didYouMean(label.value ?? "", known) ?? `the nodes have ${listOf([...known], "and")}`)
      : didYouMean(key, nodes.values.keys());
    yield invalid(label, `no node has the label ${quote(`${key}: ${label.value}`)}, ${consequence}`, { help });
  },
});

const topologyWithoutNodes = defineRule({
  id: "kueue/topology-without-nodes",
  kind: Topology,
  ...shared,
  summary: "Kueue places pods only on nodes that have the label of every level.",
  *check(topology, { cluster }) {
    const [field, nodes] = [topology.get("spec").get("levels"), cluster.derive(readNodes)];
    const levels = field.items().map((level) => level.get("nodeLabel"));
    if (!nodes || nodes.all.some((labels) => levels.every(({ value = "" }) => Object.hasOwn(labels, value)))) return;
    const consequence = "so nothing is admitted to the flavors of this topology";
    const lacking = levels.find(({ value = "" }) => !nodes.values.has(value));
    if (!lacking) return yield invalid(field, `no node has the labels of all levels, ${consequence}`);
    yield invalid(lacking, `no node has the label ${quote(lacking.value)}, ${consequence}`, {
      help: didYouMean(lacking.value ?? "", nodes.values.keys()),
    });
  },
});

export const nodeHazards = [flavorWithoutNodes, topologyWithoutNodes];
