// Built roots, as the workspace takes them.

import { dirname } from "node:path";
import { groupBy } from "../../util/collections.ts";
import { clone, isObject, scalarText } from "../../util/json.ts";
import type { Manifest, Manifests, Source, Unit } from "../source.ts";
import { type Cluster, labelOf } from "./cluster.ts";
import type { Context } from "./context.ts";
import type { BuiltEntry } from "./entry.ts";
import type { Followed } from "./follow.ts";
import { isComplete, type Root } from "./root.ts";
import { identityOf, Written } from "./written.ts";

/** `name` gives a path as reports do. */
export function sourceOfRoot(root: Root, name: (path: string) => string, declaration?: Written): Source {
  const { id, job, manifests, source } = root;
  if (source) return source;
  return {
    id,
    root: id,
    path: job.folder ? name(job.folder) : dirname(declaration?.start().file.name ?? "."),
    *manifests(options) {
      yield* job.warnings;
      yield* manifests(options);
    },
  };
}

/** What a unit says of the roots that it lacks. */
export function gapsOf(roots: readonly Root[]): Pick<Unit, "notBuilt" | "omitted"> {
  return {
    notBuilt: roots.filter((root) => !isComplete(root)).map(({ id }) => id),
    omitted: roots.flatMap(({ id, job }) =>
      job.omission && job.isAffected ? [{ root: id, because: job.omission }] : [],
    ),
  };
}

/** Gives each declaration what was found about it once the whole cluster was known. */
function withFindings(source: Source, { findings }: Cluster): Source {
  const manifests: Manifests = function* (options) {
    for (const manifest of source.manifests(options)) {
      const isFlux = scalarText(manifest.object?.apiVersion).includes(".fluxcd.io/");
      const found = isFlux ? findings.get(labelOf(identityOf(new Written(manifest.object, manifest)))) : undefined;
      yield found ? { ...manifest, findings: [...manifest.findings, ...found] } : manifest;
    }
  };
  return findings.size === 0 ? source : { ...source, manifests };
}

/** The namespaces that are there without a manifest: those that a deployer creates, and those in which it runs. */
function impliedNamespaces(cluster: Cluster, metadata: readonly Written[]): Source {
  const isNew = (name: string) => name !== "" && !cluster.get({ kind: "Namespace", namespace: "", name });
  const byName = [...groupBy(metadata, (one) => one.get("name").text)].filter(([name]) => isNew(name));
  const namespaces = byName.flatMap(([, same]) => same.find((one) => one.get("labels").exists) ?? same.slice(0, 1));
  const manifestOf = (one: Written): Manifest => ({
    object: { apiVersion: "v1", kind: "Namespace", metadata: isObject(one.value) ? clone(one.value) : {} },
    findings: [],
    start: () => one.start(),
    locate: () => one.locate(),
  });
  return { id: "implied namespaces", path: ".", manifests: () => namespaces.map(manifestOf) };
}

export function unitsOf({ name, request }: Context, entry: BuiltEntry): Unit[] {
  const followed = [...entry.follower.followed.values()];
  return [...entry.follower.clusters].map(([destination, cluster]) => {
    const own = followed.filter((one) => one.destination === destination);
    const first = destination === "" ? entry.roots : [];
    const roots = [...first, ...own.map(({ root }) => root)];
    const sources = [
      ...first.map((root) => sourceOfRoot(root, name)),
      ...own.map(({ root, plan }) => sourceOfRoot(root, name, plan.declaration)),
    ];
    const homeOf = ({ plan: { declaration } }: Followed) =>
      declaration.derive({ name: identityOf(declaration).namespace });
    const namespaces = [
      ...own.flatMap(({ plan }) => plan.namespace ?? []),
      ...followed.filter(({ home, depth }) => home === destination && depth === 0).map(homeOf),
    ];
    const { target, existing, crds } = request.clusters.find((one) => one.name === entry.nameOf(destination)) ?? {};
    return {
      name: entry.nameOf(destination),
      sources: sources.map((source) => withFindings(source, cluster)),
      neighbours: [impliedNamespaces(cluster, namespaces)],
      isPartial: !entry.isWhole || !roots.every(isComplete),
      ...gapsOf(roots),
      ...{ target, existing, crds },
    };
  });
}
