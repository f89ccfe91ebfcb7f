import { defineRule } from "../../admission/rule.ts";
import { checkName, type NameValidator } from "../../field/names.ts";
import { compilePattern } from "../../field/pattern.ts";
import { invalid, quote } from "../../field/problem.ts";
import { MAX_INT32, neededOneOf, unique } from "../kubernetes/checks.ts";
import { Configuration, isOn, needsGate } from "./configuration.ts";
import { checkJobReferences, createRule } from "./jobs.ts";
import { JobSet } from "./kinds.generated.ts";
import { failureRulesOf, jobSpecOf, jobsOf, replicasOf } from "./parts.ts";

const MAX_RULE_NAME_LENGTH = 128;
const MAX_RESTARTED_REPLICAS = 1024;
const REASONS = [
  ...["BackoffLimitExceeded", "DeadlineExceeded", "FailedIndexes", "MaxFailedIndexesExceeded", "PodFailurePolicy"],
];

const ruleNameFault: NameValidator = (text) => {
  if (text.length > MAX_RULE_NAME_LENGTH)
    return `has ${text.length} characters, and ${MAX_RULE_NAME_LENGTH} is the most`;
  if (!/^[A-Za-z][\w,:]*$/.test(text))
    return "must start with a letter, and hold only letters, digits, `_`, `,` and `:`";
  return /[,:]$/.test(text) ? "must not end with `,` or `:`" : undefined;
};

const rules = createRule({
  id: "jobset/failure-rules",
  when: ["spec.failurePolicy.rules"],
  upstream: { function: "validateFailurePolicy" },
  summary: "Each failure rule has a name of its own with no dash, and names only known jobs and reasons.",
  *check(set) {
    const all = failureRulesOf(set);
    for (const rule of all) {
      yield* checkName(rule.get("name"), ruleNameFault);
      for (const reason of rule.get("onJobFailureReasons").items()) yield* neededOneOf(reason, REASONS);
    }
    yield* checkJobReferences(
      set,
      all.flatMap((rule) => rule.get("targetReplicatedJobs").items()),
    );
    yield* unique(
      all.map((rule) => rule.get("name")),
      "rule name",
    );
  },
});

const restartJob = createRule({
  id: "jobset/restart-job",
  when: ["spec.failurePolicy.rules"],
  reads: [Configuration],
  upstream: { function: "validateFailurePolicy" },
  summary: "A rule that restarts one Job needs the gate `RestartJob`, and no job of over 1024 replicas.",
  *check(set, { cluster }) {
    const actions = failureRulesOf(set)
      .map((rule) => rule.get("action"))
      .filter(({ value }) => value === "RestartJob" || value === "RestartJobAndIgnoreMaxRestarts");
    if (actions.length === 0) return;
    if (!isOn("RestartJob", cluster)) return yield* actions.map((action) => needsGate(action, "RestartJob", cluster));
    for (const job of jobsOf(set).filter((each) => replicasOf(each) > MAX_RESTARTED_REPLICAS)) {
      const bound = `${MAX_RESTARTED_REPLICAS} is the most under the action ${quote(actions[0]?.value)}`;
      yield invalid(job.get("replicas"), `the job has ${replicasOf(job)} replicas, and ${bound}`);
    }
  },
});

const inPlaceRestart = createRule({
  id: "jobset/in-place-restart",
  when: ["spec.failurePolicy"],
  reads: [Configuration],
  summary: "`InPlaceRestart` needs its gate, and jobs that run all their pods at once and replace them without end.",
  *check(set, { cluster }) {
    const strategy = set.get("spec").get("failurePolicy").get("restartStrategy");
    if (strategy.value !== "InPlaceRestart") return;
    if (!isOn("InPlaceRestart", cluster)) return yield needsGate(strategy, "InPlaceRestart", cluster);
    for (const spec of jobsOf(set).map(jobSpecOf)) {
      const { backoffLimit, podReplacementPolicy, completions, parallelism } = spec.value ?? {};
      if (backoffLimit !== MAX_INT32) {
        yield invalid(spec.get("backoffLimit"), `\`InPlaceRestart\` needs a \`backoffLimit\` of ${MAX_INT32}`);
      }
      if (podReplacementPolicy !== "Failed") {
        yield invalid(spec.get("podReplacementPolicy"), "`InPlaceRestart` needs the `podReplacementPolicy` `Failed`");
      }
      if (completions === undefined || completions !== parallelism) {
        yield invalid(spec.get("completions"), "`InPlaceRestart` needs `completions` and `parallelism`, both equal");
      }
    }
  },
});

const messagePatterns = defineRule({
  id: "jobset/failure-pattern",
  kind: JobSet,
  effect: "harms",
  when: ["spec.failurePolicy.rules[*].onJobFailureMessagePatterns"],
  summary: "A failure rule's message pattern that does not compile is found out only when a Job fails.",
  *check(set) {
    for (const pattern of failureRulesOf(set).flatMap((rule) => rule.get("onJobFailureMessagePatterns").items())) {
      const { fault } = compilePattern(pattern.value ?? "");
      if (fault)
        yield invalid(pattern, `${quote(pattern.value)} is no regular expression, and never matches: ${fault}`);
    }
  },
});

export const failurePolicyRules = [rules, restartJob, inPlaceRestart, messagePatterns];
