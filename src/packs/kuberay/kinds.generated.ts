// Written by `npm run tables`. Do not edit.
import { defineKind } from "../../admission/kind.ts";
import type { ObjectMeta, EnvVar, EnvFromSource, ResourceRequirements, SecurityContext, VolumeMount, Service, PodTemplateSpec, NetworkPolicyEgressRule, NetworkPolicyIngressRule } from "../kubernetes/kinds.generated.ts";

export interface RayClusterAuthOptions {
  readonly enableK8sTokenAuth?: boolean;
  readonly mode?: string;
  readonly secretName?: string;
}

export interface RayClusterAutoscalerOptions {
  readonly args?: readonly string[];
  readonly command?: readonly string[];
  readonly env?: readonly EnvVar[];
  readonly envFrom?: readonly EnvFromSource[];
  readonly idleTimeoutSeconds?: number;
  readonly image?: string;
  readonly imagePullPolicy?: string;
  readonly resources?: ResourceRequirements;
  readonly securityContext?: SecurityContext;
  readonly upscalingMode?: string;
  readonly version?: string;
  readonly volumeMounts?: readonly VolumeMount[];
}

export interface RayClusterConfigMapKeyRef {
  readonly key?: string;
  readonly name?: string;
  readonly optional?: boolean;
}

export interface RayClusterFieldRef {
  readonly apiVersion?: string;
  readonly fieldPath?: string;
}

export interface RayClusterFileKeyRef {
  readonly key?: string;
  readonly optional?: boolean;
  readonly path?: string;
  readonly volumeName?: string;
}

export interface RayClusterResourceFieldRef {
  readonly containerName?: string;
  readonly divisor?: string | number | bigint;
  readonly resource?: string;
}

export interface RayClusterValueFrom {
  readonly configMapKeyRef?: RayClusterConfigMapKeyRef;
  readonly fieldRef?: RayClusterFieldRef;
  readonly fileKeyRef?: RayClusterFileKeyRef;
  readonly resourceFieldRef?: RayClusterResourceFieldRef;
  readonly secretKeyRef?: RayClusterConfigMapKeyRef;
}

export interface RayClusterRedisPassword {
  readonly value?: string;
  readonly valueFrom?: RayClusterValueFrom;
}

export interface RayClusterStorage {
  readonly accessModes?: readonly string[];
  readonly claimName?: string;
  readonly deletionPolicy?: string;
  readonly size?: string | number | bigint;
  readonly storageClassName?: string;
  readonly subPath?: string;
}

export interface RayClusterGcsFaultToleranceOptions {
  readonly backend?: string;
  readonly externalStorageNamespace?: string;
  readonly redisAddress?: string;
  readonly redisPassword?: RayClusterRedisPassword;
  readonly redisUsername?: RayClusterRedisPassword;
  readonly storage?: RayClusterStorage;
}

export interface RayClusterTls {
  readonly hosts?: readonly string[];
  readonly secretName?: string;
}

export interface RayClusterIngressOptions {
  readonly host?: string;
  readonly path?: string;
  readonly pathType?: string;
  readonly tls?: readonly RayClusterTls[];
}

export interface RayClusterHeadGroupSpec {
  readonly enableIngress?: boolean;
  readonly headService?: Service;
  readonly ingressOptions?: RayClusterIngressOptions;
  readonly labels?: Readonly<Record<string, string>>;
  readonly rayStartParams?: Readonly<Record<string, string>>;
  readonly resources?: Readonly<Record<string, string>>;
  readonly serviceType?: string;
  readonly template?: PodTemplateSpec;
}

export interface RayClusterCollectorOptions {
  readonly env?: readonly EnvVar[];
  readonly image?: string;
  readonly imagePullPolicy?: string;
  readonly resources?: ResourceRequirements;
}

export interface RayClusterHistoryServerOptions {
  readonly collectorOptions?: RayClusterCollectorOptions;
}

export interface RayClusterHead {
  readonly egressRules?: readonly NetworkPolicyEgressRule[];
  readonly ingressRules?: readonly NetworkPolicyIngressRule[];
}

export interface RayClusterWorkerGroups {
  readonly egressRules?: readonly NetworkPolicyEgressRule[];
  readonly groupName?: string;
  readonly ingressRules?: readonly NetworkPolicyIngressRule[];
}

export interface RayClusterNetworkPolicy {
  readonly head?: RayClusterHead;
  readonly mode?: string;
  readonly worker?: RayClusterHead;
  readonly workerGroups?: readonly RayClusterWorkerGroups[];
}

export interface RayClusterTlsOptions {
  readonly enabled?: boolean;
}

export interface RayClusterUpgradeStrategy {
  readonly type?: string;
}

export interface RayClusterScaleStrategy {
  readonly workersToDelete?: readonly string[];
}

export interface RayClusterWorkerGroupSpecs {
  readonly groupName?: string;
  readonly idleTimeoutSeconds?: number;
  readonly labels?: Readonly<Record<string, string>>;
  readonly maxReplicas?: number;
  readonly minReplicas?: number;
  readonly numOfHosts?: number;
  readonly priority?: number;
  readonly rayStartParams?: Readonly<Record<string, string>>;
  readonly replicas?: number;
  readonly resources?: Readonly<Record<string, string>>;
  readonly scaleStrategy?: RayClusterScaleStrategy;
  readonly suspend?: boolean;
  readonly template?: PodTemplateSpec;
}

export interface RayClusterSpec {
  readonly authOptions?: RayClusterAuthOptions;
  readonly autoscalerOptions?: RayClusterAutoscalerOptions;
  readonly enableInTreeAutoscaling?: boolean;
  readonly gcsFaultToleranceOptions?: RayClusterGcsFaultToleranceOptions;
  readonly headGroupSpec?: RayClusterHeadGroupSpec;
  readonly headServiceAnnotations?: Readonly<Record<string, string>>;
  readonly historyServerOptions?: RayClusterHistoryServerOptions;
  readonly managedBy?: string;
  readonly networkPolicy?: RayClusterNetworkPolicy;
  readonly rayVersion?: string;
  readonly suspend?: boolean;
  readonly tlsOptions?: RayClusterTlsOptions;
  readonly upgradeStrategy?: RayClusterUpgradeStrategy;
  readonly workerGroupSpecs?: readonly RayClusterWorkerGroupSpecs[];
}

export interface RayCluster {
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly metadata?: ObjectMeta;
  readonly spec?: RayClusterSpec;
}

export const RayCluster = /* @__PURE__ */ defineKind<RayCluster>("ray.io/v1", "RayCluster");

export interface RayJobCondition {
  readonly jobDeploymentStatus?: string;
  readonly jobStatus?: string;
  readonly ttlSeconds?: number;
}

export interface RayJobDeletionRules {
  readonly condition?: RayJobCondition;
  readonly policy?: string;
}

export interface RayJobOnFailure {
  readonly policy?: string;
}

export interface RayJobDeletionStrategy {
  readonly deletionRules?: readonly RayJobDeletionRules[];
  readonly onFailure?: RayJobOnFailure;
  readonly onSuccess?: RayJobOnFailure;
}

export interface RayJobSubmitterConfig {
  readonly backoffLimit?: number;
}

export interface RayJobSpec {
  readonly activeDeadlineSeconds?: number;
  readonly backoffLimit?: number;
  readonly clusterSelector?: Readonly<Record<string, string>>;
  readonly deletionStrategy?: RayJobDeletionStrategy;
  readonly entrypoint?: string;
  readonly entrypointNumCpus?: number | bigint;
  readonly entrypointNumGpus?: number | bigint;
  readonly entrypointResources?: string;
  readonly jobId?: string;
  readonly managedBy?: string;
  readonly metadata?: Readonly<Record<string, string>>;
  readonly preRunningDeadlineSeconds?: number;
  readonly rayClusterSpec?: RayClusterSpec;
  readonly runtimeEnvYAML?: string;
  readonly shutdownAfterJobFinishes?: boolean;
  readonly submissionMode?: string;
  readonly submitterConfig?: RayJobSubmitterConfig;
  readonly submitterPodTemplate?: PodTemplateSpec;
  readonly suspend?: boolean;
  readonly ttlSecondsAfterFinished?: number;
}

export interface RayJob {
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly metadata?: ObjectMeta;
  readonly spec?: RayJobSpec;
}

export const RayJob = /* @__PURE__ */ defineKind<RayJob>("ray.io/v1", "RayJob");

export interface RayServiceClusterUpgradeOptions {
  readonly gatewayClassName?: string;
  readonly intervalSeconds?: number;
  readonly maxSurgePercent?: number;
  readonly stepSizePercent?: number;
}

export interface RayServiceUpgradeStrategy {
  readonly clusterUpgradeOptions?: RayServiceClusterUpgradeOptions;
  readonly type?: string;
}

export interface RayServiceSpec {
  readonly deploymentUnhealthySecondThreshold?: number;
  readonly excludeHeadPodFromServeSvc?: boolean;
  readonly managedBy?: string;
  readonly rayClusterConfig?: RayClusterSpec;
  readonly rayClusterDeletionDelaySeconds?: number;
  readonly serveConfigV2?: string;
  readonly serveService?: Service;
  readonly serviceUnhealthySecondThreshold?: number;
  readonly suspend?: boolean;
  readonly upgradeStrategy?: RayServiceUpgradeStrategy;
}

export interface RayService {
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly metadata?: ObjectMeta;
  readonly spec?: RayServiceSpec;
}

export const RayService = /* @__PURE__ */ defineKind<RayService>("ray.io/v1", "RayService");

export interface RayCronJobSpec {
  readonly jobTemplate?: RayJobSpec;
  readonly schedule?: string;
  readonly suspend?: boolean;
  readonly timeZone?: string;
}

export interface RayCronJob {
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly metadata?: ObjectMeta;
  readonly spec?: RayCronJobSpec;
}

export const RayCronJob = /* @__PURE__ */ defineKind<RayCronJob>("ray.io/v1", "RayCronJob");
