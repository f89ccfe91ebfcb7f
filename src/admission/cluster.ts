import type { Field } from "../field/field.ts";
import { notFound, type Place, type Problem, quote } from "../field/problem.ts";
import { didYouMean } from "../field/suggest.ts";
import type { Change } from "./changes.ts";
import type { Kind } from "./kind.ts";
import type { Target } from "./rule.ts";

export type Lookup<T> =
  | { readonly state: "found"; readonly object: Field<T> }
  /** `certain` if the cluster's objects of the kind are known; not if only the inputs hold others of it. */
  | { readonly state: "absent"; readonly certain: boolean; readonly object?: undefined }
  | { readonly state: "unknown"; readonly object?: undefined };

/**
 * The cluster as it will be once all inputs are applied. Objects come defaulted, mutated and in the version
 * that is asked for. A rule may ask only for the kinds in its `reads`.
 */
export interface Cluster {
  /** What is known of its releases. */
  readonly target: Target;
  /** Give no namespace for a cluster-scoped kind. */
  find<T>(kind: Kind<T>, name: string, namespace?: string): Lookup<T>;
  /** The objects that are known, in all namespaces; inputs come last. */
  list<T>(kind: Kind<T>): readonly Field<T>[];
  /** The names that are known, in one namespace or of a cluster-scoped kind. */
  names(kind: Kind, namespace?: string): Iterable<string>;
  /**
   * The objects of one namespace, or of a cluster-scoped kind, as stored and as applied, in the order given. It may be
   * asked for any kind, and `ANY_KIND` gives all, but it has only what some hook has made the fronts gather.
   */
  changes<T>(kind: Kind<T>, namespace?: string): readonly Change<T>[];
  /** The file that a found or listed object was read from, if it was. */
  fileOf(object: Field<unknown>): string | undefined;
  /** Runs `build` once until the cluster changes: the way to keep an index. Pass the same function, or key, each time. */
  derive<V>(build: (cluster: Cluster) => V, key?: string): V;
}

/** A reference to an object that is absent, with the nearest name. It is an error only where that is certain. */
export function checkReference(
  place: Place,
  cluster: Cluster,
  target: { readonly kind: Kind; readonly name: string; readonly namespace?: string | undefined },
  consequence = "",
): Problem[] {
  const { kind, name, namespace } = target;
  const lookup = cluster.find(kind, name, namespace);
  if (lookup.state !== "absent") return [];
  const where = namespace === undefined ? "" : ` in namespace ${quote(namespace)}`;
  const message = `there is no ${kind.kind} ${quote(name)}${where}${consequence && `, ${consequence}`}`;
  const help = didYouMean(name, cluster.names(kind, namespace));
  return [{ ...notFound(place, message, { help }), severity: lookup.certain ? undefined : "warning" }];
}
