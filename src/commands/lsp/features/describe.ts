// A schema in words, for hovers and for the entries of a completion.
import { isQuantity, type Schema, valuesOf } from "../../../schema/schema.ts";
import { type Json, stringify } from "../../../util/json.ts";

const MAX_DESCRIPTION_LENGTH = 2000;

export function typeName(schema: Schema | undefined): string {
  if (schema === undefined) return "any";
  if (isQuantity(schema)) return "quantity";
  if (schema["x-kubernetes-int-or-string"]) return "integer or string";
  // A table's schemas may form a cycle, so only one level is named.
  const inner = ({ type = "any" }: Schema = {}) => type;
  if (schema.type === "array") return `list of ${inner(schema.items)}`;
  if (valuesOf(schema)) return `map of ${inner(valuesOf(schema))}`;
  return schema.format ? `${inner(schema)} (${schema.format})` : inner(schema);
}

type Bound = number | bigint | undefined;

function bounds(
  what: string,
  least: Bound,
  most: Bound,
  { exclusiveMinimum, exclusiveMaximum }: Schema = {},
): string[] {
  const limits = [
    ...(least === undefined ? [] : [`${exclusiveMinimum ? "more than" : "at least"} ${least}`]),
    ...(most === undefined ? [] : [`${exclusiveMaximum ? "less than" : "at most"} ${most}`]),
  ];
  return limits.length === 0 ? [] : [`${what}: ${limits.join(", ")}`];
}

const shown = (value: Json) => (typeof value === "string" && value) || stringify(value);

/** Plain text: a CRD is a stranger's, and its words must not become an editor's links or images. */
export function factsOf(schema: Schema): string[] {
  const { enum: choices, pattern, multipleOf, description } = schema;
  const since = schema["x-usher-since"];
  return [
    ...(schema.default === undefined ? [] : [`Default: ${shown(schema.default)}`]),
    ...(choices?.length ? [`One of: ${choices.map(shown).join(", ")}`] : []),
    ...bounds("Value", schema.minimum, schema.maximum, schema),
    ...bounds("Length", schema.minLength, schema.maxLength),
    ...bounds("Items", schema.minItems, schema.maxItems),
    ...bounds("Entries", schema.minProperties, schema.maxProperties),
    ...(multipleOf === undefined ? [] : [`A multiple of ${multipleOf}`]),
    ...(pattern && !isQuantity(schema) ? [`Pattern: ${pattern}`] : []),
    ...(since === undefined ? [] : [`Since Kubernetes 1.${since}`]),
    ...(description ? ["", description.slice(0, MAX_DESCRIPTION_LENGTH)] : []),
  ];
}
