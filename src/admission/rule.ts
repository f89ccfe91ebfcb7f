import type { Field } from "../field/field.ts";
import type { Path } from "../field/path.ts";
import type { Place, Problem } from "../field/problem.ts";
import type { RuleInfo } from "../field/rule-info.ts";
import type { KindDefinition } from "../schema/definition.ts";
import type { JsonObject } from "../util/json.ts";
import type { Child, Descendant } from "./children.ts";
import type { Cluster } from "./cluster.ts";
import type { Kind } from "./kind.ts";
import type { Scheme } from "./scheme.ts";
import type { Survey } from "./survey.ts";

export type Operation = "CREATE" | "UPDATE" | "DELETE";

/** What the user has said about the cluster. What is left out is as in a default install. */
export interface Target {
  /** The minor release of 1.x, by product: `{ kubernetes: 33, volcano: 14 }`. */
  readonly releases?: Readonly<Record<string, number | undefined>> | undefined;
  /** The whole version, of a product whose patch releases differ: `{ kueue: "0.6.0-rc.1" }`. */
  readonly versions?: Readonly<Record<string, string | undefined>> | undefined;
  /** API versions that are switched on beside the default ones, such as `resource.k8s.io/v1beta2`. */
  readonly apiVersions?: readonly string[] | undefined;
  /** Kubernetes' feature gates. */
  readonly featureGates?: Readonly<Record<string, boolean>> | undefined;
  /** The paths of operators' opt-in webhooks that are switched on. */
  readonly webhooks?: readonly string[] | undefined;
}

export interface Context<T> {
  readonly operation: Operation;
  /** The stored object, on update and delete. It may lack any field, and break any rule. */
  readonly old: Field<T> | undefined;
  /** Empty for a cluster-scoped object. */
  readonly namespace: string;
  readonly cluster: Cluster;
  readonly target: Target;
  /** The definition in force, for the version in which the object was sent. */
  readonly definition: KindDefinition;
  /** Whether an update leaves this field as it was, in the sense in which the API server excuses old faults. */
  unchanged(field: Place): boolean;
  /** What controllers will make of the object, or of a kept or old one, and of those objects in turn. */
  children(of?: JsonObject): readonly Descendant[];
  /** Its own children as their controller sends them, which is far sooner known; `undefined` if the cluster may edit one. */
  childrenAsSent(): readonly Child[] | undefined;
  readonly scheme: Scheme;
  readonly survey: Survey;
  /** A mutation whose result cannot be known adds the fields that it may have changed. An error at one is a warning. */
  readonly uncertain: Path[];
}

/** A kind to look up, and where, if not in the namespace of the object that is judged. */
export type Sought = Kind & { readonly namespace?: string | undefined };

/** What rules and mutations share. */
export interface Hook<T> extends RuleInfo {
  readonly kind: Kind<T> | readonly Kind<T>[];
  /** Create and update, unless given. */
  readonly operations?: readonly Operation[];
  /** All that it may look up: fronts gather these kinds, and no others. */
  readonly reads?: readonly Kind[];
  /** Further kinds that objects of the kinds in `reads` name, such as a policy's `paramKind`. */
  alsoReads?(cluster: Cluster): readonly Sought[];
  /** Further kinds of which it needs the inputs, and nothing from a live cluster. */
  alsoKeeps?(cluster: Cluster): readonly Kind[];
  /**
   * It runs only if the object, or the old one, has one of these fields, so it may still find them absent. A last `*` in
   * a step matches the rest of a key, or any index: `spec.containers[*].lifecycle`, `metadata.labels[example.com/*]`.
   */
  readonly when?: readonly string[] | ((kind: Kind) => readonly string[]) | undefined;
  /** It runs only while some object of one of these kinds is known. They must be among its `reads`. */
  readonly whenKnown?: readonly Kind[];
  /** It runs only where this holds, for what `whenKnown` cannot say. It is asked once, until the cluster changes. */
  appliesIn?(cluster: Cluster): boolean;
}

/**
 * Who enforces a rule, in the order in which the API server asks them: its own `validation`, an admission `plugin`,
 * an admission `policy`, an operator's `webhook`, and last the `quota`.
 */
export const PHASES = ["validation", "plugin", "policy", "webhook", "quota"] as const;
export type Phase = (typeof PHASES)[number];

/** A pure check of one subject, in time linear in its input. It sees no mistyped value and no null. */
export interface Rule<T = unknown> extends Hook<T> {
  /** Its pack's, unless given. */
  readonly phase?: Phase;
  /** It restates a CEL rule of the operator's CRD, so it rests while a CRD that the user supplied is in force. */
  readonly restatesCrd?: boolean;
  /** On delete, `object` is the stored one. */
  check(object: Field<T>, context: Context<T>): Iterable<Problem>;
}

/** An object that may be edited. A list item may still be null, since no schema has judged it yet. */
export type Draft<T> = T extends readonly (infer Item)[]
  ? (Draft<Item> | null)[]
  : T extends object
    ? { -readonly [K in keyof T]: Draft<T[K]> }
    : T;

/**
 * When the cluster edits an object, in order:
 * - `default`: the API server's own defaults. Stored objects get them too.
 * - `plugin`: an admission plugin, such as LimitRanger.
 * - `policy`: a MutatingAdmissionPolicy.
 * - `webhook`: an operator's mutating webhook.
 * - `prepare`: what the API server drops or generates, just before it validates.
 * - `store`: what changes after validation, on the way to storage and back.
 */
export type MutationStage = "default" | "plugin" | "policy" | "webhook" | "prepare" | "store";

/** An edit, in place. It applies only to the versions that it names, and must be idempotent. */
export interface Mutation<T = unknown> extends Omit<Hook<T>, "effect"> {
  readonly stage: MutationStage;
  /** Only for one that reports problems, about what it is going to drop or cannot handle. */
  readonly effect?: RuleInfo["effect"];
  // biome-ignore lint/suspicious/noConfusingVoidType: most mutations return nothing
  apply(object: Draft<T>, context: Context<T>): Iterable<Problem> | void;
  /** For a `policy`: its second round, once a policy or a webhook has changed the object. The context is the same. */
  reinvoke?(object: Draft<T>, context: Context<T>): ReturnType<Mutation["apply"]>;
}

export const defineRule = <T>(rule: Rule<T>): Rule<T> => rule;
export const defineMutation = <T>(mutation: Mutation<T>): Mutation<T> => mutation;
