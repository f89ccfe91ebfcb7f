import { defineMutation, defineRule } from "../../../admission/rule.ts";
import type { Field } from "../../../field/field.ts";
import { type NameValidator, qualifiedNameFault } from "../../../field/names.ts";
import { duplicate, invalid, type Problem, required, tooLong } from "../../../field/problem.ts";
import { fingerprint } from "../../../util/json.ts";
import { needed, neededName, oneOf, oneOfIfPresent, repeats, unique, uniqueBy } from "../checks.ts";
import { frozen, immutable } from "../immutable.ts";
import { StorageClass, type TopologySelectorTerm, VolumeAttributesClass } from "../kinds.generated.ts";
import { checkNodeLabel } from "../pod/deprecations.ts";

const MAX_PARAMETERS = 512;
const MAX_PARAMETER_BYTES = 262_144;
const RECREATE = "delete the class and create it again; volumes that exist are not affected";

const provisionerNameFault: NameValidator = (name) => qualifiedNameFault(name.toLowerCase());

const requirementsOf = (object: Field<StorageClass>) =>
  object
    .get("allowedTopologies")
    .items()
    .flatMap((term) => term.get("matchLabelExpressions").items());

function* checkParameters(parameters: Field<Readonly<Record<string, string>>>): Iterable<Problem> {
  const entries = Object.entries(parameters.value ?? {});
  if (parameters.entry("").present) yield invalid(parameters, "the name of a parameter must not be empty");
  if (entries.length > MAX_PARAMETERS || Buffer.byteLength(entries.flat().join("")) > MAX_PARAMETER_BYTES) {
    yield tooLong(parameters, `\`parameters\` may hold ${MAX_PARAMETERS} entries and ${MAX_PARAMETER_BYTES} bytes`);
  }
}

/** Equal for terms that differ only in order. */
function identityOf({ value }: Field<TopologySelectorTerm>): string {
  const requirements = value?.matchLabelExpressions ?? [];
  return fingerprint(
    Object.fromEntries(requirements.map(({ key = "", values }) => [key, [...new Set(values)].sort()])),
  );
}

export const storageClassDefaults = defineMutation({
  id: "kubernetes/storage-class-defaults",
  kind: StorageClass,
  stage: "default",
  summary: "A StorageClass binds its volumes at once, and deletes them with their claims.",
  apply(object) {
    object.reclaimPolicy ??= "Delete";
    object.volumeBindingMode ??= "Immediate";
  },
});

export const storageClass = defineRule({
  id: "kubernetes/storage-class",
  upstream: { function: "ValidateStorageClass" },
  kind: StorageClass,
  effect: "refused",
  summary: "A StorageClass names a provisioner and has known policies; these and its parameters never change.",
  *check(object, { old }) {
    yield* neededName(object.get("provisioner"), provisionerNameFault);
    yield* checkParameters(object.get("parameters"));
    yield* oneOf(object.get("reclaimPolicy"), ["Delete", "Retain"]);
    yield* oneOfIfPresent(object.get("volumeBindingMode"), ["Immediate", "WaitForFirstConsumer"]);
    if (!old) return;
    for (const key of ["provisioner", "parameters", "reclaimPolicy"] as const) {
      yield* frozen<unknown>(object.get(key), old.get(key), RECREATE);
    }
    yield* immutable(object.get("volumeBindingMode"), old.get("volumeBindingMode"), RECREATE);
  },
});

export const storageClassTopologies = defineRule({
  id: "kubernetes/storage-class-topologies",
  upstream: { function: "validateAllowedTopologies" },
  kind: StorageClass,
  effect: "refused",
  summary: "The topologies of a StorageClass are distinct, and each of their keys has distinct values.",
  *check(object) {
    const terms = object.get("allowedTopologies").items();
    for (const term of terms) yield* uniqueBy(term.get("matchLabelExpressions"), (item) => item.get("key"), "key");
    for (const term of terms) yield* needed(term.get("matchLabelExpressions"));
    for (const term of repeats(terms, identityOf)) {
      yield duplicate(term.get("matchLabelExpressions"), "an earlier topology is the same");
    }
    for (const requirement of requirementsOf(object)) {
      yield* neededName(requirement.get("key"), qualifiedNameFault);
      yield* needed(requirement.get("values"));
      yield* unique(requirement.get("values").items(), "value");
    }
  },
});

export const storageClassNodeLabels = defineRule({
  id: "kubernetes/storage-class-node-label",
  kind: StorageClass,
  effect: "harms",
  summary: "A StorageClass should not place volumes by a deprecated node label.",
  check: (object) => requirementsOf(object).flatMap((item) => checkNodeLabel(item.get("key"), item.value?.key)),
});

export const volumeAttributesClass = defineRule({
  id: "kubernetes/volume-attributes-class",
  upstream: { function: "ValidateVolumeAttributesClass" },
  kind: VolumeAttributesClass,
  effect: "refused",
  summary: "A VolumeAttributesClass names a driver and has parameters, and neither ever changes.",
  *check(object, { old }) {
    const parameters = object.get("parameters");
    yield* neededName(object.get("driverName"), provisionerNameFault);
    yield* checkParameters(parameters);
    if (parameters.entries().length === 0) yield required(parameters, "the class needs at least one parameter");
    if (!old) return;
    const help = "create another class, and name that one in the claims";
    yield* frozen(object.get("driverName"), old.get("driverName"), help);
    yield* frozen(parameters, old.get("parameters"), help);
  },
});
