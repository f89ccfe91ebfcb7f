// The older way to nest queues: a path and its weights, in two annotations.
import type { Cluster } from "../../../admission/cluster.ts";
import { defineRule } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import { invalid, quote } from "../../../field/problem.ts";
import { parseGoFloat } from "../../../field/strconv.ts";
import { Queue } from "../kinds.generated.ts";
import { webhookRule } from "../webhooks.ts";

const PATH = "volcano.sh/hierarchy";
const WEIGHTS = "volcano.sh/hierarchy-weights";

/** Volcano looks only at the first four letters. */
export function rootHierarchy(annotations: Record<string, string>): void {
  const { [PATH]: path, [WEIGHTS]: weights } = annotations;
  if (!path || !weights || path.startsWith("root")) return;
  annotations[PATH] = `root/${path}`;
  annotations[WEIGHTS] = `1/${weights}`;
}

function hierarchyOf(queue: Field<Queue>) {
  const annotations = queue.get("metadata").get("annotations");
  const [path, weights] = [annotations.entry(PATH), annotations.entry(WEIGHTS)];
  const split = ({ value = "" }: Field<string>) => value.split("/");
  return { name: queue.value?.metadata?.name ?? "", path, weights, parts: split(path), numbers: split(weights) };
}

/** A trie of all queues' paths. */
interface Branch {
  readonly next: Map<string, Branch>;
  /** The queues whose path ends here, and those whose path goes on. */
  readonly ending: string[];
  readonly passing: string[];
}

const newBranch = (): Branch => ({ next: new Map(), ending: [], passing: [] });

function indexPaths(cluster: Cluster): Branch {
  const trunk = newBranch();
  for (const { name, path, parts } of cluster.list(Queue).map(hierarchyOf)) {
    if (!path.value) continue;
    let branch = trunk;
    for (const part of parts) {
      branch.passing.push(name);
      const next = branch.next.get(part) ?? newBranch();
      branch.next.set(part, next);
      branch = next;
    }
    branch.ending.push(name);
  }
  return trunk;
}

/** Another queue whose path is a start of this one, and one whose path starts with this one. */
function neighboursOf(name: string, parts: readonly string[], cluster: Cluster) {
  const isOther = (other: string) => other !== name;
  let branch: Branch | undefined = cluster.derive(indexPaths);
  let above: string | undefined;
  for (const part of parts) {
    above ??= branch?.ending.find(isOther);
    branch = branch?.next.get(part);
  }
  return { above, below: branch?.passing.find(isOther) };
}

const annotations = webhookRule({
  id: "volcano/queue-hierarchy",
  upstream: { function: "validateHierarchicalAttributes" },
  kind: Queue,
  effect: "refused",
  summary: "A hierarchy path has a positive weight for each part, and no other queue's path below it.",
  reads: [Queue],
  *check(queue, { cluster }) {
    const { name, path, weights, parts, numbers } = hierarchyOf(queue);
    if (!path.value && !weights.value) return;
    const bad = numbers.find((text) => (parseGoFloat(text) ?? 0) <= 0);
    if (parts.length !== numbers.length) {
      const message = `the path has ${parts.length} parts, but there are ${weights.value ? numbers.length : "no"} weights`;
      yield invalid(weights, message, { help: "give one weight for each part, separated by `/`" });
    } else if (bad !== undefined) yield invalid(weights, `the weight ${quote(bad)} is not a number above 0`);
    const { below } = neighboursOf(name, parts, cluster);
    if (below) yield invalid(path, `the path of the queue ${quote(below)} lies below ${quote(path.value)}`);
  },
});

const hazards = defineRule({
  id: "volcano/queue-hierarchy-hazard",
  kind: Queue,
  effect: "harms",
  summary: "Hierarchy weights are finite and at least 1, and no path lies below another queue's.",
  reads: [Queue],
  *check(queue, { cluster }) {
    const { name, path, weights, parts, numbers } = hierarchyOf(queue);
    if (!path.value) return;
    for (const text of new Set(numbers)) {
      const weight = parseGoFloat(text) ?? 1;
      if (!Number.isFinite(weight))
        yield invalid(weights, `the weight ${quote(text)} spoils the fair-share arithmetic`);
      else if (weight < 1) yield invalid(weights, `the weight ${quote(text)} counts as 1`);
    }
    const { above } = neighboursOf(name, parts, cluster);
    if (above) yield invalid(path, `this path lies below that of ${quote(above)}, which can then no longer be updated`);
  },
});

export const hierarchyRules = [annotations, hazards];
