// The pipeline goes on after a stage that fails, so one mistake can be found by several stages.
import type { Path } from "../field/path.ts";
import type { Finding } from "../field/problem.ts";
import { isError } from "../field/rule-info.ts";
import { nearest } from "../field/suggest.ts";

/** A finding that will be shown, and whether its rule had reported it as an error. */
export interface Weighed {
  readonly finding: Finding;
  readonly wasError: boolean;
}

const keyOf = (path: Path) => JSON.stringify(path);
const placeOf = ({ path, within }: Finding) => `${keyOf(path)}${within?.offset ?? ""}`;
const faultOf = (finding: Finding) => `${finding.reason}${placeOf(finding)}`;

/** The fields at which earlier stages have found a fault. */
class Faults {
  private readonly places = new Set<string>();
  private readonly mistyped = new Set<string>();
  private readonly unknownKeys = new Map<string, string[]>();

  add(finding: Finding): void {
    const { path, reason } = finding;
    // A repeated key says nothing about its value.
    if (reason !== "DuplicateField") this.places.add(placeOf(finding));
    if (reason === "FieldValueTypeInvalid") this.mistyped.add(keyOf(path));
    if (reason !== "UnknownField") return;
    const parent = keyOf(path.slice(0, -1));
    const keys = this.unknownKeys.get(parent) ?? [];
    keys.push(String(path.at(-1)));
    this.unknownKeys.set(parent, keys);
  }

  explain(finding: Finding): boolean {
    const { path, reason } = finding;
    if (this.places.has(placeOf(finding))) return true;
    if (this.mistyped.size > 0 && path.some((_, length) => this.mistyped.has(keyOf(path.slice(0, length)))))
      return true;
    // A field that is missing because it is misspelt has been reported, with its right name.
    const unknown = reason === "FieldValueRequired" ? this.unknownKeys.get(keyOf(path.slice(0, -1))) : undefined;
    return unknown !== undefined && nearest(String(path.at(-1)), unknown) !== undefined;
  }
}

/** Each mistake once. A finding never hides a graver one. */
export function withoutRepeats(stages: readonly (readonly Weighed[])[]): Finding[] {
  const [errors, all] = [new Faults(), new Faults()];
  let kept: Finding[] = [];
  for (const stage of stages) {
    const fresh = stage.filter(({ finding }) => !(isError(finding) ? errors : all).explain(finding));
    const faults = fresh.filter(({ finding, wasError }) => wasError || isError(finding)).map(({ finding }) => finding);
    // An earlier stage may only have warned of what this one refuses.
    const refused = new Set(faults.map(faultOf));
    kept = kept.filter((found) => isError(found) || !refused.has(faultOf(found)));
    const refined = new Set(faults.flatMap(({ reason, refines }) => (refines ? `${reason}${keyOf(refines)}` : [])));
    if (refined.size > 0 && faults.every(isError)) kept = kept.filter((found) => !refined.has(faultOf(found)));
    for (const { finding, wasError } of fresh) {
      kept.push(finding);
      if (wasError) all.add(finding);
      if (wasError && isError(finding)) errors.add(finding);
    }
  }
  return kept;
}
