import type { Deployer, Plan } from "../build/deployer.ts";
import { BuildFailure, NotBuilt } from "../build/fault.ts";
import type { Job } from "../build/job.ts";
import { repositoriesIn } from "../build/ours.ts";
import { identityOf, type Written } from "../build/written.ts";
import type { Manifest } from "../source.ts";
import { planOf } from "./application.ts";
import { applicationsOf } from "./application-set.ts";

const isSet = (declaration: Written) => identityOf(declaration).kind === "ApplicationSet";

/** An ApplicationSet is no root, so its warnings go with the first that it generates, or with an empty one. */
function withWarnings(plans: readonly Plan[], set: Written, warnings: readonly Manifest[]): Plan[] {
  const empty: Plan = { declaration: set, destination: "", build: async () => () => [] };
  const [first = empty, ...others] = plans;
  const build: Plan["build"] = (job, cluster) => {
    job.warnings.push(...warnings);
    return first.build(job, cluster);
  };
  return [{ ...first, build }, ...others];
}

/** A generator that cannot be followed is a root that is not built. The others are still followed. */
function plansOfSet(set: Written, job: Job): Plan[] {
  const plans = set.get("spec", "generators").items.flatMap((generator): Plan[] => {
    try {
      return applicationsOf(job, set, generator).map(planOf);
    } catch (error) {
      if (!(error instanceof NotBuilt || error instanceof BuildFailure)) throw error;
      return [{ declaration: set, destination: "", build: () => Promise.reject(error) }];
    }
  });
  return job.warnings.length > 0 ? withWarnings(plans, set, job.warnings) : plans;
}

export const argocd: Deployer = {
  declares: (apiVersion, kind) => apiVersion.startsWith("argoproj.io/") && /^Application(?:Set)?$/.test(kind),
  pathsOf: (declaration, isOurs) => repositoriesIn(declaration).flatMap(({ url, paths }) => (isOurs(url) ? paths : [])),
  plansOf: (declaration, job) => (isSet(declaration) ? plansOfSet(declaration, job) : [planOf(declaration)]),
};
