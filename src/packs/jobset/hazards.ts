// Sets that are admitted, and then do not run or take the controller down.
import { defineRule } from "../../admission/rule.ts";
import type { Field } from "../../field/field.ts";
import { invalid, type Problem, quote, required } from "../../field/problem.ts";
import { byName } from "../operators/crd-rules.ts";
import { JobSet } from "./kinds.generated.ts";
import { jobsOf, replicasOf } from "./parts.ts";

/** The bound is ours: the controller was seen to die on 2,000,000,000. */
const MAX_REPLICAS = 1_000_000;

const hugeReplicas = defineRule({
  id: "jobset/huge-replicas",
  kind: JobSet,
  effect: "crashes",
  upstream: { function: "constructJobsFromTemplate" },
  summary: "No job has over a million replicas: the controller builds all Jobs in memory before it creates one.",
  *check(set) {
    for (const job of jobsOf(set).filter((each) => replicasOf(each) > MAX_REPLICAS)) {
      const message = `JobSet's controller would build ${replicasOf(job)} Jobs in memory, and die with its webhook`;
      yield invalid(job.get("replicas"), message, { help: `use ${MAX_REPLICAS} at most` });
    }
  },
});

export function* checkIdleJobs(set: Field<JobSet>): Iterable<Problem> {
  const jobs = jobsOf(set);
  if (jobs.length === 0) {
    yield required(set.get("spec").get("replicatedJobs"), "the JobSet has no replicated job, so nothing runs");
  }
  for (const job of jobs) {
    const name = quote(job.value?.name);
    if (replicasOf(job) < 0) yield invalid(job.get("replicas"), `${name} has negative \`replicas\`, so no Job is made`);
    const own = byName(job.get("dependsOn"))(job.value?.name);
    if (own) yield invalid(own.get("name"), `${name} depends on itself, so it never starts`);
  }
}

const idleJobs = defineRule({
  id: "jobset/idle-jobs",
  kind: JobSet,
  effect: "harms",
  summary: "Nothing runs, and nothing is reported, with no jobs, negative `replicas` or a job that depends on itself.",
  check: checkIdleJobs,
});

export const hazards = [hugeReplicas, idleJobs];
