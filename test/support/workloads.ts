// Small, valid objects of the job operators. Each takes what a row changes.
export const container = (more = {}) => ({ name: "main", image: "trainer:1.0", ...more });
export const podTemplate = (spec = {}, metadata?: object) => ({
  ...(metadata && { metadata }),
  spec: { containers: [container()], ...spec },
});
export const requesting = (requests: object) => ({ containers: [container({ resources: { requests } })] });

const object = (apiVersion: string, kind: string, name: string, spec: object, metadata: object) => ({
  apiVersion,
  kind,
  metadata: { name, ...metadata },
  spec,
});

export const replicatedJob = (name = "worker", more = {}, spec = {}) => ({
  name,
  template: { spec: { template: podTemplate(), ...spec } },
  ...more,
});

export const jobSet = (spec = {}, metadata = {}) =>
  object("jobset.x-k8s.io/v1alpha2", "JobSet", "train", { replicatedJobs: [replicatedJob()], ...spec }, metadata);

export const leaderWorkerSet = (group = {}, spec = {}, metadata = {}) =>
  object(
    "leaderworkerset.x-k8s.io/v1",
    "LeaderWorkerSet",
    "serve",
    { leaderWorkerTemplate: { size: 4, workerTemplate: podTemplate(), ...group }, ...spec },
    metadata,
  );

export const rayWorkers = (more = {}) => ({ groupName: "gpu", replicas: 1, template: podTemplate(), ...more });
export const rayClusterSpec = (spec = {}) => ({ headGroupSpec: { template: podTemplate() }, ...spec });
export const rayCluster = (spec = {}, metadata = {}) =>
  object("ray.io/v1", "RayCluster", "lab", rayClusterSpec(spec), metadata);
export const rayJob = (spec = {}, metadata = {}) =>
  object(
    "ray.io/v1",
    "RayJob",
    "tune",
    { entrypoint: "python tune.py", rayClusterSpec: rayClusterSpec(), ...spec },
    metadata,
  );
export const rayService = (spec = {}, metadata = {}) =>
  object("ray.io/v1", "RayService", "chat", { rayClusterConfig: rayClusterSpec(), ...spec }, metadata);

export const step = (name: string, label: string, pod = {}) => ({
  name,
  template: {
    metadata: { labels: { "trainer.kubeflow.org/trainjob-ancestor-step": label } },
    spec: {
      template: podTemplate({ containers: [container({ name: label === "trainer" ? "node" : label })], ...pod }),
    },
  },
});

export const runtime = (spec = {}, replicatedJobs: object[] = [step("node", "trainer")], metadata = {}) =>
  object(
    "trainer.kubeflow.org/v1alpha1",
    "ClusterTrainingRuntime",
    "torch",
    { mlPolicy: { torch: {} }, template: { spec: { replicatedJobs } }, ...spec },
    metadata,
  );

export const trainJob = (spec = {}, metadata = {}) =>
  object("trainer.kubeflow.org/v1alpha1", "TrainJob", "tune", { runtimeRef: { name: "torch" }, ...spec }, metadata);

export const role = (name: string, more = {}) => ({
  replicas: 1,
  template: podTemplate({ containers: [container({ name })] }),
  ...more,
});

export const pyTorchJob = (pytorchReplicaSpecs: object = { Master: role("pytorch") }, spec = {}, metadata = {}) =>
  object("kubeflow.org/v1", "PyTorchJob", "train", { pytorchReplicaSpecs, ...spec }, metadata);

export const mpiJob = (roles = {}, spec = {}, metadata = {}) =>
  object(
    "kubeflow.org/v2beta1",
    "MPIJob",
    "pi",
    { mpiReplicaSpecs: { Launcher: role("mpi"), ...roles }, ...spec },
    metadata,
  );

export const appWrapper = (components: object[], metadata = {}) =>
  object("workload.codeflare.dev/v1beta2", "AppWrapper", "app", { components }, metadata);

const UNLIMITED = { quota: -1, limit: -1 };
export const kaiQueue = (name: string, spec = {}) =>
  object(
    "scheduling.run.ai/v2",
    "Queue",
    name,
    { resources: { gpu: UNLIMITED, cpu: UNLIMITED, memory: UNLIMITED }, ...spec },
    {},
  );

/** The registration of one validating webhook. */
export const registration = (path: string) => ({
  apiVersion: "admissionregistration.k8s.io/v1",
  kind: "ValidatingWebhookConfiguration",
  metadata: { name: "operator" },
  webhooks: [{ name: "a.example.com", clientConfig: { service: { name: "a", namespace: "a", path } } }],
});
