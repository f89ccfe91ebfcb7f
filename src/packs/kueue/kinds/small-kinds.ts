// The kinds that have no webhook: all their rules are the CRD's.
import type { Field } from "../../../field/field.ts";
import { invalid, type Problem, quote } from "../../../field/problem.ts";
import { equal } from "../../../util/json.ts";
import { exactlyOneOf, nameOf, type Problems, unique } from "../../kubernetes/checks.ts";
import { AdmissionCheck, LocalQueue, MultiKueueCluster, MultiKueueConfig, Topology } from "../kinds.generated.ts";
import { crdRule, HUB } from "../release.ts";
import { releaseOf } from "../version.ts";

const HOSTNAME = "kubernetes.io/hostname";

/** A CEL rule has only this reason. */
const asInvalid = (problems: Problems) => problems.map((p): Problem => ({ ...p, reason: "FieldValueInvalid" }));

/** A CEL rule on a field compares it only if both the old and the new object have it. */
function checkKept(field: Field<unknown>, stored: unknown, kind: string): Problem[] {
  if (!field.present || stored === undefined || equal(field.value, stored)) return [];
  const from = typeof stored === "string" ? ` from ${quote(stored)}` : "";
  return [
    invalid(field, `${nameOf(field)} cannot be changed${from}`, { help: `delete the ${kind} and create it anew` }),
  ];
}

const localQueueTarget = crdRule({
  id: "kueue/local-queue-immutable",
  kind: LocalQueue,
  operations: ["UPDATE"],
  summary: "A LocalQueue cannot move to another ClusterQueue.",
  check: (queue, { old }) =>
    checkKept(queue.get("spec").get("clusterQueue"), old?.value?.spec?.clusterQueue, LocalQueue.kind),
});

const checkController = crdRule({
  id: "kueue/check-controller-immutable",
  kind: AdmissionCheck,
  operations: ["UPDATE"],
  summary: "An AdmissionCheck keeps its `controllerName`.",
  check: (check, { old }) =>
    checkKept(check.get("spec").get("controllerName"), old?.value?.spec?.controllerName, AdmissionCheck.kind),
});

const topologyLevels = crdRule({
  id: "kueue/topology-levels",
  kind: Topology,
  summary: "The levels of a Topology are distinct, and `kubernetes.io/hostname` can only be the last.",
  *check(topology, { unchanged }) {
    const levels = topology.get("spec").get("levels");
    if (unchanged(levels)) return;
    const labels = levels.items().map((level) => level.get("nodeLabel"));
    yield* asInvalid(unique(labels, "level"));
    const host = labels.find(({ value }) => value === HOSTNAME);
    if (host && labels.at(-1)?.value !== HOSTNAME) {
      yield invalid(host, `\`${HOSTNAME}\` can only be the last level`, {
        help: "order levels from widest to narrowest",
      });
    }
  },
});

const topologyFrozen = crdRule({
  id: "kueue/topology-immutable",
  kind: Topology,
  operations: ["UPDATE"],
  summary: "The levels of a Topology cannot change, except from v0.20 while `kubernetes.io/hostname` stays the last.",
  check(topology, { old, target }) {
    const [levels, stored] = [topology.get("spec").get("levels"), old?.value?.spec?.levels];
    const endsInHosts = [levels.value, stored].every((list) => list?.at(-1)?.nodeLabel === HOSTNAME);
    return endsInHosts && releaseOf(target).isAtLeast("0.20") ? [] : checkKept(levels, stored, Topology.kind);
  },
});

const distinctClusters = crdRule({
  id: "kueue/multikueue-repeated-cluster",
  kind: MultiKueueConfig,
  version: HUB,
  summary: "A MultiKueueConfig names each cluster once.",
  check(config, { unchanged }) {
    const clusters = config.get("spec").get("clusters");
    return unchanged(clusters) ? [] : asInvalid(unique(clusters.items(), "cluster"));
  },
});

const oneClusterSource = crdRule({
  id: "kueue/multikueue-cluster-source",
  kind: MultiKueueCluster,
  version: HUB,
  summary: "A MultiKueueCluster has exactly one of `kubeConfig` and `clusterProfileRef`.",
  check(cluster, { unchanged }) {
    const source = cluster.get("spec").get("clusterSource");
    if (!source.present || unchanged(source)) return [];
    return asInvalid(exactlyOneOf(source, ["kubeConfig", "clusterProfileRef"]));
  },
});

export const smallKindRules = [
  localQueueTarget,
  checkController,
  topologyLevels,
  topologyFrozen,
  distinctClusters,
  oneClusterSource,
];
