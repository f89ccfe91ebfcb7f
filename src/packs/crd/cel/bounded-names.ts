// From 1.37, the cost of a rule is estimated with the length that a resource's name can have.
import type { Type } from "../../../cel/types.ts";
import { asResource, boundOf, typeOf } from "../../../schema/cel/types.ts";
import { type Schema, valuesOf } from "../../../schema/schema.ts";
import { memoize } from "../../../util/lazy.ts";
import type { Site } from "../schema/sites.ts";

const MAX_LENGTHS = new Map([
  ["name", 253],
  ["generateName", 252],
]);

function boundedName(schema: Schema, key: unknown): Schema {
  const most = MAX_LENGTHS.get(String(key));
  return most ? { ...schema, maxLength: Math.min(boundOf(schema.maxLength) ?? most, most) } : schema;
}

function withProperties(schema: Schema, change: (property: Schema, key: string) => Schema): Schema {
  const entries = Object.entries(schema.properties ?? {}).map(([key, property]) => [key, change(property, key)]);
  return schema.properties ? { ...schema, properties: Object.fromEntries(entries) } : schema;
}

/** `asResource` drops what the schema says of the names, and 1.37 keeps it. */
function boundedResource(schema: Schema): Schema {
  const declared = schema.properties?.metadata?.properties;
  const boundedMetadata = (metadata: Schema) =>
    withProperties(metadata, (field, key) => boundedName(declared?.[key] ?? field, key));
  return withProperties(asResource(schema), (property, key) =>
    key === "metadata" ? boundedMetadata(property) : property,
  );
}

const bounded: (schema: Schema) => Schema = memoize((given) => {
  const schema = withProperties(given["x-kubernetes-embedded-resource"] ? boundedResource(given) : given, (one) =>
    bounded(one),
  );
  const values = valuesOf(schema);
  return {
    ...schema,
    ...(schema.items && { items: bounded(schema.items) }),
    ...(values && { additionalProperties: bounded(values) }),
  };
});

/** The type of `self` at a site, with those bounds. */
export const typeWithBoundedNames = memoize(({ role, schema, field, inHeaderOf }: Site): Type | undefined => {
  if (role === "root") return typeOf(bounded(boundedResource(schema)), "self");
  return typeOf(inHeaderOf ? boundedName(schema, field.step) : bounded(schema), "self");
});
