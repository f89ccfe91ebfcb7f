import type { Manifests } from "../source.ts";
import type { Cluster } from "./cluster.ts";
import type { Job } from "./job.ts";
import type { Written } from "./written.ts";

/** A root that is declared, and not yet built. */
export interface Plan {
  /** The object that declares it, which also names it. */
  readonly declaration: Written;
  /** The cluster that receives it. Empty for the one in which its deployer runs. */
  readonly destination: string;
  /** Charts are rendered last, since they ask which CRDs the cluster has. */
  readonly isChart?: boolean;
  /** The metadata of a Namespace that the deployer creates for it. */
  readonly namespace?: Written | undefined;
  /** Whether the objects that it reads have been built. */
  isReady?(cluster: Cluster): boolean;
  /** `cluster` is the one that holds the declaration. Throws a `BuildFailure` or a `NotBuilt`. */
  build(job: Job, cluster: Cluster): Promise<Manifests>;
}

/** Flux, or Argo CD. */
export interface Deployer {
  /** Whether objects of this kind declare roots. */
  declares(apiVersion: string, kind: string): boolean;
  /** The folders that a declaration names, as far as they are fixed, from the top of this repository. */
  pathsOf(declaration: Written, isOurs: (url: string) => boolean): string[];
  plansOf(declaration: Written, job: Job): Plan[];
  /**
   * Reports on the declarations of a cluster once it is built. If a root that was not built may declare more, `unbuilt`
   * has the objects that are written anywhere in the repository.
   */
  check?(cluster: Cluster, unbuilt: readonly Written[] | undefined): void;
}
