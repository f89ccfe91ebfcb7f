import type { Field } from "../../../field/field.ts";
import type { Problem } from "../../../field/problem.ts";
import type { RuleInfo } from "../../../field/rule-info.ts";
import type { Schema } from "../../../schema/schema.ts";
import { isObject } from "../../../util/json.ts";
import type { JSONSchemaProps } from "../../kubernetes/kinds.generated.ts";

/** A decoded schema, with the keywords that the engine does not read. Until it is checked, `items` may be a list. */
export interface CrdSchema extends Schema, Omit<JSONSchemaProps, keyof Schema | "definitions"> {
  readonly properties?: Readonly<Record<string, CrdSchema>>;
  readonly definitions?: Readonly<Record<string, CrdSchema>>;
}

/** One node of a CRD's schema, and where it stands. */
export interface Site {
  readonly field: Field<CrdSchema>;
  readonly schema: CrdSchema;
  readonly role: "root" | "property" | "values" | "item" | "branch" | "refused";
  readonly parent: Site | undefined;
  /** At or below a branch of `allOf`, `anyOf`, `oneOf` or `not`. */
  readonly inBranch: boolean;
  /** At or below an `additionalProperties`. */
  readonly inMap: boolean;
  /** The resource in whose `apiVersion`, `kind` or `metadata` it is. */
  readonly inHeaderOf: Site | undefined;
}

/** A rule that judges each node of a schema alone. */
export interface SiteRule extends RuleInfo {
  /** The API server waives it on update if the stored CRD breaks it too. */
  readonly waivable?: boolean;
  /** The first minor release that has it, and what stands for it in an earlier one. */
  readonly since?: number;
  readonly earlier?: SiteRule;
  check(site: Site): Iterable<Problem>;
}

export const HEADER_TYPES = new Map([
  ["apiVersion", "string"],
  ["kind", "string"],
  ["metadata", "object"],
]);

export const isResource = ({ role, schema }: Site) =>
  role === "root" || schema["x-kubernetes-embedded-resource"] === true;

/** For these keywords Go tells `false`, `""` and `{}` from absent. */
const ZERO_COUNTS = /^(?:\$ref|additional|default$|dependencies|items|not|x-kubernetes-(?:list|map)-type)/;

export function isGiven(schema: CrdSchema, keyword: keyof CrdSchema): boolean {
  const value = schema[keyword];
  if (value === undefined || ZERO_COUNTS.test(keyword)) return value !== undefined;
  return typeof value === "object" && value !== null ? Object.keys(value).length > 0 : value !== false && value !== "";
}

/** Decoding has made every object at these places a schema. */
const asSchema = (field: Field<unknown>) => field as Field<CrdSchema>;

export function branchesOf(field: Field<CrdSchema>): Field<CrdSchema>[] {
  const { allOf, anyOf, oneOf, not } = field.value ?? {};
  if ((allOf ?? anyOf ?? oneOf ?? not) === undefined) return [];
  const listed = (["allOf", "anyOf", "oneOf"] as const).flatMap((keyword) => field.get(keyword).items());
  return not ? [...listed, field.get("not")] : listed;
}

/**
 * Visits each node before its children, which are looked up only then: `visit` may still decode them.
 * A `$ref` is a keyword like any other here, and is never followed.
 */
export function visitSites(root: Field<unknown>, visit: (site: Site) => void): void {
  function enter(place: Field<unknown>, role: Site["role"], parent?: Site): void {
    const field = asSchema(place);
    const schema = field.value;
    if (!schema || !isObject(place.value)) return;
    const isHeader = role === "property" && parent && isResource(parent) && HEADER_TYPES.has(String(field.step));
    const site: Site = {
      field,
      schema,
      role,
      parent,
      inBranch: role === "branch" || parent?.inBranch === true,
      inMap: role === "values" || parent?.inMap === true,
      inHeaderOf: parent?.inHeaderOf ?? (isHeader ? parent : undefined),
    };
    visit(site);
    if (schema.properties) for (const [, child] of field.get("properties").entries()) enter(child, "property", site);
    if (schema.additionalProperties) enter(field.get("additionalProperties"), "values", site);
    if (Array.isArray(schema.items)) {
      for (const child of (field.get("items") as Field<readonly unknown[]>).items()) enter(child, "refused", site);
    } else if (schema.items) enter(field.get("items"), "item", site);
    for (const branch of branchesOf(field)) enter(branch, "branch", site);
    if (schema.definitions) for (const [, child] of field.get("definitions").entries()) enter(child, "refused", site);
    if (schema.dependencies) for (const [, child] of field.get("dependencies").entries()) enter(child, "refused", site);
  }
  enter(root, "root");
}
