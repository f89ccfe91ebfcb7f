import type { Deployer, Plan } from "../build/deployer.ts";
import { identityOf, type Written } from "../build/written.ts";
import { buildFluxKustomization } from "./kustomization.ts";
import { checkReferences, isResolved, referencesOf } from "./references.ts";
import { buildHelmRelease, releaseNamespace } from "./release.ts";
import { OWN_SOURCE } from "./source.ts";

const isRelease = (object: Written) => identityOf(object).kind === "HelmRelease";

function planOf(declaration: Written): Plan {
  const spec = declaration.get("spec");
  const kubeConfig = spec.get("kubeConfig");
  const createsNamespace = spec.get("install", "createNamespace");
  return {
    declaration,
    destination: kubeConfig.get("secretRef", "name").text || kubeConfig.get("configMapRef", "name").text,
    isChart: isRelease(declaration),
    namespace: createsNamespace.isTrue ? createsNamespace.compose({ name: releaseNamespace(declaration) }) : undefined,
    isReady: (cluster) =>
      referencesOf(declaration).every((one) => one.role === "dependency" || isResolved(cluster, one)),
    build: (job, cluster) =>
      (isRelease(declaration) ? buildHelmRelease : buildFluxKustomization)(job, cluster, declaration),
  };
}

export const flux: Deployer = {
  declares: (apiVersion, kind) =>
    (kind === "Kustomization" && apiVersion.startsWith("kustomize.toolkit.fluxcd.io/")) ||
    (kind === "HelmRelease" && apiVersion.startsWith("helm.toolkit.fluxcd.io/")),
  pathsOf(declaration) {
    const [path, source] = [declaration.get("spec", "path").text, declaration.get("spec", "sourceRef")];
    // Every repository has a top, so that alone does not show the source to be this one.
    const isHere =
      source.get("name").text === OWN_SOURCE || (/\w/.test(path) && source.get("kind").text === "GitRepository");
    return isHere ? [path] : [];
  },
  plansOf: (declaration) => [planOf(declaration)],
  check: checkReferences,
};
