// The manager's configuration, as `v1beta2` has it. Only what a rule reads is typed.
import type { LabelSelector } from "../../../field/labels.ts";

/** As Go writes one: `1h30m`. */
type Duration = string;

export interface AccessProvider {
  readonly name?: string;
  readonly execConfig?: {
    readonly command?: string;
    readonly apiVersion?: string;
    readonly interactiveMode?: string;
    readonly env?: readonly { readonly name?: string }[];
  };
}

export interface DeviceSource {
  readonly name?: string;
  readonly driver?: string;
  readonly deviceSelector?: { readonly cel?: { readonly expression?: string } };
}

export interface DeviceClassMapping {
  readonly name?: string;
  readonly deviceClassNames?: readonly string[];
  readonly sources?: readonly { readonly counter?: DeviceSource; readonly capacity?: DeviceSource }[];
}

export interface CustomLabel {
  readonly name?: string;
  readonly sourceLabelKey?: string;
  readonly sourceAnnotationKey?: string;
  readonly sourceKind?: string;
  readonly trackedValues?: readonly string[];
}

export interface ConfigurationShape {
  readonly namespace?: string;
  readonly manageJobsWithoutQueueName?: boolean;
  readonly managedJobsNamespaceSelector?: LabelSelector;
  readonly featureGates?: Readonly<Record<string, boolean>>;
  readonly integrations?: { readonly frameworks?: readonly string[]; readonly externalFrameworks?: readonly string[] };
  readonly resources?: {
    readonly quotaCheckStrategy?: string;
    readonly excludeResourcePrefixes?: readonly string[];
    readonly transformations?: readonly {
      readonly input?: string;
      readonly strategy?: string;
      readonly multiplyBy?: string;
      readonly outputs?: Readonly<Record<string, string | number>>;
    }[];
    readonly deviceClassMappings?: readonly DeviceClassMapping[];
  };
  readonly waitForPodsReady?: {
    readonly timeout?: Duration;
    readonly recoveryTimeout?: Duration;
    readonly blockAdmission?: boolean;
    readonly requeuingStrategy?: {
      readonly timestamp?: string;
      readonly backoffLimitCount?: number;
      readonly backoffBaseSeconds?: number;
      readonly backoffMaxSeconds?: number;
    };
  };
  /** Fair sharing is on if this is present. */
  readonly fairSharing?: { readonly preemptionStrategies?: readonly string[] };
  readonly admissionFairSharing?: {
    readonly usageHalfLifeTime?: Duration;
    readonly usageSamplingInterval?: Duration;
    readonly resourceWeights?: Readonly<Record<string, number>>;
  };
  readonly objectRetentionPolicies?: {
    readonly workloads?: { readonly afterFinished?: Duration; readonly afterDeactivatedByKueue?: Duration };
  };
  readonly multiKueue?: {
    readonly gcInterval?: Duration;
    readonly workerLostTimeout?: Duration;
    readonly origin?: string;
    readonly dispatcherName?: string;
    readonly incrementalDispatcherConfig?: { readonly stepSize?: number };
    readonly externalFrameworks?: readonly { readonly name?: string }[];
    readonly clusterProfile?: {
      readonly accessProviders?: readonly AccessProvider[];
      readonly credentialsProviders?: readonly AccessProvider[];
    };
  };
  readonly leaderElection?: {
    readonly leaderElect?: boolean;
    readonly leaseDuration?: Duration;
    readonly renewDeadline?: Duration;
    readonly retryPeriod?: Duration;
    readonly resourceLock?: string;
  };
  readonly internalCertManagement?: {
    readonly enable?: boolean;
    readonly webhookServiceName?: string;
    readonly webhookSecretName?: string;
  };
  readonly tls?: {
    readonly minVersion?: string;
    readonly cipherSuites?: readonly string[];
    readonly curvePreferences?: readonly number[];
  };
  readonly visibilityServer?: { readonly bindAddress?: string; readonly bindPort?: number };
  readonly metrics?: {
    readonly customLabels?: readonly CustomLabel[];
    readonly localQueueMetrics?: { readonly enable?: boolean; readonly localQueueSelector?: LabelSelector };
  };
}
