// A pod set is pods of one shape. Kueue admits all of a job's pod sets together, or none.
import type { Context } from "../../../admission/rule.ts";
import { Field } from "../../../field/field.ts";
import type { Path } from "../../../field/path.ts";
import type { Problem } from "../../../field/problem.ts";
import { parseInteger } from "../../../field/strconv.ts";
import { JobSet } from "../../jobset/kinds.generated.ts";
import { jobSpecOf, jobsOf, podTemplateOf, replicasOf } from "../../jobset/parts.ts";
import { type Framework, type KubeflowJob, rolesOf } from "../../kubeflow/roles.ts";
import type { Job, JobSpec, PodTemplateSpec } from "../../kubernetes/kinds.generated.ts";
import type { LeaderWorkerSet } from "../../lws/kinds.generated.ts";
import { annotation } from "../annotations.ts";
import { MIN_PARALLELISM } from "../keys.ts";

export interface PodSet {
  readonly name: string;
  readonly count: number;
  /** The fewest pods that it can start with, if it may start with fewer. */
  readonly minCount?: number | undefined;
  /** Its annotations hold the topology request. */
  readonly template: Field<PodTemplateSpec>;
  /** The number of Jobs that share its pods equally, in a JobSet. */
  readonly subGroupCount?: number;
  /** For a template that is not written in the job: where the job gives the field at one of its paths. */
  readonly pathIn?: ((path: Path) => Path) | undefined;
}

export const MAIN = "main";

/** The problems of each pod set, at their places in the job. */
export function* checkEach(
  podSets: readonly PodSet[] | undefined,
  check: (podSet: PodSet) => Iterable<Problem>,
): Iterable<Problem> {
  for (const podSet of podSets ?? []) {
    for (const problem of check(podSet)) yield { ...problem, path: podSet.pathIn?.(problem.path) ?? problem.path };
  }
}

export function podsAtOnce({ parallelism = 1, completions = parallelism }: JobSpec = {}): number {
  return Math.min(parallelism, completions);
}

export function ofJob(job: Field<Job>): PodSet[] {
  const minCount = parseInteger(annotation(job, MIN_PARALLELISM).value);
  return [{ name: MAIN, count: podsAtOnce(job.value?.spec), minCount, template: job.get("spec").get("template") }];
}

export const ofJobSet = (set: Field<JobSet>): PodSet[] =>
  jobsOf(set).map((job) => ({
    name: job.value?.name?.toLowerCase() ?? "",
    count: replicasOf(job) * podsAtOnce(jobSpecOf(job).value),
    template: podTemplateOf(job),
    subGroupCount: replicasOf(job),
  }));

/** Those of its JobSet, which is not known without its runtime. */
export function ofTrainJob(_job: Field<unknown>, { children }: Context<unknown>): PodSet[] | undefined {
  const child = children().find(({ object }) => object.kind === JobSet.kind);
  return child && ofJobSet(new Field(child.object)).map((podSet) => ({ ...podSet, pathIn: child.pathIn }));
}

/** Those of one group: each replica is a Workload of its own. */
export function ofLeaderWorkerSet(set: Field<LeaderWorkerSet>): PodSet[] {
  const group = set.get("spec").get("leaderWorkerTemplate");
  const [leader, worker, size = 1] = [group.get("leaderTemplate"), group.get("workerTemplate"), group.value?.size];
  if (!leader.present) return [{ name: MAIN, count: size, template: worker }];
  return [
    { name: "leader", count: 1, template: leader },
    { name: "worker", count: size - 1, template: worker },
  ];
}

export const ofKubeflowJob = (job: Field<KubeflowJob>, framework: Framework): PodSet[] =>
  framework.roles.flatMap((name) => {
    const role = rolesOf(job, framework).entry(name);
    if (!role.value) return [];
    return { name: name.toLowerCase(), count: role.value.replicas ?? 1, template: role.get("template") };
  });
