import type { Field } from "../../field/field.ts";
import { formatPath, type Path, type Step } from "../../field/path.ts";
import { invalid, quote } from "../../field/problem.ts";
import { Quantity } from "../../field/quantity.ts";
import { isObject, type JsonObject, own, scalarText } from "../../util/json.ts";
import { NONE, nameOf, type Problems } from "./checks.ts";

/** The fields in which the API server tells `false`, 0, `""` or `{}` from absent. */
const ZERO_COUNTS = new Set([
  ...["automountServiceAccountToken", "enableServiceLinks", "hostUsers", "shareProcessNamespace", "setHostnameAsFQDN"],
  ...["allowPrivilegeEscalation", "privileged", "readOnlyRootFilesystem", "runAsNonRoot", "hostProcess", "optional"],
  ...["adminAccess", "distinctAttribute"],
  ...["runAsUser", "runAsGroup", "fsGroup", "tolerationSeconds", "terminationGracePeriodSeconds", "mode"],
  ...["activeDeadlineSeconds", "completions", "backoffLimitPerIndex", "storageClassName"],
  ...["parallelism", "backoffLimit", "maxFailedIndexes", "ttlSecondsAfterFinished"],
  ...["securityContext", "capabilities", "labelSelector", "namespaceSelector", "emptyDir"],
  ...["seLinuxOptions", "windowsOptions", "lifecycle", "dnsConfig", "podFailurePolicy"],
  ...["affinity", "nodeAffinity", "podAffinity", "podAntiAffinity"],
]);

/** Maps whose keys the user chooses: an entry counts even if it is empty. */
const TEXT_MAPS = new Set(["labels", "annotations", "matchLabels", "nodeSelector", "data", "binaryData", "parameters"]);
const QUANTITY_MAPS = new Set(["requests", "limits", "overhead", "capacity"]);
const QUANTITIES = new Set(["sizeLimit", "divisor"]);

function sameQuantity(left: unknown, right: unknown): boolean {
  const nanos = Quantity.parse(scalarText(left))?.nanos;
  return nanos !== undefined && nanos === Quantity.parse(scalarText(right))?.nanos;
}

function differenceOfObjects(left: JsonObject, right: JsonObject, name: string): Path | undefined {
  for (const key of new Set([...Object.keys(left), ...Object.keys(right)])) {
    const [ours, theirs] = [own(left, key), own(right, key)];
    if (ours === theirs || (QUANTITY_MAPS.has(name) && sameQuantity(ours, theirs))) continue;
    const below = TEXT_MAPS.has(name) && !isObject(ours ?? theirs) ? [] : difference(ours, theirs, key);
    if (below) return [key, ...below];
  }
  return undefined;
}

function differenceOfLists(left: readonly unknown[], right: readonly unknown[]): Path | undefined {
  if (left.length !== right.length) return [];
  for (const [index, item] of left.entries()) {
    const below = difference(item, right[index]);
    if (below) return [index, ...below];
  }
  return undefined;
}

/**
 * The first place at which two values of the field `step` differ for the API server, to which an empty value
 * is mostly the same as none, and `1Gi` the same as `1073741824`.
 */
export function difference(left: unknown, right: unknown, step?: Step): Path | undefined {
  if (left === right) return undefined;
  const name = String(step);
  if (ZERO_COUNTS.has(name) && (left === undefined || right === undefined)) return [];
  if (Array.isArray(left) || Array.isArray(right)) {
    return differenceOfLists(Array.isArray(left) ? left : [], Array.isArray(right) ? right : []);
  }
  if (isObject(left) || isObject(right)) {
    return differenceOfObjects(isObject(left) ? left : {}, isObject(right) ? right : {}, name);
  }
  if (QUANTITIES.has(name) && sameQuantity(left ?? "0", right ?? "0")) return undefined;
  return left || right ? [] : undefined;
}

export function changed<T>(field: Field<T>, old: Field<T>): boolean {
  return difference(field.value, old.value, field.step) !== undefined;
}

/** The problem is at the innermost place that differs. No value is printed: it may be a Secret's. */
export function immutable<T>(field: Field<T>, old: Field<T>, help: string): Problems {
  const below = difference(field.value, old.value, field.step);
  if (below === undefined) return NONE;
  const detail = below.length === 0 ? "" : `, but its ${quote(formatPath(below))} differs from the stored one`;
  const message = `${nameOf(field)} cannot be changed${detail}`;
  return [invalid({ path: [...field.path, ...below] }, message, { help })];
}

/** As `immutable`, for the fields whose change the API server calls forbidden and not invalid. */
export function frozen<T>(field: Field<T>, old: Field<T>, help: string): Problems {
  return immutable(field, old, help).map((problem) => ({ ...problem, reason: "FieldValueForbidden" }));
}
