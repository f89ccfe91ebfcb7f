// Jobs that are admitted, and then do not train as written.
import { defineRule } from "../../admission/rule.ts";
import { Field } from "../../field/field.ts";
import { invalid, required } from "../../field/problem.ts";
import { checkIdleJobs } from "../jobset/hazards.ts";
import { nodesOf } from "./additions.ts";
import { jobSetOf } from "./controller.ts";
import { TrainJob } from "./kinds.generated.ts";
import { stepOf, TRAINER, trainerOf } from "./parts.ts";
import { planRule } from "./plan.ts";

const noNodes = planRule({
  id: "trainer/no-nodes",
  effect: "harms",
  when: ["spec.trainer.numNodes"],
  summary: "A job with 0 nodes runs no pod, and is reported as complete.",
  *check(plan) {
    if (nodesOf(plan)?.count !== 0) return;
    yield invalid(
      trainerOf(plan.job).get("numNodes"),
      "with 0 nodes no pod runs, and the TrainJob is reported as complete",
    );
  },
});

const ignoredTrainer = planRule({
  id: "trainer/ignored-trainer",
  effect: "harms",
  when: ["spec.trainer"],
  summary: "`spec.trainer` is ignored if the runtime has no job for the step `trainer`.",
  *check({ job, jobs }) {
    if (!trainerOf(job).present || jobs.some((each) => stepOf(each) === TRAINER)) return;
    yield invalid(trainerOf(job), "`trainer` is ignored, since no job of the runtime is the step `trainer`", {
      help: "give that job's template the label `trainer.kubeflow.org/trainjob-ancestor-step: trainer`",
    });
  },
});

const absentTrainer = planRule({
  id: "trainer/absent-trainer",
  effect: "harms",
  summary: "Without `spec.trainer`, PyTorch's nodes are not told of each other, and a Flux job gets no JobSet.",
  *check({ job, policy }) {
    const [trainer, help] = [trainerOf(job), "add `trainer: {}`"];
    if (trainer.present) return;
    if (policy?.flux)
      yield required(trainer, "without `trainer`, Trainer's controller fails on a job for Flux", { help });
    if (policy?.torch && (policy.numNodes ?? 1) > 1) {
      yield required(trainer, "without `trainer`, the pods get no `PET_` variables, so each trains alone", { help });
    }
  },
});

const addedLater = defineRule({
  id: "trainer/added-later",
  kind: TrainJob,
  effect: "harms",
  operations: ["UPDATE"],
  summary: "A trainer or an initializer that an update adds never reaches the JobSet, whose jobs cannot change.",
  check: (job, { old }) =>
    (["trainer", "initializer"] as const)
      .filter((key) => job.get("spec").get(key).present && !old?.get("spec").get(key).present)
      .map((key) =>
        invalid(job.get("spec").get(key), `the JobSet that exists will refuse the change that this \`${key}\` makes`, {
          help: "delete the TrainJob and create it anew",
        }),
      ),
});

const idleJobs = planRule({
  id: "trainer/idle-jobs",
  effect: "harms",
  summary: "The runtime has jobs, and each of them can start.",
  check(plan) {
    const { object, pathIn } = jobSetOf(plan);
    return Array.from(checkIdleJobs(new Field(object)), (found) => ({ ...found, path: pathIn(found.path) }));
  },
});

export const hazards = [noNodes, ignoredTrainer, absentTrainer, addedLater, idleJobs];
