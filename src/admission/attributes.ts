// What a pipeline is given: a write, how much of the pipeline it meets, and the cluster.
import type { Finding } from "../field/problem.ts";
import type { KindDefinition } from "../schema/definition.ts";
import type { Deadline } from "../util/deadline.ts";
import type { JsonObject } from "../util/json.ts";
import type { Catalogue } from "./catalogue.ts";
import type { World } from "./cluster-view.ts";
import type { Pack } from "./pack.ts";
import type { Registry } from "./registry.ts";
import type { Mutation, Operation, Rule, Target } from "./rule.ts";
import type { Scheme } from "./scheme.ts";
import type { Survey } from "./survey.ts";

export const STAGES = [
  "decode",
  "plugins",
  "policies",
  "webhook",
  "prepare",
  "schema",
  "rules",
  "store",
  "children",
] as const;
export type Stage = (typeof STAGES)[number];

/** Which part of the pipeline runs. All of it, unless said otherwise. */
export interface Scope {
  /** An object is always decoded and given the API server's defaults; without `decode`, silently. */
  readonly stages?: readonly Stage[] | undefined;
  /** Chooses among the rules and the `webhook` mutations. */
  readonly select?: ((hook: Rule | Mutation, pack: Pack) => boolean) | undefined;
  readonly deadline?: Deadline | undefined;
  /** What hooks see in place of the engine's target. */
  readonly target?: Target | undefined;
  /** In force if neither a CRD nor a pack has anything to say about the kind. */
  readonly fallback?: KindDefinition | undefined;
  /** For an apply: as `kubectl apply --server-side --force-conflicts` sends it, and so Flux and Helm 4. */
  readonly serverSide?: boolean | undefined;
  /** The object is on its way into a cluster, so nobody will decrypt it: `sops` is a field like any other. */
  readonly asItIs?: boolean | undefined;
}

export interface Environment extends World {
  readonly catalogue: Catalogue;
  readonly registry: Registry;
  readonly survey: Survey;
  scheme(): Scheme;
  readonly target: Target;
  /** The namespace of an object that names none. */
  readonly namespace: string;
}

/** A write, as it enters the pipeline. */
export interface Write {
  readonly operation: Operation;
  /** On delete, the stored one. The pipeline edits it in place, until it is what would be stored. */
  readonly object: JsonObject;
  /** For the pipeline: as stored, decoded, and in the object's version. */
  readonly old: JsonObject | undefined;
  /** About the way in which it is sent. */
  readonly findings?: readonly Finding[] | undefined;
}

export interface Attributes extends Write {
  readonly definition: KindDefinition;
  readonly scope: Scope;
}
