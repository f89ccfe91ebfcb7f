// What Flux's objects say about each other.
import { dependencyCycle, unknownReference } from "../../config/build-rules.ts";
import { invalid, listOf, notFound, quote } from "../../field/problem.ts";
import { reportedBy } from "../../field/rule-info.ts";
import { findCycles } from "../../util/graph.ts";
import type { Cluster, Identity } from "../build/cluster.ts";
import { nearestName } from "../build/fault.ts";
import { identityOf, type Written } from "../build/written.ts";
import { generatorOf, OWN_SOURCE, referredTo } from "./source.ts";

interface Reference {
  readonly written: Written;
  readonly identity: Identity;
  readonly role: "dependency" | "source" | "data";
}

export function referencesOf(declaration: Written): Reference[] {
  const spec = declaration.get("spec");
  const as = (role: Reference["role"]) => (written: Written) => ({
    written,
    role,
    identity: referredTo(written, declaration, role === "dependency" ? identityOf(declaration).kind : ""),
  });
  const sources = [spec.get("sourceRef"), spec.get("chartRef"), spec.get("chart", "spec", "sourceRef")];
  return [
    ...spec.get("dependsOn").items.map(as("dependency")),
    ...sources.filter(({ exists }) => exists).map(as("source")),
    ...[...spec.get("postBuild", "substituteFrom").items, ...spec.get("valuesFrom").items].map(as("data")),
  ];
}

export const isResolved = (cluster: Cluster, { identity, role }: Reference) =>
  cluster.get(identity) !== undefined ||
  (role === "source" && (identity.name === OWN_SOURCE || generatorOf(cluster, identity) !== undefined));

/** What was probably meant: the same name in another namespace, or a name like it. */
function hintFor(cluster: Cluster, { kind, name, namespace }: Identity): string | undefined {
  const others = cluster.all(kind).map(identityOf);
  const elsewhere = others.find((other) => other.name === name);
  if (elsewhere) return `there is one in the namespace ${quote(elsewhere.namespace)}`;
  const names = others.filter((other) => other.namespace === namespace).map((other) => other.name);
  const meant = nearestName(name, kind === "GitRepository" ? [...names, OWN_SOURCE] : names);
  return meant && `did you mean ${quote(meant)}?`;
}

/** A Secret is often made by hand or by an operator, so data is missed only where a ConfigMap has a name like it. */
function isWorthSaying({ role, identity, written }: Reference, hint: string | undefined, isWhole: boolean): boolean {
  if (`${identity.namespace}${identity.name}`.includes("${") || identity.namespace === "") return false;
  if (role !== "data") return isWhole || hint !== undefined;
  return identity.kind === "ConfigMap" && !written.get("optional").isTrue && hint?.startsWith("did") === true;
}

export function checkReferences(cluster: Cluster, unbuilt: readonly Written[] | undefined): void {
  const mayBeThere = new Set(unbuilt?.map(identityOf).map(({ kind, name }) => `${kind} ${name}`));
  const declarations = [...cluster.all("Kustomization"), ...cluster.all("HelmRelease")];
  for (const declaration of declarations) {
    for (const reference of referencesOf(declaration).filter((one) => !isResolved(cluster, one))) {
      const { kind, name, namespace } = reference.identity;
      const help = hintFor(cluster, reference.identity);
      if (mayBeThere.has(`${kind} ${name}`) || !isWorthSaying(reference, help, !unbuilt)) continue;
      const message = `there is no ${kind} ${quote(name)} in the namespace ${quote(namespace)}, so Flux will not apply this`;
      cluster.report(
        declaration,
        reportedBy(unknownReference, notFound(reference.written.get("name"), message, { help })),
      );
    }
  }
  const waitsFor = (declaration: Written) =>
    referencesOf(declaration).flatMap(({ role, identity }) => (role === "dependency" && cluster.get(identity)) || []);
  for (const cycle of findCycles(declarations, waitsFor)) {
    const message = `\`dependsOn\` leads in a circle, through ${listOf(
      cycle.map((one) => identityOf(one).name),
      "and",
    )}`;
    cluster.report(cycle[0], reportedBy(dependencyCycle, invalid({ path: ["spec", "dependsOn"] }, message)));
  }
}
