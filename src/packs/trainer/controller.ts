import { type Child, defineController } from "../../admission/children.ts";
import { Field } from "../../field/field.ts";
import type { Path } from "../../field/path.ts";
import { JobSet } from "../jobset/kinds.generated.ts";
import { childFrom, nameOfParent } from "../kubernetes/controllers/child.ts";
import { additionsTo } from "./additions.ts";
import { TrainJob } from "./kinds.generated.ts";
import { laidOver, originOf } from "./layers.ts";
import { RUNTIMES, runtimeRefOf } from "./parts.ts";
import { strayTargets } from "./patches.ts";
import { jobSetMetadata, type Plan, planOf } from "./plan.ts";

export function jobSetOf(plan: Plan): Child {
  const { job } = plan;
  const additions = additionsTo(plan);
  const spec = additions.reduce(laidOver, plan.spec);
  function pathIn([top, ...path]: Path): Path | undefined {
    if (top !== "spec") return path[0] === "labels" || path[0] === "annotations" ? runtimeRefOf(job).path : undefined;
    // JobSet blames a replicated job's name for names that are too long, and those begin with the TrainJob's.
    if (path.length === 3 && path[0] === "replicatedJobs" && path[2] === "name") return ["metadata", "name"];
    return originOf(path, spec, [...plan.layers, ...additions]);
  }
  return childFrom(JobSet, job, new Field({ spec }), {
    count: 1,
    name: nameOfParent(job),
    labels: jobSetMetadata(plan, "labels"),
    annotations: jobSetMetadata(plan, "annotations"),
    spec: { suspend: job.value?.spec?.suspend ?? false },
    pathIn,
  });
}

export const controller = defineController({
  id: "trainer/controller",
  kind: TrainJob,
  reads: RUNTIMES,
  creates(job, context) {
    const plan = planOf(job, context);
    // A patch of what the runtime lacks has a finding of its own, which says more than the JobSet's refusal would.
    return plan && strayTargets(plan).length === 0 ? [jobSetOf(plan)] : [];
  },
});
