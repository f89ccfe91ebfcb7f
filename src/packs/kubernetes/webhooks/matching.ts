// Which requests a webhook or an admission policy sees.
import type { Draft } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import { checkSelector } from "../../../field/labels.ts";
import { qualifiedNameFault } from "../../../field/names.ts";
import { invalid, type Problem, quote } from "../../../field/problem.ts";
import { atMostItems, nameOf, needed, neededName, neededOneOf, oneOfIfPresent, uniqueBy } from "../checks.ts";
import type { MatchCondition, MatchResources, RuleWithOperations } from "../kinds.generated.ts";

type Selection = Pick<MatchResources, "matchPolicy" | "namespaceSelector" | "objectSelector">;

const MAX_CONDITIONS = 64;

export function defaultMatching(selection: Draft<Selection>, rules: Draft<readonly RuleWithOperations[]>): void {
  selection.matchPolicy ??= "Equivalent";
  selection.namespaceSelector ??= {};
  selection.objectSelector ??= {};
  for (const rule of rules) if (rule) rule.scope ??= "*";
}

export function* checkSelection(selection: Field<Selection>): Iterable<Problem> {
  yield* oneOfIfPresent(selection.get("matchPolicy"), ["Equivalent", "Exact"]);
  yield* checkSelector(selection.get("namespaceSelector"));
  yield* checkSelector(selection.get("objectSelector"));
}

function* checkResources(resources: Field<readonly string[]>): Iterable<Problem> {
  const earlier = new Set<string>();
  let lastWhole = "*";
  for (const item of resources.items()) {
    const { value = "" } = item;
    const slash = value.indexOf("/");
    yield* needed(item);
    if (slash < 0) lastWhole = value || lastWhole;
    else {
      const wider = [`${value.slice(0, slash)}/*`, `*${value.slice(slash)}`].find((pattern) => earlier.has(pattern));
      if (wider) yield invalid(item, `${quote(value)} is already covered by ${quote(wider)}`);
    }
    earlier.add(value);
  }
  if (earlier.has("*/*") && earlier.size > 1) yield invalid(resources, "`*/*` must be the only item of `resources`");
  // The API server looks only at the last whole resource, so `[pods, "*"]` passes.
  else if (earlier.has("*") && lastWhole !== "*") {
    yield invalid(resources, `${quote(lastWhole)} is already covered by \`*\``);
  }
}

export function* checkRequestRule(rule: Field<RuleWithOperations>): Iterable<Problem> {
  for (const list of [rule.get("operations"), rule.get("apiGroups"), rule.get("apiVersions")]) {
    yield* needed(list);
    if (list.value?.includes("*") && list.value.length > 1) {
      yield invalid(list, `\`*\` must be the only item of ${nameOf(list)}`);
    }
  }
  for (const operation of rule.get("operations").items()) {
    yield* neededOneOf(operation, ["CREATE", "UPDATE", "DELETE", "CONNECT", "*"]);
  }
  for (const version of rule.get("apiVersions").items()) yield* needed(version);
  yield* needed(rule.get("resources"));
  yield* checkResources(rule.get("resources"));
  yield* oneOfIfPresent(rule.get("scope"), ["*", "Cluster", "Namespaced"]);
}

export function* checkConditions(conditions: Field<readonly MatchCondition[]>): Iterable<Problem> {
  yield* atMostItems(conditions, MAX_CONDITIONS);
  yield* uniqueBy(conditions, (condition) => condition.get("name"), "condition name");
  for (const condition of conditions.items()) yield* neededName(condition.get("name"), qualifiedNameFault);
}
