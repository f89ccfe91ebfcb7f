import { type Draft, defineMutation, defineRule } from "../../../admission/rule.ts";
import { RESERVED_WORDS } from "../../../cel/parser.ts";
import type { Field } from "../../../field/field.ts";
import { checkSelector } from "../../../field/labels.ts";
import {
  dns1035LabelFault,
  dns1123SubdomainFault,
  labelValueFault,
  type NameValidator,
  pathSegmentFault,
} from "../../../field/names.ts";
import { forbidden, invalid, type Problem, required } from "../../../field/problem.ts";
import {
  atMostItems,
  isSet,
  nameOf,
  needed,
  neededName,
  neededOneOf,
  oneOfIfPresent,
  optionalName,
  unique,
  uniqueBy,
} from "../checks.ts";
import {
  type MatchResources,
  type ParamRef,
  ValidatingAdmissionPolicy,
  ValidatingAdmissionPolicyBinding,
  type ValidatingAdmissionPolicySpec,
  type Validation,
} from "../kinds.generated.ts";
import { checkConditions, checkRequestRule, checkSelection, defaultMatching } from "./matching.ts";
import { type AdmissionPolicy, BINDINGS, POLICIES, type PolicyBinding } from "./policy-kinds.ts";

const MAX_AUDIT_ANNOTATIONS = 20;

const variableNameFault: NameValidator = (text) => {
  if (RESERVED_WORDS.has(text)) return "is a reserved word of CEL";
  return /^[A-Za-z_]\w*$/.test(text)
    ? undefined
    : "may hold only letters, digits and `_`, and must not start with a digit";
};

const kindNameFault: NameValidator = (text) =>
  dns1035LabelFault(text.toLowerCase()) && "must be a kind's name: a letter, and then letters, digits or `-`";

const groupVersionFault: NameValidator = (text) => {
  const [version = "", group, extra] = text.split("/").reverse();
  const sound = extra === undefined && !dns1035LabelFault(version) && !(group && dns1123SubdomainFault(group));
  return sound ? undefined : "must be a version, or a group and a version such as `example.com/v1`";
};

/** An expression of blanks is no expression. */
export function neededExpression(expression: Field<string>): Problem[] {
  return expression.value?.trim() ? [] : [required(expression, `${nameOf(expression)} needs a CEL expression`)];
}

function defaultMatchResources(match: Draft<MatchResources> | undefined): void {
  if (match) defaultMatching(match, [...(match.resourceRules ?? []), ...(match.excludeResourceRules ?? [])]);
}

function* checkMatchResources(match: Field<MatchResources>): Iterable<Problem> {
  yield* checkSelection(match);
  for (const rule of [...match.get("resourceRules").items(), ...match.get("excludeResourceRules").items()]) {
    yield* checkRequestRule(rule);
    const names = rule.get("resourceNames").items();
    for (const name of names) yield* optionalName(name, pathSegmentFault);
    yield* unique(names, "resource name");
  }
}

function* checkValidation(validation: Field<Validation>): Iterable<Problem> {
  const { message = "", messageExpression } = validation.value ?? {};
  yield* neededExpression(validation.get("expression"));
  if (messageExpression) yield* neededExpression(validation.get("messageExpression"));
  if (message !== "" && (message.trim() === "" || /[\r\n]/.test(message.trim()))) {
    yield invalid(validation.get("message"), "`message` must be one line of text");
  }
  yield* oneOfIfPresent(validation.get("reason"), ["Forbidden", "Invalid", "RequestEntityTooLarge"]);
}

function* checkExpressions(spec: Field<ValidatingAdmissionPolicySpec>): Iterable<Problem> {
  const [validations, annotations] = [spec.get("validations"), spec.get("auditAnnotations")];
  if (!isSet(validations) && !isSet(annotations)) {
    yield required(validations, "a policy needs `validations` or `auditAnnotations`");
  }
  for (const validation of validations.items()) yield* checkValidation(validation);
  yield* atMostItems(annotations, MAX_AUDIT_ANNOTATIONS);
  yield* uniqueBy(annotations, (annotation) => annotation.get("key"), "key");
  for (const annotation of annotations.items()) {
    yield* neededName(annotation.get("key"), labelValueFault);
    yield* neededExpression(annotation.get("valueExpression"));
  }
}

/** What validating and mutating policies share. */
export function* checkPolicy(policy: Field<AdmissionPolicy>): Iterable<Problem> {
  const spec = policy.get("spec");
  yield* oneOfIfPresent(spec.get("failurePolicy"), ["Fail", "Ignore"]);
  if (spec.get("paramKind").present) {
    yield* neededName(spec.get("paramKind").get("apiVersion"), groupVersionFault);
    yield* neededName(spec.get("paramKind").get("kind"), kindNameFault);
  }
  yield* needed(spec.get("matchConstraints").get("resourceRules"));
  yield* checkMatchResources(spec.get("matchConstraints"));
  yield* checkConditions(spec.get("matchConditions"));
  for (const condition of spec.get("matchConditions").items()) yield* neededExpression(condition.get("expression"));
  for (const variable of spec.get("variables").items()) {
    yield* neededName(variable.get("name"), variableNameFault);
    yield* neededExpression(variable.get("expression"));
  }
}

export const policyDefaults = defineMutation({
  id: "kubernetes/admission-policy-defaults",
  kind: POLICIES,
  stage: "default",
  summary: "An admission policy fails closed, and matches equivalent requests in every scope.",
  apply({ spec }) {
    if (spec) spec.failurePolicy ??= "Fail";
    defaultMatchResources(spec?.matchConstraints);
  },
});

export const admissionPolicy = defineRule({
  id: "kubernetes/admission-policy",
  upstream: { function: "ValidateValidatingAdmissionPolicy" },
  kind: ValidatingAdmissionPolicy,
  effect: "refused",
  summary: "An admission policy says which resources it matches, and has something to validate or to audit.",
  *check(policy) {
    yield* checkPolicy(policy);
    yield* checkExpressions(policy.get("spec"));
  },
});

export const policyBindingDefaults = defineMutation({
  id: "kubernetes/admission-policy-binding-defaults",
  kind: BINDINGS,
  stage: "default",
  summary: "The binding of an admission policy matches equivalent requests in every scope.",
  apply: ({ spec }) => defaultMatchResources(spec?.matchResources),
});

function* checkParameters(parameters: Field<ParamRef>): Iterable<Problem> {
  const [name, selector] = [parameters.get("name"), parameters.get("selector")];
  if (isSet(name) && selector.present) {
    yield forbidden(name, "`name` cannot be set together with `selector`");
    yield forbidden(selector, "`selector` cannot be set together with `name`");
  } else if (!isSet(name) && !selector.present) yield required(parameters, "`paramRef` needs a `name` or a `selector`");
  yield* optionalName(name, pathSegmentFault);
  yield* checkSelector(selector);
  yield* neededOneOf(parameters.get("parameterNotFoundAction"), ["Deny", "Allow"]);
}

/** What the bindings of validating and mutating policies share. */
export function* checkBinding(binding: Field<PolicyBinding>): Iterable<Problem> {
  const spec = binding.get("spec");
  yield* neededName(spec.get("policyName"), dns1123SubdomainFault);
  if (spec.get("paramRef").present) yield* checkParameters(spec.get("paramRef"));
  yield* checkMatchResources(spec.get("matchResources"));
}

export const admissionPolicyBinding = defineRule({
  id: "kubernetes/admission-policy-binding",
  upstream: { function: "ValidateValidatingAdmissionPolicyBinding" },
  kind: ValidatingAdmissionPolicyBinding,
  effect: "refused",
  summary: "The binding of an admission policy names the policy, its parameters, and what a failure leads to.",
  *check(binding) {
    yield* checkBinding(binding);
    const actions = binding.get("spec").get("validationActions");
    yield* needed(actions, "use `[Deny]`, `[Warn]` or `[Audit]`");
    for (const action of actions.items()) yield* neededOneOf(action, ["Deny", "Warn", "Audit"]);
    yield* unique(actions.items(), "action");
    if (actions.value?.includes("Deny") && actions.value.includes("Warn")) {
      yield invalid(actions, "`Deny` and `Warn` exclude each other");
    }
  },
});
