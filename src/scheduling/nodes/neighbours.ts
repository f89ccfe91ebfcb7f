// What keeps two pods apart: a host port that both want, or the required anti-affinity of either.
import { type Labels, selects } from "../../field/labels.ts";
import type { PodAffinityTerm } from "../../packs/kubernetes/kinds.generated.ts";
import type { HostPort, Tenant } from "./inventory.ts";

export type NamespaceLabels = (namespace: string) => Labels;

const clash = (a: HostPort, b: HostPort) =>
  a.port === b.port && a.protocol === b.protocol && (a.address === b.address || !a.address || !b.address);

export const sharedPort = (a: Tenant, b: Tenant) => a.ports.find((port) => b.ports.some((other) => clash(port, other)));

/** The API server turns these keys into requirements, with values that a pod has only once it is made. */
export const dependsOnOwnLabels = ({ matchLabelKeys, mismatchLabelKeys }: PodAffinityTerm) =>
  Boolean(matchLabelKeys?.length || mismatchLabelKeys?.length);

function sees(term: PodAffinityTerm, holder: Tenant, other: Tenant, labelsOf: NamespaceLabels): boolean {
  const { labelSelector, namespaces = [], namespaceSelector } = term;
  if (!labelSelector || !selects(labelSelector, other.labels)) return false;
  if (holder.name === "" && dependsOnOwnLabels(term)) return false;
  if (namespaces.length === 0 && !namespaceSelector) return holder.namespace === other.namespace;
  if (namespaces.includes(other.namespace)) return true;
  return namespaceSelector !== undefined && selects(namespaceSelector, labelsOf(other.namespace));
}

const NO_KEYS: readonly string[] = [];

/** The node labels whose value the two pods may not share. */
export function repellingKeys(a: Tenant, b: Tenant, labelsOf: NamespaceLabels): readonly string[] {
  if (a.antiAffinity.length + b.antiAffinity.length === 0) return NO_KEYS;
  return [
    ...a.antiAffinity.filter((term) => sees(term, a, b, labelsOf)),
    ...b.antiAffinity.filter((term) => sees(term, b, a, labelsOf)),
  ].map(({ topologyKey = "" }) => topologyKey);
}
