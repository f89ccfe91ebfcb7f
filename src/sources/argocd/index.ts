import type { Deployer, Plan } from "../build/deployer.ts";
import { BuildFailure, NotBuilt } from "../build/fault.ts";
import type { Job } from "../build/job.ts";
import { repositoriesIn } from "../build/ours.ts";
import { identityOf, type Written } from "../build/written.ts";
import { planOf } from "./application.ts";
import { applicationsOf } from "./application-set.ts";

const isSet = (declaration: Written) => identityOf(declaration).kind === "ApplicationSet";

/** A generator that cannot be followed is a root that is not built. The others are still followed. */
function plansOfSet(set: Written, job: Job): Plan[] {
  return set.get("spec", "generators").items.flatMap((generator): Plan[] => {
    try {
      return applicationsOf(job, set, generator).map(planOf);
    } catch (error) {
      if (!(error instanceof NotBuilt || error instanceof BuildFailure)) throw error;
      return [{ declaration: set, destination: "", build: () => Promise.reject(error) }];
    }
  });
}

export const argocd: Deployer = {
  declares: (apiVersion, kind) => apiVersion.startsWith("argoproj.io/") && /^Application(?:Set)?$/.test(kind),
  pathsOf: (declaration, isOurs) => repositoriesIn(declaration).flatMap(({ url, paths }) => (isOurs(url) ? paths : [])),
  plansOf: (declaration, job) => (isSet(declaration) ? plansOfSet(declaration, job) : [planOf(declaration)]),
};
