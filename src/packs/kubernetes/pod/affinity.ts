import type { Field } from "../../../field/field.ts";
import { checkSelector } from "../../../field/labels.ts";
import {
  checkName,
  dns1123LabelFault,
  dns1123SubdomainFault,
  labelValueFault,
  qualifiedNameFault,
} from "../../../field/names.ts";
import { forbidden, invalid, type Problem, quote, required } from "../../../field/problem.ts";
import { own } from "../../../util/json.ts";
import { inRange, needed, neededName, neededOneOf, notAllowed } from "../checks.ts";
import type {
  NodeSelector,
  NodeSelectorRequirement,
  NodeSelectorTerm,
  PodAffinityTerm,
  PodSpec,
} from "../kinds.generated.ts";
import type { PodCheck, PodView } from "./view.ts";

export const REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
export const PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution";
const NODE_OPERATORS = ["In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"];

function checkWeight(preference: Field<{ readonly weight?: number }>): Iterable<Problem> {
  const weight = preference.get("weight");
  return weight.present ? inRange(weight, 1, 100) : needed(weight, "give a number from 1 to 100");
}

function* checkNodeLabel(requirement: Field<NodeSelectorRequirement>): Iterable<Problem> {
  const { operator, values: { length } = [] } = requirement.value ?? {};
  const values = requirement.get("values");
  yield* neededName(requirement.get("key"), qualifiedNameFault);
  yield* neededOneOf(requirement.get("operator"), NODE_OPERATORS);
  if ((operator === "In" || operator === "NotIn") && length === 0) {
    yield required(values, `\`${operator}\` needs at least one value`);
  } else if ((operator === "Exists" || operator === "DoesNotExist") && length > 0) {
    yield forbidden(values, `\`${operator}\` takes no values`);
  } else if ((operator === "Gt" || operator === "Lt") && length !== 1) {
    yield required(values, `\`${operator}\` needs exactly one value`);
  }
}

function* checkNodeField(requirement: Field<NodeSelectorRequirement>): Iterable<Problem> {
  const values = requirement.get("values");
  yield* neededOneOf(requirement.get("key"), ["metadata.name"]);
  yield* neededOneOf(requirement.get("operator"), ["In", "NotIn"]);
  if (values.value?.length !== 1) yield required(values, "`matchFields` needs exactly one value");
  for (const name of values.items()) yield* checkName(name, dns1123SubdomainFault);
}

function* checkNodeTerm(term: Field<NodeSelectorTerm>): Iterable<Problem> {
  for (const requirement of term.get("matchExpressions").items()) yield* checkNodeLabel(requirement);
  for (const requirement of term.get("matchFields").items()) yield* checkNodeField(requirement);
}

/** All but the form of the label values, which is not enforced everywhere. */
export function* checkNodeSelector(selector: Field<NodeSelector>): Iterable<Problem> {
  if (selector.present) yield* needed(selector.get("nodeSelectorTerms"));
  for (const term of selector.get("nodeSelectorTerms").items()) yield* checkNodeTerm(term);
}

export function* checkNodeLabelValues(terms: readonly Field<NodeSelectorTerm>[]): Iterable<Problem> {
  for (const requirement of terms.flatMap((term) => term.get("matchExpressions").items())) {
    for (const value of requirement.get("values").items()) yield* checkName(value, labelValueFault);
  }
}

const nodeAffinityOf = (spec: Field<PodSpec>) => spec.get("affinity").get("nodeAffinity");

export const requiredNodeTerms = (spec: Field<PodSpec>) =>
  nodeAffinityOf(spec).get(REQUIRED).get("nodeSelectorTerms").items();

export const preferredNodeTerms = (spec: Field<PodSpec>) =>
  nodeAffinityOf(spec)
    .get(PREFERRED)
    .items()
    .map((item) => item.get("preference"));

export const nodeAffinity: PodCheck = {
  id: "kubernetes/node-affinity",
  upstream: { function: "validateNodeAffinity" },
  effect: "refused",
  summary: "A node affinity has terms whose operators fit their values, and weights from 1 to 100.",
  when: ["spec.affinity.nodeAffinity"],
  *check(pod) {
    const affinity = nodeAffinityOf(pod.spec);
    yield* checkNodeSelector(affinity.get(REQUIRED));
    yield* pod.ratcheted(({ spec }) => checkNodeLabelValues(requiredNodeTerms(spec)), 33);
    for (const preference of affinity.get(PREFERRED).items()) {
      yield* checkWeight(preference);
      yield* checkNodeTerm(preference.get("preference"));
    }
  },
};

const podAffinities = (spec: Field<PodSpec>) =>
  spec.value?.affinity ? [spec.get("affinity").get("podAffinity"), spec.get("affinity").get("podAntiAffinity")] : [];

export function podAffinityTerms(spec: Field<PodSpec>): Field<PodAffinityTerm>[] {
  return podAffinities(spec).flatMap((affinity) => [
    ...affinity.get(REQUIRED).items(),
    ...affinity
      .get(PREFERRED)
      .items()
      .map((item) => item.get("podAffinityTerm")),
  ]);
}

type KeyedTerm = Pick<PodAffinityTerm, "labelSelector" | "matchLabelKeys" | "mismatchLabelKeys">;

/**
 * The API server adds each of `matchLabelKeys` that is a label of a new Pod to the selector, and then lets the
 * selector name that key `most` times.
 */
export function* checkLabelKeys(term: Field<KeyedTerm>, pod: PodView, most: 0 | 1): Iterable<Problem> {
  const { labelSelector, matchLabelKeys = [], mismatchLabelKeys = [] } = term.value ?? {};
  if (matchLabelKeys.length + mismatchLabelKeys.length === 0) return;
  for (const keys of [term.get("matchLabelKeys"), term.get("mismatchLabelKeys")]) {
    if (!labelSelector) yield* notAllowed(keys, "without a `labelSelector`");
    for (const key of keys.items()) yield* checkName(key, qualifiedNameFault);
  }
  const labels = pod.isPod && !pod.old && labelSelector && most > 0 ? pod.metadata.value?.labels : undefined;
  const uses = new Map<string | undefined, number>();
  for (const key of [
    ...Object.keys(labelSelector?.matchLabels ?? {}),
    ...(labelSelector?.matchExpressions ?? []).map(({ key }) => key),
    ...matchLabelKeys.filter((key) => own(labels, key) !== undefined),
  ]) {
    uses.set(key, (uses.get(key) ?? 0) + 1);
  }
  const mismatched = new Set(mismatchLabelKeys);
  for (const key of term.get("matchLabelKeys").items()) {
    const inSelector = (uses.get(key.value) ?? 0) > most;
    const other = mismatched.has(key.value ?? "") ? "mismatchLabelKeys" : inSelector && "labelSelector";
    if (other) yield invalid(key, `the key ${quote(key.value)} is in both \`matchLabelKeys\` and \`${other}\``);
  }
}

export const podAffinity: PodCheck = {
  id: "kubernetes/pod-affinity",
  upstream: { function: "validatePodAffinityTerm" },
  effect: "refused",
  summary: "A pod affinity term has a topology key and valid selectors, and a preference has a weight from 1 to 100.",
  when: ["spec.affinity.podAffinity", "spec.affinity.podAntiAffinity"],
  *check(pod) {
    for (const affinity of podAffinities(pod.spec)) {
      for (const preference of affinity.get(PREFERRED).items()) yield* checkWeight(preference);
    }
    for (const term of podAffinityTerms(pod.spec)) {
      yield* neededName(term.get("topologyKey"), qualifiedNameFault);
      yield* checkSelector(term.get("labelSelector"));
      yield* checkSelector(term.get("namespaceSelector"));
      for (const namespace of term.get("namespaces").items()) yield* checkName(namespace, dns1123LabelFault);
      yield* checkLabelKeys(term, pod, 1);
    }
  },
};
