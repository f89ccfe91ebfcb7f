// What stops the manager while it decodes the file, beyond the names and types of the schema.
import { defineMutation } from "../../../admission/rule.ts";
import { parseDuration } from "../../../field/duration.ts";
import { formatPath, type Path } from "../../../field/path.ts";
import { asWarning, type Problem, quote, typeInvalid, unknownField } from "../../../field/problem.ts";
import { Quantity } from "../../../field/quantity.ts";
import { type Node, nodeOf } from "../../../schema/node.ts";
import { isObject, type Json, type JsonObject } from "../../../util/json.ts";
import { nameTheRelease, type Release, releaseOf } from "../version.ts";
import { CONFIGURATIONS, isStrict } from "./kind.ts";
import { GO_DURATION } from "./schema.ts";

function checkScalar(value: Json, node: Node, path: Path): Problem[] {
  if (node.format === GO_DURATION && typeof value === "string" && parseDuration(value) === undefined) {
    const help = "write it as `90s`, `10m` or `1h30m`: there is no unit for days";
    return [typeInvalid({ path }, `${quote(value)} is not a duration`, { help })];
  }
  const isAmount = node.isQuantity && (typeof value === "string" || typeof value === "number");
  return isAmount && !Quantity.parse(value) ? [typeInvalid({ path }, `${quote(value)} is not a quantity`)] : [];
}

function tooNew(path: Path, since: number, release: Release): Problem {
  const message = `${quote(path.at(-1))} needs Kueue v0.${since}, and the manager of ${release} does not start with it`;
  const problem = unknownField({ path }, message, { help: `remove it${nameTheRelease(release)}` });
  return release.isAssumed ? asWarning(problem) : problem;
}

const SUCCESSORS = new Map([
  ["enable", "remove it: the section is on by being there, so remove the whole section to turn it off"],
  ["podOptions", "use `managedJobsNamespaceSelector`"],
]);

function leftover(path: Path): Problem {
  const message = `\`v1beta2\` has no field ${quote(formatPath(path))}, and the manager does not start with it`;
  return unknownField({ path }, message, { help: SUCCESSORS.get(String(path.at(-1))) ?? "remove it" });
}

function* checkValue(value: Json, node: Node | undefined, path: Path, release: Release): Iterable<Problem> {
  if (!node) return;
  if (node.until < release.minor) yield leftover(path);
  else if (node.since > release.minor) {
    if (isStrict(release)) yield tooNew(path, node.since, release);
  } else if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) yield* checkValue(item, node.items, [...path, index], release);
  } else if (isObject(value)) {
    for (const [key, field] of Object.entries(value))
      yield* checkValue(field, node.child(key), [...path, key], release);
  } else yield* checkScalar(value, node, path);
}

/** It edits nothing. Unlike a rule, it sees the file before the conversion drops the sections that are not enabled. */
export const decodable = defineMutation<JsonObject>({
  id: "kueue/config-values",
  kind: CONFIGURATIONS,
  stage: "prepare",
  effect: "crashes",
  summary: "The manager does not start with a duration or quantity that does not parse, or a field of another release.",
  apply: (config, { definition, target }) => [...checkValue(config, nodeOf(definition.schema), [], releaseOf(target))],
});
