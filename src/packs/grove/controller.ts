// The pods that Grove makes of a PodCliqueSet, by way of a PodClique for each clique and replica.
import { type Child, defineController } from "../../admission/children.ts";
import { Field } from "../../field/field.ts";
import { nameOfParent, podFrom } from "../kubernetes/controllers/child.ts";
import { PodClique, PodCliqueSet } from "./kinds.generated.ts";
import { type Clique, type CliqueSet, cliquesOf, type Group, groupsOf, partName, podSpecOf } from "./set.ts";
import { WAITING_VOLUMES, waitingCliques } from "./startup.ts";

const GATES = [{ name: "grove.io/podgang-pending-creation" }];

function podOf(set: CliqueSet, clique: Clique, group: Group | undefined, waits: boolean): Child {
  const setName = nameOfParent(set);
  const name = `${setName}-0-${group ? `${partName(group)}-0-` : ""}${partName(clique)}`;
  const namespace = set.value?.metadata?.namespace ?? "";
  const owner = new Field({
    apiVersion: set.value?.apiVersion ?? "",
    kind: PodClique.kind,
    metadata: { name, namespace },
  });
  const podSpec = podSpecOf(clique);
  const added = waits ? WAITING_VOLUMES.map((volume) => ({ name: volume })) : [];
  return podFrom(owner, new Field({ spec: podSpec.value ?? {} }), {
    count: (set.value?.spec?.replicas ?? 0) * (group?.value?.replicas ?? 1) * (clique.value?.spec?.replicas ?? 1),
    role: partName(clique),
    validated: true,
    labels: {
      ...clique.value?.labels,
      "app.kubernetes.io/managed-by": "grove-operator",
      "app.kubernetes.io/part-of": setName,
      "grove.io/podclique": name,
    },
    annotations: clique.value?.annotations,
    spec: {
      hostname: `${name}-0`,
      subdomain: `${setName}-0`,
      schedulingGates: GATES,
      ...(waits && { volumes: [...(podSpec.value?.volumes ?? []), ...added] }),
    },
    pathIn([top, ...below]) {
      if (top === "spec") return [...podSpec.path, ...below];
      return below[0] === "labels" || below[0] === "annotations" ? [...clique.path, ...below] : clique.path;
    },
  });
}

export const podCliqueSetController = defineController({
  id: "grove/pod-clique-set-controller",
  kind: PodCliqueSet,
  creates(set) {
    const waiting = new Set(waitingCliques(set).map(partName));
    const groups = new Map(
      groupsOf(set).flatMap((group) => group.value?.cliqueNames?.map((name) => [name, group]) ?? []),
    );
    return cliquesOf(set).map((clique) =>
      podOf(set, clique, groups.get(partName(clique)), waiting.has(partName(clique))),
    );
  },
});
