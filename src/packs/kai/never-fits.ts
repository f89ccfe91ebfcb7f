import type { Kind } from "../../admission/kind.ts";
import { defineRule } from "../../admission/rule.ts";
import { invalid } from "../../field/problem.ts";
import { refusalBy } from "../../scheduling/gang.ts";
import { podSetsMadeBy } from "../../scheduling/job.ts";
import { isObject } from "../../util/json.ts";
import { JobSet } from "../jobset/kinds.generated.ts";
import { FRAMEWORKS, MPI } from "../kubeflow/roles.ts";
import { RayCluster, RayJob } from "../kuberay/kinds.generated.ts";
import { NONE } from "../kubernetes/checks.ts";
import { Deployment, Job, Pod, StatefulSet } from "../kubernetes/kinds.generated.ts";
import { LeaderWorkerSet } from "../lws/kinds.generated.ts";
import { TrainJob } from "../trainer/kinds.generated.ts";
import { Queue } from "./kinds.generated.ts";
import { gangOf, isPreemptible, KAI_SCHEDULER, limitsOf, queueNameOf } from "./limits.ts";

const BUILT_IN = [Job, Pod, Deployment, StatefulSet];
const KUBEFLOW = [...FRAMEWORKS, MPI].map(({ kind }) => kind);
const KINDS: readonly Kind[] = [...BUILT_IN, ...KUBEFLOW, JobSet, LeaderWorkerSet, RayCluster, RayJob, TrainJob];

export const neverFits = defineRule({
  id: "kai/never-fits",
  kind: KINDS,
  effect: "harms",
  reads: [Queue],
  whenKnown: [Queue],
  summary:
    "A job stays pending if the pods that start together need more than the limit of its queue, or of one above.",
  check({ value }, { cluster, children, definition }) {
    if (!isObject(value)) return NONE;
    const podSets = podSetsMadeBy(value, children).filter(({ spec }) => spec.schedulerName === KAI_SCHEDULER);
    const name = podSets.length > 0 && queueNameOf(value, podSets);
    if (!name) return NONE;
    const limits = limitsOf(name, isPreemptible(value, podSets), cluster);
    const refusal = refusalBy(limits, podSets, gangOf(value, definition) === true, "empty");
    const help = "ask for less, or raise that amount; -1 is no limit";
    return refusal ? [invalid({ path: ["spec"] }, `this never starts: ${refusal.message}`, { help })] : NONE;
  },
});
