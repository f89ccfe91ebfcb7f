// The sections that say how workloads are admitted, evicted and kept.
import { invalid, notSupported, required } from "../../../field/problem.ts";
import { neededOneOf, notNegative, oneOfIfPresent } from "../../kubernetes/checks.ts";
import { HUB } from "../release.ts";
import { DEFAULT_STRATEGIES } from "./kind.ts";
import { configurationRule, durationOf, notNegativeDuration } from "./rule.ts";

const podsReady = configurationRule({
  id: "kueue/config-wait-for-pods-ready",
  when: ["waitForPodsReady"],
  since: "0.6",
  summary: "`waitForPodsReady` has no negative time or count, and requeues by `Creation` or `Eviction`.",
  *check(config, { release, isOn, definition }) {
    const section = config.get("waitForPodsReady");
    if (!section.present || isOn("DisableWaitForPodsReady")) return;
    const timeout = section.get("timeout");
    if (definition.version === HUB && !release.isAtLeast("0.19") && durationOf(timeout) === 0n) {
      yield required(timeout, `the manager of ${release} does not start without a \`timeout\``);
    }
    yield* notNegativeDuration(timeout);
    yield* notNegativeDuration(section.get("recoveryTimeout"));
    const strategy = section.get("requeuingStrategy");
    yield* oneOfIfPresent(strategy.get("timestamp"), ["Creation", "Eviction"]);
    for (const key of ["backoffLimitCount", "backoffBaseSeconds", "backoffMaxSeconds"] as const) {
      yield* notNegative(strategy.get(key));
    }
  },
});

const [FINAL, INITIAL] = DEFAULT_STRATEGIES;

const fairSharing = configurationRule({
  id: "kueue/config-fair-sharing",
  when: ["fairSharing", "admissionFairSharing"],
  since: "0.7",
  summary: "Fair sharing lists one or both preemption strategies, in their order, and has no negative time or weight.",
  *check(config) {
    const strategies = config.get("fairSharing").get("preemptionStrategies");
    const help = `use \`[${FINAL}, ${INITIAL}]\`, or one of the two`;
    const unknown = strategies.items().flatMap((strategy) => neededOneOf(strategy, DEFAULT_STRATEGIES));
    if (unknown.length > 0) yield* unknown;
    else if (!strategies.value?.length) {
      if (config.value?.fairSharing) yield required(strategies, "`preemptionStrategies` is required", { help });
    } else if (strategies.value.length > 1 && strategies.value.join() !== DEFAULT_STRATEGIES.join()) {
      yield notSupported(strategies, "the manager takes each strategy once, and in one order only", { help });
    }
    const usage = config.get("admissionFairSharing");
    yield* notNegativeDuration(usage.get("usageHalfLifeTime"));
    yield* notNegativeDuration(usage.get("usageSamplingInterval"));
    for (const [, weight] of usage.get("resourceWeights").entries()) yield* notNegative(weight);
  },
});

const retention = configurationRule({
  id: "kueue/config-retention",
  when: ["objectRetentionPolicies"],
  summary: "Workloads are not kept for a negative time.",
  *check(config) {
    const workloads = config.get("objectRetentionPolicies").get("workloads");
    yield* notNegativeDuration(workloads.get("afterFinished"));
    yield* notNegativeDuration(workloads.get("afterDeactivatedByKueue"));
  },
});

const quotaCheck = configurationRule({
  id: "kueue/config-quota-check",
  when: ["resources.quotaCheckStrategy"],
  summary: "`quotaCheckStrategy` is `BlockUndeclared`, or `IgnoreUndeclared` with no excluded prefixes.",
  *check(config, { isOn }) {
    if (!isOn("QuotaCheckStrategy")) return;
    const resources = config.get("resources");
    const strategy = resources.get("quotaCheckStrategy");
    yield* oneOfIfPresent(strategy, ["BlockUndeclared", "IgnoreUndeclared"]);
    if (strategy.value === "IgnoreUndeclared" && resources.value?.excludeResourcePrefixes?.length) {
      yield invalid(strategy, "the manager does not start with both `IgnoreUndeclared` and `excludeResourcePrefixes`", {
        help: "remove the prefixes: a resource that no queue covers is ignored already",
      });
    }
  },
});

export const admissionRules = [podsReady, fairSharing, retention, quotaCheck];
