import type { Field } from "../../../field/field.ts";
import { qualifiedNameFault } from "../../../field/names.ts";
import { invalid, notSupported, type Problem, quote, required, tooLong } from "../../../field/problem.ts";
import { didYouMean } from "../../../field/suggest.ts";
import { atMostItems, isSet, needed, neededName, neededOneOf, notNegative, oneOfIfPresent, unique } from "../checks.ts";
import type {
  PodFailurePolicyOnExitCodesRequirement,
  PodFailurePolicyRule,
  SuccessPolicyRule,
} from "../kinds.generated.ts";
import { defineJobRule } from "./job-spec.ts";

const MAX_RULES = 20;
const MAX_INDEX_LIST_LENGTH = 65_536;

function* checkExitCodes(
  codes: Field<PodFailurePolicyOnExitCodesRequirement>,
  containers: ReadonlySet<string>,
): Iterable<Problem> {
  const { operator, containerName, values = [] } = codes.value ?? {};
  const list = codes.get("values");
  yield* neededOneOf(codes.get("operator"), ["In", "NotIn"]);
  if (containerName !== undefined && !containers.has(containerName)) {
    yield invalid(codes.get("containerName"), `the template has no container ${quote(containerName)}`, {
      help: didYouMean(containerName, containers),
    });
  }
  yield* needed(list);
  yield* atMostItems(list, 255);
  yield* unique(list.items(), "exit code");
  if (operator === "In" && values.includes(0)) {
    yield invalid(list.item(values.indexOf(0)), "the exit code 0 is no failure, so `In` cannot list it");
  }
  if (values.some((code, index) => code < (values[index - 1] ?? code))) {
    yield invalid(list, "the exit codes must be in ascending order");
  }
}

function* checkFailureRule(rule: Field<PodFailurePolicyRule>, containers: ReadonlySet<string>): Iterable<Problem> {
  const [codes, conditions] = [rule.get("onExitCodes"), rule.get("onPodConditions")];
  yield* neededOneOf(rule.get("action"), ["FailJob", "FailIndex", "Ignore", "Count"]);
  if (codes.present === isSet(conditions)) {
    yield invalid(rule, "a failure rule needs exactly one of `onExitCodes` and `onPodConditions`");
  }
  if (codes.present) yield* checkExitCodes(codes, containers);
  yield* atMostItems(conditions, MAX_RULES);
  for (const condition of conditions.items()) {
    yield* neededName(condition.get("type"), qualifiedNameFault);
    yield* neededOneOf(condition.get("status"), ["True", "False", "Unknown"]);
  }
}

export const jobFailurePolicy = defineJobRule(
  "kubernetes/job-failure-policy",
  "A Job's failure rules each match exit codes or conditions, and its pods are neither restarted nor replaced early.",
  function* (spec) {
    const replacement = spec.get("podReplacementPolicy");
    yield* oneOfIfPresent(replacement, ["TerminatingOrFailed", "Failed"]);
    if (!spec.value?.podFailurePolicy) return;
    if (replacement.value === "TerminatingOrFailed") {
      yield notSupported(replacement, "a Job with a `podFailurePolicy` needs `podReplacementPolicy: Failed`");
    }
    const pod = spec.get("template").get("spec");
    if (pod.value?.restartPolicy === "OnFailure") {
      yield invalid(pod.get("restartPolicy"), "a Job with a `podFailurePolicy` needs `restartPolicy: Never`");
    }
    const { containers = [], initContainers = [] } = pod.value ?? {};
    const names = new Set([...containers, ...initContainers].map(({ name = "" }) => name));
    const rules = spec.get("podFailurePolicy").get("rules");
    yield* atMostItems(rules, MAX_RULES);
    for (const rule of rules.items()) {
      yield* checkFailureRule(rule, names);
      if (rule.value?.action === "FailIndex" && spec.value.backoffLimitPerIndex === undefined) {
        yield invalid(rule.get("action"), "`FailIndex` needs the Job's `backoffLimitPerIndex`");
      }
    }
  },
);

/** How many indexes `0,2-3` names, or what is wrong with it. */
function countIndexes(text: string, completions: number): number | string {
  let count = 0;
  let previous = -1;
  for (const interval of text === "" ? [] : text.split(",")) {
    const [, from, to] = /^\+?(\d+)(?:-\+?(\d+))?$/.exec(interval) ?? [];
    if (from === undefined) return `${quote(interval)} is neither an index nor a range such as \`2-5\``;
    const [first, last] = [Number(from), Number(to ?? from)];
    if (first <= previous || (to !== undefined && last <= first))
      return `the indexes must ascend, but ${quote(interval)} does not`;
    if (last >= completions) return `a Job of ${completions} completions has no index ${quote(to ?? from)}`;
    count += last - first + 1;
    previous = last;
  }
  return count;
}

function* checkSuccessRule(rule: Field<SuccessPolicyRule>, completions: number): Iterable<Problem> {
  const [indexes, count] = [rule.get("succeededIndexes"), rule.get("succeededCount")];
  if (!indexes.present && !count.present)
    yield required(rule, "a success rule needs `succeededIndexes` or `succeededCount`");
  if ((indexes.value?.length ?? 0) > MAX_INDEX_LIST_LENGTH) {
    yield tooLong(indexes, `\`succeededIndexes\` can have ${MAX_INDEX_LIST_LENGTH} characters at most`);
  }
  const named = indexes.value === undefined ? completions : countIndexes(indexes.value, completions);
  if (typeof named === "string") {
    yield invalid(indexes, named);
    if ((count.value ?? 0) > 0)
      yield invalid(count, "`succeededCount` cannot be met while `succeededIndexes` is faulty");
  } else if (count.value !== undefined && count.value > named) {
    yield invalid(count, `${count.value} indexes cannot succeed when there are ${named} to count`);
  }
  yield* notNegative(count);
}

export const jobSuccessPolicy = defineJobRule(
  "kubernetes/job-success-policy",
  "A success policy belongs to an indexed Job, and its rules name indexes and counts that the Job has.",
  function* (spec) {
    const policy = spec.get("successPolicy");
    if (!policy.present) return;
    if (spec.value?.completionMode !== "Indexed") {
      return yield invalid(policy, "`successPolicy` needs `completionMode: Indexed`");
    }
    yield* needed(policy.get("rules"));
    yield* atMostItems(policy.get("rules"), MAX_RULES);
    const { completions = Number.POSITIVE_INFINITY } = spec.value;
    for (const rule of policy.get("rules").items()) yield* checkSuccessRule(rule, completions);
  },
);
