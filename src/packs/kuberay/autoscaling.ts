import { forbidden, invalid } from "../../field/problem.ts";
import { notNegative } from "../kubernetes/checks.ts";
import { clusterRule } from "./checked.ts";
import {
  autoscales,
  type ClusterSpec,
  groupsOf,
  headOf,
  podSpecOf,
  rayContainerOf,
  variableOf,
  workersOf,
} from "./parts.ts";
import { needsRay } from "./versions.ts";

const V2_VARIABLE = "RAY_enable_autoscaler_v2";
const START_COMMAND = "KUBERAY_GEN_AUTOSCALER_START_CMD";

const v2VariableOf = (spec: ClusterSpec) => variableOf(rayContainerOf(headOf(spec)), V2_VARIABLE);
const isV2VariableOn = (spec: ClusterSpec) => ["1", "true"].includes(v2VariableOf(spec)?.value?.value ?? "");
export const namesV2 = (spec: ClusterSpec) => spec.value?.autoscalerOptions?.version === "v2";

const options = clusterRule({
  id: "kuberay/autoscaler",
  summary: "The autoscaler's version is chosen once and only with autoscaling, which no suspended group allows.",
  *check(spec) {
    const given = spec.get("autoscalerOptions");
    const [v2, command] = [v2VariableOf(spec), variableOf(given, START_COMMAND)];
    yield* notNegative(given.get("idleTimeoutSeconds"));
    if (command) yield forbidden(command, `\`${START_COMMAND}\` is KubeRay's own to set`);
    if (!autoscales(spec)) {
      if (v2 && isV2VariableOn(spec)) yield forbidden(v2, `\`${V2_VARIABLE}\` needs \`enableInTreeAutoscaling\``);
      return;
    }
    if (v2 && given.get("version").present) {
      yield forbidden(v2, `\`${V2_VARIABLE}\` cannot be given with \`autoscalerOptions.version\``, {
        help: "remove it",
      });
    }
    for (const group of workersOf(spec).filter(({ value }) => value?.suspend)) {
      yield forbidden(group.get("suspend"), "a group cannot be suspended while the cluster autoscales");
    }
  },
});

const restartPolicy = clusterRule({
  id: "kuberay/v2-restart-policy",
  summary: "With autoscaler v2, each template's `restartPolicy` is absent or `Never`.",
  check: (spec) =>
    (autoscales(spec) && namesV2(spec) ? groupsOf(spec) : [])
      .map((group) => podSpecOf(group).get("restartPolicy"))
      .filter(({ value }) => value && value !== "Never")
      .map((field) => invalid(field, "autoscaler v2 needs the `restartPolicy` `Never`")),
});

const v2Fields = clusterRule({
  id: "kuberay/v2-fields",
  summary: "A group's idle timeout and priority need autoscaler v2, and its priority needs Ray 2.56.0.",
  *check(spec) {
    const workers = workersOf(spec);
    const timeouts = workers.map((group) => group.get("idleTimeoutSeconds")).filter(({ present }) => present);
    const priorities = workers.map((group) => group.get("priority")).filter(({ value }) => value);
    yield* timeouts.flatMap(notNegative);
    for (const field of namesV2(spec) || isV2VariableOn(spec) ? [] : [...timeouts, ...priorities]) {
      yield forbidden(field, `a group's \`${field.step}\` needs autoscaler v2`, {
        help: "set `autoscalerOptions.version` to `v2`",
      });
    }
    const [priority] = priorities;
    if (priority) yield* needsRay(spec, 56, "a group's `priority`").map((found) => ({ ...found, path: priority.path }));
  },
});

export const autoscalingRules = [options, restartPolicy, v2Fields];
