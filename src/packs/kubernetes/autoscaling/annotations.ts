// `autoscaling/v1` keeps what it has no field for in two annotations. The API server ignores one that it cannot read.
import { textAt } from "../../../field/path.ts";
import { isObject, type Json, type JsonObject } from "../../../util/json.ts";
import { decodeAs, parseAnnotation } from "../json-annotation.ts";
import { HorizontalPodAutoscaler } from "../kinds.generated.ts";

const annotated = (autoscaler: JsonObject, field: string) =>
  parseAnnotation(textAt(autoscaler, "metadata", "annotations", `autoscaling.alpha.kubernetes.io/${field}`));

const defined = (fields: Record<string, Json | undefined>): JsonObject =>
  Object.fromEntries(Object.entries(fields).flatMap(([key, value]) => (value === undefined ? [] : [[key, value]])));

function ofResource({ name, container, targetAverageUtilization, targetAverageValue }: JsonObject): JsonObject {
  const type = targetAverageUtilization === undefined ? "AverageValue" : "Utilization";
  const target = defined({ type, averageUtilization: targetAverageUtilization, averageValue: targetAverageValue });
  return defined({ name, container, target });
}

/** Each source of a metric, from its form in `v1` to that in `v2`. */
const SOURCES: Readonly<Record<string, (source: JsonObject) => JsonObject>> = {
  resource: ofResource,
  containerResource: ofResource,
  pods: ({ metricName, selector, targetAverageValue = "0" }) => ({
    metric: defined({ name: metricName, selector }),
    target: { type: "AverageValue", averageValue: targetAverageValue },
  }),
  object: ({ target = {}, metricName, selector, targetValue, averageValue }) => ({
    describedObject: target,
    metric: defined({ name: metricName, selector }),
    target: defined(
      averageValue === undefined
        ? { type: "Value", value: targetValue ?? "0" }
        : { type: "AverageValue", averageValue },
    ),
  }),
  external: ({ metricName, metricSelector, targetValue, targetAverageValue }) => ({
    metric: defined({ name: metricName, selector: metricSelector }),
    target: defined({
      type: targetValue === undefined ? "AverageValue" : "Value",
      value: targetValue,
      averageValue: targetAverageValue,
    }),
  }),
};

function toV2(metric: Json): Json {
  if (!isObject(metric)) return metric;
  const sources = Object.entries(SOURCES).map(([key, convert]) => {
    const source = metric[key];
    return [key, isObject(source) ? convert(source) : source];
  });
  return defined({ type: metric.type, ...Object.fromEntries(sources) });
}

export function annotatedMetrics(autoscaler: JsonObject): Json[] {
  const written = annotated(autoscaler, "metrics");
  const metrics = Array.isArray(written) && decodeAs(written.map(toV2), HorizontalPodAutoscaler, ["spec", "metrics"]);
  return Array.isArray(metrics) ? metrics : [];
}

/** Unlike the field, it gets no defaults. */
export function annotatedBehavior(autoscaler: JsonObject): Json | undefined {
  const written = annotated(autoscaler, "behavior");
  return isObject(written) ? decodeAs(written, HorizontalPodAutoscaler, ["spec", "behavior"]) : undefined;
}
