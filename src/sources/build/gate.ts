// Tells cheaply whether some folders hold anything to build, so that a run without it loads none of the builders.
import { basename, resolve } from "node:path";
import type { Input } from "../input.ts";
import { KUSTOMIZATION_NAMES } from "../kustomize/references.ts";

/** Paths are absolute. */
export interface Sighting {
  /** Those that the user named. */
  readonly folders: readonly string[];
  /** The YAML and JSON files in them. */
  readonly files: readonly string[];
  /** Those that may hold objects of Flux or of Argo CD. */
  readonly declaring: readonly string[];
  readonly hasKustomization: boolean;
  readonly hasChart: boolean;
  readonly liftsLoadRestriction: boolean;
}

export function sight(folders: readonly string[], walked: readonly Input[]): Sighting {
  const declaring: string[] = [];
  let liftsLoadRestriction = false;
  for (const { file, toolRole, text } of walked) {
    const content = text();
    if (!toolRole && /toolkit\.fluxcd\.io\/v|argoproj\.io\/v/.test(content)) declaring.push(resolve(file));
    liftsLoadRestriction ||= content.includes("LoadRestrictionsNone");
  }
  const names = new Set(walked.map(({ file }) => basename(file)));
  return {
    folders: folders.map((folder) => resolve(folder)),
    files: walked.map(({ file }) => resolve(file)),
    declaring,
    hasKustomization: KUSTOMIZATION_NAMES.some((name) => names.has(name)),
    hasChart: names.has("Chart.yaml"),
    liftsLoadRestriction,
  };
}
