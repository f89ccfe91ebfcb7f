import { valueAt } from "../../field/path.ts";
import { asWarning, type Finding } from "../../field/problem.ts";
import { Quantity } from "../../field/quantity.ts";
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

/** An object, and what is wrong with it. */
interface Examined {
  readonly object: JsonObject;
  readonly findings: readonly Finding[];
}

/** A count or an index in a message, which an update may move. A user's own values are in backticks. */
const QUOTE_OR_NUMBER = /(`[^`]*`)|\d+/g;

/** What makes a fault the same one: its value, or for a map, a list or a document, what is said about it. */
function substanceOf({ path, within, message }: Finding, object: JsonObject) {
  const value = within ? undefined : valueAt(object, path);
  if (value === undefined || typeof value === "object" || String(value).includes("\n")) {
    return { message: message.replace(QUOTE_OR_NUMBER, "$1") };
  }
  // A controller writes a quantity back in its own spelling.
  return { value: String(Quantity.parse(String(value))?.nanos ?? value) };
}

/** Without indexes: a fault that only moves within its list is the same fault. */
function faultOf(finding: Finding, object: JsonObject): string {
  const keys = finding.path.filter((step) => typeof step === "string");
  return JSON.stringify([finding.rule, finding.reason, keys, substanceOf(finding, object)]);
}

/** Turns into warnings the errors that the stored object has too: an update is denied only for faults that it brings. */
export function excuse(updated: Examined, stored: Examined): Finding[] {
  const excuses = new Map<string, number>();
  for (const finding of stored.findings) {
    const fault = faultOf(finding, stored.object);
    excuses.set(fault, (excuses.get(fault) ?? 0) + 1);
  }
  return updated.findings.map((finding) => {
    if (!isError(finding)) return finding;
    const fault = faultOf(finding, updated.object);
    const left = excuses.get(fault);
    if (!left) return finding;
    excuses.set(fault, left - 1);
    return asWarning(finding);
  });
}
