// Undoes what converters do to a CRD's schema, so that the engine can judge by it as by the CRD.

import { valueAt } from "../field/path.ts";
import { definer } from "../packs/crd/definer.ts";
import type { Schema } from "../schema/schema.ts";
import { isObject, type Json, type JsonObject, put, stringify } from "../util/json.ts";

const PRESERVES = "x-kubernetes-preserve-unknown-fields";
const INT_OR_STRING = "x-kubernetes-int-or-string";
const BRANCHES = ["allOf", "anyOf", "oneOf"];
/** Keywords that a CRD has too, and that hold no schema. */
const COPIED =
  /^(?:format|default|enum|required|nullable|pattern|multipleOf|uniqueItems|m(?:in|ax)(?:imum|Length|Items|Properties)|exclusiveM(?:in|ax)imum|x-kubernetes-(?:preserve|int|embedded|list|map|validations).*)$/;
/** Keywords that constrain a value, and that no CRD has. All others only describe it. */
const FOREIGN =
  /^(?:\$ref|\$recursiveRef|\$dynamicRef|const|if|contains|propertyNames|patternProperties|prefixItems|dependen.*|unevaluated.*)$/;

/** An `optional` property's null is dropped by the API server; a `branch` declares nothing. */
type Role = "optional" | "value" | "branch";

class NotStructural extends Error {}

const listed = (value: Json | undefined): Json[] => (value === undefined ? [] : [value].flat());

const areIntAndString = (types: readonly unknown[]) =>
  types.includes("integer") && types.includes("string") && types.filter((type) => type !== "null").length === 2;

const isIntOrString = (branches: Json | undefined) =>
  areIntAndString(listed(branches).map((one) => isObject(one) && Object.keys(one).length === 1 && one.type));

function restoreType(node: JsonObject, schema: JsonObject, role: Role): void {
  const types = listed(node.type).filter((type) => type !== "null");
  const eitherBy = role === "branch" ? undefined : ["oneOf", "anyOf"].find((keyword) => isIntOrString(node[keyword]));
  if (eitherBy) delete schema[eitherBy];
  if (eitherBy || node.format === "int-or-string" || areIntAndString(types)) {
    schema[INT_OR_STRING] = true;
  } else if (node.type !== undefined) {
    if (types.length !== 1) throw new NotStructural();
    schema.type = types[0] ?? null;
  }
  const branchTypes = listed(eitherBy && node[eitherBy]).map((branch) => valueAt(branch, ["type"]));
  if (role === "value" && [...listed(node.type), ...branchTypes].includes("null")) schema.nullable = true;
}

function restoreProperties(properties: JsonObject, required: readonly Json[], role: Role): JsonObject {
  const restored: JsonObject = {};
  for (const [name, child] of Object.entries(properties)) {
    // kubeconform's converter also closes a map of properties, if one of them is called `properties`.
    if (name === "additionalProperties" && child === false) continue;
    put(restored, name, restore(child, role === "branch" ? role : required.includes(name) ? "value" : "optional"));
  }
  return restored;
}

function restore(node: Json, role: Role): JsonObject {
  if (!isObject(node) || Object.keys(node).some((keyword) => FOREIGN.test(keyword))) throw new NotStructural();
  const { properties, additionalProperties: others, items, not } = node;
  const inner = role === "branch" ? role : "value";
  const schema = Object.fromEntries(Object.entries(node).filter(([keyword]) => COPIED.test(keyword)));
  if (isObject(properties)) schema.properties = restoreProperties(properties, listed(node.required), role);
  if (isObject(others)) schema.additionalProperties = restore(others, inner);
  if (items !== undefined) schema.items = restore(items, inner);
  if (not !== undefined) schema.not = restore(not, "branch");
  for (const keyword of BRANCHES.filter((name) => name in node)) {
    schema[keyword] = listed(node[keyword]).map((branch) => {
      // Converters close no branch, so this one is meant.
      if (valueAt(branch, ["additionalProperties"]) === false) throw new NotStructural();
      return valueAt(branch, ["type"]) === "null" ? branch : restore(branch, "branch");
    });
  }
  restoreType(node, schema, role);
  // JSON Schema admits what it does not rule out, and a CRD only what it declares.
  const isOpen = schema.type === "object" ? others === undefined || others === true : schema.type === undefined;
  if (isOpen && role !== "branch" && !schema[INT_OR_STRING]) schema[PRESERVES] = true;
  if (schema.type === "array") schema.items ??= { [PRESERVES]: true };
  return schema;
}

function restoreRoot(json: JsonObject): JsonObject {
  // Converters close all but the root, where the API server refuses unknown fields too.
  const isConverted = valueAt(json, ["properties", "spec", "additionalProperties"]) === false;
  const isWhole = isConverted && valueAt(json, ["properties", "metadata"]) !== undefined;
  const root = restore({ type: "object", ...(isWhole && { additionalProperties: false }), ...json }, "optional");
  // The engine knows `metadata`, of which a CRD may only narrow the names.
  if (isObject(root.properties) && root.properties.metadata) {
    const fields = Object.entries(valueAt(root.properties.metadata, ["properties"]) ?? {});
    const properties = Object.fromEntries(fields.filter(([field]) => field === "name" || field === "generateName"));
    root.properties.metadata = { type: "object", properties };
  }
  // Whether a rule would see `status` depends on a subresource that no catalogue tells of.
  const rules = listed(root["x-kubernetes-validations"]);
  root["x-kubernetes-validations"] = rules.filter(
    (one) => !/[sS]elf\.\??status\b/.test(stringify(valueAt(one, ["rule"]) ?? "")),
  );
  return root;
}

/** The schema as a CRD would have it; `undefined` if none could. */
export function asStructural(json: JsonObject): Schema | undefined {
  try {
    const versions = [{ name: "v1", served: true, schema: { openAPIV3Schema: restoreRoot(json) } }];
    const spec = { scope: "Namespaced", versions };
    const defined = definer.define({ apiVersion: "apiextensions.k8s.io/v1", kind: definer.kind.kind, spec });
    return defined.faults ? undefined : defined.versions[0]?.definition?.schema;
  } catch (error) {
    if (error instanceof NotStructural) return undefined;
    throw error;
  }
}
