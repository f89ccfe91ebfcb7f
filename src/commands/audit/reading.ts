// What the target's API server makes of a stored object when it reads it, before anyone writes.
import { copyInVersion } from "../../admission/versions.ts";
import { AUDIT } from "../../config/audit-rules.ts";
import { formatPath, type Path, type Step, valueAt } from "../../field/path.ts";
import { type Finding, invalid, quote, required, unknownField } from "../../field/problem.ts";
import { reportedBy } from "../../field/rule-info.ts";
import type { SchemaChange } from "../../schema/compare.ts";
import { decode } from "../../schema/decode.ts";
import type { KindDefinition } from "../../schema/definition.ts";
import type { Schema } from "../../schema/schema.ts";
import { clone, fingerprint, isObject, type Json, type JsonObject, own } from "../../util/json.ts";
import { childrenOf, schemaAt, vacanciesOf } from "./patterns.ts";
import type { Route } from "./upgrade.ts";

export interface Reading {
  /** As the cluster shows it today, in the version of `next`. */
  readonly stored: JsonObject;
  /** As the target shows it. */
  readonly next: JsonObject;
  /** The fields of `stored` that the target prunes. */
  readonly lost: readonly Path[];
  readonly findings: readonly Finding[];
}

function decoded(object: JsonObject, definition: KindDefinition): JsonObject {
  const copy = clone(object);
  decode(copy, definition);
  return copy;
}

/** The topmost fields that have a value in `from`, and none in `to`. */
function missingIn(to: JsonObject, from: JsonObject): Path[] {
  const missing: Path[] = [];
  const steps: Step[] = [];
  function walk(value: Json, other: Json): void {
    for (const [step, child] of childrenOf(value)) {
      if (child === null || (steps.length === 0 && step === "metadata")) continue;
      const counterpart = (isObject(other) ? own(other, String(step)) : valueAt(other, [step])) ?? null;
      steps.push(step);
      if (counterpart === null) missing.push([...steps]);
      else walk(child, counterpart);
      steps.pop();
    }
  }
  walk(from, to);
  return missing;
}

function holdsOnlyDefaults(value: Json | undefined, schema: Schema | undefined): boolean {
  if (schema?.default !== undefined && fingerprint(value) === fingerprint(schema.default)) return true;
  // An empty map is there only because someone wrote it, and may well switch something on.
  const fields = isObject(value) ? Object.entries(value) : [];
  return fields.length > 0 && fields.every(([key, child]) => holdsOnlyDefaults(child, own(schema?.properties, key)));
}

/** A controller writes its status anew, so a loss there is only a warning. */
function loss(path: Path, why: string, help: string): Finding {
  const message = `${why}, so its value is lost at the object's next write`;
  const severity = path[0] === "status" ? "warning" : undefined;
  return reportedBy(AUDIT.losesData, { ...unknownField({ path }, message, { help }), severity });
}

const pruned = (path: Path) =>
  loss(
    path,
    `the target's schema has no field ${quote(path.at(-1))}`,
    "save the value before the upgrade, and write it to the field that takes its place, if one does",
  );

const unconverted = (path: Path, { version }: KindDefinition) =>
  loss(
    path,
    `the target stores ${quote(version)}, which has no field ${quote(path.at(-1))}, and has no conversion webhook`,
    "install the CRD with its conversion webhook; if the release's install manifest adds one, give that to `--to`",
  );

function newDefault(path: Path, next: JsonObject): Finding {
  const message = `${quote(path.at(-1))} is not set, and will read as ${quote(valueAt(next, path))}`;
  const help = "check that the default suits the object, and set the field if it does not";
  return reportedBy(AUDIT.newDefault, invalid({ path }, message, { help }));
}

const holdsDefaults = ({ properties = {} }: Schema): boolean =>
  Object.values(properties).some((child) => child.default !== undefined || holdsDefaults(child));

/** A new field that has defaults inside it, and none of its own. */
export const isLeftAbsent = (change: SchemaChange) =>
  change.kind === "added" && change.schema.default === undefined && holdsDefaults(change.schema);

function notDefaulted(path: Path): Finding {
  const message = `the new field ${quote(path.at(-1))} stays absent, so the defaults inside it do not apply`;
  const help = `after the upgrade, set \`${formatPath(path)}\` to \`{}\`: code that takes it for granted fails on this object`;
  return reportedBy(AUDIT.notDefaulted, required({ path }, message, { help }));
}

/** `changes` are those of the object's version, from the stored CRD to the target. */
export function readAgain(
  object: JsonObject,
  { before, conversion, storage }: Route,
  after: KindDefinition,
  changes: readonly SchemaChange[],
): Reading {
  // Our tables may be older than the cluster, so a built-in kind's unknown field is no loss.
  if (after.style !== "custom") return { stored: object, next: object, lost: [], findings: [] };
  const stored = copyInVersion(object, after.version, conversion);
  const next = decoded(stored, after);
  // A dump that was written by hand may lack the defaults that the cluster shows today.
  const shown = before?.version === after.version ? decoded(stored, before) : stored;
  // Nobody chose a value that the schema gave.
  const isChosen = (path: Path) => !holdsOnlyDefaults(valueAt(stored, path), schemaAt((before ?? after).schema, path));
  const lost = missingIn(next, stored).filter(isChosen);
  const dropped = storage ? missingIn(decoded(next, storage), next).filter(isChosen) : [];
  const findings = [
    ...lost.map(pruned),
    ...dropped.flatMap((path) => (storage && valueAt(stored, path) !== undefined ? [unconverted(path, storage)] : [])),
    ...missingIn(shown, next)
      .filter((path) => (valueAt(stored, path) ?? null) === null)
      .map((path) => newDefault(path, next)),
    ...changes.filter(isLeftAbsent).flatMap(({ path }) => vacanciesOf(next, path).map(notDefaulted)),
  ];
  return { stored: shown, next, lost, findings };
}
