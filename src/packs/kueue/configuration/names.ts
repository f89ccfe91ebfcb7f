// The feature gates and frameworks of Kueue v0.19.

/** The gates that affect admission, with their defaults. `gates.ts` has all, in every release. */
export const DEFAULT_GATES = {
  AdmissionGatedBy: true,
  ConcurrentAdmission: false,
  ElasticJobsViaWorkloadSlices: true,
  LWSImmutableGroupSize: true,
  PartialAdmission: true,
  PriorityBoost: false,
  RejectUpdatesToCQWithInvalidOnFlavors: false,
  TASMultiLayerTopology: true,
  TASValidateWorkloadSliceSize: true,
  TopologyAwareScheduling: true,
  WorkloadIdentifierAnnotations: true,
  WorkloadPriorityClassDefaulting: false,
  WorkloadValidateResourcesAreNonNegative: true,
  WorkloadValidationForPodSetMetadata: true,
};

export type Gate = keyof typeof DEFAULT_GATES;

interface Framework {
  /** The API group and kind that it manages. */
  readonly manages: string;
  /** Whether the released manifests list it. */
  readonly installed?: true;
  /** Whether it works through its pods, and so turns on `pod`. */
  readonly throughPods?: true;
}

export const FRAMEWORKS: ReadonlyMap<string, Framework> = new Map<string, Framework>([
  ["batch/job", { manages: "batch/Job", installed: true }],
  ["pod", { manages: "/Pod", installed: true }],
  ["deployment", { manages: "apps/Deployment", installed: true, throughPods: true }],
  ["statefulset", { manages: "apps/StatefulSet", installed: true, throughPods: true }],
  ["jobset.x-k8s.io/jobset", { manages: "jobset.x-k8s.io/JobSet", installed: true }],
  ["kubeflow.org/jaxjob", { manages: "kubeflow.org/JAXJob" }],
  ["kubeflow.org/mpijob", { manages: "kubeflow.org/MPIJob", installed: true }],
  ["kubeflow.org/paddlejob", { manages: "kubeflow.org/PaddleJob" }],
  ["kubeflow.org/pytorchjob", { manages: "kubeflow.org/PyTorchJob" }],
  ["kubeflow.org/tfjob", { manages: "kubeflow.org/TFJob" }],
  ["kubeflow.org/xgboostjob", { manages: "kubeflow.org/XGBoostJob" }],
  [
    "leaderworkerset.x-k8s.io/leaderworkerset",
    { manages: "leaderworkerset.x-k8s.io/LeaderWorkerSet", installed: true, throughPods: true },
  ],
  ["ray.io/raycluster", { manages: "ray.io/RayCluster", installed: true }],
  ["ray.io/rayjob", { manages: "ray.io/RayJob", installed: true }],
  ["ray.io/rayservice", { manages: "ray.io/RayService", installed: true }],
  ["sparkoperator.k8s.io/sparkapplication", { manages: "sparkoperator.k8s.io/SparkApplication" }],
  ["trainer.kubeflow.org/trainjob", { manages: "trainer.kubeflow.org/TrainJob", installed: true }],
  ["workload.codeflare.dev/appwrapper", { manages: "workload.codeflare.dev/AppWrapper", installed: true }],
]);
