// The kinds that Kueue can manage, and how it reads each.
import { defineKind, type Kind } from "../../../admission/kind.ts";
import type { Context } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import { APPWRAPPER_CONTROLLER, AppWrapper } from "../../appwrapper/kind.ts";
import { JobSet } from "../../jobset/kinds.generated.ts";
import { JOBSET_CONTROLLER } from "../../jobset/parts.ts";
import { JAXJob } from "../../kubeflow/kinds.generated.ts";
import { FRAMEWORKS, type Framework, MPI } from "../../kubeflow/roles.ts";
import { RayCluster, RayJob, RayService } from "../../kuberay/kinds.generated.ts";
import { KUBERAY_CONTROLLER, type RayObject } from "../../kuberay/parts.ts";
import { Deployment, Job, Pod, StatefulSet } from "../../kubernetes/kinds.generated.ts";
import { LeaderWorkerSet } from "../../lws/kinds.generated.ts";
import { TrainJob } from "../../trainer/kinds.generated.ts";
import { MAIN, ofJob, ofJobSet, ofKubeflowJob, ofLeaderWorkerSet, ofTrainJob, type PodSet } from "./pod-sets.ts";
import { ofRay } from "./ray-pod-sets.ts";
import { ofAppWrapper } from "./wrapped-pod-sets.ts";

export interface Integration<T = unknown> {
  readonly kind: Kind<T>;
  /** Those of one Workload; `undefined` where they are not known. */
  podSets(job: Field<T>, context: Context<T>): readonly PodSet[] | undefined;
  /** The path of the map that holds `suspend`. A kind without one is held back through its pods. */
  readonly suspendIn?: readonly string[];
  /** The path of the map that holds `managedBy`, and the name of the kind's own controller. */
  readonly manager?: { readonly in: readonly string[]; readonly own: string };
  readonly canBeElastic?: boolean;
  readonly refusesPrebuilt?: boolean;
  /** Whether its webhook checks the pod sets that name a group. */
  readonly checksGroups?: boolean;
}

const integration = <T>(given: Integration<T>): Integration => given;

const SPEC = ["spec"];
const RUN_POLICY = ["spec", "runPolicy"];

const ray = (kind: Kind<RayObject>, suspendIn = SPEC) =>
  integration({
    kind,
    podSets: ofRay,
    suspendIn,
    manager: { in: SPEC, own: KUBERAY_CONTROLLER },
    canBeElastic: true,
    checksGroups: true,
  });

const kubeflow = (framework: Framework) =>
  integration({
    kind: framework.kind,
    podSets: (job) => ofKubeflowJob(job, framework),
    suspendIn: RUN_POLICY,
    manager: { in: RUN_POLICY, own: `kubeflow.org/${framework === MPI ? "mpi" : "training"}-operator` },
    refusesPrebuilt: framework.kind.kind === JAXJob.kind,
    checksGroups: framework === MPI,
  });

export const BUILT_IN: readonly Integration[] = [
  integration({
    kind: Job,
    podSets: ofJob,
    suspendIn: SPEC,
    manager: { in: SPEC, own: "kubernetes.io/job-controller" },
    canBeElastic: true,
  }),
  integration({ kind: Pod, podSets: (pod) => [{ name: MAIN, count: 1, template: pod }] }),
  // Each of a Deployment's pods is a Workload of its own.
  integration({
    kind: Deployment,
    podSets: (job) => [{ name: MAIN, count: 1, template: job.get("spec").get("template") }],
  }),
  integration({
    kind: StatefulSet,
    podSets: (set) => [
      { name: MAIN, count: set.value?.spec?.replicas ?? 1, template: set.get("spec").get("template") },
    ],
  }),
];

const OF_OPERATORS: readonly Integration[] = [
  integration({
    kind: JobSet,
    podSets: ofJobSet,
    suspendIn: SPEC,
    manager: { in: SPEC, own: JOBSET_CONTROLLER },
    checksGroups: true,
  }),
  integration({ kind: LeaderWorkerSet, podSets: ofLeaderWorkerSet, checksGroups: true }),
  integration<unknown>({
    kind: TrainJob,
    podSets: ofTrainJob,
    suspendIn: SPEC,
    manager: { in: SPEC, own: "trainer.kubeflow.org/trainjob-controller" },
  }),
  ray(RayCluster),
  ray(RayJob),
  ray(RayService, ["spec", "rayClusterConfig"]),
  ...[...FRAMEWORKS, MPI].map(kubeflow),
  integration({
    kind: AppWrapper,
    podSets: ofAppWrapper,
    suspendIn: SPEC,
    manager: { in: SPEC, own: APPWRAPPER_CONTROLLER },
  }),
  // No pack reads this kind, so only its labels and annotations are judged.
  {
    kind: defineKind("sparkoperator.k8s.io/v1beta2", "SparkApplication"),
    podSets: () => undefined,
    suspendIn: SPEC,
    refusesPrebuilt: true,
  },
];

export const INTEGRATIONS = [...BUILT_IN, ...OF_OPERATORS];

export const integrationOf = ({ group, kind }: Omit<Kind, "version">) =>
  INTEGRATIONS.find((each) => each.kind.kind === kind && each.kind.group === group);

/** The pod sets of one of the job's Workloads; `undefined` if they are not known, or Kueue does not know the kind. */
export const podSetsOfJob = (job: Field<unknown>, context: Context<unknown>) =>
  integrationOf(context.definition)?.podSets(job, context);
