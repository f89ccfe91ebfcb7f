// Small objects for questions about scheduling. A size is a number of GPUs.
export const GPU = "nvidia.com/gpu";
export const K = "kueue.x-k8s.io";
export const RACK = "example.com/rack";
export const BLOCK = "example.com/block";

export const object = (apiVersion, kind, name, { metadata, ...rest } = {}) => ({
  apiVersion,
  kind,
  metadata: { name, ...metadata },
  ...rest,
});
export const kueue = (kind, name, spec = {}, rest = {}) => object(`${K}/v1beta2`, kind, name, { spec, ...rest });

export const podSpec = (gpus, more = {}) => ({
  restartPolicy: "Never",
  containers: [{ name: "main", image: "train:1", resources: { limits: { [GPU]: gpus } } }],
  ...more,
});

export const job = (pods, gpus, { labels, annotations, spec, pod } = {}) =>
  object("batch/v1", "Job", "train", {
    metadata: { labels },
    spec: {
      parallelism: pods,
      completions: pods,
      template: { metadata: { annotations }, spec: podSpec(gpus, pod) },
      ...spec,
    },
  });

export const queued = (pods, gpus, { labels, ...more } = {}) =>
  job(pods, gpus, { ...more, labels: { [`${K}/queue-name`]: "main", ...labels } });

export const node = (name, gpus, labels = {}, spec = {}) =>
  object("v1", "Node", name, {
    metadata: { labels: { "kubernetes.io/hostname": name, ...labels } },
    spec,
    status: { allocatable: { cpu: 64, pods: 110, [GPU]: gpus }, conditions: [{ type: "Ready", status: "True" }] },
  });

export const ownedBy = (kind, name) => ({
  ownerReferences: [{ apiVersion: "batch/v1", kind, name, uid: "u", controller: true }],
});

export const bound = (name, nodeName, gpus, metadata = {}, spec = {}) =>
  object("v1", "Pod", name, { metadata, spec: podSpec(gpus, { nodeName, ...spec }) });

/** `quotas` is a size for the flavor `gpu`, or sizes by flavor. */
export const groups = (quotas, limits = {}) => [
  {
    coveredResources: [GPU],
    flavors: Object.entries(typeof quotas === "object" ? quotas : { gpu: quotas }).map(([name, nominalQuota]) => ({
      name,
      resources: [{ name: GPU, nominalQuota, ...limits }],
    })),
  },
];

export const clusterQueue = (name, quotas, spec = {}, rest = {}) =>
  kueue("ClusterQueue", name, { namespaceSelector: {}, resourceGroups: groups(quotas), ...spec }, rest);

export const localQueue = (name, spec = {}) => kueue("LocalQueue", name, { clusterQueue: name, ...spec });

export const queues = (gpus, spec = {}, flavor = {}) => [
  kueue("ResourceFlavor", "gpu", flavor),
  clusterQueue("main", gpus, spec),
  localQueue("main"),
];

const CREATED = "2026-01-01T00:00:00Z";

export const pending = (name, gpus, spec = {}, metadata = {}) =>
  kueue(
    "Workload",
    name,
    { queueName: "main", podSets: [{ name: "main", count: 1, template: { spec: podSpec(gpus) } }], ...spec },
    { metadata: { creationTimestamp: CREATED, ...metadata } },
  );

export const admitted = (name, gpus, queue = "main", status = {}) => ({
  ...pending(name, gpus, { queueName: queue }, ownedBy("Job", name)),
  status: {
    admission: {
      clusterQueue: queue,
      podSetAssignments: [{ name: "main", count: 1, flavors: { [GPU]: "gpu" }, resourceUsage: { [GPU]: gpus } }],
    },
    conditions: ["QuotaReserved", "Admitted"].map((type) => ({
      type,
      status: "True",
      reason: type,
      message: "",
      lastTransitionTime: CREATED,
    })),
    ...status,
  },
});

export const volcanoQueue = (name, spec = {}, status = undefined) =>
  object("scheduling.volcano.sh/v1beta1", "Queue", name, { spec, status });

export const volcanoJob = (replicas, gpus, spec = {}) =>
  object("batch.volcano.sh/v1alpha1", "Job", "train", {
    spec: { queue: "small", tasks: [{ name: "worker", replicas, template: { spec: podSpec(gpus) } }], ...spec },
  });

export const volcanoConfig = (plugins, actions = "enqueue, allocate, backfill") =>
  object("v1", "ConfigMap", "volcano-scheduler-configmap", {
    metadata: { namespace: "volcano-system" },
    data: {
      "volcano-scheduler.conf": `actions: "${actions}"\ntiers:\n- plugins:\n${["name: gang", "name: predicates", ...plugins].map((each) => `  - {${each}}\n`).join("")}`,
    },
  });

export const kaiQueue = (name, gpu, parentQueue = undefined) =>
  object("scheduling.run.ai/v2", "Queue", name, {
    spec: { parentQueue, resources: { gpu, cpu: { quota: -1, limit: -1 }, memory: { quota: -1, limit: -1 } } },
  });

export const KAI = { labels: { "kai.scheduler/queue": "team" }, pod: { schedulerName: "kai-scheduler" } };

/** Each of `sizes` is the pods and the GPUs of one replicated job. */
export const jobSet = (sizes, { labels, annotations, pod } = {}) =>
  object("jobset.x-k8s.io/v1alpha2", "JobSet", "train", {
    metadata: { labels },
    spec: {
      replicatedJobs: Object.entries(sizes).map(([name, [pods, gpus]]) => ({
        name,
        template: { spec: job(pods, gpus, { annotations, pod }).spec },
      })),
    },
  });
