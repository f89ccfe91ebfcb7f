import { nearest } from "../../../field/suggest.ts";

/** Listed here so that a custom resource does not load the table. `apiextensions.k8s.io` is the CRD pack's. */
export const GROUPS: ReadonlySet<string> = new Set([
  "",
  "admissionregistration.k8s.io",
  "apiregistration.k8s.io",
  "apps",
  "authentication.k8s.io",
  "authorization.k8s.io",
  "autoscaling",
  "batch",
  "certificates.k8s.io",
  "coordination.k8s.io",
  "discovery.k8s.io",
  "events.k8s.io",
  "extensions",
  "flowcontrol.apiserver.k8s.io",
  "internal.apiserver.k8s.io",
  "lifecycle.k8s.io",
  "networking.k8s.io",
  "node.k8s.io",
  "policy",
  "rbac.authorization.k8s.io",
  "resource.k8s.io",
  "scheduling.k8s.io",
  "storage.k8s.io",
  "storagemigration.k8s.io",
]);

/** The group that `app`, `core` or `rbac` stands for. A name with a dot may be a CRD's, and is never a mistake. */
export function intendedGroup(group: string): string | undefined {
  if (group.includes(".")) return undefined;
  if (group === "core") return "";
  const named = [...GROUPS].filter((known) => known !== "");
  return named.find((known) => known.startsWith(`${group}.`)) ?? nearest(group, named);
}
