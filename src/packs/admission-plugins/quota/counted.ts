// The kinds whose objects the quotas in sight count.
import { PARENT_KINDS } from "../../../admission/children.ts";
import type { Cluster } from "../../../admission/cluster.ts";
import type { Kind } from "../../../admission/kind.ts";
import { pluralOf } from "../../kubernetes/api/definition.ts";
import { CustomResourceDefinition, ResourceQuota } from "../../kubernetes/kinds.generated.ts";
import { kubernetesTable } from "../../kubernetes/table.ts";
import { type Limit, limitsOf } from "./charges.ts";
import { resourceOf, resourceUsing } from "./usage.ts";

/** Their content is none of a quota's business, so a cluster is never asked for all of them. */
const NEVER_LISTED = ["Secret", "ConfigMap"];

function kindOf(resource: string, cluster: Cluster): Kind | undefined {
  const builtIn = kubernetesTable
    .kinds()
    .findLast(({ group, kind, until }) => !until && resourceOf({ group, plural: pluralOf(kind) }) === resource);
  if (builtIn) return builtIn;
  const crd = cluster.changes(CustomResourceDefinition).find(({ name }) => name === resource);
  const { group, names, versions } = (crd?.input ?? crd?.stored)?.value?.spec ?? {};
  const version = versions?.find(({ storage }) => storage)?.name;
  return group && version && names?.kind ? { group, version, kind: names.kind } : undefined;
}

function kindsUnder(cluster: Cluster, isWanted: (limit: Limit) => boolean): Kind[] {
  const limits = cluster.list(ResourceQuota).flatMap(({ value = {} }) => limitsOf(value));
  const resources = new Set(limits.filter(isWanted).map(({ key }) => resourceUsing(key)));
  return [...resources].flatMap((resource) => kindOf(resource, cluster) ?? []);
}

/** A quota's status says what the stored objects use. They are needed only for a key that it lacks. */
export const storedKinds = (cluster: Cluster): Kind[] =>
  kindsUnder(cluster, ({ reported }) => !reported).filter(({ kind }) => !NEVER_LISTED.includes(kind));

export function inputKinds(cluster: Cluster): Kind[] {
  const kinds = kindsUnder(cluster, () => true);
  return kinds.length > 0 ? [...kinds, PARENT_KINDS] : [];
}
