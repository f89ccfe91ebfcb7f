import { type Descendant, flatten } from "../admission/children.ts";
import { groupKind, kindOf } from "../admission/kind.ts";
import { type ObjectMeta, Pod, type PodSpec } from "../packs/kubernetes/kinds.generated.ts";
import type { JsonObject } from "../util/json.ts";
import { type Resources, requestsOf } from "./resources.ts";

export interface ObjectRef {
  readonly kind: string;
  readonly namespace: string;
  readonly name: string;
}

/** A level is the key of a node label. */
export interface TopologyRequest {
  /** Without one, the pods may go anywhere. */
  readonly level?: string | undefined;
  /** Whether one domain of the level must hold all the pods. */
  readonly required: boolean;
  /** Parts of the pod set that must each share a domain, from the coarsest to the finest. */
  readonly slices: readonly { readonly level: string; readonly size: number }[];
  /** A leader and its workers name the same group, and share their flavors and their domain. */
  readonly group?: string | undefined;
}

/** Pods of one shape. */
export interface PodSet {
  readonly name: string;
  readonly count: number;
  /** The fewest that it can start with, where that is fewer than all. */
  readonly minCount?: number | undefined;
  readonly metadata: Pick<ObjectMeta, "labels" | "annotations">;
  readonly spec: PodSpec;
  /** Of one pod. */
  readonly requests: Resources;
  readonly topology?: TopologyRequest | undefined;
  /** Pods by host name, once a queue has found room for them there. */
  readonly hosts?: ReadonlyMap<string, number> | undefined;
}

/** Anything that runs pods, as it reaches one stage of its way. */
export interface Job {
  readonly ref: ObjectRef;
  readonly podSets: readonly PodSet[];
  /** What an earlier stage evicts for it: Workloads, and the objects that own their pods. */
  readonly evicted?: readonly ObjectRef[];
}

/** Each is tried on every node, and compared with every other. */
export const MAX_POD_SETS = 100;

const isPod = (object: JsonObject) => groupKind(kindOf(object)) === groupKind(Pod);

/** The pods among what controllers make of an object. */
export const podSetsAmong = (children: readonly Pick<Descendant, "object" | "count" | "role">[]): PodSet[] =>
  children
    .filter(({ object }) => isPod(object))
    .map(({ object, count, role = "main" }) => {
      // A child is made from a template that has been given its types.
      const { metadata = {}, spec = {} } = object as Pod;
      return { name: role, count, metadata, spec, requests: requestsOf(spec) };
    });

/** The pods that an object is or makes. It must be as rules see it. */
export const podSetsMadeBy = (object: JsonObject, children: () => readonly Descendant[]) =>
  podSetsAmong(isPod(object) ? [{ object, count: 1 }] : flatten(children()));

export const countPods = (podSets: readonly Pick<PodSet, "count">[]) =>
  podSets.reduce((sum, { count }) => sum + count, 0);

export const fewestOf = (podSet: PodSet): PodSet => ({
  ...podSet,
  count: Math.min(podSet.count, podSet.minCount ?? podSet.count),
});

/** A copy of the job in which one pod set differs. */
export const withPodSet = (job: Job, podSet: PodSet, edit: Partial<PodSet>): Job => ({
  ...job,
  podSets: job.podSets.map((each) => (each === podSet ? { ...each, ...edit } : each)),
});

export const pathOf = ({ namespace, name }: ObjectRef) => (namespace ? `${namespace}/${name}` : name);
