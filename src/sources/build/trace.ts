// Follows a field of a built object back into something that was written.

import { type Path, type Step, valueAt } from "../../field/path.ts";
import type { Span } from "../../field/problem.ts";
import { equal, isObject, type Json, own, scalarText } from "../../util/json.ts";
import type { FileLocation } from "../source.ts";
import { uneditable, type Written } from "./written.ts";

/** What tells the items of a list apart, most telling first. */
const MERGE_KEYS = ["mountPath", "name", "containerPort", "port", "devicePath", "ip", "topologyKey"];

/** Whether a written scalar could have become a built one. */
export function agrees(written: Json | undefined, built: Json | undefined): boolean {
  if (typeof written === "string" && written.includes("${")) return true;
  return equal(written, built) || (typeof written !== "object" && String(written) === scalarText(built));
}

/** Whether all that is written is still there in what was built. */
export function isPartOf(written: Json | undefined, built: Json | undefined): boolean {
  if (Array.isArray(written)) {
    return Array.isArray(built) && written.every((item) => built.some((other) => isPartOf(item, other)));
  }
  if (!isObject(written)) return agrees(written, built);
  return isObject(built) && Object.entries(written).every(([key, value]) => isPartOf(value, own(built, key)));
}

/** A merge reorders a list, so an item is found by what it holds. */
function indexIn(written: readonly Json[], built: Json | undefined, index: number): number {
  const item = valueAt(built, [index]);
  const key = MERGE_KEYS.find((name) => valueAt(item, [name]) !== undefined);
  const hasKey = (other: Json) => key !== undefined && agrees(valueAt(other, [key]), valueAt(item, [key]));
  const isAsLong = Array.isArray(built) && built.length === written.length;
  const isUnmoved = () => isAsLong && !written.some((other) => key && valueAt(other, [key]) !== undefined);
  for (const matches of [(other: Json) => equal(other, item), hasKey, (other: Json) => isPartOf(other, item)]) {
    if (index < written.length && matches(written[index] ?? null)) return index;
    const found = written.findIndex(matches);
    if (found >= 0) return found;
  }
  return isUnmoved() ? index : -1;
}

export interface Trace {
  /** The field, or its nearest ancestor that is written. */
  readonly reached: Written;
  /** How many steps of the path are not written. */
  readonly short: number;
}

export function trace(written: Written, built: Json | undefined, path: Path): Trace {
  let [reached, current] = [written, built];
  for (const [depth, step] of path.entries()) {
    const { value } = reached;
    const own: Step = typeof step === "number" && Array.isArray(value) ? indexIn(value, current, step) : step;
    if (reached.get(own).value === undefined) return { reached, short: path.length - depth };
    [reached, current] = [reached.get(own), valueAt(current, [step])];
  }
  return { reached, short: 0 };
}

/** A fix may edit only what reaches the cluster as it is written. */
export function locationOf({ reached, short }: Trace, built: Json | undefined, within?: Span): FileLocation {
  const isAsWritten = short === 0 && equal(reached.value, built);
  const location = reached.locate([], short === 0 && agrees(reached.value, built) ? within : undefined);
  return isAsWritten ? location : uneditable(location);
}
