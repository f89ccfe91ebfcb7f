import { defineRule } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import { dns1123LabelFault, pathSegmentFault } from "../../../field/names.ts";
import { invalid, listOf, type Problem, quote, required } from "../../../field/problem.ts";
import { nameOf, needed, neededName, neededOneOf, notAllowed, positive } from "../checks.ts";
import { releaseOf } from "../gates.ts";
import { HorizontalPodAutoscaler, type MetricSpec, type MetricTarget } from "../kinds.generated.ts";
import { containerResourceFault } from "../pod/resource-names.ts";
import { CHECKS_API_VERSION_SINCE, checkApiVersion, checkObjectReference } from "./autoscaler.ts";

/** In the API server's order: it checks only the first that is present. A missing goal is reported at the first. */
const SOURCES = [
  { type: "Object", key: "object", goals: ["averageValue", "value"] },
  { type: "External", key: "external", goals: ["averageValue", "value"] },
  { type: "Pods", key: "pods", goals: ["averageValue"] },
  { type: "Resource", key: "resource", goals: ["averageUtilization", "averageValue"] },
  { type: "ContainerResource", key: "containerResource", goals: ["averageUtilization", "averageValue"] },
] as const;
const TYPES = SOURCES.map(({ type }) => type);

type Source = (typeof SOURCES)[number];

function* checkTarget(target: Field<MetricTarget>, { key, goals }: Source): Iterable<Problem> {
  yield* neededOneOf(target.get("type"), ["Utilization", "Value", "AverageValue"]);
  yield* positive(target.get("averageUtilization"));
  for (const amount of [target.get("value"), target.get("averageValue")]) {
    if ((amount.quantity()?.sign ?? 1) <= 0) yield invalid(amount, `${nameOf(amount)} must be more than 0`);
  }
  const [first, second] = goals.filter((goal) => target.get(goal).present);
  if (first === undefined) yield required(target.get(goals[0]), `the target of this metric needs ${listOf(goals)}`);
  else if (second && key !== "object") yield* notAllowed(target.get(second), `together with \`${first}\``);
}

function* checkSource(metric: Field<MetricSpec>, source: Source): Iterable<Problem> {
  const { key } = source;
  yield* checkTarget(metric.get(key).get("target"), source);
  if (key === "resource") yield* needed(metric.get(key).get("name"));
  else if (key === "containerResource") {
    yield* neededName(metric.get(key).get("name"), containerResourceFault);
    yield* neededName(metric.get(key).get("container"), dns1123LabelFault);
  } else yield* neededName(metric.get(key).get("metric").get("name"), pathSegmentFault);
  if (key === "object") yield* checkObjectReference(metric.get(key).get("describedObject"));
}

export function* checkMetric(metric: Field<MetricSpec>): Iterable<Problem> {
  const named = SOURCES.find(({ type }) => type === metric.value?.type);
  const present = SOURCES.filter(({ key }) => metric.get(key).present);
  yield* neededOneOf(metric.get("type"), TYPES);
  if (present[0]) yield* checkSource(metric, present[0]);
  if (named && !present.includes(named)) {
    yield required(metric.get(named.key), `a metric of type \`${named.type}\` needs \`${named.key}\``);
  }
  for (const source of present.length > 1 ? present : []) {
    if (source !== named) yield* notAllowed(metric.get(source.key), `on a metric of type ${quote(metric.value?.type)}`);
  }
}

export const autoscalerMetrics = defineRule({
  id: "kubernetes/autoscaler-metrics",
  upstream: { function: "validateMetrics" },
  kind: HorizontalPodAutoscaler,
  effect: "refused",
  summary: "An autoscaler's metric has the one source that its type names, with one positive goal.",
  *check(autoscaler, { unchanged, target }) {
    for (const metric of autoscaler.get("spec").get("metrics").items()) {
      yield* checkMetric(metric);
      const described = metric.get("object").get("describedObject").get("apiVersion");
      if (described.present && releaseOf(target) >= CHECKS_API_VERSION_SINCE && !unchanged(described)) {
        yield* checkApiVersion(described, "optional");
      }
    }
  },
});
