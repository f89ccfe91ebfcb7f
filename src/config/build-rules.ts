// What building a repository reports under. The rules are here so that `usher.yaml` can name them.
import type { RuleInfo } from "../field/rule-info.ts";

export const buildFailed: RuleInfo = {
  id: "build/failed",
  effect: "refused",
  summary: "Kustomize or Helm can build each root, and the deployer can fill in its variables.",
};

export const missingPath: RuleInfo = {
  id: "build/missing-path",
  effect: "refused",
  summary: "Each path that a kustomization or a deployer names exists, inside the repository.",
};

export const buildLimit: RuleInfo = {
  id: "build/limit",
  effect: "refused",
  summary: "A build stays within the limits on time, output, nesting and the number of roots.",
};

export const loadRestriction: RuleInfo = {
  id: "build/load-restriction",
  effect: "harms",
  summary: "A kustomization names only files below its own folder, since kustomize refuses others by default.",
};

export const unlistedFile: RuleInfo = {
  id: "build/unlisted-file",
  effect: "harms",
  summary: "A manifest beside a kustomization is listed in it, or else it is never applied.",
};

export const unmatchedName: RuleInfo = {
  id: "build/unmatched-name",
  effect: "harms",
  summary: "A patch's `target`, an entry of `images` and a generator's folder are not misspelt, or they do nothing.",
};

export const missingNamespace: RuleInfo = {
  id: "build/missing-namespace",
  effect: "refused",
  summary: "A namespaced object gets a namespace from its manifest or its deployer, which assumes none.",
};

export const unknownReference: RuleInfo = {
  id: "build/unknown-reference",
  effect: "harms",
  summary: "What Flux is told to wait for, fetch from or take values from is among the cluster's objects.",
};

export const dependencyCycle: RuleInfo = {
  id: "build/dependency-cycle",
  effect: "refused",
  summary: "No Flux object waits for itself through `dependsOn`, since it would never be applied.",
};

export const unknownVariable: RuleInfo = {
  id: "build/unknown-variable",
  effect: "harms",
  summary: "Each variable that Flux or an ApplicationSet fills in has a value or a default.",
};

export const buildRules = [
  buildFailed,
  missingPath,
  buildLimit,
  loadRestriction,
  unlistedFile,
  unmatchedName,
  missingNamespace,
  unknownReference,
  dependencyCycle,
  unknownVariable,
];
