import type { Conversion } from "../../../admission/pack.ts";
import { startsWith, valueAt } from "../../../field/path.ts";
import { clone, isObject, type JsonObject } from "../../../util/json.ts";
import { HorizontalPodAutoscaler } from "../kinds.generated.ts";

/** All that `autoscaling/v1` can say about metrics. */
const CPU_TARGET = "targetCPUUtilizationPercentage";

export const cpuMetric = <T>(averageUtilization: T) => ({
  type: "Resource",
  resource: { name: "cpu", target: { type: "Utilization", averageUtilization } },
});

function toV2({ [CPU_TARGET]: target, ...spec }: JsonObject): JsonObject {
  return target === undefined ? spec : { ...spec, metrics: [cpuMetric(target)] };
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
    const converted = isObject(spec) && { spec: version === "v1" ? toV1(spec) : toV2(spec) };
    return { ...rest, apiVersion: `autoscaling/${version}`, ...converted };
  },
  pathIn: (_sent, path) => (startsWith(path, ["spec", "metrics"]) ? ["spec", CPU_TARGET] : path),
};
