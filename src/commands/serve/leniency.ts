import { type Examined, sharedFaults } from "../../admission/same-fault.ts";
import type { Caveat } from "../../field/caveat.ts";
import { valueAt } from "../../field/path.ts";
import { isError } from "../../field/rule-info.ts";
import { equal, type JsonObject } from "../../util/json.ts";

const finalizersOf = (object: JsonObject) => [valueAt(object, ["metadata", "finalizers"]) ?? []].flat();

/** Denying this would keep the object, and its CRD, terminating for ever. */
export function removesFinalizer(object: JsonObject, old: JsonObject): boolean {
  const kept = new Set(finalizersOf(object));
  if (finalizersOf(old).every((finalizer) => kept.has(finalizer))) return false;
  if (valueAt(old, ["metadata", "deletionTimestamp"])) return true;
  // An object that stays must not bring a new fault under this cover.
  return equal({ ...object, metadata: null }, { ...old, metadata: null }) && sameLabels(object, old);
}

const sameLabels = (left: JsonObject, right: JsonObject) =>
  ["labels", "annotations"].every((key) => equal(valueAt(left, ["metadata", key]), valueAt(right, ["metadata", key])));

/** An update is denied only for the faults that it brings. */
export function oldFaults(updated: Examined, stored: Examined): Caveat {
  const shared = sharedFaults({ ...updated, findings: updated.findings.filter(isError) }, stored);
  return { because: "the stored object has this fault too", applies: (error) => shared.has(error) };
}

export const WARN_MODE: Caveat = { because: "usher only warns for now", applies: () => true };
export const FINALIZER_REMOVAL: Caveat = { because: "removing a finalizer is never denied", applies: () => true };
