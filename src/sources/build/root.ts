// One root, built.
import { UsageError } from "../../util/errors.ts";
import type { Manifests, Source } from "../source.ts";
import { BuildFailure, NotBuilt } from "./fault.ts";
import { type Job, MissingProgram, Unaffected } from "./job.ts";

export interface Root {
  /** A folder, a file, or the label of the object that declares it. */
  readonly id: string;
  readonly job: Job;
  /** What is `omitted` could not be built here, and its job says why. */
  readonly state: "built" | "failed" | "omitted" | "unaffected";
  /** Its objects, or why it failed. */
  readonly manifests: Manifests;
  /** For a file that is applied as it is. */
  readonly source?: Source;
}

export async function buildRoot(id: string, job: Job, build: () => Promise<Manifests>): Promise<Root> {
  try {
    return { id, job, state: "built", manifests: await build() };
  } catch (error) {
    if (error instanceof MissingProgram && job.builder.insists) throw new UsageError(`building ${id} ${error.message}`);
    if (!(error instanceof BuildFailure || error instanceof NotBuilt || error instanceof Unaffected)) throw error;
    // Whatever stops it now stopped it before.
    if (!job.isAffected && !(error instanceof MissingProgram))
      return { id, job, state: "unaffected", manifests: () => [] };
    if (error instanceof BuildFailure) return { id, job, state: "failed", manifests: () => error.faults };
    job.omission = error.message;
    return { id, job, state: "omitted", manifests: () => [] };
  } finally {
    if (job.cluster && job.isAffected) job.cluster.isAffected = true;
  }
}

/** Whether all of its objects are known. */
export const isComplete = ({ state, job }: Root) => state === "built" && job.omission === undefined;
