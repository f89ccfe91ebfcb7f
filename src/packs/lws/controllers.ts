// A set is a StatefulSet of leaders, and for each leader a StatefulSet of workers. A role is a set.
import { type Child, defineController } from "../../admission/children.ts";
import { Field } from "../../field/field.ts";
import type { Labels } from "../../field/labels.ts";
import type { Path } from "../../field/path.ts";
import { childFrom, nameOfParent, PLACEHOLDER_HASH } from "../kubernetes/controllers/child.ts";
import { type PersistentVolumeClaim, type PodTemplateSpec, StatefulSet } from "../kubernetes/kinds.generated.ts";
import { DisaggregatedSet, LeaderWorkerSet } from "./kinds.generated.ts";
import { groupOf, PREFIX, replicasOf, sizeOf } from "./parts.ts";

export const KEPT_OF_CLAIM = ["accessModes", "resources", "storageClassName", "volumeMode"];
/** Stands for the revision in the name of a role's set. */
const REVISION = "xxxxxxxx";

export const claimOf = (claim: PersistentVolumeClaim | undefined): PersistentVolumeClaim => ({
  metadata: { name: claim?.metadata?.name ?? "" },
  spec: Object.fromEntries(Object.entries(claim?.spec ?? {}).filter(([key]) => KEPT_OF_CLAIM.includes(key))),
});

interface Part {
  readonly role: string;
  readonly name: string;
  readonly template: Field<PodTemplateSpec>;
  /** Of StatefulSets, and of the pods in each. */
  readonly count: number;
  readonly replicas: number;
  readonly selector: Labels;
}

function statefulSetOf(set: Field<LeaderWorkerSet>, { role, name, template, count, replicas, selector }: Part): Child {
  const group = groupOf(set);
  const { volumeClaimTemplates: claims, persistentVolumeClaimRetentionPolicy: retention } = group.value ?? {};
  const { metadata } = template.value ?? {};
  const matchLabels = { [`${PREFIX}/name`]: nameOfParent(set), ...selector };
  const labels = { ...matchLabels, [`${PREFIX}/template-revision-hash`]: PLACEHOLDER_HASH };
  const annotations = { ...metadata?.annotations, [`${PREFIX}/size`]: String(sizeOf(set)) };
  const spec = {
    replicas,
    serviceName: nameOfParent(set),
    podManagementPolicy: "Parallel",
    selector: { matchLabels },
    template: { ...template.value, metadata: { ...metadata, labels: { ...metadata?.labels, ...labels }, annotations } },
    ...(claims && { volumeClaimTemplates: claims.map(claimOf) }),
    ...(retention && { persistentVolumeClaimRetentionPolicy: retention }),
  };
  function pathIn([top, key = "", ...below]: Path): Path | undefined {
    if (top !== "spec") return undefined;
    if (key === "template") return [...template.path, ...below];
    return group.value && key in group.value ? [...group.path, key, ...below] : ["spec"];
  }
  const source = new Field({ metadata: { labels: set.value?.metadata?.labels ?? {} }, spec });
  return childFrom(StatefulSet, set, source, { count, role, name, labels, pathIn });
}

const setController = defineController({
  id: "lws/controller",
  kind: LeaderWorkerSet,
  *creates(set) {
    const [name, groups, size] = [nameOfParent(set), replicasOf(set), sizeOf(set)];
    const [leader, worker] = [groupOf(set).get("leaderTemplate"), groupOf(set).get("workerTemplate")];
    yield statefulSetOf(set, {
      role: "leader",
      name,
      template: leader.present ? leader : worker,
      count: 1,
      replicas: groups,
      selector: { [`${PREFIX}/worker-index`]: "0" },
    });
    if (size <= 1) return;
    const last = String(Math.max(groups - 1, 0));
    yield statefulSetOf(set, {
      role: "worker",
      name: `${name}-${last}`,
      template: worker,
      count: groups,
      replicas: size - 1,
      selector: { [`${PREFIX}/group-index`]: last, [`${PREFIX}/group-key`]: PLACEHOLDER_HASH },
    });
  },
});

const disaggregatedController = defineController({
  id: "lws/disaggregated-controller",
  kind: DisaggregatedSet,
  creates(set) {
    const { slices = 1 } = set.value?.spec ?? {};
    return set
      .get("spec")
      .get("roles")
      .items()
      .map((role) => {
        const name = `${nameOfParent(set)}-${slices - 1}-${REVISION}-${role.value?.name}`;
        return childFrom(LeaderWorkerSet, set, role, { count: slices, role: role.value?.name, name });
      });
  },
});

export const controllers = [setController, disaggregatedController];
