// OpenAPI cannot describe `items`, `additionalProperties` and `dependencies`, so the table leaves them untyped.
import type { Field } from "../../../field/field.ts";
import type { Path } from "../../../field/path.ts";
import { asWarning, type Problem, quote, typeInvalid } from "../../../field/problem.ts";
import { TypedDecoder } from "../../../schema/decode-typed.ts";
import { nodeOf } from "../../../schema/node.ts";
import { isObject, type Json } from "../../../util/json.ts";
import { lazy } from "../../../util/lazy.ts";
import { crdSchema } from "../kind.ts";
import { type Site, visitSites } from "./sites.ts";

const schemaOfSchemas = lazy(() => {
  const version = crdSchema().properties?.spec?.properties?.versions?.items;
  return version?.properties?.schema?.properties?.openAPIV3Schema ?? {};
});

/** Decodes a schema in place, down to the next `items` or `additionalProperties`. */
export function decodeLevel(value: Json, pathOf: () => Path): Problem[] {
  const decoder = new TypedDecoder({ schema: schemaOfSchemas() });
  decoder.read(value, nodeOf(schemaOfSchemas()));
  return decoder.findings.map(({ rule: _rule, severity: _severity, ...found }) => {
    const problem = { ...found, path: [...pathOf(), ...found.path] };
    if (found.reason !== "UnknownField") return problem;
    return asWarning({ ...problem, message: `${quote(found.path.at(-1))} is no keyword, and is dropped unseen` });
  });
}

function* decodeChildren({ field, schema }: Site): Iterable<Problem> {
  const raw: unknown = schema;
  if (!isObject(raw)) return;
  const { items, additionalProperties: values } = raw;
  if (isObject(items)) yield* decodeLevel(items, () => field.get("items").path);
  else if (Array.isArray(items) && items.length > 0) {
    for (const [index, item] of items.entries()) yield* decodeLevel(item, () => [...field.get("items").path, index]);
  } else if (items !== undefined) {
    yield asWarning(typeInvalid(field.get("items"), "`items` is not a schema, and is dropped unseen"));
    delete raw.items;
  }
  for (const [, dependency] of field.get("dependencies").entries()) {
    if (isObject(dependency.value)) yield* decodeLevel(dependency.value, () => dependency.path);
  }
  if (isObject(values)) yield* decodeLevel(values, () => field.get("additionalProperties").path);
  else if (values !== undefined && typeof values !== "boolean") {
    yield typeInvalid(field.get("additionalProperties"), "`additionalProperties` must be a schema, `true` or `false`");
    delete raw.additionalProperties;
  }
}

/** Decodes the rest of a schema, in place. Unknown keys are warnings here: the API server drops them unseen. */
export function decodeNested(root: Field<unknown>): Problem[] {
  const problems: Problem[] = [];
  visitSites(root, (site) => {
    if ((site.schema.items ?? site.schema.additionalProperties ?? site.schema.dependencies) === undefined) return;
    for (const problem of decodeChildren(site)) problems.push(problem);
  });
  return problems;
}
