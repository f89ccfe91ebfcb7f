// What a pack gives `usher why`: the stages that its queues and its scheduler add to a job's way.
import type { Cluster } from "../admission/cluster.ts";
import type { Kind } from "../admission/kind.ts";
import type { Context } from "../admission/rule.ts";
import type { Field } from "../field/field.ts";
import type { ObjectMeta, PodSpec } from "../packs/kubernetes/kinds.generated.ts";
import type { Job, PodSet } from "./job.ts";
import type { Host } from "./nodes/inventory.ts";
import type { Stage } from "./stage.ts";

/** The fields to keep of an object, or of each item of a list. */
export interface FieldMask {
  readonly [field: string]: FieldMask | true;
}

/** A kind of which a cluster has thousands. Its objects are cut down as they are read, and taken as stored. */
export interface BulkKind {
  readonly kind: Kind;
  readonly keep: FieldMask;
}

/** The cluster, as far as it could be read. */
export interface Surroundings {
  readonly cluster: Cluster;
  /** Whether the cluster refused to list all objects of the kind. Those of the job's namespace may be known even so. */
  isWithheld(kind: Kind): boolean;
  /** False if the cluster says that it has no such kind. */
  isServed(kind: Kind): boolean;
  hosts(): readonly Host[];
  /** What shows that nodes may be added, if anything does. */
  growth(): string | undefined;
}

/** Pods that an operator hands to a scheduler, to be started together. */
export interface Gang {
  /** Each with its `minCount`. */
  readonly podSets: readonly PodSet[];
  readonly queue: string | undefined;
  /** Each completes "it depends on …". */
  readonly doubts: readonly string[];
}

export interface Submission extends Surroundings {
  readonly object: Field<{ readonly metadata?: ObjectMeta }>;
  readonly context: Context<never>;
  /** With the pods that controllers will make of it. */
  readonly job: Job;
  readonly gang?: Gang | undefined;
  /** Whether the cluster holds it already, so that it has its place in a queue. */
  readonly isStored: boolean;
  /** The spec of a pod of this template, once the API server has admitted it. */
  admitPod(template: PodSpec): PodSpec;
}

/** A stage, and the job as it counts its pods. */
export interface Leg {
  readonly stage: Stage;
  readonly job?: Job;
}

export interface BatchSystem {
  readonly reads: readonly Kind[];
  readonly bulk?: readonly BulkKind[];
  gang?(submission: Submission): Gang | undefined;
  /** The queue that holds the job back before it has pods, if this system has one for it. */
  queue?(submission: Submission): Leg | undefined;
  /** The scheduler of its pods, if that is this system's. */
  scheduler?(submission: Submission): Leg | undefined;
}
