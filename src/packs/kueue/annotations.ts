// The annotations that a Workload shares with the objects that it is made for.
import type { Field } from "../../field/field.ts";
import { domainPrefixedPathFault } from "../../field/names.ts";
import { forbidden, invalid, listOf, type Problem, quote, tooLong } from "../../field/problem.ts";
import { repeats } from "../kubernetes/checks.ts";
import type { ObjectMeta } from "../kubernetes/kinds.generated.ts";
import { annotation, label } from "../operators/metadata.ts";
import type { Settings } from "./configuration/settings.ts";
import { ADMISSION_GATED_BY, ELASTIC_JOB } from "./keys.ts";

type Described = Field<{ readonly metadata?: ObjectMeta }>;

const MAX_GATE_LENGTH = 63;

export { annotation, label };

export const isElastic = (object: Described, { gates }: Settings) =>
  gates.ElasticJobsViaWorkloadSlices && annotation(object, ELASTIC_JOB).value === "true";

const gatesIn = (text: string | undefined) => (text ? text.split(",").map((name) => name.trim()) : []);

export function* checkAdmissionGates(object: Described, old: Described | undefined): Iterable<Problem> {
  const field = annotation(object, ADMISSION_GATED_BY);
  const gates = gatesIn(field.value);
  for (const gate of new Set(gates)) {
    const fault = domainPrefixedPathFault(gate);
    if (gate === "")
      yield invalid(field, "the list of admission gates has an empty name", { help: "remove the comma" });
    else if (fault) yield invalid(field, `the admission gate ${quote(gate)} ${fault}`);
    else if (gate.length > MAX_GATE_LENGTH) {
      yield tooLong(field, `the gate ${quote(gate)} has ${gate.length} characters, and ${MAX_GATE_LENGTH} is the most`);
    }
  }
  for (const gate of new Set(repeats(gates, (name) => name))) {
    yield invalid(field, `the admission gate ${quote(gate)} is listed more than once`);
  }
  if (!old) return;
  const stored = new Set(gatesIn(annotation(old, ADMISSION_GATED_BY).value));
  const added = gates.filter((gate) => !stored.has(gate));
  if (added.length > 0) {
    yield forbidden(field, `admission gates can only be removed, but this update adds ${listOf(added, "and")}`);
  }
}
