// Queues that are admitted, and then admit nothing.
import { type Cluster, checkReference } from "../../../admission/cluster.ts";
import type { Kind } from "../../../admission/kind.ts";
import { defineRule } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import { invalid, listOf, type Problem, quote, required } from "../../../field/problem.ts";
import { Namespace } from "../../kubernetes/kinds.generated.ts";
import { GROUP, MULTIKUEUE, PROVISIONING_REQUEST } from "../keys.ts";
import { checksOf } from "../kinds/cluster-queue.ts";
import { flavorNamesOf, flavorsOf } from "../kinds/quotas.ts";
import { AdmissionCheck, ClusterQueue, LocalQueue, ResourceFlavor, Topology } from "../kinds.generated.ts";
import { selectsNamespace } from "../namespaces.ts";
import { lacksParameters, PARAMETERS_OF } from "../scheduling/activity.ts";

const QUEUE_INACTIVE = "so the whole queue is inactive";
const PARAMETER_KINDS = [...PARAMETERS_OF.values()];

/** A field that names a cluster-scoped object. */
export const checkExists = (field: Field<string>, kind: Kind, cluster: Cluster, consequence: string): Problem[] =>
  field.value ? checkReference(field, cluster, { kind, name: field.value }, consequence) : [];

const noSelector = defineRule({
  id: "kueue/no-namespace-selector",
  kind: ClusterQueue,
  effect: "harms",
  summary: "A ClusterQueue without a `namespaceSelector` admits nothing.",
  *check(queue) {
    const selector = queue.get("spec").get("namespaceSelector");
    if (selector.present) return;
    yield required(selector, "without a `namespaceSelector`, the queue admits workloads from no namespace", {
      help: "write `namespaceSelector: {}` to select all namespaces",
    });
  },
});

const missingFlavor = defineRule({
  id: "kueue/missing-flavor",
  kind: ClusterQueue,
  effect: "harms",
  reads: [ResourceFlavor],
  summary: "A ClusterQueue is inactive while one of its flavors does not exist.",
  check: (queue, { cluster }) =>
    flavorsOf(queue).flatMap((flavor) => checkExists(flavor.get("name"), ResourceFlavor, cluster, QUEUE_INACTIVE)),
});

const missingCheck = defineRule({
  id: "kueue/missing-check",
  kind: ClusterQueue,
  effect: "harms",
  reads: [AdmissionCheck],
  summary: "A ClusterQueue is inactive while one of its admission checks does not exist.",
  check: (queue, { cluster }) =>
    checksOf(queue).flatMap((check) => checkExists(check.get("name"), AdmissionCheck, cluster, QUEUE_INACTIVE)),
});

const multiKueueChecks = defineRule({
  id: "kueue/multikueue-checks",
  kind: ClusterQueue,
  effect: "harms",
  reads: [AdmissionCheck],
  summary:
    "A ClusterQueue is inactive unless its MultiKueue check is the only one, on all flavors, with no provisioning.",
  *check(queue, { cluster }) {
    const checksBy = (controller: string) =>
      checksOf(queue).filter(
        ({ value }) =>
          cluster.find(AdmissionCheck, value?.name ?? "").object?.value?.spec?.controllerName === controller,
      );
    const [first, ...others] = checksBy(MULTIKUEUE);
    if (!first) return;
    const { name, onFlavors = [] } = first.value ?? {};
    for (const other of others.filter(({ value }) => value?.name !== name)) {
      yield invalid(other, `${listOf([name, other.value?.name], "and")} are both MultiKueue checks, ${QUEUE_INACTIVE}`);
    }
    for (const other of checksBy(PROVISIONING_REQUEST)) {
      const message = `${quote(other.value?.name)} provisions nodes beside the MultiKueue check ${quote(name)}`;
      yield invalid(other, `${message}, ${QUEUE_INACTIVE}`, { help: "move it to the queues of the worker clusters" });
    }
    const covered = new Set(onFlavors);
    const leftOut = [...flavorNamesOf(queue)].filter((flavor) => !covered.has(flavor));
    if (covered.size === 0 || leftOut.length === 0) return;
    const message = `the MultiKueue check leaves out ${listOf(leftOut, "and")}, ${QUEUE_INACTIVE}`;
    yield invalid(first.get("onFlavors"), message, { help: "remove `onFlavors`" });
  },
});

const missingParameters = defineRule({
  id: "kueue/missing-check-parameters",
  kind: AdmissionCheck,
  effect: "harms",
  reads: PARAMETER_KINDS,
  summary: "An AdmissionCheck is inactive while the configuration that it names does not exist.",
  check(check, { cluster }) {
    const parameters = check.get("spec").get("parameters");
    const kind = PARAMETER_KINDS.find((known) => known.kind === parameters.value?.kind);
    if (!kind || parameters.value?.apiGroup !== GROUP) return [];
    return checkExists(parameters.get("name"), kind, cluster, "so this check and its queues are inactive");
  },
});

const wrongParameters = defineRule({
  id: "kueue/wrong-check-parameters",
  kind: AdmissionCheck,
  effect: "harms",
  summary:
    "A check of one of Kueue's own controllers is inactive unless `parameters` names that controller's configuration.",
  *check(check) {
    const { value = {} } = check;
    if (!lacksParameters(value)) return;
    const [parameters, kind] = [
      check.get("spec").get("parameters"),
      PARAMETERS_OF.get(value.spec?.controllerName ?? "")?.kind,
    ];
    const message = `\`parameters\` does not name a ${kind}, so this check and its queues are inactive`;
    yield (parameters.present ? invalid : required)(parameters, message, {
      help: `give \`apiGroup: ${GROUP}\`, \`kind: ${kind}\` and its \`name\``,
    });
  },
});

const noController = defineRule({
  id: "kueue/check-without-controller",
  kind: AdmissionCheck,
  effect: "harms",
  summary: "An AdmissionCheck with no `controllerName`, which v0.6 refused, is admitted and never becomes active.",
  *check(check) {
    const controller = check.get("spec").get("controllerName");
    if (controller.value) return;
    yield required(controller, "no controller answers a check without a `controllerName`, so its queues are inactive", {
      help: `name the controller, such as \`${PROVISIONING_REQUEST}\``,
    });
  },
});

const missingTopology = defineRule({
  id: "kueue/missing-topology",
  kind: ResourceFlavor,
  effect: "harms",
  reads: [Topology],
  summary: "The queues that use a flavor are inactive while its Topology does not exist.",
  check: (flavor, { cluster }) =>
    checkExists(flavor.get("spec").get("topologyName"), Topology, cluster, "so the queues of this flavor are inactive"),
});

const localQueueTarget = defineRule({
  id: "kueue/unusable-cluster-queue",
  kind: LocalQueue,
  effect: "harms",
  reads: [ClusterQueue, Namespace],
  summary: "A LocalQueue admits nothing unless it names a ClusterQueue that exists and selects its namespace.",
  *check(queue, { cluster, namespace }) {
    const target = queue.get("spec").get("clusterQueue");
    if (!target.value) return yield required(target, "a LocalQueue without a `clusterQueue` admits nothing");
    yield* checkExists(target, ClusterQueue, cluster, "so this queue admits nothing");
    const selector = cluster.find(ClusterQueue, target.value).object?.value?.spec?.namespaceSelector;
    if (!selector || selectsNamespace(selector, namespace, cluster) !== false) return;
    const message = `the ClusterQueue ${quote(target.value)} does not select the namespace ${quote(namespace)}`;
    yield invalid(target, `${message}, so this queue admits nothing`, {
      help: "label the namespace, or widen the ClusterQueue's `namespaceSelector`",
    });
  },
});

export const queueHazards = [
  noSelector,
  missingFlavor,
  missingCheck,
  multiKueueChecks,
  missingParameters,
  wrongParameters,
  noController,
  missingTopology,
  localQueueTarget,
];
