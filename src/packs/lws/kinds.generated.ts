// Written by `npm run tables`. Do not edit.
import { defineKind } from "../../admission/kind.ts";
import type { ObjectMeta, PodTemplateSpec, PersistentVolumeClaim } from "../kubernetes/kinds.generated.ts";

export interface LeaderWorkerSetPersistentVolumeClaimRetentionPolicy {
  readonly whenDeleted?: string;
  readonly whenScaled?: string;
}

export interface LeaderWorkerSetSubGroupPolicy {
  readonly subGroupPolicyType?: string;
  readonly subGroupSize?: number;
}

export interface LeaderWorkerSetLeaderWorkerTemplate {
  readonly leaderTemplate?: PodTemplateSpec;
  readonly persistentVolumeClaimRetentionPolicy?: LeaderWorkerSetPersistentVolumeClaimRetentionPolicy;
  readonly restartPolicy?: string;
  readonly size?: number;
  readonly subGroupPolicy?: LeaderWorkerSetSubGroupPolicy;
  readonly volumeClaimTemplates?: readonly PersistentVolumeClaim[];
  readonly workerTemplate?: PodTemplateSpec;
}

export interface LeaderWorkerSetNetworkConfig {
  readonly subdomainPolicy?: string;
}

export interface LeaderWorkerSetRollingUpdateConfiguration {
  readonly maxSurge?: string | number;
  readonly maxUnavailable?: string | number;
  readonly partition?: number;
}

export interface LeaderWorkerSetRolloutStrategy {
  readonly rollingUpdateConfiguration?: LeaderWorkerSetRollingUpdateConfiguration;
  readonly type?: string;
}

export interface LeaderWorkerSetSpec {
  readonly leaderWorkerTemplate?: LeaderWorkerSetLeaderWorkerTemplate;
  readonly networkConfig?: LeaderWorkerSetNetworkConfig;
  readonly replicas?: number;
  readonly rolloutStrategy?: LeaderWorkerSetRolloutStrategy;
  readonly startupPolicy?: string;
}

export interface LeaderWorkerSetStatus {
  readonly readyReplicas?: number;
}

export interface LeaderWorkerSet {
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly metadata?: ObjectMeta;
  readonly spec?: LeaderWorkerSetSpec;
  readonly status?: LeaderWorkerSetStatus;
}

export const LeaderWorkerSet = /* @__PURE__ */ defineKind<LeaderWorkerSet>("leaderworkerset.x-k8s.io/v1", "LeaderWorkerSet");

export interface DisaggregatedSetPlacementPolicy {
  readonly topology?: string;
  readonly type?: string;
}

export interface DisaggregatedSetMetadata {
  readonly annotations?: Readonly<Record<string, string>>;
  readonly finalizers?: readonly string[];
  readonly labels?: Readonly<Record<string, string>>;
  readonly name?: string;
  readonly namespace?: string;
}

export interface DisaggregatedSetScaling {
  readonly mode?: string;
}

export interface DisaggregatedSetRoles {
  readonly metadata?: DisaggregatedSetMetadata;
  readonly name?: string;
  readonly scaling?: DisaggregatedSetScaling;
  readonly spec?: LeaderWorkerSetSpec;
}

export interface DisaggregatedSetSpec {
  readonly placementPolicy?: DisaggregatedSetPlacementPolicy;
  readonly roles?: readonly DisaggregatedSetRoles[];
  readonly slices?: number;
}

export interface DisaggregatedSet {
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly metadata?: ObjectMeta;
  readonly spec?: DisaggregatedSetSpec;
}

export const DisaggregatedSet = /* @__PURE__ */ defineKind<DisaggregatedSet>("disaggregatedset.x-k8s.io/v1", "DisaggregatedSet");

export interface DisaggregatedSetRoleScalerSpec {
  readonly replicas?: number;
}

export interface DisaggregatedSetRoleScaler {
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly metadata?: ObjectMeta;
  readonly spec?: DisaggregatedSetRoleScalerSpec;
}

export const DisaggregatedSetRoleScaler = /* @__PURE__ */ defineKind<DisaggregatedSetRoleScaler>("disaggregatedset.x-k8s.io/v1", "DisaggregatedSetRoleScaler");
