// Written by `npm run tables`. Do not edit.
import { defineKind } from "../../admission/kind.ts";
import type { ObjectMeta, EnvVar, Affinity, SecurityContext, VolumeMount, PodSecurityContext, Toleration, Volume, ResourceRequirements, JobTemplateSpec, PersistentVolumeClaim } from "../kubernetes/kinds.generated.ts";

export interface TrainJobSecretRef {
  readonly name?: string;
}

export interface TrainJobDataset {
  readonly env?: readonly EnvVar[];
  readonly secretRef?: TrainJobSecretRef;
  readonly storageUri?: string;
}

export interface TrainJobInitializer {
  readonly dataset?: TrainJobDataset;
  readonly model?: TrainJobDataset;
}

export interface TrainJobMetadata {
  readonly annotations?: Readonly<Record<string, string>>;
  readonly finalizers?: readonly string[];
  readonly labels?: Readonly<Record<string, string>>;
  readonly name?: string;
  readonly namespace?: string;
}

export interface TrainJobContainers {
  readonly env?: readonly EnvVar[];
  readonly name?: string;
  readonly securityContext?: SecurityContext;
  readonly volumeMounts?: readonly VolumeMount[];
}

export interface TrainJobTemplateSpec {
  readonly affinity?: Affinity;
  readonly containers?: readonly TrainJobContainers[];
  readonly imagePullSecrets?: readonly TrainJobSecretRef[];
  readonly initContainers?: readonly TrainJobContainers[];
  readonly nodeSelector?: Readonly<Record<string, string>>;
  readonly schedulingGates?: readonly TrainJobSecretRef[];
  readonly securityContext?: PodSecurityContext;
  readonly serviceAccountName?: string;
  readonly terminationGracePeriodSeconds?: number | bigint;
  readonly tolerations?: readonly Toleration[];
  readonly volumes?: readonly Volume[];
}

export interface TrainJobTemplate {
  readonly metadata?: TrainJobMetadata;
  readonly spec?: TrainJobTemplateSpec;
}

export interface TrainJobReplicatedJobsTemplateSpec {
  readonly template?: TrainJobTemplate;
}

export interface TrainJobReplicatedJobsTemplate {
  readonly metadata?: TrainJobMetadata;
  readonly spec?: TrainJobReplicatedJobsTemplateSpec;
}

export interface TrainJobReplicatedJobs {
  readonly name?: string;
  readonly template?: TrainJobReplicatedJobsTemplate;
}

export interface TrainJobTrainingRuntimeSpecTemplateSpec {
  readonly replicatedJobs?: readonly TrainJobReplicatedJobs[];
}

export interface TrainJobTrainingRuntimeSpecTemplate {
  readonly metadata?: TrainJobMetadata;
  readonly spec?: TrainJobTrainingRuntimeSpecTemplateSpec;
}

export interface TrainJobTrainingRuntimeSpec {
  readonly template?: TrainJobTrainingRuntimeSpecTemplate;
}

export interface TrainJobRuntimePatches {
  readonly manager?: string;
  readonly time?: string;
  readonly trainingRuntimeSpec?: TrainJobTrainingRuntimeSpec;
}

export interface TrainJobRuntimeRef {
  readonly apiGroup?: string;
  readonly kind?: string;
  readonly name?: string;
}

export interface TrainJobTrainer {
  readonly args?: readonly string[];
  readonly command?: readonly string[];
  readonly env?: readonly EnvVar[];
  readonly image?: string;
  readonly numNodes?: number;
  readonly numProcPerNode?: number;
  readonly resourcesPerNode?: ResourceRequirements;
}

export interface TrainJobSpec {
  readonly activeDeadlineSeconds?: number | bigint;
  readonly initializer?: TrainJobInitializer;
  readonly managedBy?: string;
  readonly runtimePatches?: readonly TrainJobRuntimePatches[];
  readonly runtimeRef?: TrainJobRuntimeRef;
  readonly suspend?: boolean;
  readonly trainer?: TrainJobTrainer;
}

export interface TrainJob {
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly metadata?: ObjectMeta;
  readonly spec?: TrainJobSpec;
}

export const TrainJob = /* @__PURE__ */ defineKind<TrainJob>("trainer.kubeflow.org/v1alpha1", "TrainJob");

export interface TrainingRuntimeFlux {
  readonly numProcPerNode?: number;
}

export interface TrainingRuntimeMpi {
  readonly mpiImplementation?: string;
  readonly numProcPerNode?: number;
  readonly runLauncherAsNode?: boolean;
  readonly sshAuthMountPath?: string;
}

export interface TrainingRuntimeTargets {
  readonly containerNames?: readonly string[];
  readonly jobName?: string;
}

export interface TrainingRuntimeEnvInjection {
  readonly targets?: readonly TrainingRuntimeTargets[];
}

export interface TrainingRuntimeTorch {
  readonly envInjection?: TrainingRuntimeEnvInjection;
}

export interface TrainingRuntimeMlPolicy {
  readonly flux?: TrainingRuntimeFlux;
  readonly jax?: unknown;
  readonly mpi?: TrainingRuntimeMpi;
  readonly numNodes?: number;
  readonly torch?: TrainingRuntimeTorch;
  readonly xgboost?: unknown;
}

export interface TrainingRuntimeCoscheduling {
  readonly scheduleTimeoutSeconds?: number;
}

export interface TrainingRuntimeNetworkTopology {
  readonly highestTierAllowed?: number | bigint;
  readonly mode?: string;
}

export interface TrainingRuntimeVolcano {
  readonly networkTopology?: TrainingRuntimeNetworkTopology;
}

export interface TrainingRuntimePodGroupPolicy {
  readonly coscheduling?: TrainingRuntimeCoscheduling;
  readonly volcano?: TrainingRuntimeVolcano;
}

export interface TrainingRuntimeCoordinator {
  readonly jobIndex?: number | bigint;
  readonly podIndex?: number | bigint;
  readonly replicatedJob?: string;
}

export interface TrainingRuntimeRules {
  readonly action?: string;
  readonly name?: string;
  readonly onJobFailureMessagePatterns?: readonly string[];
  readonly onJobFailureReasons?: readonly string[];
  readonly targetReplicatedJobs?: readonly string[];
}

export interface TrainingRuntimeFailurePolicy {
  readonly maxRestarts?: number;
  readonly restartStrategy?: string;
  readonly rules?: readonly TrainingRuntimeRules[];
}

export interface TrainingRuntimeNetwork {
  readonly enableDNSHostnames?: boolean;
  readonly publishNotReadyAddresses?: boolean;
  readonly subdomain?: string;
}

export interface TrainingRuntimeDependsOn {
  readonly name?: string;
  readonly status?: string;
}

export interface TrainingRuntimeReplicatedJobs {
  readonly dependsOn?: readonly TrainingRuntimeDependsOn[];
  readonly groupName?: string;
  readonly name?: string;
  readonly replicas?: number;
  readonly template?: JobTemplateSpec;
}

export interface TrainingRuntimeStartupPolicy {
  readonly startupPolicyOrder?: string;
}

export interface TrainingRuntimeSuccessPolicy {
  readonly operator?: string;
  readonly targetReplicatedJobs?: readonly string[];
}

export interface TrainingRuntimeRetentionPolicy {
  readonly whenDeleted?: string;
}

export interface TrainingRuntimeVolumeClaimPolicies {
  readonly retentionPolicy?: TrainingRuntimeRetentionPolicy;
  readonly templates?: readonly PersistentVolumeClaim[];
}

export interface TrainingRuntimeTemplateSpec {
  readonly coordinator?: TrainingRuntimeCoordinator;
  readonly failurePolicy?: TrainingRuntimeFailurePolicy;
  readonly managedBy?: string;
  readonly network?: TrainingRuntimeNetwork;
  readonly replicatedJobs?: readonly TrainingRuntimeReplicatedJobs[];
  readonly startupPolicy?: TrainingRuntimeStartupPolicy;
  readonly successPolicy?: TrainingRuntimeSuccessPolicy;
  readonly suspend?: boolean;
  readonly ttlSecondsAfterFinished?: number;
  readonly volumeClaimPolicies?: readonly TrainingRuntimeVolumeClaimPolicies[];
}

export interface TrainingRuntimeTemplate {
  readonly metadata?: TrainJobMetadata;
  readonly spec?: TrainingRuntimeTemplateSpec;
}

export interface TrainingRuntimeSpec {
  readonly mlPolicy?: TrainingRuntimeMlPolicy;
  readonly podGroupPolicy?: TrainingRuntimePodGroupPolicy;
  readonly template?: TrainingRuntimeTemplate;
}

export interface TrainingRuntime {
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly metadata?: ObjectMeta;
  readonly spec?: TrainingRuntimeSpec;
}

export const TrainingRuntime = /* @__PURE__ */ defineKind<TrainingRuntime>("trainer.kubeflow.org/v1alpha1", "TrainingRuntime");

export interface ClusterTrainingRuntime {
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly metadata?: ObjectMeta;
  readonly spec?: TrainingRuntimeSpec;
}

export const ClusterTrainingRuntime = /* @__PURE__ */ defineKind<ClusterTrainingRuntime>("trainer.kubeflow.org/v1alpha1", "ClusterTrainingRuntime");
