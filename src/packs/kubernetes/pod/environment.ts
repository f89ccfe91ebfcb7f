import type { Field } from "../../../field/field.ts";
import { asPrefix, dns1123LabelFault, dns1123SubdomainFault, type NameValidator } from "../../../field/names.ts";
import { invalid, notFound, type Problem, quote } from "../../../field/problem.ts";
import { dataKeyFault, exactlyOneOf, needed, neededName, optionalName } from "../checks.ts";
import type { ConfigMapKeySelector, EnvVar, FileKeySelector } from "../kinds.generated.ts";
import { checkFieldRef, checkResourceFieldRef } from "./downward-api.ts";
import { parentStepFault } from "./paths.ts";
import { inContainers, type PodCheck, type PodView } from "./view.ts";
import { volumeIndex } from "./volumes.ts";

const USUAL_SOURCES = ["fieldRef", "resourceFieldRef", "configMapKeyRef", "secretKeyRef"] as const;

const variableNameFault: NameValidator = (text) =>
  /^[ -<>-~]+$/.test(text) ? undefined : "may hold only printable ASCII characters other than `=`";

/** The only form that was allowed before Kubernetes 1.32. */
export const strictVariableNameFault: NameValidator = (text) => {
  if (!/^[-.\w]+$/.test(text)) return "may hold only letters, digits, `-`, `_` and `.`";
  if (/^\d/.test(text)) return "must not start with a digit";
  return text === "." || text.startsWith("..") ? "must not be `.` or start with `..`" : undefined;
};

/** The API server checks this name as if it were a prefix. */
const sourceName = asPrefix(dns1123SubdomainFault);

function* checkKeyRef(reference: Field<ConfigMapKeySelector>): Iterable<Problem> {
  yield* neededName(reference.get("name"), dns1123SubdomainFault);
  yield* neededName(reference.get("key"), dataKeyFault);
}

function* checkFileKeyRef(reference: Field<FileKeySelector>, pod: PodView): Iterable<Problem> {
  const name = reference.get("volumeName");
  yield* neededName(reference.get("key"), variableNameFault);
  yield* neededName(reference.get("path"), parentStepFault);
  if (!name.value || dns1123LabelFault(name.value)) return yield* neededName(name, dns1123LabelFault);
  const volume = volumeIndex(pod).byName.get(name.value);
  if (!volume) yield notFound(name, `the pod has no volume ${quote(name.value)}`);
  else if (!volume.emptyDir) yield invalid(name, `variables can be read only from an \`emptyDir\` volume`);
}

function* checkValueFrom(variable: Field<EnvVar>, pod: PodView): Iterable<Problem> {
  const from = variable.get("valueFrom");
  const { fieldRef, resourceFieldRef, configMapKeyRef, secretKeyRef, fileKeyRef } = from.value ?? {};
  yield* exactlyOneOf(from, fileKeyRef ? [...USUAL_SOURCES, "fileKeyRef"] : USUAL_SOURCES);
  if (variable.value?.value) yield invalid(from, "a variable cannot have both `value` and `valueFrom`");
  if (fieldRef) yield* checkFieldRef(from.get("fieldRef"), "variable");
  if (resourceFieldRef) yield* checkResourceFieldRef(from.get("resourceFieldRef"));
  if (configMapKeyRef) yield* checkKeyRef(from.get("configMapKeyRef"));
  if (secretKeyRef) yield* checkKeyRef(from.get("secretKeyRef"));
  if (fileKeyRef) yield* checkFileKeyRef(from.get("fileKeyRef"), pod);
}

function checkNames(pod: PodView, form: NameValidator): Problem[] {
  const problems: Problem[] = [];
  for (const container of pod.containers) {
    for (const variable of container.get("env").items()) problems.push(...optionalName(variable.get("name"), form));
    for (const source of container.get("envFrom").items()) problems.push(...optionalName(source.get("prefix"), form));
  }
  return problems;
}

export const environment: PodCheck = {
  id: "kubernetes/environment",
  upstream: { function: "ValidateEnv" },
  effect: "refused",
  summary: "An environment variable has a valid name, and a value or exactly one well-formed source.",
  when: inContainers("env", "envFrom"),
  *check(pod) {
    if (pod.allows("RelaxedEnvironmentVariableValidation")) yield* checkNames(pod, variableNameFault);
    else yield* pod.ratcheted((either) => checkNames(either, strictVariableNameFault));
    for (const container of pod.containers) {
      for (const variable of container.get("env").items()) {
        if (!variable.value?.name) yield* needed(variable.get("name"));
        if (variable.value?.valueFrom) yield* checkValueFrom(variable, pod);
      }
      for (const source of container.get("envFrom").items()) {
        yield* exactlyOneOf(source, ["configMapRef", "secretRef"]);
        for (const reference of [source.get("configMapRef"), source.get("secretRef")]) {
          if (reference.present) yield* neededName(reference.get("name"), sourceName);
        }
      }
    }
  },
};
