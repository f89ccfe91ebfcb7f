import { type Draft, defineMutation, defineRule } from "../../../admission/rule.ts";
import { clone, put } from "../../../util/json.ts";
import {
  type Container,
  LimitRange,
  PersistentVolumeClaim,
  Pod,
  type PodSpec,
} from "../../kubernetes/kinds.generated.ts";
import { containersOf, itemsOf } from "../../kubernetes/pod/defaults.ts";
import { amountsOf } from "../../kubernetes/pod/requests.ts";
import { fieldOf } from "../../kubernetes/workloads/templates.ts";
import { allOf } from "../known.ts";
import { checkClaimBounds, checkPodBounds } from "./bounds.ts";

const RECORD = "kubernetes.io/limit-ranger";
const MAX_ORDERS_TRIED = 8;

const DEFAULTS = [
  { side: "requests", from: "defaultRequest", noun: "request" },
  { side: "limits", from: "default", noun: "limit" },
] as const;

const inNamespace = { reads: [LimitRange], whenKnown: [LimitRange] };

/** Gives what it has set, as the annotation records it. */
function fillContainer(container: Draft<Container>, sort: string, range: LimitRange): string[] {
  const item = range.spec?.limits?.find(({ type }) => type === "Container");
  return DEFAULTS.flatMap(({ side, from, noun }) => {
    const amounts = { ...container.resources?.[side] };
    const missing = Object.entries(item?.[from] ?? {}).filter(([name]) => !Object.hasOwn(amounts, name));
    if (missing.length === 0) return [];
    for (const [name, amount] of missing) put(amounts, name, amount);
    container.resources = { ...container.resources, [side]: amounts };
    return `${missing
      .map(([name]) => name)
      .sort()
      .join(", ")} ${noun} for ${sort} ${container.name}`;
  });
}

const fill = (spec: Draft<PodSpec>, range: LimitRange) => [
  ...itemsOf(spec.containers).flatMap((container) => fillContainer(container, "container", range)),
  ...itemsOf(spec.initContainers).flatMap((container) => fillContainer(container, "init container", range)),
];

function isAdmittedWith(order: readonly LimitRange[], given: Draft<PodSpec>): boolean {
  const spec = clone(given);
  for (const range of order) fill(spec, range);
  const isAboveLimit = containersOf(spec).some(({ resources }) => {
    const limits = amountsOf(resources?.limits);
    return [...amountsOf(resources?.requests)].some(([name, request]) => limits.get(name)?.compare(request) === -1);
  });
  return !isAboveLimit && [...checkPodBounds(fieldOf<PodSpec>(spec), order)].length === 0;
}

/** The API server takes them in no fixed order, so a pod is refused for certain only if no order admits it. */
function kindestOrder(ranges: readonly LimitRange[], spec: Draft<PodSpec>): readonly LimitRange[] {
  if (ranges.length < 2) return ranges;
  const orders = ranges
    .slice(0, MAX_ORDERS_TRIED)
    .map((first) => [first, ...ranges.filter((range) => range !== first)]);
  return orders.find((order) => isAdmittedWith(order, spec)) ?? ranges;
}

export const limitDefaults = defineMutation({
  id: "admission-plugins/limit-range-defaults",
  kind: Pod,
  stage: "plugin",
  operations: ["CREATE"],
  ...inNamespace,
  summary: "A new Pod's containers get the requests and limits that they lack from the LimitRanges of its namespace.",
  apply({ metadata, spec }, { cluster, namespace }) {
    if (!metadata || !spec) return;
    for (const range of kindestOrder(allOf(cluster, LimitRange, namespace), spec)) {
      const filled = fill(spec, range);
      if (filled.length === 0) continue;
      metadata.annotations = { ...metadata.annotations, [RECORD]: `LimitRanger plugin set: ${filled.join("; ")}` };
    }
  },
});

export const podWithinLimits = defineRule({
  id: "admission-plugins/limit-range",
  kind: Pod,
  effect: "refused",
  operations: ["CREATE"],
  ...inNamespace,
  upstream: { function: "PodValidateLimitFunc" },
  summary: "A new Pod, and each of its containers, is within the bounds of every LimitRange of its namespace.",
  check: (pod, { cluster, namespace }) => checkPodBounds(pod.get("spec"), allOf(cluster, LimitRange, namespace)),
});

export const claimWithinLimits = defineRule({
  id: "admission-plugins/claim-limit-range",
  kind: PersistentVolumeClaim,
  effect: "refused",
  ...inNamespace,
  upstream: { function: "PersistentVolumeClaimValidateLimitFunc" },
  summary: "A claim's size is within the bounds of every LimitRange of its namespace.",
  check: (claim, { cluster, namespace, old }) =>
    // A claim that is being deleted must be able to lose its finalizers.
    old?.value?.metadata?.deletionTimestamp ? [] : checkClaimBounds(claim, allOf(cluster, LimitRange, namespace)),
});
