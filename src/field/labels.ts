import { own } from "../util/json.ts";
import type { Field } from "./field.ts";
import { labelValueFault, qualifiedNameFault } from "./names.ts";
import { forbidden, invalid, notOneOf, type Problem, quote, required, tooLong } from "./problem.ts";

export type Labels = Readonly<Record<string, string>>;

export interface LabelRequirement {
  readonly key?: string;
  readonly operator?: string;
  readonly values?: readonly string[];
}

export interface LabelSelector {
  readonly matchLabels?: Labels;
  readonly matchExpressions?: readonly LabelRequirement[];
}

export const MAX_ANNOTATION_BYTES = 262_144;
const OPERATORS = ["In", "NotIn", "Exists", "DoesNotExist"];

export function* checkLabels(labels: Field<Labels>): Iterable<Problem> {
  const map = labels.value;
  for (const key in map) {
    const value = map[key] ?? "";
    const keyFault = qualifiedNameFault(key);
    if (keyFault) yield invalid(labels.entry(key), `the label key ${quote(key)} ${keyFault}`);
    const valueFault = labelValueFault(value);
    if (valueFault) yield invalid(labels.entry(key), `the label value ${quote(value)} ${valueFault}`);
  }
}

export function* checkAnnotations(annotations: Field<Labels>): Iterable<Problem> {
  let bytes = 0;
  const map = annotations.value;
  for (const key in map) {
    const value = map[key] ?? "";
    const fault = qualifiedNameFault(key.toLowerCase());
    if (fault) yield invalid(annotations.entry(key), `the annotation key ${quote(key)} ${fault}`);
    bytes += Buffer.byteLength(key) + Buffer.byteLength(value);
  }
  if (bytes > MAX_ANNOTATION_BYTES) {
    yield tooLong(annotations, `the annotations hold ${bytes} bytes, and ${MAX_ANNOTATION_BYTES} is the most`);
  }
}

function* checkRequirement(requirement: Field<LabelRequirement>): Iterable<Problem> {
  const { key = "", operator = "", values = [] } = requirement.value ?? {};
  const keyFault = qualifiedNameFault(key);
  if (keyFault) yield invalid(requirement.get("key"), `the label key ${quote(key)} ${keyFault}`);
  if (!OPERATORS.includes(operator)) {
    yield { ...notOneOf(requirement.get("operator"), operator, OPERATORS), reason: "FieldValueInvalid" };
  } else if (operator.endsWith("In") && values.length === 0) {
    yield required(requirement.get("values"), `\`${operator}\` needs at least one value`);
  } else if (!operator.endsWith("In") && values.length > 0) {
    yield forbidden(requirement.get("values"), `\`${operator}\` takes no values`);
  }
  for (const value of requirement.get("values").items()) {
    const fault = labelValueFault(value.value ?? "");
    if (fault) yield invalid(value, `the label value ${quote(value.value)} ${fault}`);
  }
}

export function* checkSelector(selector: Field<LabelSelector>): Iterable<Problem> {
  yield* checkLabels(selector.get("matchLabels"));
  for (const requirement of selector.get("matchExpressions").items()) yield* checkRequirement(requirement);
}

function meets(labels: Labels | undefined, { key = "", operator, values = [] }: LabelRequirement): boolean {
  const value = own(labels, key);
  if (operator === "Exists") return value !== undefined;
  if (operator === "DoesNotExist") return value === undefined;
  const listed = value !== undefined && values.includes(value);
  return operator === "In" ? listed : operator === "NotIn" && !listed;
}

/** An empty selector selects everything. */
export function selects(selector: LabelSelector, labels: Labels | undefined): boolean {
  return (
    Object.entries(selector.matchLabels ?? {}).every(([key, value]) => own(labels, key) === value) &&
    (selector.matchExpressions ?? []).every((requirement) => meets(labels, requirement))
  );
}
