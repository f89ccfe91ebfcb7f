// Written by `npm run tables`. Do not edit.
import { defineKind } from "../../admission/kind.ts";
import type { ObjectMeta, PodTemplateSpec } from "../kubernetes/kinds.generated.ts";

export interface PyTorchJobRdzvConf {
  readonly key?: string;
  readonly value?: string;
}

export interface PyTorchJobElasticPolicy {
  readonly maxReplicas?: number;
  readonly maxRestarts?: number;
  readonly metrics?: readonly unknown[];
  readonly minReplicas?: number;
  readonly nProcPerNode?: number;
  readonly rdzvBackend?: string;
  readonly rdzvConf?: readonly PyTorchJobRdzvConf[];
  readonly rdzvHost?: string;
  readonly rdzvId?: string;
  readonly rdzvPort?: number;
  readonly standalone?: boolean;
}

export interface PyTorchJobPytorchReplicaSpecs {
  readonly replicas?: number;
  readonly restartPolicy?: string;
  readonly template?: PodTemplateSpec;
}

export interface PyTorchJobSchedulingPolicy {
  readonly minAvailable?: number;
  readonly minResources?: Readonly<Record<string, string | number | bigint>>;
  readonly priorityClass?: string;
  readonly queue?: string;
  readonly scheduleTimeoutSeconds?: number;
}

export interface PyTorchJobRunPolicy {
  readonly activeDeadlineSeconds?: number | bigint;
  readonly backoffLimit?: number;
  readonly cleanPodPolicy?: string;
  readonly managedBy?: string;
  readonly schedulingPolicy?: PyTorchJobSchedulingPolicy;
  readonly suspend?: boolean;
  readonly ttlSecondsAfterFinished?: number;
}

export interface PyTorchJobSpec {
  readonly elasticPolicy?: PyTorchJobElasticPolicy;
  readonly nprocPerNode?: string;
  readonly pytorchReplicaSpecs?: Readonly<Record<string, PyTorchJobPytorchReplicaSpecs>>;
  readonly runPolicy?: PyTorchJobRunPolicy;
}

export interface PyTorchJob {
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly metadata?: ObjectMeta;
  readonly spec?: PyTorchJobSpec;
}

export const PyTorchJob = /* @__PURE__ */ defineKind<PyTorchJob>("kubeflow.org/v1", "PyTorchJob");

export interface TFJobSpec {
  readonly enableDynamicWorker?: boolean;
  readonly successPolicy?: string;
  readonly tfReplicaSpecs?: Readonly<Record<string, PyTorchJobPytorchReplicaSpecs>>;
  readonly runPolicy?: PyTorchJobRunPolicy;
}

export interface TFJob {
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly metadata?: ObjectMeta;
  readonly spec?: TFJobSpec;
}

export const TFJob = /* @__PURE__ */ defineKind<TFJob>("kubeflow.org/v1", "TFJob");

export interface XGBoostJobSpec {
  readonly xgbReplicaSpecs?: Readonly<Record<string, PyTorchJobPytorchReplicaSpecs>>;
  readonly runPolicy?: PyTorchJobRunPolicy;
}

export interface XGBoostJob {
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly metadata?: ObjectMeta;
  readonly spec?: XGBoostJobSpec;
}

export const XGBoostJob = /* @__PURE__ */ defineKind<XGBoostJob>("kubeflow.org/v1", "XGBoostJob");

export interface PaddleJobElasticPolicy {
  readonly maxReplicas?: number;
  readonly maxRestarts?: number;
  readonly metrics?: readonly unknown[];
  readonly minReplicas?: number;
}

export interface PaddleJobSpec {
  readonly elasticPolicy?: PaddleJobElasticPolicy;
  readonly paddleReplicaSpecs?: Readonly<Record<string, PyTorchJobPytorchReplicaSpecs>>;
  readonly runPolicy?: PyTorchJobRunPolicy;
}

export interface PaddleJob {
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly metadata?: ObjectMeta;
  readonly spec?: PaddleJobSpec;
}

export const PaddleJob = /* @__PURE__ */ defineKind<PaddleJob>("kubeflow.org/v1", "PaddleJob");

export interface JAXJobSpec {
  readonly jaxReplicaSpecs?: Readonly<Record<string, PyTorchJobPytorchReplicaSpecs>>;
  readonly runPolicy?: PyTorchJobRunPolicy;
}

export interface JAXJob {
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly metadata?: ObjectMeta;
  readonly spec?: JAXJobSpec;
}

export const JAXJob = /* @__PURE__ */ defineKind<JAXJob>("kubeflow.org/v1", "JAXJob");

export interface MPIJobSpec {
  readonly launcherCreationPolicy?: string;
  readonly mpiImplementation?: string;
  readonly mpiReplicaSpecs?: Readonly<Record<string, PyTorchJobPytorchReplicaSpecs>>;
  readonly runLauncherAsWorker?: boolean;
  readonly runPolicy?: PyTorchJobRunPolicy;
  readonly slotsPerWorker?: number;
  readonly sshAuthMountPath?: string;
}

export interface MPIJob {
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly metadata?: ObjectMeta;
  readonly spec?: MPIJobSpec;
}

export const MPIJob = /* @__PURE__ */ defineKind<MPIJob>("kubeflow.org/v2beta1", "MPIJob");
