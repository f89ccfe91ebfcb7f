import type { Conversion } from "../../../admission/pack.ts";
import { startsWith, valueAt } from "../../../field/path.ts";
import { clone, isObject, type JsonObject } from "../../../util/json.ts";
import { HorizontalPodAutoscaler } from "../kinds.generated.ts";
import { annotatedBehavior, annotatedMetrics } from "./annotations.ts";

/** All that `autoscaling/v1` can say about metrics. */
const CPU_TARGET = "targetCPUUtilizationPercentage";

export const cpuMetric = <T>(averageUtilization: T) => ({
  type: "Resource",
  resource: { name: "cpu", target: { type: "Utilization", averageUtilization } },
});

function toV2({ [CPU_TARGET]: target, ...spec }: JsonObject, autoscaler: JsonObject): JsonObject {
  const metrics = [...annotatedMetrics(autoscaler), ...(target === undefined ? [] : [cpuMetric(target)])];
  const behavior = annotatedBehavior(autoscaler);
  return { ...spec, ...(metrics.length > 0 && { metrics }), ...(behavior && { behavior }) };
}

function toV1({ metrics, behavior: _behavior, ...spec }: JsonObject): JsonObject {
  const target = (Array.isArray(metrics) ? metrics : [])
    .filter((metric) => valueAt(metric, ["resource", "name"]) === "cpu")
    .map((metric) => valueAt(metric, ["resource", "target", "averageUtilization"]))
    .find((utilization) => utilization !== undefined);
  return target === undefined ? spec : { ...spec, [CPU_TARGET]: target };
}

/** The status is left out: the two versions spell it differently, and no rule reads it. */
export const autoscalerConversion: Conversion = {
  hub: HorizontalPodAutoscaler,
  convert(object, version) {
    if (version !== "v1" && version !== "v2") return undefined;
    const { spec, status: _status, ...rest } = clone(object);
    const converted = isObject(spec) && { spec: version === "v1" ? toV1(spec) : toV2(spec, rest) };
    return { ...rest, apiVersion: `autoscaling/${version}`, ...converted };
  },
  pathIn: (sent, path) =>
    startsWith(path, ["spec", "metrics", annotatedMetrics(sent).length]) ? ["spec", CPU_TARGET] : path,
};
