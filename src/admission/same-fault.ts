// Whether two versions of an object have the same fault.
import { valueAt } from "../field/path.ts";
import type { Finding } from "../field/problem.ts";
import { Quantity } from "../field/quantity.ts";
import { endOfLine, startOfLine } from "../manifest/text.ts";
import { fingerprint, type JsonObject } from "../util/json.ts";

/** An object, and what is wrong with it. */
export interface Examined {
  readonly object: JsonObject;
  readonly findings: readonly Finding[];
}

/** The value at fault. A map or a list has none, since an update may change any other part of it. */
function valueAtFault({ path, within }: Finding, object: JsonObject): string | undefined {
  const value = valueAt(object, path);
  if (value === undefined || typeof value === "object") return undefined;
  const text = String(value);
  if (within) return text.slice(startOfLine(text, within.offset), endOfLine(text, within.offset)).trim();
  // A controller writes a quantity back in its own spelling.
  return text.includes("\n") ? undefined : String(Quantity.parse(text)?.nanos ?? text);
}

/** Without indexes: a fault that only moves within its list is the same fault. */
function faultOf(finding: Finding, object: JsonObject): string {
  const { rule, reason, path, subject } = finding;
  return fingerprint([
    rule,
    reason,
    path.filter((step) => typeof step === "string"),
    subject,
    valueAtFault(finding, object),
  ]);
}

/** The findings that the earlier version has too. Each of its findings accounts for one. */
export function sharedFaults(now: Examined, before: Examined): Set<Finding> {
  const counts = new Map<string, number>();
  for (const finding of before.findings) {
    const fault = faultOf(finding, before.object);
    counts.set(fault, (counts.get(fault) ?? 0) + 1);
  }
  const shared = new Set<Finding>();
  for (const finding of now.findings) {
    const fault = faultOf(finding, now.object);
    const left = counts.get(fault);
    if (!left) continue;
    counts.set(fault, left - 1);
    shared.add(finding);
  }
  return shared;
}
