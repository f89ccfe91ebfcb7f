import type { Field } from "../../../field/field.ts";
import { qualifiedNameFault } from "../../../field/names.ts";
import { invalid, notOneOf, type Problem, quote } from "../../../field/problem.ts";
import { needed } from "../checks.ts";
import type { ObjectFieldSelector, ResourceFieldSelector } from "../kinds.generated.ts";

const METADATA = ["metadata.name", "metadata.namespace", "metadata.uid"];
const MAPS = ["metadata.labels", "metadata.annotations"];
const ADDRESSES = ["status.hostIP", "status.hostIPs", "status.podIP", "status.podIPs"];
const FIELD_PATHS = {
  variable: [...METADATA, "spec.nodeName", "spec.serviceAccountName", ...ADDRESSES],
  file: [...METADATA, ...MAPS],
};
const RESOURCES = ["limits", "requests"].flatMap((list) =>
  ["cpu", "memory", "ephemeral-storage"].map((name) => `${list}.${name}`),
);
const CPU_DIVISORS = ["1m", "1"];
const BYTE_DIVISORS = ["1", "1k", "1M", "1G", "1T", "1P", "1E", "1Ki", "1Mi", "1Gi", "1Ti", "1Pi", "1Ei"];

export function* checkFieldRef(reference: Field<ObjectFieldSelector>, use: "variable" | "file"): Iterable<Problem> {
  if (!reference.value) return;
  const { apiVersion, fieldPath = "" } = reference.value;
  const field = reference.get("fieldPath");
  if (apiVersion !== "v1") {
    yield invalid(field, `a pod has no fields in the API version ${quote(apiVersion)}`, {
      help: "remove `apiVersion`",
    });
  }
  // `spec.host` is an old name of `spec.nodeName`.
  if (FIELD_PATHS[use].includes(fieldPath === "spec.host" ? "spec.nodeName" : fieldPath)) return;
  const map = MAPS.find((name) => fieldPath.startsWith(`${name}['`) && fieldPath.endsWith("']"));
  if (map) {
    const key = fieldPath.slice(map.length + 2, -2);
    const fault = qualifiedNameFault(map === "metadata.labels" ? key : key.toLowerCase());
    if (fault) yield invalid(field, `the key ${quote(key)} ${fault}`);
  } else if (fieldPath === "") yield* needed(field);
  else yield notOneOf(field, fieldPath, [...FIELD_PATHS[use], ...MAPS.map((name) => `${name}['KEY']`)]);
}

export function* checkResourceFieldRef(reference: Field<ResourceFieldSelector>): Iterable<Problem> {
  if (!reference.value) return;
  const { resource = "" } = reference.value;
  if (!RESOURCES.includes(resource) && !/^(?:limits|requests)\.hugepages-/.test(resource)) {
    const field = reference.get("resource");
    yield* resource === "" ? needed(field) : [notOneOf(field, resource, RESOURCES)];
    return;
  }
  const divisor = reference.get("divisor").quantity();
  const divisors = resource === "limits.cpu" || resource === "requests.cpu" ? CPU_DIVISORS : BYTE_DIVISORS;
  if (divisor && divisor.sign !== 0 && !divisors.includes(String(divisor))) {
    const allowed = divisors === CPU_DIVISORS ? "`1m` or `1`" : "one of a unit, such as `1`, `1k` or `1Mi`";
    yield invalid(reference.get("divisor"), `the divisor of ${quote(resource)} must be ${allowed}, but is ${divisor}`);
  }
}
