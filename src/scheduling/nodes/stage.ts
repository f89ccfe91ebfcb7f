// The last stage: whether the nodes hold the pods, one by one as kube-scheduler places them, or as a gang.
import { quote } from "../../field/problem.ts";
import { Namespace, Node, Pod } from "../../packs/kubernetes/kinds.generated.ts";
import type { Submission } from "../batch-system.ts";
import { tolerating } from "../changes.ts";
import { countPods, fewestOf, type Job, type ObjectRef } from "../job.ts";
import {
  blocks,
  endsAt,
  type Load,
  type Passage,
  partly,
  passes,
  preempts,
  type Stage,
  skipped,
  unknown,
  unlessThat,
  type Variant,
} from "../stage.ts";
import { counted, firstOf } from "../words.ts";
import { doubtsAbout, hopeFor, withProviderTolerations } from "./doubts.ts";
import { isPermanent, type Tenant } from "./inventory.ts";
import { Occupancy } from "./occupancy.ts";
import { belongsTo } from "./ownership.ts";
import { cannotBePlacedWhole, explainShortage, holdersOf, type Placement, place } from "./placement.ts";

export interface NodePolicy {
  /** Whether no pod is bound until the fewest of each pod set can be. */
  readonly gang?: boolean | "unknown";
  /** A queue has answered, and its answer stands if no Nodes were given. */
  readonly isOptional?: boolean;
  /** For a scheduler whose evictions are not worked out: the pods that it might take, and by what. */
  readonly evicts?: { readonly by: string; may(tenant: Tenant): boolean } | undefined;
  /** Each completes "it depends on …". */
  readonly doubts?: readonly string[];
}

export const UNKNOWN_GANG = "it is not known which of them must start together";

const refOf = ({ kind, namespace, name }: Tenant): ObjectRef => ({ kind, namespace, name });

function summary({ placed, wanted, shortages }: Placement, { gang }: NodePolicy, job: Job): string {
  const [first] = shortages;
  const which = first && job.podSets.length > 1 ? `, and ${quote(first.podSet.name)} is short` : "";
  if (placed === 0) return `no node has room for ${wanted === 1 ? "the pod" : `any of the ${wanted} pods`}`;
  return `the nodes hold ${placed} of the ${wanted} pods${gang === true ? " that must start together" : ""}${which}`;
}

export class NodeStage implements Stage {
  private readonly submission: Submission;
  private readonly policy: NodePolicy;

  constructor(submission: Submission, policy: NodePolicy = {}) {
    this.submission = submission;
    this.policy = policy;
  }

  pass(given: Job, load: Load, brief = false): Passage {
    const { cluster, isWithheld, hosts, gang } = this.submission;
    if (countPods(given.podSets) === 0) return { steps: [passes("nodes", "it has no pods to place")], next: given };
    if (isWithheld(Node)) return endsAt(unknown("nodes", "the Nodes may not be listed"));
    if (hosts().length === 0) {
      const message = "no Nodes were given, so whether they hold the pods is not checked";
      return this.policy.isOptional
        ? { steps: [skipped("nodes", message)], next: given }
        : endsAt(unknown("nodes", message));
    }
    if (load === "current" && isWithheld(Pod)) {
      return endsAt(unknown("nodes", "the Pods of other namespaces may not be listed, so what is free is not known"));
    }
    const job = { ...given, podSets: given.podSets.map((podSet) => withProviderTolerations(podSet, hosts())) };
    if (this.boundPods() >= countPods(job.podSets))
      return { steps: [passes("nodes", "all its pods are on nodes already")], next: job };
    const passage = this.placeAll(job, load, brief);
    const doubts = job.podSets.flatMap((podSet) => [...doubtsAbout(podSet, job.ref.namespace, cluster)]);
    const [first, ...more] = new Set([...(this.policy.doubts ?? []), ...(gang?.doubts ?? []), ...doubts]);
    if (!passage.next || first === undefined) return passage;
    const step = unknown(
      "nodes",
      `the nodes have room, but it depends on ${first}`,
      firstOf(more.map((doubt) => `and on ${doubt}`)),
    );
    return { ...passage, steps: [...passage.steps, step] };
  }

  /** Of a job that the cluster holds. */
  boundPods(): number {
    const { job, hosts, isStored } = this.submission;
    const isOwn = belongsTo([job.ref]);
    return isStored ? hosts().reduce((sum, { tenants }) => sum + tenants.filter(isOwn).length, 0) : 0;
  }

  variants(job: Job): Variant[][] {
    return tolerating(
      job,
      this.submission.hosts().flatMap(({ taints }) => taints),
    );
  }

  private occupancy(job: Job, load: Load, isGone: (tenant: Tenant) => boolean = () => false): Occupancy {
    const { cluster, hosts } = this.submission;
    const labelsOf = (name: string) => ({
      "kubernetes.io/metadata.name": name,
      ...cluster.find(Namespace, name).object?.value?.metadata?.labels,
    });
    const leaves = belongsTo([job.ref, ...(job.evicted ?? [])]);
    const stays = (tenant: Tenant) => (load === "current" || isPermanent(tenant)) && !leaves(tenant) && !isGone(tenant);
    return new Occupancy(hosts(), labelsOf, stays);
  }

  private placeAll(job: Job, load: Load, brief: boolean): Passage {
    const gang = this.policy.gang === true;
    const whole = place(job, this.occupancy(job, load), { preempting: !this.policy.evicts });
    const victims = whole.victims.map(refOf);
    const evictions = `kube-scheduler evicts ${counted(victims.length, "pod")} of lower priority`;
    const steps =
      victims.length > 0 ? [preempts("preemption", evictions, ["it may pick others that are as cheap to evict"])] : [];
    if (whole.shortages.length === 0) {
      const message = `the nodes hold ${whole.wanted === 1 ? "the pod" : `all ${whole.wanted} pods`}`;
      return { steps: [...steps, passes("nodes", message)], next: job, victims };
    }
    if (brief) return endsAt(blocks("nodes", ""));
    const least = gang ? { ...job, podSets: job.podSets.map(fewestOf) } : job;
    const core = gang ? place(least, this.occupancy(job, load)) : whole;
    const starts = gang ? core.shortages.length === 0 : core.placed > 0;
    const shown = starts ? whole : core;
    const message = summary(shown, starts ? {} : this.policy, job);
    const details = shown.shortages.slice(0, 2).flatMap((shortage) => explainShortage(shortage, job));
    const hope = this.hope(least, shown, starts, load);
    if (hope) return unlessThat(hope, endsAt(blocks("nodes", message, details)));
    const empty = this.occupancy(job, "empty");
    const isOwn = belongsTo([job.ref]);
    const holders =
      load === "empty" ? [] : shown.shortages.flatMap((each) => holdersOf(each, job.ref.namespace, empty));
    if (starts) return { steps: [...steps, partly("nodes", message, details)], next: job, victims };
    return {
      steps: [blocks("nodes", message, details)],
      waitsOn: [...new Set(holders)].filter((each) => !isOwn(each)).map(refOf),
    };
  }

  /** Why pods that find no room may get some all the same. */
  private hope(job: Job, { shortages }: Placement, starts: boolean, load: Load): string | undefined {
    const { growth } = this.submission;
    const { gang, evicts } = this.policy;
    if (growth()) return `nodes may be added: ${growth()}`;
    if (shortages.some(({ podSet }) => podSet.hosts))
      return "its queue may pick other nodes, and minds neither host ports nor anti-affinity";
    const [supply] = shortages.flatMap(({ podSet }) => hopeFor(podSet, this.submission, load) ?? []);
    if (supply || starts) return supply ?? (gang === "unknown" ? UNKNOWN_GANG : undefined);
    if (gang === true && !cannotBePlacedWhole(job, () => this.occupancy(job, load)))
      return "another order of placing them might fit all";
    if (!evicts || load === "empty") return undefined;
    const after = place(job, this.occupancy(job, load, evicts.may));
    return (gang === true ? after.shortages.length === 0 : after.placed > 0) ? `${evicts.by} may make room` : undefined;
  }
}
