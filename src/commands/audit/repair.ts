// Whether an update can repair a frozen object. No rule says that it guards an immutable field, so edits are tried.

import { type Path, startsWith, valueAt } from "../../field/path.ts";
import type { Finding } from "../../field/problem.ts";
import { isError } from "../../field/rule-info.ts";
import { nodeOf } from "../../schema/node.ts";
import type { Schema } from "../../schema/schema.ts";
import { clone, equal, isObject, type Json, type JsonObject, put } from "../../util/json.ts";
import { childrenOf, schemaAt } from "./patterns.ts";
import { identityOf, type Trial } from "./trial.ts";

const MAX_EDITS_TRIED = 8;

/** A copy in which a field has another value or, for `undefined`, none. */
function edited(object: JsonObject, path: Path, value: Json | undefined): JsonObject {
  const copy = clone(object);
  const [holder, step = ""] = [valueAt(copy, path.slice(0, -1)), path.at(-1)];
  if (Array.isArray(holder)) holder.splice(Number(step), 1, ...(value === undefined ? [] : [value]));
  else if (isObject(holder) && value === undefined) delete holder[step];
  else if (isObject(holder) && value !== undefined) put(holder, String(step), value);
  return copy;
}

function anotherValue(value: Json | undefined, schema: Schema = {}): Json {
  const listed = schema.enum?.find((entry) => !equal(entry, value));
  if (listed !== undefined) return listed;
  const present = value ?? nodeOf(schema).zero();
  if (typeof present === "string") return present.endsWith("1") ? `${present.slice(0, -1)}2` : `${present}1`;
  if (typeof present === "number") return present + 1;
  if (typeof present === "bigint") return present + 1n;
  return typeof present === "boolean" ? !present : present;
}

/** The field itself or, if it has parts, the first few values in it. */
function editablePaths(object: JsonObject, path: Path): Path[] {
  const leaves: Path[] = [];
  function walk(value: Json | undefined, at: Path): void {
    const children = childrenOf(value).filter(([, child]) => child !== null);
    if (children.length === 0) leaves.push(at);
    for (const [step, child] of children) if (leaves.length < MAX_EDITS_TRIED) walk(child, [...at, step]);
  }
  walk(valueAt(object, path), path);
  return leaves;
}

/** A rule may weigh a field against the ones beside it, as `minAvailable` against `replicas`. */
function editsBeside(object: JsonObject, path: Path): JsonObject[] {
  const [holder, faulty] = [path.slice(0, -1), valueAt(object, path)];
  if (typeof faulty === "object" || typeof path.at(-1) !== "string") return [];
  return childrenOf(valueAt(object, holder))
    .filter(([key, value]) => key !== path.at(-1) && typeof value === typeof faulty)
    .slice(0, MAX_EDITS_TRIED)
    .flatMap(([key]) =>
      [faulty, anotherValue(faulty), undefined].map((value) => edited(object, [...holder, key], value)),
    );
}

/** False only if each edit of the faulty field is refused for being an edit, and no edit beside it helps. */
export function canRepair(stored: JsonObject, { path }: Finding, schema: Schema, trial: Trial): boolean {
  // Metadata can always be edited, so not all of the root is immutable.
  if (path.length === 0) return true;
  const errorsOf = (candidate: JsonObject) => trial.update(candidate, stored).findings.filter(isError);
  const isAround = (finding: Finding) => startsWith(path, finding.path) || startsWith(finding.path, path);

  function isRefusedAsEdit(candidate: JsonObject): boolean {
    const faults = errorsOf(candidate).filter(isAround);
    if (faults.length === 0) return false;
    const inherent = [...trial.update(candidate, candidate).findings, ...trial.create(candidate).findings];
    const known = new Set(inherent.map(identityOf));
    return faults.some((fault) => !known.has(identityOf(fault)));
  }

  if (valueAt(stored, path) !== undefined && !errorsOf(edited(stored, path, undefined)).some(isAround)) return true;
  const isImmutable = editablePaths(stored, path).every((leaf) =>
    isRefusedAsEdit(edited(stored, leaf, anotherValue(valueAt(stored, leaf), schemaAt(schema, leaf)))),
  );
  if (!isImmutable) return true;
  const elsewhere = new Set(
    errorsOf(stored)
      .filter((fault) => !isAround(fault))
      .map(identityOf),
  );
  return editsBeside(stored, path).some((edit) => errorsOf(edit).every((fault) => elsewhere.has(identityOf(fault))));
}
