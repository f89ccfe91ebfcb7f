import { defineRule } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import { duplicate, invalid, listOf, notOneOf, type Problem, quote, required } from "../../../field/problem.ts";
import { didYouMean } from "../../../field/suggest.ts";
import { uniqueBy } from "../../kubernetes/checks.ts";
import { type CronJobPolicies, Job } from "../kinds.generated.ts";
import { webhookRule } from "../webhooks.ts";
import { ON_CREATE, tasksOf } from "./parts.ts";

type Policy = Field<CronJobPolicies>;
type Policies = Field<readonly CronJobPolicies[]>;

const ANY_EVENT = "*";
const EVENTS = [
  ANY_EVENT,
  "PodFailed",
  "PodEvicted",
  "PodPending",
  "Unknown",
  "TaskCompleted",
  "TaskFailed",
  "JobUpdated",
];
const ACTIONS = [
  ...["AbortJob", "RestartJob", "RestartTask", "RestartPod", "RestartPartition"],
  ...["TerminateJob", "CompleteJob", "ResumeJob"],
];

const listsOf = (job: Field<Job>): Policies[] => [
  job.get("spec").get("policies"),
  ...tasksOf(job).map((task) => task.get("policies")),
];

const eventsOf = (policy: Policy) => [
  ...policy.get("events").items(),
  ...(policy.value?.event ? [policy.get("event")] : []),
];

function checkWord(field: Field<string>, words: readonly string[]): Problem[] {
  const word = field.value ?? "";
  return words.includes(word) ? [] : [{ ...notOneOf(field, word, words), reason: "FieldValueInvalid" }];
}

function* checkPolicy(policy: Policy): Iterable<Problem> {
  const events = eventsOf(policy);
  const exitCode = policy.get("exitCode");
  if (events.length === 0 && !exitCode.present) yield required(policy, "a policy needs events or an `exitCode`");
  if (events.length > 0 && exitCode.present) {
    yield invalid(policy, "a policy has events or an `exitCode`, not both", { help: "make two policies of it" });
  }
  if (exitCode.value === 0) yield invalid(exitCode, "the exit code 0 cannot trigger a policy");
  for (const event of events) yield* checkWord(event, EVENTS);
  if (events.length > 0) yield* checkWord(policy.get("action"), ACTIONS);
}

function* checkList(policies: Policies): Iterable<Problem> {
  const handled = new Set<string | undefined>();
  for (const policy of policies.items()) {
    yield* checkPolicy(policy);
    const events = eventsOf(policy);
    for (const event of events) {
      if (handled.has(event.value)) yield duplicate(event, `an earlier policy handles ${quote(event.value)} too`);
    }
    for (const event of events) handled.add(event.value);
  }
  yield* uniqueBy(policies, (policy) => policy.get("exitCode"), "exit code");
  if (handled.delete(ANY_EVENT) && handled.size > 0) {
    yield invalid(policies, `\`*\` stands for all events, and cannot be combined with ${listOf([...handled], "and")}`);
  }
}

const triggers = webhookRule({
  id: "volcano/job-policies",
  upstream: { function: "validatePolicies" },
  kind: Job,
  effect: "refused",
  operations: ON_CREATE,
  summary: "A policy has public events and a public action, or an exit code, and shares no trigger with another.",
  check: (job) => listsOf(job).flatMap((policies) => [...checkList(policies)]),
});

const idle = defineRule({
  id: "volcano/job-policy-idle",
  kind: Job,
  effect: "harms",
  summary: "An exit-code policy needs a known action to do anything, and a `PodPending` policy a `timeout`.",
  *check(job) {
    for (const policy of listsOf(job).flatMap((policies) => policies.items())) {
      const { action = "", exitCode, timeout } = policy.value ?? {};
      if (exitCode !== undefined && !ACTIONS.includes(action)) {
        const help = didYouMean(action, ACTIONS) ?? `use ${listOf(ACTIONS)}`;
        yield invalid(policy.get("action"), `nothing happens on exit code ${exitCode}: ${quote(action)} is no action`, {
          help,
        });
      }
      if (timeout === undefined && eventsOf(policy).some(({ value }) => value === "PodPending")) {
        const help = "say how long a pod may be pending, such as `timeout: 10m`";
        yield required(policy.get("timeout"), "without a `timeout`, Volcano skips a policy for `PodPending`", { help });
      }
    }
  },
});

export const policyRules = [triggers, idle];
