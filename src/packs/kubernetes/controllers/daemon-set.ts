import { defineController } from "../../../admission/children.ts";
import { DaemonSet, type PodSpec, type Toleration } from "../kinds.generated.ts";
import { REQUIRED } from "../pod/affinity.ts";
import { PLACEHOLDER_HASH, podFrom } from "./child.ts";

/** The controller binds each pod to its node by name. This stands for any one of them. */
const ON_ONE_NODE = {
  nodeSelectorTerms: [{ matchFields: [{ key: "metadata.name", operator: "In", values: ["node"] }] }],
};

const tolerating = (effect: string) => (trouble: string) => ({
  key: `node.kubernetes.io/${trouble}`,
  operator: "Exists",
  effect,
});

/** Each takes the place of one that differs only in its seconds. */
function tolerationsOf({ tolerations = [], hostNetwork }: PodSpec): Toleration[] {
  const unschedulable = ["disk-pressure", "memory-pressure", "pid-pressure", "unschedulable"];
  const added = [
    ...["not-ready", "unreachable"].map(tolerating("NoExecute")),
    ...[...unschedulable, ...(hostNetwork ? ["network-unavailable"] : [])].map(tolerating("NoSchedule")),
  ];
  const replacing = ({ key, operator, effect }: Toleration) =>
    added.find((own) => own.key === key && own.operator === operator && own.effect === effect);
  const kept = tolerations.map((toleration) => replacing(toleration) ?? toleration);
  return [...kept, ...added.filter((toleration) => !kept.includes(toleration))];
}

export const daemonSetController = defineController({
  id: "kubernetes/daemon-set-controller",
  kind: DaemonSet,
  creates(set) {
    const template = set.get("spec").get("template");
    const spec = template.value?.spec ?? {};
    const nodeAffinity = { ...spec.affinity?.nodeAffinity, [REQUIRED]: ON_ONE_NODE };
    const pod = podFrom(set, template, {
      // One for each node that it fits, which is one at least unless a stored set says more.
      count: Math.max(1, set.value?.status?.desiredNumberScheduled ?? 0),
      validated: true,
      labels: { "controller-revision-hash": PLACEHOLDER_HASH, "pod-template-generation": "1" },
      spec: { tolerations: tolerationsOf(spec), affinity: { ...spec.affinity, nodeAffinity } },
    });
    return [pod];
  },
});
