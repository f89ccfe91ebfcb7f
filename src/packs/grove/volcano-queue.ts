import { type Cluster, checkReference } from "../../admission/cluster.ts";
import { defineKind } from "../../admission/kind.ts";
import { defineRule } from "../../admission/rule.ts";
import type { Field } from "../../field/field.ts";
import type { Labels } from "../../field/labels.ts";
import { checkName, dns1123SubdomainFault } from "../../field/names.ts";
import { invalid, type Place, type Problem, quote } from "../../field/problem.ts";
import { NONE } from "../kubernetes/checks.ts";
import { OperatorConfiguration } from "./configuration.ts";
import { PodCliqueSet } from "./kinds.generated.ts";
import { backendOf, schedulerNameOf } from "./schedulers.ts";
import { cliquesOf } from "./set.ts";

const Queue = defineKind<{ status?: { state?: string } }>("scheduling.volcano.sh/v1beta1", "Queue");
export const QUEUE_ANNOTATION = "scheduling.grove.io/volcano-queue";
const DEFAULT_QUEUE = "default";

function queueIn(annotations: Field<Labels>) {
  const { path, value } = annotations.entry(QUEUE_ANNOTATION);
  return { path, value: value?.trim() || undefined };
}

function checkOpen(place: Place, name: string, cluster: Cluster): Problem[] {
  const lookup = cluster.find(Queue, name);
  // Volcano makes this queue itself, so it is not missing just because the inputs lack it.
  if (lookup.state === "absent" && !lookup.certain && name === DEFAULT_QUEUE) return [];
  // A manifest has no state: Volcano's controller opens a new queue.
  const state = lookup.object?.value?.status?.state || "Open";
  if (state !== "Open") return [invalid(place, `the Volcano queue ${quote(name)} is ${quote(state)}, not \`Open\``)];
  const missing = checkReference(place, cluster, { kind: Queue, name });
  return missing.map((problem) => ({ ...problem, reason: "FieldValueInvalid" }));
}

export const volcanoQueue = defineRule({
  id: "grove/volcano-queue",
  isMendedElsewhere: true,
  kind: PodCliqueSet,
  effect: "refused",
  summary: "Under the `volcano` backend, the set and all its cliques name one queue, which exists and is open.",
  reads: [OperatorConfiguration, Queue],
  check(set, { cluster }) {
    const cliques = cliquesOf(set);
    const [first] = cliques;
    if (!first || !backendOf(set, cluster)?.usesVolcanoQueue) return NONE;
    const ofSet = queueIn(set.get("metadata").get("annotations"));
    const ofCliques = cliques.map((clique) => queueIn(clique.get("annotations")));
    const malformed = [ofSet, ...ofCliques].flatMap((queue) => checkName(queue, dns1123SubdomainFault));
    if (malformed.length > 0) return malformed;

    const named = [ofSet, ...ofCliques].find(({ value }) => value);
    const name = named?.value ?? DEFAULT_QUEUE;
    const conflicts = ofCliques.flatMap((queue) => {
      const own = queue.value ?? ofSet.value ?? DEFAULT_QUEUE;
      const message = `this clique goes to the queue ${quote(own)}, but the set's pods must all go to ${quote(name)}`;
      return own === name ? [] : [invalid(queue, message, { help: `put \`${QUEUE_ANNOTATION}\` on the set alone` })];
    });
    return conflicts.length > 0 ? conflicts : checkOpen(named ?? schedulerNameOf(first), name, cluster);
  },
});
