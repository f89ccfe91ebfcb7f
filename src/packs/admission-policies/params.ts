// The parameters with which a binding runs its policy.
import type { Cluster } from "../../admission/cluster.ts";
import type { Kind } from "../../admission/kind.ts";
import { schemaless } from "../../admission/storage.ts";
import { selects } from "../../field/labels.ts";
import { quote } from "../../field/problem.ts";
import { isError } from "../../field/rule-info.ts";
import { apiVersionOf } from "../../schema/definition.ts";
import { groupBy } from "../../util/collections.ts";
import { memoize } from "../../util/lazy.ts";
import type { ObjectMeta, ParamRef } from "../kubernetes/kinds.generated.ts";
import type { Request } from "./request.ts";

export interface Param {
  readonly metadata?: ObjectMeta;
}

export type Params =
  /** One run for each. A `null` is the one run of a policy that has no parameters. */
  | { readonly state: "found"; readonly objects: readonly (Param | null)[] }
  | { readonly state: "unknown" }
  | { readonly state: "faulty"; readonly fault: string };

const byNamespace = memoize((kind: Kind<Param>) => (cluster: Cluster) => {
  const all = cluster.list(kind).flatMap(({ value }) => value ?? []);
  return groupBy(all, ({ metadata }) => metadata?.namespace ?? "");
});

const faulty = (fault: string): Params => ({ state: "faulty", fault });

function lookUp(kind: Kind<Param>, { name = "", selector }: ParamRef, namespace: string, cluster: Cluster) {
  const named = cluster.find(kind, name, namespace);
  const objects = selector
    ? cluster
        .derive(byNamespace(kind))
        .get(namespace)
        ?.filter(({ metadata }) => selects(selector, metadata?.labels))
    : named.object?.value && [named.object.value];
  return { objects: objects ?? [], isAbsent: named.state === "absent" && named.certain };
}

export function paramsFor(kind: Kind<Param> | undefined, reference: ParamRef | undefined, request: Request): Params {
  const { cluster, scheme } = request.context;
  const { definition, findings } = kind ? scheme.resolve(kind) : {};
  if (kind && findings?.some(isError)) {
    return faulty(`the cluster has no ${quote(kind.kind)} in ${quote(apiVersionOf(kind))} for its parameters`);
  }
  if (!kind || !reference) return { state: "found", objects: [null] };
  const isNamespaced = definition?.namespaced ?? true;
  if (!isNamespaced && reference.namespace) {
    return faulty(`its binding names a namespace for a ${kind.kind}, which is cluster-wide`);
  }
  const namespace = isNamespaced ? reference.namespace || request.namespace : "";
  if (isNamespaced && namespace === "" && definition) {
    return faulty(`its binding names no namespace for the ${kind.kind}, and this object has none`);
  }
  const { objects, isAbsent } = lookUp(kind, reference, namespace, cluster);
  if (objects.length > 0) return { state: "found", objects };
  if (!isAbsent || !definition) return { state: "unknown" };
  if (reference.parameterNotFoundAction !== "Deny") return { state: "found", objects };
  const wanted = reference.selector ? "that its binding selects" : quote(reference.name);
  return faulty(
    `there is no ${kind.kind} ${wanted}${namespace && ` in namespace ${quote(namespace)}`} for its parameters`,
  );
}

/** Once for each object: a parameter is read by every request. */
export const seenParam = memoize((param: Param, kind: Kind, request: Request) =>
  request.held(param, request.context.scheme.resolve(kind).definition ?? schemaless(kind, {})),
);
