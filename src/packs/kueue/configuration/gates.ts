// Kueue's feature gates, in each release.
import { readTable } from "../../../tables.ts";
import { own } from "../../../util/json.ts";
import { lazy } from "../../../util/lazy.ts";
import type { Release } from "../version.ts";

/** `always` and `never` are locked. */
type State = "absent" | "off" | "on" | "always" | "never";

/** For each gate, the releases in which it changed, oldest first. A patch release may add one. */
const history = lazy(() => readTable<Record<string, Record<string, State>>>("kueue-gates"));

export const changesOf = (gate: string) => Object.entries(own(history(), gate) ?? {});

export const stateOf = (gate: string, release: Release): State =>
  changesOf(gate).findLast(([version]) => release.isAtLeast(version))?.[1] ?? "absent";

export const gatesOf = (release: Release) =>
  Object.keys(history()).filter((gate) => stateOf(gate, release) !== "absent");

export function isOn(gate: string, release: Release, given: Readonly<Record<string, boolean>> | undefined): boolean {
  const state = stateOf(gate, release);
  return state !== "absent" && (own(given, gate) ?? (state === "on" || state === "always"));
}

const TAS = "TopologyAwareScheduling";
const ELASTIC = "ElasticJobsViaWorkloadSlices";
const REPLACEMENT = "TASFailedNodeReplacement";
const DRA = "KueueDRAIntegration";

interface Dependency {
  readonly needs: string;
  /** From this release, the manager exits if one of the gates is on and the one that they need is off. */
  readonly since: string;
  readonly gates: string;
}

const DEPENDENCIES: readonly Dependency[] = [
  { needs: TAS, since: "0.11", gates: "TASProfileMixed TASProfileLeastFreeCapacity TASProfileMostFreeCapacity" },
  { needs: TAS, since: "0.17", gates: `${ELASTIC}WithTAS` },
  { needs: TAS, since: "0.17.4", gates: `${REPLACEMENT} ${REPLACEMENT}FailFast TASReplaceNodeOnPodTermination` },
  { needs: TAS, since: "0.18", gates: "TASBalancedPlacement TASReplaceNodeOnNodeTaints TASMultiLayerTopology" },
  { needs: TAS, since: "0.18", gates: "TASHandleOverlappingFlavors TASRespectNodeAffinityPreferred" },
  { needs: TAS, since: "0.18.4", gates: "TASReplaceNodeDueToNotReadyOverFixedTime" },
  { needs: TAS, since: "0.19.1", gates: "TASRecomputeAssignmentWithinSchedulingCycle" },
  { needs: TAS, since: "0.20", gates: "TASGroupedPodSetSlicing TASRejectFalseUnconstrainedTopology TASPartialSlices" },
  {
    needs: TAS,
    since: "0.20",
    gates: "TASNodeFeasibilityForAllLevels TASLeaderPodSetFeasibility TASTopologySpreading",
  },
  { needs: TAS, since: "0.20", gates: "TASReplaceMultipleFailedNodes SchedulerLibraryIntegration" },
  { needs: REPLACEMENT, since: "0.17.4", gates: `${REPLACEMENT}FailFast TASReplaceNodeOnPodTermination` },
  { needs: REPLACEMENT, since: "0.18.4", gates: "TASReplaceNodeDueToNotReadyOverFixedTime" },
  { needs: REPLACEMENT, since: "0.20", gates: "TASReplaceMultipleFailedNodes" },
  { needs: ELASTIC, since: "0.17", gates: `${ELASTIC}WithTAS` },
  { needs: ELASTIC, since: "0.20", gates: `${ELASTIC}FlavorChangeFromZero ${ELASTIC}ForProvisioningRequests` },
  { needs: ELASTIC, since: "0.20", gates: "MultiKueueRayInTreeAutoscaling" },
  { needs: DRA, since: "0.18", gates: `${DRA}ExtendedResource ${DRA}PartitionableDevices ${DRA}ConsumableCapacity` },
  { needs: DRA, since: "0.20", gates: `${DRA}PrioritizedList KueueDRADeviceFeasibility` },
  { needs: "UnadmittedWorkloadsObservability", since: "0.18.5", gates: "UnadmittedWorkloadsExplicitStatus" },
  { needs: "MultiKueue", since: "0.20", gates: "MultiKueueRayInTreeAutoscaling" },
  { needs: "MultiKueue", since: "0.20", gates: "MultiKueueReuseClientConnectionConfigForWorkers" },
  { needs: "FlavorFungibility", since: "0.20", gates: "FlavorFungibilityPreserveScanProgress" },
  { needs: "SchedulingEquivalenceHashing", since: "0.20", gates: "SchedulingEquivalenceHashingIgnorePodSetName" },
  { needs: "AdmissionFairSharing", since: "0.20", gates: "AdmissionFairSharingAnchorAtQuotaReservation" },
  { needs: "TASNodeFeasibilityForAllLevels", since: "0.20", gates: "KueueDRADeviceFeasibility" },
  { needs: "KueueDRADeviceFeasibility", since: "0.20", gates: `${DRA}DeviceTaints` },
];

/** The gates that need each gate. */
export function dependentsIn(release: Release): Map<string, string[]> {
  const dependents = new Map<string, string[]>();
  for (const { needs, since, gates } of DEPENDENCIES) {
    if (release.isAtLeast(since)) dependents.set(needs, [...(dependents.get(needs) ?? []), ...gates.split(" ")]);
  }
  return dependents;
}

/** The manager also takes the gates of the Kubernetes libraries inside it, whose names start so. */
export const LIBRARY_GATE =
  /^(All(Alpha|Beta|ow)|API|Aggregated|Anonymous|Authorize|Btree|CBOR|Component|ConcurrentWatch|Consistent|Constrained|Contextual|Coordinated|CRD|CustomResource|Declarative|Detect|Efficient|KMS|ListFromCache|Logging|Manifest|Mutating|Native|OpenAPI|Remaining|Remote|Resilient|Retry|Separate|ServerSide|Sharded|SizeBased|Storage|Streaming|Strict|Structured|TokenRequest|Unauthenticated|UnknownVersion|Validating|Watch|ZeroLimited)/;
