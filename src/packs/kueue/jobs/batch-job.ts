import { forbidden, invalid, quote } from "../../../field/problem.ts";
import { parseBoolean, parseInteger } from "../../../field/strconv.ts";
import { Job } from "../../kubernetes/kinds.generated.ts";
import { annotation, isElastic } from "../annotations.ts";
import { EQUAL_COMPLETIONS, MIN_PARALLELISM } from "../keys.ts";
import { checkBoolean, checkCount } from "../text-values.ts";
import { isSuspended, jobRule, withKey } from "./job.ts";
import { podsAtOnce } from "./pod-sets.ts";

const minParallelism = jobRule({
  id: "kueue/min-parallelism",
  upstream: { function: "validatePartialAdmissionCreate" },
  kind: Job,
  summary: "A Job's minimum parallelism is from 1 to below its pod count, and an elastic Job has none.",
  when: withKey(MIN_PARALLELISM),
  *check(job, { old, settings }) {
    const field = annotation(job, MIN_PARALLELISM);
    // Kueue itself lowers `parallelism` to the minimum, so only a new minimum is judged.
    if (!field.present || (old && field.value === (annotation(old, MIN_PARALLELISM).value ?? ""))) return;
    yield* checkCount(field);
    const count = podsAtOnce(job.value?.spec);
    if ((parseInteger(field.value) ?? 0) >= Math.max(count, 1)) {
      yield invalid(field, `the minimum of ${quote(field.value)} must be below the Job's pod count of ${count}`, {
        help: "the pod count is `parallelism`, or `completions` if that is lower",
      });
    }
    if (isElastic(job, settings)) yield invalid(field, "an elastic Job cannot have a minimum parallelism");
  },
});

const parallelismChange = jobRule({
  id: "kueue/parallelism-change",
  kind: Job,
  operations: ["UPDATE"],
  summary: "A running Job that has a minimum parallelism keeps its `parallelism`.",
  when: withKey(MIN_PARALLELISM),
  *check(job, { old = job }) {
    const parallelism = job.get("spec").get("parallelism");
    const { suspend, parallelism: before = 1 } = old.value?.spec ?? {};
    if (!annotation(old, MIN_PARALLELISM).present || suspend || (parallelism.value ?? 1) === before) return;
    yield forbidden(parallelism, "`parallelism` cannot change while a Job with a minimum parallelism runs", {
      help: "suspend the Job in an update of its own first",
    });
  },
});

const equalCompletions = jobRule({
  id: "kueue/completions-equal-parallelism",
  kind: Job,
  summary: "A Job whose completions follow its parallelism is `Indexed`, has both equal, and stays so while it runs.",
  when: withKey(EQUAL_COMPLETIONS),
  *check(job, context) {
    const { old } = context;
    const field = annotation(job, EQUAL_COMPLETIONS);
    yield* checkBoolean(field);
    const follows = parseBoolean(field.value) ?? false;
    const { completionMode, parallelism = 1, completions = 1 } = job.value?.spec ?? {};
    if (follows && completionMode !== "Indexed") {
      yield invalid(field, "completions can follow parallelism only in an indexed Job", {
        help: "set `spec.completionMode` to `Indexed`",
      });
    }
    if (follows && completions !== parallelism) {
      const message = `\`completions\` is ${completions}, but is annotated to equal the \`parallelism\` of ${parallelism}`;
      yield invalid(job.get("spec").get("completions"), message);
    }
    if (!old || isSuspended(old, context) || isSuspended(job, context)) return;
    if (follows !== (parseBoolean(annotation(old, EQUAL_COMPLETIONS).value) ?? false)) {
      yield forbidden(field, "whether completions follow parallelism cannot change while the Job runs");
    }
  },
});

export const batchJobRules = [minParallelism, parallelismChange, equalCompletions];
