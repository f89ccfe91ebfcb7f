// What Kueue's scheduler knows of a queue and of the Workloads in it.
import type { Labels } from "../../field/labels.ts";
import type { Taint, Toleration } from "../../packs/kubernetes/kinds.generated.ts";
import type { ObjectRef, PodSet } from "../job.ts";
import type { DomainTree } from "../topology/domains.ts";
import type { QuotaNode } from "./tree.ts";
import type { Holding, Usage } from "./usage.ts";

export interface Flavor {
  readonly name: string;
  readonly nodeLabels: Labels;
  readonly taints: readonly Taint[];
  readonly tolerations: readonly Toleration[];
  /** The levels of its topology, from the top, if it has one. */
  readonly levels: readonly string[] | undefined;
}

/** A pod set gets one flavor for all the resources of a group. */
export interface ResourceGroup {
  readonly resources: ReadonlySet<string>;
  readonly flavors: readonly Flavor[];
}

export interface Queue {
  readonly node: QuotaNode;
  readonly groups: readonly ResourceGroup[];
  /** Whether all its flavors have a topology, so that pods which ask for none get one too. */
  readonly topologyOnly: boolean;
  /** `StrictFIFO`: nothing passes a Workload that waits. */
  readonly strict: boolean;
  readonly withinClusterQueue: string;
  readonly reclaimWithinCohort: string;
  /** If it may preempt while it borrows, the highest priority of such a victim. */
  readonly borrowingThreshold: number | undefined;
  readonly stopsAtBorrowing: boolean;
  readonly stopsAtPreemption: boolean;
  readonly prefersPreemption: boolean;
}

/** A Workload that asks for quota. */
export interface Request {
  readonly queue: Queue;
  readonly podSets: readonly PodSet[];
  readonly priority: number;
  /** In milliseconds; infinite for one that is yet to be submitted. */
  readonly queuedAt: number;
}

/** A Workload that has quota. */
export interface Admitted extends Holding {
  readonly ref: ObjectRef;
  /** The objects whose pods it stands for. */
  readonly owners: readonly ObjectRef[];
  readonly uid: string;
  readonly priority: number;
  readonly queuedAt: number;
  readonly reservedAt: number;
  readonly evicted: boolean;
}

/** The state in which one Workload is decided. A decision leaves `usage` as it found it. */
export interface Snapshot {
  readonly usage: Usage;
  /** The Workloads of a queue that preemption may consider. */
  admittedIn(queue: QuotaNode): readonly Admitted[];
  /** `undefined` where the nodes do not decide, or are not known. */
  domainsOf(flavor: Flavor, queue: Queue): DomainTree | undefined;
}

export const mayPreempt = ({ withinClusterQueue, reclaimWithinCohort, node }: Queue) =>
  withinClusterQueue !== "Never" || (reclaimWithinCohort !== "Never" && node.parent !== undefined);
