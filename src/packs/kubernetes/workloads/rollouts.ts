import { defineMutation, defineRule } from "../../../admission/rule.ts";
import { invalid } from "../../../field/problem.ts";
import { amountOf, countOrPercent, notAllowed, oneOf } from "../checks.ts";
import { DaemonSet, Deployment } from "../kinds.generated.ts";

const STUCK = "`maxUnavailable` and `maxSurge` cannot both be 0: no pod could ever be replaced";

export const deploymentDefaults = defineMutation({
  id: "kubernetes/deployment-defaults",
  kind: Deployment,
  stage: "default",
  summary: "A Deployment rolls out a quarter of its pods at a time, within ten minutes.",
  apply({ spec }) {
    if (!spec) return;
    spec.progressDeadlineSeconds ??= 600;
    spec.strategy ??= {};
    spec.strategy.type ||= "RollingUpdate";
    if (spec.strategy.type !== "RollingUpdate") return;
    spec.strategy.rollingUpdate = { maxSurge: "25%", maxUnavailable: "25%", ...spec.strategy.rollingUpdate };
  },
});

export const deploymentRollout = defineRule({
  id: "kubernetes/deployment-rollout",
  upstream: { function: "ValidateDeploymentStrategy" },
  kind: Deployment,
  effect: "refused",
  summary: "A Deployment's strategy can make progress, and its deadline is longer than its ready time.",
  *check(deployment) {
    const spec = deployment.get("spec");
    const type = spec.get("strategy").get("type");
    const rolling = spec.get("strategy").get("rollingUpdate");
    yield* oneOf(type, ["RollingUpdate", "Recreate"]);
    if (type.value === "Recreate") yield* notAllowed(rolling, "with `type: Recreate`", "set it to `null`");
    if (type.value === "RollingUpdate") {
      const [surge, unavailable] = [rolling.get("maxSurge"), rolling.get("maxUnavailable")];
      yield* countOrPercent(surge);
      yield* countOrPercent(unavailable, 100);
      if (amountOf(surge) === 0 && amountOf(unavailable) === 0) yield invalid(unavailable, STUCK);
    }
    const { progressDeadlineSeconds = 600, minReadySeconds = 0 } = spec.value ?? {};
    const least = Math.max(minReadySeconds, -1);
    if (progressDeadlineSeconds > least) return;
    const message = `the progress deadline of ${progressDeadlineSeconds} seconds must be longer than \`minReadySeconds\`, which is ${minReadySeconds}`;
    yield invalid(spec.get("progressDeadlineSeconds"), message);
  },
});

export const daemonSetDefaults = defineMutation({
  id: "kubernetes/daemon-set-defaults",
  kind: DaemonSet,
  stage: "default",
  summary: "A DaemonSet replaces its pods one node at a time.",
  apply({ spec }) {
    if (!spec) return;
    spec.updateStrategy ??= {};
    spec.updateStrategy.type ||= "RollingUpdate";
    if (spec.updateStrategy.type !== "RollingUpdate") return;
    spec.updateStrategy.rollingUpdate = { maxSurge: 0, maxUnavailable: 1, ...spec.updateStrategy.rollingUpdate };
  },
});

export const daemonSetRollout = defineRule({
  id: "kubernetes/daemon-set-rollout",
  upstream: { function: "ValidateDaemonSetUpdateStrategy" },
  kind: DaemonSet,
  effect: "refused",
  summary: "A DaemonSet's rolling update either surges or takes pods down, and not both.",
  *check(daemonSet) {
    const strategy = daemonSet.get("spec").get("updateStrategy");
    yield* oneOf(strategy.get("type"), ["RollingUpdate", "OnDelete"]);
    if (strategy.value?.type !== "RollingUpdate") return;
    const rolling = strategy.get("rollingUpdate");
    const [surge, unavailable] = [rolling.get("maxSurge"), rolling.get("maxUnavailable")];
    yield* countOrPercent(surge, 100);
    yield* countOrPercent(unavailable, 100);
    if (amountOf(surge) === 0 && amountOf(unavailable) === 0) yield invalid(unavailable, STUCK);
    if (amountOf(surge) && amountOf(unavailable)) {
      yield invalid(surge, "a DaemonSet cannot have both `maxSurge` and `maxUnavailable` above 0", {
        help: "set `maxUnavailable: 0`; it defaults to 1",
      });
    }
  },
});
