// What is read of a cluster for the sake of its nodes.
import { Namespace, Node, Pod } from "../../packs/kubernetes/kinds.generated.ts";
import type { BatchSystem, FieldMask } from "../batch-system.ts";
import { DOUBT_READS } from "./doubts.ts";
import { NodePool } from "./growth.ts";

const CONTAINER: FieldMask = { resources: true, restartPolicy: true, ports: true };

export const METADATA: FieldMask = {
  name: true,
  namespace: true,
  labels: true,
  annotations: true,
  ownerReferences: true,
};

/** All by which a bound pod bears on others. */
const POD_SPEC: FieldMask = {
  containers: CONTAINER,
  initContainers: CONTAINER,
  resources: true,
  overhead: true,
  affinity: true,
  nodeName: true,
  hostNetwork: true,
  priority: true,
  schedulerName: true,
};

/** All that the place of a pod that is yet to be made depends on. */
export const TEMPLATE_SPEC: FieldMask = {
  ...POD_SPEC,
  nodeSelector: true,
  tolerations: true,
  runtimeClassName: true,
  priorityClassName: true,
  schedulingGates: true,
  topologySpreadConstraints: true,
  resourceClaims: true,
  volumes: { name: true, persistentVolumeClaim: true, ephemeral: true },
};

export const NODE_READS: BatchSystem = {
  reads: [Namespace, NodePool, ...DOUBT_READS],
  bulk: [
    { kind: Pod, keep: { metadata: METADATA, spec: POD_SPEC, status: { phase: true, nominatedNodeName: true } } },
    {
      kind: Node,
      keep: {
        metadata: METADATA,
        spec: { taints: true, unschedulable: true },
        status: { allocatable: true, capacity: true, conditions: { type: true, status: true } },
      },
    },
  ],
};
