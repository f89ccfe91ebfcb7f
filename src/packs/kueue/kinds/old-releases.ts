// What the webhooks of v0.5 and v0.6 refused, and today's CRDs refuse differently or not at all.
import { checkName, dns1035LabelFault, dns1123LabelFault, dns1123SubdomainFault } from "../../../field/names.ts";
import { needed, neededName, optionalName } from "../../kubernetes/checks.ts";
import { immutable } from "../../kubernetes/immutable.ts";
import { checkToleration } from "../../kubernetes/pod/scheduling.ts";
import { AdmissionCheck, ClusterQueue, LocalQueue, ResourceFlavor } from "../kinds.generated.ts";
import { oldWebhookRule } from "../release.ts";
import { checkResourceCounts, flavorsOf } from "./quotas.ts";
import { checkTaintEffects } from "./resource-flavor.ts";

const RECREATE = "in Kueue v0.5 and v0.6, delete the object and create it anew";

const controller = oldWebhookRule({
  id: "kueue/old-check-controller",
  kind: AdmissionCheck,
  summary: "In v0.5 and v0.6, an AdmissionCheck has a `controllerName`, which cannot change.",
  *check(check, { old = check }) {
    const name = check.get("spec").get("controllerName");
    if (!name.value) yield* needed(name, "name the controller that answers this check");
    else yield* immutable(name, old.get("spec").get("controllerName"), RECREATE);
  },
});

const parameters = oldWebhookRule({
  id: "kueue/old-check-parameters",
  kind: AdmissionCheck,
  summary: "In v0.5 and v0.6, an AdmissionCheck's `parameters` name a valid group, kind and object.",
  *check(check) {
    const parameters = check.get("spec").get("parameters");
    if (!parameters.present) return;
    const forms = {
      apiGroup: dns1123SubdomainFault,
      kind: (kind: string) => dns1035LabelFault(kind.toLowerCase()),
      name: dns1123LabelFault,
    };
    for (const key of ["apiGroup", "kind", "name"] as const) {
      const { path, value = "" } = parameters.get(key);
      yield* checkName({ path, value }, forms[key]);
    }
  },
});

const queueShape = oldWebhookRule({
  id: "kueue/old-queue-shape",
  kind: ClusterQueue,
  summary: "In v0.5 and v0.6, cohort and flavor names are subdomains, and a flavor has a quota for each resource.",
  *check(queue) {
    yield* optionalName(queue.get("spec").get("cohortName"), dns1123SubdomainFault);
    for (const flavor of flavorsOf(queue)) yield* checkName(flavor.get("name"), dns1123SubdomainFault);
    yield* checkResourceCounts(queue);
  },
});

const queueingStrategy = oldWebhookRule({
  id: "kueue/old-queueing-strategy",
  kind: ClusterQueue,
  operations: ["UPDATE"],
  summary: "In v0.5 and v0.6, a queue's `queueingStrategy` cannot change.",
  check: (queue, { old = queue }) =>
    immutable(queue.get("spec").get("queueingStrategy"), old.get("spec").get("queueingStrategy"), RECREATE),
});

const localQueueTarget = oldWebhookRule({
  id: "kueue/old-local-queue",
  kind: LocalQueue,
  summary: "In v0.5 and v0.6, a LocalQueue names a ClusterQueue, and cannot move to another.",
  check(queue, { old }) {
    const target = queue.get("spec").get("clusterQueue");
    return old
      ? immutable(target, old.get("spec").get("clusterQueue"), RECREATE)
      : neededName(target, dns1123SubdomainFault);
  },
});

const flavorScheduling = oldWebhookRule({
  id: "kueue/old-flavor-scheduling",
  kind: ResourceFlavor,
  summary: "In v0.5 and v0.6, a flavor's taints have a known effect, and its tolerations are judged as a pod's.",
  *check(flavor) {
    yield* checkTaintEffects(flavor);
    // The key's form has a rule of its own, in every release.
    for (const toleration of flavor.get("spec").get("tolerations").items()) {
      yield* [...checkToleration(toleration)].filter(({ path }) => path.at(-1) !== "key");
    }
  },
});

export const oldReleaseRules = [
  controller,
  parameters,
  queueShape,
  queueingStrategy,
  localQueueTarget,
  flavorScheduling,
];
