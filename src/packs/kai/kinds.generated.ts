// Written by `npm run tables`. Do not edit.
import { defineKind } from "../../admission/kind.ts";
import type { ObjectMeta, Affinity, ResourceRequirements, Toleration, SecurityContext } from "../kubernetes/kinds.generated.ts";

export interface QueueCpu {
  readonly limit?: number | bigint;
  readonly overQuotaWeight?: number | bigint;
  readonly quota?: number | bigint;
}

export interface QueueResources {
  readonly cpu?: QueueCpu;
  readonly gpu?: QueueCpu;
  readonly memory?: QueueCpu;
}

export interface QueueSpec {
  readonly displayName?: string;
  readonly parentQueue?: string;
  readonly preemptMinRuntime?: string;
  readonly priority?: number | bigint;
  readonly reclaimMinRuntime?: string;
  readonly resources?: QueueResources;
}

export interface Queue {
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly metadata?: ObjectMeta;
  readonly spec?: QueueSpec;
}

export const Queue = /* @__PURE__ */ defineKind<Queue>("scheduling.run.ai/v2", "Queue");

export interface PodGroupTopologyConstraint {
  readonly preferredTopologyLevel?: string;
  readonly requiredTopologyLevel?: string;
  readonly topology?: string;
}

export interface PodGroupSubGroups {
  readonly minMember?: number;
  readonly minSubGroup?: number;
  readonly name?: string;
  readonly parent?: string;
  readonly topologyConstraint?: PodGroupTopologyConstraint;
}

export interface PodGroupSpec {
  readonly markUnschedulable?: boolean;
  readonly minMember?: number;
  readonly minSubGroup?: number;
  readonly preemptibility?: string;
  readonly preemptionDelay?: string;
  readonly priorityClassName?: string;
  readonly queue?: string;
  readonly schedulingBackoff?: number;
  readonly stalenessGracePeriod?: string;
  readonly subGroups?: readonly PodGroupSubGroups[];
  readonly topologyConstraint?: PodGroupTopologyConstraint;
}

export interface PodGroup {
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly metadata?: ObjectMeta;
  readonly spec?: PodGroupSpec;
}

export const PodGroup = /* @__PURE__ */ defineKind<PodGroup>("scheduling.run.ai/v2alpha2", "PodGroup");

export interface TopologyLevels {
  readonly alias?: string;
  readonly nodeLabel?: string;
}

export interface TopologySpec {
  readonly levels?: readonly TopologyLevels[];
}

export interface Topology {
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly metadata?: ObjectMeta;
  readonly spec?: TopologySpec;
}

export const Topology = /* @__PURE__ */ defineKind<Topology>("kai.scheduler/v1alpha1", "Topology");

export interface ConfigImage {
  readonly name?: string;
  readonly pullPolicy?: string;
  readonly repository?: string;
  readonly tag?: string;
}

export interface ConfigK8sClientConfig {
  readonly burst?: number | bigint;
  readonly qps?: number | bigint;
}

export interface ConfigPodDisruptionBudget {
  readonly enabled?: boolean;
  readonly maxUnavailable?: number;
}

export interface ConfigService {
  readonly affinity?: Affinity;
  readonly enabled?: boolean;
  readonly image?: ConfigImage;
  readonly k8sClientConfig?: ConfigK8sClientConfig;
  readonly podDisruptionBudget?: ConfigPodDisruptionBudget;
  readonly resources?: ResourceRequirements;
}

export interface ConfigContainerPolicies {
  readonly containerName?: string;
  readonly controlledResources?: readonly string[];
  readonly controlledValues?: string;
  readonly maxAllowed?: Readonly<Record<string, string | number | bigint>>;
  readonly minAllowed?: Readonly<Record<string, string | number | bigint>>;
  readonly mode?: string;
}

export interface ConfigResourcePolicy {
  readonly containerPolicies?: readonly ConfigContainerPolicies[];
}

export interface ConfigEvictionRequirements {
  readonly changeRequirement?: string;
  readonly resources?: readonly string[];
}

export interface ConfigUpdatePolicy {
  readonly evictionRequirements?: readonly ConfigEvictionRequirements[];
  readonly minReplicas?: number;
  readonly updateMode?: string;
}

export interface ConfigVpa {
  readonly enabled?: boolean;
  readonly resourcePolicy?: ConfigResourcePolicy;
  readonly updatePolicy?: ConfigUpdatePolicy;
}

export interface ConfigWebhook {
  readonly metricsPort?: number | bigint;
  readonly port?: number | bigint;
  readonly probePort?: number | bigint;
  readonly targetPort?: number | bigint;
}

export interface ConfigAdmission {
  readonly blockNvidiaVisibleDevices?: boolean;
  readonly gpuFractionRuntimeClassName?: string;
  readonly gpuPodRuntimeClassName?: string;
  readonly gpuSharing?: boolean;
  readonly mutatingWebhookConfigurationName?: string;
  readonly queueLabelSelector?: boolean;
  readonly replicas?: number;
  readonly service?: ConfigService;
  readonly validatingWebhookConfigurationName?: string;
  readonly vpa?: ConfigVpa;
  readonly webhook?: ConfigWebhook;
}

export interface ConfigGlobal {
  readonly additionalImagePullSecrets?: readonly string[];
  readonly affinity?: Affinity;
  readonly daemonsetsTolerations?: readonly Toleration[];
  readonly imagesPullSecret?: string;
  readonly jsonLog?: boolean;
  readonly namespaceLabelSelector?: Readonly<Record<string, string>>;
  readonly nodePoolLabelKey?: string;
  readonly nodeSelector?: Readonly<Record<string, string>>;
  readonly openshift?: boolean;
  readonly podLabelSelector?: Readonly<Record<string, string>>;
  readonly priorityClassName?: string;
  readonly queueLabelKey?: string;
  readonly replicaCount?: number;
  readonly requireDefaultPodAntiAffinityTerm?: boolean;
  readonly schedulerName?: string;
  readonly securityContext?: SecurityContext;
  readonly tolerations?: readonly Toleration[];
  readonly vpa?: ConfigVpa;
}

export interface ConfigSpec {
  readonly admission?: ConfigAdmission;
  readonly global?: ConfigGlobal;
  readonly namespace?: string;
}

export interface Config {
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly metadata?: ObjectMeta;
  readonly spec?: ConfigSpec;
}

export const Config = /* @__PURE__ */ defineKind<Config>("kai.scheduler/v1", "Config");
