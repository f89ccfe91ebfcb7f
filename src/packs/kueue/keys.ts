// Kueue's labels, annotations, finalizers, scheduling gates and controller names.
export const GROUP = "kueue.x-k8s.io";

export const QUEUE_NAME = `${GROUP}/queue-name`;
export const PRIORITY_CLASS = `${GROUP}/priority-class`;
export const PRIORITY_BOOST = `${GROUP}/priority-boost`;
export const MAX_EXEC_TIME = `${GROUP}/max-exec-time-seconds`;
export const PREBUILT_WORKLOAD = `${GROUP}/prebuilt-workload-name`;
export const ADMISSION_GATED_BY = `${GROUP}/admission-gated-by`;
export const ELASTIC_JOB = `${GROUP}/elastic-job`;

export const MIN_PARALLELISM = `${GROUP}/job-min-parallelism`;
export const EQUAL_COMPLETIONS = `${GROUP}/job-completions-equal-parallelism`;
export const STOPPING = `${GROUP}/stopping`;

export const MANAGED = `${GROUP}/managed`;
export const SUSPENDING_PARENT = `${GROUP}/pod-suspending-parent`;
export const ROLE_HASH = `${GROUP}/role-hash`;
export const POD_GROUP = `${GROUP}/pod-group-name`;
export const POD_GROUP_SIZE = `${GROUP}/pod-group-total-count`;
export const POD_INDEX = `${GROUP}/pod-group-pod-index`;
export const POD_INDEX_OFFSET = `${GROUP}/pod-index-offset`;
export const POD_GROUP_SERVING = `${GROUP}/pod-group-serving`;
export const POD_INDEX_SOURCE = `${GROUP}/pod-group-pod-index-label`;
export const RETRIABLE_IN_GROUP = `${GROUP}/retriable-in-group`;
export const ADMISSION_GATE = `${GROUP}/admission`;
export const TOPOLOGY_GATE = `${GROUP}/topology`;

export const POD_SET_PREFIX = `${GROUP}/podset-`;
export const REQUIRED_TOPOLOGY = `${POD_SET_PREFIX}required-topology`;
export const PREFERRED_TOPOLOGY = `${POD_SET_PREFIX}preferred-topology`;
export const UNCONSTRAINED_TOPOLOGY = `${POD_SET_PREFIX}unconstrained-topology`;
export const SLICE_TOPOLOGY = `${POD_SET_PREFIX}slice-required-topology`;
export const SLICE_SIZE = `${POD_SET_PREFIX}slice-size`;
export const SLICE_LAYERS = `${POD_SET_PREFIX}slice-required-topology-constraints`;
export const POD_SET_GROUP = `${POD_SET_PREFIX}group-name`;

export const RESOURCE_IN_USE = `${GROUP}/resource-in-use`;
export const MULTIKUEUE = `${GROUP}/multikueue`;
export const PROVISIONING_REQUEST = `${GROUP}/provisioning-request`;
export const WORKLOAD_PRIORITY_SOURCE = `${GROUP}/workloadpriorityclass`;
