// The sizes by which a rule's cost is estimated, where a release differs from 1.34.
import type { Type } from "../../../cel/types.ts";
import { asResource, boundOf, typeOf } from "../../../schema/cel/types.ts";
import { type Schema, valuesOf } from "../../../schema/schema.ts";
import { memoize } from "../../../util/lazy.ts";
import type { Site } from "../schema/sites.ts";
import { seenByRules } from "./entries.ts";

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

/** A change that is made to a schema, and to all below it. */
function everywhere(change: (schema: Schema) => Schema): (schema: Schema) => Schema {
  const changed: (schema: Schema) => Schema = memoize((given) => {
    const schema = withProperties(change(given), (property) => changed(property));
    const values = valuesOf(schema);
    return {
      ...schema,
      ...(schema.items && { items: changed(schema.items) }),
      ...(values && { additionalProperties: changed(values) }),
    };
  });
  return changed;
}

const withBoundedNames = everywhere((schema) =>
  schema["x-kubernetes-embedded-resource"] ? boundedResource(schema) : schema,
);
const withUnboundedIntOrString = everywhere((schema) =>
  schema["x-kubernetes-int-or-string"] ? { ...schema, maxLength: undefined } : schema,
);

/**
 * The type of `self`, unless it is as in 1.34. Before that an int-or-string's `maxLength` does not count, and from 1.37
 * the length that a name can have does.
 */
export function sizedType(site: Site, release: number): Type | undefined {
  const { role, schema, field, inHeaderOf } = site;
  if (release < 34) return typeOf(withUnboundedIntOrString(seenByRules(site)), "self");
  if (release < 37) return undefined;
  if (role === "root") return typeOf(withBoundedNames(boundedResource(schema)), "self");
  return typeOf(inHeaderOf ? boundedName(schema, field.step) : withBoundedNames(schema), "self");
}
