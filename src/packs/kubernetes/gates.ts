import type { Target } from "../../admission/rule.ts";
import { DEFAULT_RELEASE } from "./table.ts";

const NOT_YET = Number.POSITIVE_INFINITY;

/** The feature gates that change a verdict, and the first release that has each on. */
const ON_SINCE = {
  AtomicWriteVolumeUserFields: NOT_YET,
  ClusterTrustBundleProjection: 37,
  ContainerRestartRules: 35,
  ContainerStopSignals: NOT_YET,
  CrossNamespaceVolumeDataSource: NOT_YET,
  CSIServiceAccountTokenSecrets: 35,
  CustomResourceFieldSelectors: 31,
  DRAConsumableCapacity: 36,
  DRADeviceTaintRules: 37,
  DRADeviceTaints: 36,
  DRAExtendedResource: 36,
  DRAPartitionableDevices: 36,
  DynamicResourceAllocation: 34,
  EmptyDirVolumeMode: NOT_YET,
  EnvFiles: 35,
  EvictionRequestAPI: NOT_YET,
  GenericWorkload: NOT_YET,
  GRPCContainerProbeTLS: NOT_YET,
  H2CContainerProbe: NOT_YET,
  HostnameOverride: 35,
  HPAConfigurableTolerance: 35,
  HPAScaleToZero: 37,
  ImageVolume: 35,
  InPlacePodVerticalScaling: 33,
  JobManagedBy: 32,
  JobSuccessPolicy: 31,
  MatchLabelKeysInPodAffinity: 31,
  MatchLabelKeysInPodTopologySpreadSelectorMerge: 34,
  MaxUnavailableStatefulSet: 37,
  MutableCSINodeAllocatableCount: 35,
  MutablePodResourcesForSuspendedJobs: 36,
  MutablePVNodeAffinity: NOT_YET,
  MutableSchedulingDirectivesForSuspendedJobs: 36,
  MutatingAdmissionPolicy: 36,
  PodCertificateRequest: 37,
  PodLevelResources: 34,
  PodLifecycleSleepActionAllowZero: 33,
  PreferSameTrafficDistribution: 34,
  ProcMountType: 33,
  RecoverVolumeExpansionFailure: 32,
  RecursiveReadOnlyMounts: 31,
  RelaxedDNSSearchValidation: 33,
  RelaxedEnvironmentVariableValidation: 32,
  RelaxedServiceNameValidation: 36,
  RestartAllContainersOnContainerExits: 36,
  SELinuxChangePolicy: 33,
  SELinuxMount: 37,
  ServiceTrafficDistribution: 31,
  StatefulSetRecreateStrategy: NOT_YET,
  StrictIPCIDRValidation: 36,
  SupplementalGroupsPolicy: 33,
  TaintTolerationComparisonOperators: NOT_YET,
  UserNamespacesHostNetworkSupport: NOT_YET,
  UserNamespacesSupport: 33,
  VolumeAttributesClass: 34,
  VolumeBindMountOptions: NOT_YET,
  VolumeLimitScaling: 37,
  WorkloadWithJob: NOT_YET,
};

export type Gate = keyof typeof ON_SINCE;

export const GATES = Object.keys(ON_SINCE);

export const releaseOf = (target: Target) => target.releases?.kubernetes ?? DEFAULT_RELEASE;

export const isOn = (gate: Gate, target: Target) => target.featureGates?.[gate] ?? releaseOf(target) >= ON_SINCE[gate];

/** What a cluster needs in order to have the gate on, as the end of a sentence. */
export function needs(gate: Gate, target: Target): string {
  const since = ON_SINCE[gate];
  const later = since !== NOT_YET && since > releaseOf(target);
  return `needs the feature gate \`${gate}\`${later ? `, which is on from Kubernetes 1.${since}` : ""}`;
}
