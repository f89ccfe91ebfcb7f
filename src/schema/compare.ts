import { formatCheck } from "../field/formats.ts";
import type { Path } from "../field/path.ts";
import { equal, fingerprint, type Json, own } from "../util/json.ts";
import { nodeOf } from "./node.ts";
import { type Schema, valuesOf } from "./schema.ts";

/** The fields of an object that a schema's node stands for: `null` is every item of a list, or entry of a map. */
export type FieldPattern = readonly (string | null)[];

type Change =
  /** A field that is new. It harms nothing, but defaults inside it do not reach objects that lack it. */
  | { readonly kind: "added"; readonly schema: Schema }
  | { readonly kind: "removed" }
  | { readonly kind: "pruned" }
  | { readonly kind: "default"; readonly before: Json | undefined; readonly after: Json }
  | { readonly kind: "not-nullable" }
  | { readonly kind: "type"; readonly before: string; readonly after: string }
  | { readonly kind: "narrowed"; readonly keyword: keyof Schema; readonly before: unknown; readonly after: unknown }
  | { readonly kind: "required" }
  | { readonly kind: "rule"; readonly rule: string }
  | { readonly kind: "list-type"; readonly after: string }
  | { readonly kind: "embedded" };

export type SchemaChange = Change & {
  readonly path: FieldPattern;
  /** The keyword in the new schema or, for what is gone, the node that held it. */
  readonly schemaPath: Path;
};

/** What the content of a node that preserves unknown fields is subject to. */
const ANYTHING: Schema = { "x-kubernetes-preserve-unknown-fields": true, nullable: true };
const HEADER = ["apiVersion", "kind", "metadata"];
const WIDER_TYPES = new Map([
  ["integer", ["number", "int-or-string"]],
  ["string", ["int-or-string"]],
]);
const LOWER_BOUNDS = ["minimum", "minLength", "minItems", "minProperties"] as const;
const UPPER_BOUNDS = ["maximum", "maxLength", "maxItems", "maxProperties"] as const;

/** Generators spell an int-or-string with and without this `anyOf`. */
const branchesOf = (schema: Schema, keyword: "allOf" | "anyOf" | "oneOf" | "not") =>
  equal(schema[keyword], [{ type: "integer" }, { type: "string" }]) ? undefined : schema[keyword];

function dropsValues(before: readonly Json[] | undefined, after: readonly Json[]): boolean {
  const kept = new Set(after.map(fingerprint));
  return !before?.length || before.some((entry) => !kept.has(fingerprint(entry)));
}

/** Patterns and branches cannot be ordered, so any new one counts. */
function* narrowedKeywords(old: Schema, next: Schema): Iterable<keyof Schema> {
  for (const bound of LOWER_BOUNDS) {
    const before = old[bound] ?? (bound === "minimum" ? Number.NEGATIVE_INFINITY : 0);
    if ((next[bound] ?? before) > before) yield bound;
  }
  for (const bound of UPPER_BOUNDS) {
    const before = old[bound] ?? Number.POSITIVE_INFINITY;
    if ((next[bound] ?? before) < before) yield bound;
  }
  const isKept = (bound: "minimum" | "maximum") => next[bound] !== undefined && next[bound] === old[bound];
  if (next.exclusiveMinimum && !old.exclusiveMinimum && isKept("minimum")) yield "exclusiveMinimum";
  if (next.exclusiveMaximum && !old.exclusiveMaximum && isKept("maximum")) yield "exclusiveMaximum";
  const step = next.multipleOf ?? old.multipleOf;
  if (step !== old.multipleOf && Number(old.multipleOf) % Number(step) !== 0) yield "multipleOf";
  if (next.enum?.length && dropsValues(old.enum, next.enum)) yield "enum";
  if (next.pattern && next.pattern !== old.pattern) yield "pattern";
  const format = formatCheck(next.format ?? "");
  if (format && next.format !== "password" && format !== formatCheck(old.format ?? "")) yield "format";
  if (next.additionalProperties === false && old.additionalProperties !== false) yield "additionalProperties";
  for (const keyword of ["allOf", "anyOf", "oneOf", "not"] as const) {
    const branches = branchesOf(next, keyword);
    if (branches && !equal(branches, old[keyword])) yield keyword;
  }
}

/** Two keys tell more items apart than one of them does. */
function admitsFewerItems(old: Schema, next: Schema): boolean {
  const [before, after] = [old["x-kubernetes-list-type"], next["x-kubernetes-list-type"]];
  if (after !== "map") return after === "set" && before !== "set" && before !== "map";
  const keys = new Set(next["x-kubernetes-list-map-keys"]);
  return before !== "map" || (old["x-kubernetes-list-map-keys"] ?? []).some((key) => !keys.has(key));
}

const withoutSpaces = (rule = "") => rule.replace(/\s+/g, "");

/** What changed in the node itself, with the way from the node to the keyword. */
function* ownChanges(old: Schema, next: Schema): Iterable<[Change, ...Path]> {
  for (const keyword of narrowedKeywords(old, next)) {
    yield [{ kind: "narrowed", keyword, before: old[keyword], after: next[keyword] }, keyword];
  }
  if (next.default !== undefined && !equal(old.default, next.default)) {
    yield [{ kind: "default", before: old.default, after: next.default }, "default"];
  }
  if (old.nullable && !next.nullable && old !== ANYTHING) yield [{ kind: "not-nullable" }];
  if (admitsFewerItems(old, next)) {
    yield [{ kind: "list-type", after: next["x-kubernetes-list-type"] ?? "" }, "x-kubernetes-list-type"];
  }
  if (next["x-kubernetes-embedded-resource"] && !old["x-kubernetes-embedded-resource"]) {
    yield [{ kind: "embedded" }, "x-kubernetes-embedded-resource"];
  }
  const known = new Set(old["x-kubernetes-validations"]?.map(({ rule }) => withoutSpaces(rule)));
  for (const [index, { rule = "" }] of (next["x-kubernetes-validations"] ?? []).entries()) {
    if (!known.has(withoutSpaces(rule))) yield [{ kind: "rule", rule }, "x-kubernetes-validations", index, "rule"];
  }
}

/** The schema of the keys that a node does not declare; `undefined` if they are pruned. */
function othersOf(schema: Schema): Schema | undefined {
  const isOpen = schema["x-kubernetes-preserve-unknown-fields"] || schema.additionalProperties === true;
  return valuesOf(schema) ?? (isOpen ? ANYTHING : undefined);
}

class Comparison {
  readonly changes: SchemaChange[] = [];

  compare(old: Schema, next: Schema, path: FieldPattern, schemaPath: Path): void {
    if (old === next || next === ANYTHING) return;
    const [before, after] = [nodeOf(old).type, nodeOf(next).type];
    if (before !== after && after !== "any" && !WIDER_TYPES.get(before)?.includes(after)) {
      this.changes.push({ kind: "type", before, after, path, schemaPath: [...schemaPath, "type"] });
      return;
    }
    for (const [change, ...keyword] of ownChanges(old, next)) {
      this.changes.push({ ...change, path, schemaPath: [...schemaPath, ...keyword] });
    }
    if (old.items && next.items) this.compare(old.items, next.items, [...path, null], [...schemaPath, "items"]);
    this.compareRequired(old, next, path, schemaPath);
    this.compareFields(old, next, path, schemaPath);
  }

  private compareRequired(old: Schema, next: Schema, path: FieldPattern, schemaPath: Path): void {
    const known = new Set(old.required);
    for (const [index, key] of (next.required ?? []).entries()) {
      const hasDefault = own(next.properties, key)?.default !== undefined;
      if (known.has(key) || hasDefault || (path.length === 0 && HEADER.includes(key))) continue;
      this.changes.push({ kind: "required", path: [...path, key], schemaPath: [...schemaPath, "required", index] });
    }
  }

  private compareFields(old: Schema, next: Schema, path: FieldPattern, schemaPath: Path): void {
    const [oldOthers, nextOthers] = [othersOf(old), othersOf(next)];
    const values = [...schemaPath, "additionalProperties"];
    const isResource = path.length === 0 || next["x-kubernetes-embedded-resource"];
    for (const key of new Set([...Object.keys(old.properties ?? {}), ...Object.keys(next.properties ?? {})])) {
      const declared = own(next.properties, key);
      const [before, after] = [own(old.properties, key) ?? oldOthers, declared ?? nextOthers];
      const [field, at] = [[...path, key], declared ? [...schemaPath, "properties", key] : values];
      if (isResource && HEADER.includes(key)) {
        // These are never pruned, whatever is declared of them.
        if (declared) this.compareHeader(own(old.properties, key), declared, field, at);
      } else if (!after) this.changes.push({ kind: "removed", path: field, schemaPath });
      else if (!before) this.changes.push({ kind: "added", schema: after, path: field, schemaPath: at });
      else this.compare(before, after, field, at);
    }
    if (oldOthers && nextOthers) this.compare(oldOthers, nextOthers, [...path, null], values);
    else if (oldOthers) this.changes.push({ kind: "pruned", path, schemaPath });
  }

  /** All that a resource's header can hold is there already, so declaring it is no new field and no new type. */
  private compareHeader(old: Schema | undefined, next: Schema, path: FieldPattern, schemaPath: Path): void {
    const declared = Object.entries(next.properties ?? {}).map(([key, { type }]) => [key, { type }]);
    const before = { type: next.type, ...old, properties: { ...Object.fromEntries(declared), ...old?.properties } };
    this.compare(before, { ...next, "x-kubernetes-preserve-unknown-fields": true }, path, schemaPath);
  }
}

/** The changes from one structural schema to another that can matter to a stored object, parents first. */
export function compareSchemas(old: Schema, next: Schema): SchemaChange[] {
  const comparison = new Comparison();
  comparison.compare(old, next, [], []);
  return comparison.changes;
}
