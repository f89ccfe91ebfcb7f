// Written by `npm run tables`. Do not edit.
import { defineKind } from "../../admission/kind.ts";
import type { ObjectMeta, JobTemplateSpec, PersistentVolumeClaim, Condition } from "../kubernetes/kinds.generated.ts";

export interface JobSetCoordinator {
  readonly jobIndex?: number | bigint;
  readonly podIndex?: number | bigint;
  readonly replicatedJob?: string;
}

export interface JobSetRules {
  readonly action?: string;
  readonly name?: string;
  readonly onJobFailureMessagePatterns?: readonly string[];
  readonly onJobFailureReasons?: readonly string[];
  readonly targetReplicatedJobs?: readonly string[];
}

export interface JobSetFailurePolicy {
  readonly maxRestarts?: number;
  readonly restartStrategy?: string;
  readonly rules?: readonly JobSetRules[];
}

export interface JobSetNetwork {
  readonly enableDNSHostnames?: boolean;
  readonly publishNotReadyAddresses?: boolean;
  readonly subdomain?: string;
}

export interface JobSetDependsOn {
  readonly name?: string;
  readonly status?: string;
}

export interface JobSetReplicatedJobs {
  readonly dependsOn?: readonly JobSetDependsOn[];
  readonly groupName?: string;
  readonly name?: string;
  readonly replicas?: number;
  readonly template?: JobTemplateSpec;
}

export interface JobSetStartupPolicy {
  readonly startupPolicyOrder?: string;
}

export interface JobSetSuccessPolicy {
  readonly operator?: string;
  readonly targetReplicatedJobs?: readonly string[];
}

export interface JobSetRetentionPolicy {
  readonly whenDeleted?: string;
}

export interface JobSetVolumeClaimPolicies {
  readonly retentionPolicy?: JobSetRetentionPolicy;
  readonly templates?: readonly PersistentVolumeClaim[];
}

export interface JobSetSpec {
  readonly coordinator?: JobSetCoordinator;
  readonly failurePolicy?: JobSetFailurePolicy;
  readonly managedBy?: string;
  readonly network?: JobSetNetwork;
  readonly replicatedJobs?: readonly JobSetReplicatedJobs[];
  readonly startupPolicy?: JobSetStartupPolicy;
  readonly successPolicy?: JobSetSuccessPolicy;
  readonly suspend?: boolean;
  readonly ttlSecondsAfterFinished?: number;
  readonly volumeClaimPolicies?: readonly JobSetVolumeClaimPolicies[];
}

export interface JobSetReplicatedJobsStatus {
  readonly active?: number;
  readonly failed?: number;
  readonly jobRestarts?: readonly number[];
  readonly jobRestartsCountTowardsMax?: readonly number[];
  readonly name?: string;
  readonly ready?: number;
  readonly succeeded?: number;
  readonly suspended?: number;
}

export interface JobSetStatus {
  readonly conditions?: readonly Condition[];
  readonly replicatedJobsStatus?: readonly JobSetReplicatedJobsStatus[];
}

export interface JobSet {
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly metadata?: ObjectMeta;
  readonly spec?: JobSetSpec;
  readonly status?: JobSetStatus;
}

export const JobSet = /* @__PURE__ */ defineKind<JobSet>("jobset.x-k8s.io/v1alpha2", "JobSet");
