import type { Field } from "../../../field/field.ts";
import { forbidden, type Place, type Problem, quote } from "../../../field/problem.ts";
import type { Quantity } from "../../../field/quantity.ts";
import type {
  LimitRange,
  LimitRangeItem,
  PersistentVolumeClaim,
  PodSpec,
  ResourceRequirements,
} from "../../kubernetes/kinds.generated.ts";
import { allContainers } from "../../kubernetes/pod/all-containers.ts";
import { type Amounts, amountsOf } from "../../kubernetes/pod/requests.ts";
import { largestShare, podTotal, type Side } from "../totals.ts";

/** A container, a pod or a claim, as a LimitRange measures it. */
interface Measured extends Readonly<Record<Side, Amounts>> {
  readonly noun: "container" | "pod" | "claim";
  placeOf(side: Side, resource: string): Place;
}

const SINGULAR = { requests: "request", limits: "limit" } as const;

/** The side that a bound needs, the other side, and on which side of the bound a fault lies. */
const BOUNDS = [
  { bound: "min", needs: "requests", other: "limits", beyond: -1, word: "least" },
  { bound: "max", needs: "limits", other: "requests", beyond: 1, word: "most" },
] as const;

const amountIn = (subject: Measured, side: Side, resource: string) => subject[side].get(resource)?.roundedToMillis();

function* checkRatio(subject: Measured, resource: string, most: Quantity, range: string): Iterable<Problem> {
  const [request, limit] = [amountIn(subject, "requests", resource), amountIn(subject, "limits", resource)];
  const rule = `${range} allows a ${subject.noun} a ${quote(resource)} limit of ${most} times its request at most`;
  if (!request?.sign) yield forbidden(subject.placeOf("requests", resource), `${rule}, so it needs a request above 0`);
  else if (!limit?.sign) yield forbidden(subject.placeOf("limits", resource), `${rule}, so it needs a limit above 0`);
  // In floating point and in this order, as the API server reckons.
  else if ((Number(limit.millis) / Number(request.millis)) * 1000 > Number(most.millis)) {
    yield forbidden(subject.placeOf("limits", resource), `${rule}, but they are ${limit} and ${request}`);
  }
}

function* checkItem(subject: Measured, item: LimitRangeItem, range: string): Iterable<Problem> {
  for (const { bound, needs, other, beyond, word } of BOUNDS) {
    for (const [resource, edge] of amountsOf(item[bound])) {
      const rule = `${range} allows a ${subject.noun} ${edge} of ${quote(resource)} at ${word}`;
      const side = [needs, other].find(
        (one) => amountIn(subject, one, resource)?.compare(edge.roundedToMillis()) === beyond,
      );
      if (!subject[needs].has(resource)) {
        yield forbidden(subject.placeOf(needs, resource), `${rule}, so it needs a ${SINGULAR[needs]}`);
      } else if (side) {
        const amount = amountIn(subject, side, resource);
        yield forbidden(
          subject.placeOf(side, resource),
          `${rule}, but its ${subject.noun === "claim" ? "request" : SINGULAR[side]} is ${amount}`,
        );
      }
    }
  }
  if (subject.noun === "claim") return;
  for (const [resource, most] of amountsOf(item.maxLimitRequestRatio))
    yield* checkRatio(subject, resource, most, range);
}

function* checkAll(ranges: readonly LimitRange[], subjectsOf: (item: LimitRangeItem) => readonly Measured[]) {
  for (const { metadata, spec } of ranges) {
    const range = `the LimitRange ${quote(metadata?.name)}`;
    for (const item of spec?.limits ?? [])
      for (const subject of subjectsOf(item)) yield* checkItem(subject, item, range);
  }
}

const measureContainer = (resources: Field<ResourceRequirements>): Measured => ({
  noun: "container",
  requests: amountsOf(resources.value?.requests),
  limits: amountsOf(resources.value?.limits),
  placeOf: (side, resource) => resources.get(side).entry(resource),
});

const measurePod = (spec: Field<PodSpec>): Measured => ({
  noun: "pod",
  requests: podTotal(spec.value ?? {}, "requests"),
  limits: podTotal(spec.value ?? {}, "limits"),
  placeOf: (side, resource) => largestShare(spec, side, resource),
});

export function checkPodBounds(spec: Field<PodSpec>, ranges: readonly LimitRange[]): Iterable<Problem> {
  const containers = allContainers(spec).map((container) => measureContainer(container.get("resources")));
  return checkAll(ranges, ({ type }) => (type === "Container" ? containers : type === "Pod" ? [measurePod(spec)] : []));
}

/** A claim's request stands for its limit too. */
export function checkClaimBounds(
  claim: Field<PersistentVolumeClaim>,
  ranges: readonly LimitRange[],
): Iterable<Problem> {
  const written = claim.get("spec").get("resources").get("requests");
  const requests = amountsOf(written.value);
  const subject: Measured = { noun: "claim", requests, limits: requests, placeOf: (_, name) => written.entry(name) };
  return checkAll(ranges, ({ type }) => (type === "PersistentVolumeClaim" ? [subject] : []));
}
