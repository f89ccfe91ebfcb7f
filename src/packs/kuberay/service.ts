import { defineRule } from "../../admission/rule.ts";
import { parseDuration } from "../../field/duration.ts";
import { invalid, quote, required, withConsequence } from "../../field/problem.ts";
import { parseInteger } from "../../field/strconv.ts";
import { inRange, needed, notAllowed, oneOfIfPresent, positive } from "../kubernetes/checks.ts";
import { annotation } from "../operators/metadata.ts";
import { controllerRule, optInRule } from "./checked.ts";
import { checkYamlMapping } from "./embedded-yaml.ts";
import { RayService } from "./kinds.generated.ts";
import { autoscales, clusterSpecOf, headOf } from "./parts.ts";

const TIMEOUT = "ray.io/initializing-timeout";
const INCREMENTAL = "NewClusterWithIncrementalUpgrade";
const upstream = { function: "ValidateRayServiceSpec" };

const timeout = optInRule({
  id: "kuberay/initializing-timeout",
  kind: RayService,
  when: [`metadata.annotations[${TIMEOUT}]`],
  upstream: { function: "validateInitializingTimeout" },
  summary: "A service's initializing timeout is a duration, or a number of seconds, above 0.",
  *check(service) {
    const field = annotation(service, TIMEOUT);
    if (!field.value || (parseDuration(field.value) ?? parseInteger(field.value) ?? 0) > 0) return;
    yield invalid(field, `${quote(field.value)} is neither a duration nor a number of seconds above 0`, {
      help: 'write it as `30m` or `"1800"`',
    });
  },
});

const headService = controllerRule({
  id: "kuberay/head-service",
  kind: RayService,
  upstream,
  summary: "A RayService's head service has no name of its own.",
  check: (service) =>
    notAllowed(headOf(clusterSpecOf(service)).get("headService").get("metadata").get("name"), "in a RayService"),
});

const upgrade = controllerRule({
  id: "kuberay/service-upgrade",
  kind: RayService,
  when: ["spec.upgradeStrategy"],
  upstream,
  summary:
    "An upgrade has a known type. An incremental one needs autoscaling, a gateway class and steps within its surge.",
  *check(service) {
    const strategy = service.get("spec").get("upgradeStrategy");
    yield* oneOfIfPresent(strategy.get("type"), ["NewCluster", INCREMENTAL, "None"]);
    if (strategy.value?.type !== INCREMENTAL) return;
    const options = strategy.get("clusterUpgradeOptions");
    if (!autoscales(clusterSpecOf(service))) {
      yield invalid(options, "an incremental upgrade needs `enableInTreeAutoscaling`");
    }
    if (!options.present) return yield required(options, "an incremental upgrade needs `clusterUpgradeOptions`");
    const surge = options.get("maxSurgePercent");
    yield* inRange(surge, 0, 100);
    yield* inRange(options.get("stepSizePercent"), 0, Math.min(Math.max(surge.value ?? 100, 0), 100));
    yield* [...positive(options.get("intervalSeconds")), ...needed(options.get("gatewayClassName"))];
  },
});

const serveConfig = defineRule({
  id: "kuberay/serve-config",
  kind: RayService,
  effect: "harms",
  summary: "No application is deployed while `serveConfigV2` is not the YAML of a mapping.",
  check: (service) =>
    withConsequence(checkYamlMapping(service.get("spec").get("serveConfigV2")), "no application is deployed"),
});

export const serviceRules = [timeout, headService, upgrade, serveConfig];
