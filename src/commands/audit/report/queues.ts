// Kueue's cohorts and Volcano's queues as trees, from the objects that an audit keeps.
import { Catalogue } from "../../../admission/catalogue.ts";
import { groupKind, type Kind, kindOf } from "../../../admission/kind.ts";
import { metadataText } from "../../../admission/metadata.ts";
import { copyInVersion } from "../../../admission/versions.ts";
import { Field } from "../../../field/field.ts";
import { kueue } from "../../../packs/kueue/index.ts";
import { ClusterQueue, Cohort } from "../../../packs/kueue/kinds.generated.ts";
import { volcano } from "../../../packs/volcano/index.ts";
import { Queue } from "../../../packs/volcano/kinds.generated.ts";
import { countedAmounts } from "../../../packs/volcano/queue/amounts.ts";
import { ROOT_QUEUE } from "../../../packs/volcano/queue/tree.ts";
import { conform } from "../../../schema/conform.ts";
import type { JsonObject } from "../../../util/json.ts";
import { type Amounts, addTo, keyOf, type Tree, type TreeNode } from "./quota-tree.ts";

export const TREE_KINDS: readonly Kind[] = [Cohort, ClusterQueue, Queue];

function objectsOf<T>(kind: Kind<T>, kept: readonly JsonObject[]): [name: string, object: Field<T>][] {
  const shape = new Catalogue([kueue, volcano], {}).shapeOf(kind) ?? {};
  const conversion = kueue.conversions?.find(({ hub }) => groupKind(hub) === groupKind(kind));
  const ofKind = kept.filter((object) => groupKind(kindOf(object)) === groupKind(kind));
  const byName = new Map(ofKind.map((object) => [metadataText(object, "name"), object]));
  // Conforming gives the object the shape that `T` was generated from.
  const view = (object: JsonObject) => new Field(conform(copyInVersion(object, kind.version, conversion), shape) as T);
  return [...byName].map(([name, object]) => [name, view(object)]);
}

function nominalQuota(owner: Field<Cohort | ClusterQueue>): Amounts {
  const amounts: Amounts = new Map();
  for (const group of owner.get("spec").get("resourceGroups").items()) {
    for (const flavor of group.get("flavors").items()) {
      for (const resource of flavor.get("resources").items()) {
        addTo(amounts, keyOf(resource.value?.name, flavor.value?.name), resource.get("nominalQuota").quantity());
      }
    }
  }
  return amounts;
}

function reserved(queue: Field<ClusterQueue>): Amounts {
  const amounts: Amounts = new Map();
  const status = queue.get("status");
  for (const flavor of status.get(status.value?.flavorsReservation ? "flavorsReservation" : "flavorsUsage").items()) {
    for (const resource of flavor.get("resources").items()) {
      addTo(amounts, keyOf(resource.value?.name, flavor.value?.name), resource.get("total").quantity());
    }
  }
  return amounts;
}

function cohortTree(kept: readonly JsonObject[]): Tree {
  const cohorts = objectsOf(Cohort, kept).map(([name, cohort]): TreeNode => {
    const parent = cohort.value?.spec?.parentName;
    return { kind: Cohort.kind, name, parent, quota: nominalQuota(cohort), used: new Map() };
  });
  const queues = objectsOf(ClusterQueue, kept).map(([name, queue]): TreeNode => {
    const parent = queue.value?.spec?.cohortName;
    return { kind: ClusterQueue.kind, name, parent, quota: nominalQuota(queue), used: reserved(queue) };
  });
  return {
    title: "Kueue cohorts",
    legend:
      "A bar is the nominal quota of one flavor, filled as far as it is reserved. A cohort includes all below it.",
    parentKind: Cohort.kind,
    sumsUp: true,
    nodes: [...cohorts, ...queues],
  };
}

function volcanoNode([name, queue]: [string, Field<Queue>]): TreeNode {
  const used: Amounts = new Map();
  for (const [resource, amount] of queue.get("status").get("allocated").entries())
    addTo(used, resource, amount.quantity());
  const quota = new Map([...countedAmounts(queue, "capability"), ...countedAmounts(queue, "deserved")]);
  const parent = name === ROOT_QUEUE ? undefined : queue.value?.spec?.parent || ROOT_QUEUE;
  return { kind: Queue.kind, name, parent, quota, used };
}

function volcanoTree(kept: readonly JsonObject[]): Tree {
  return {
    title: "Volcano queues",
    legend: "A bar is what the queue deserves or, without that, its capability, filled as far as it is allocated.",
    parentKind: Queue.kind,
    sumsUp: false,
    nodes: objectsOf(Queue, kept).map(volcanoNode),
  };
}

export const treesOf = (kept: readonly JsonObject[]) =>
  [cohortTree(kept), volcanoTree(kept)].filter(({ nodes }) => nodes.length > 0);
