import type { Target } from "../admission/rule.ts";
import { parseRelease } from "./release.ts";
import type { ConfigFile } from "./schema.ts";

/** What `usher.yaml` says of one cluster. Paths are from the working directory. */
export interface ClusterSettings {
  readonly name: string;
  /** Without any, the settings are for the discovered cluster of this name. */
  readonly roots: readonly string[];
  readonly variables: ReadonlyMap<string, string>;
  readonly target: Target;
  readonly existing: readonly string[];
  readonly crds: readonly string[];
}

export function clustersOf(
  { clusters = [] }: ConfigFile,
  fromFile: (paths?: readonly string[]) => string[],
): ClusterSettings[] {
  return clusters.map((cluster) => ({
    name: cluster.name,
    roots: fromFile(cluster.roots),
    variables: new Map(Object.entries(cluster.variables ?? {})),
    target: { releases: { kubernetes: parseRelease(cluster.kubernetesVersion ?? "") } },
    existing: fromFile(cluster.existing),
    crds: fromFile(cluster.crds),
  }));
}
