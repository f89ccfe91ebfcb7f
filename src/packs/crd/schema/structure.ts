// What makes a schema structural: every value has one declared type, which no branch can change.
import type { Field } from "../../../field/field.ts";
import { compilePattern } from "../../../field/pattern.ts";
import { forbidden, invalid, type Problem, quote, required } from "../../../field/problem.ts";
import { QUANTITY_PATTERN } from "../../../schema/schema.ts";
import { equal } from "../../../util/json.ts";
import { mustBe } from "./lists.ts";
import { branchesOf, type CrdSchema, HEADER_TYPES, isGiven, isResource, type Site, type SiteRule } from "./sites.ts";

const PRESERVES = "x-kubernetes-preserve-unknown-fields";
const EMBEDDED = "x-kubernetes-embedded-resource";
const INT_OR_STRING = "x-kubernetes-int-or-string";
/** The check of structure does not see these. */
const UNREAD = ["example", "externalDocs"];

/** Decoding has removed every key that is no keyword. */
export const keywordsOf = (schema: CrdSchema) =>
  (Object.keys(schema) as (keyof CrdSchema)[]).filter((keyword) => isGiven(schema, keyword));

export const declaredTypes: SiteRule = {
  id: "crd/declared-type",
  upstream: { function: "validateStructuralInvariants" },
  effect: "refused",
  summary: "Every field of a schema declares its type, and every array its items.",
  *check({ field, schema, role, inBranch }) {
    if (inBranch) return;
    const { type } = schema;
    if (schema[EMBEDDED]) yield* mustBe(field.get("type"), "object", "an embedded resource");
    else if (role === "root" && type) yield* mustBe(field.get("type"), "object", "the root");
    else if (!type && !schema[INT_OR_STRING] && !schema[PRESERVES]) {
      const help = schema.properties ? "add `type: object`" : `for a value of any type, set \`${PRESERVES}: true\``;
      yield required(
        field.get("type"),
        `the schema ${role === "root" ? "" : `of ${quote(field.step)} `}needs a \`type\``,
        { help },
      );
    }
    if (type === "array" && !schema.items) yield required(field.get("items"), "an array needs `items`");
    if (!schema[INT_OR_STRING]) return;
    for (const keyword of [PRESERVES, EMBEDDED] as const) {
      if (schema[keyword]) yield invalid(field.get(keyword), `\`${keyword}\` cannot stand beside \`${INT_OR_STRING}\``);
    }
  },
};

function* checkRootMetadata(metadata: Field<CrdSchema>): Iterable<Problem> {
  const message = "the root's `metadata` may give only its `type`, and schemas for `name` and `generateName`";
  for (const keyword of keywordsOf(metadata.value ?? {})) {
    if (["type", "properties", "default", ...UNREAD].includes(keyword)) continue;
    yield forbidden(metadata.get(keyword), message, { help: `remove \`${keyword}\`` });
  }
  for (const [name, property] of metadata.get("properties").entries()) {
    if (name !== "name" && name !== "generateName")
      yield forbidden(property, message, { help: `remove ${quote(name)}` });
  }
}

export const resources: SiteRule = {
  id: "crd/resource-schema",
  effect: "refused",
  summary: "The root and embedded resources are objects with the usual `apiVersion`, `kind` and `metadata`.",
  *check(site) {
    if (site.inBranch || !isResource(site)) return;
    const { field, schema, role } = site;
    if (schema.additionalProperties !== undefined) {
      const what = role === "root" ? "the root" : "an embedded resource";
      yield forbidden(field.get("additionalProperties"), `${what} cannot have \`additionalProperties\``);
    }
    if (schema[EMBEDDED] && !schema[PRESERVES] && !isGiven(schema, "properties")) {
      yield required(field.get("properties"), `an embedded resource needs \`properties\`, or \`${PRESERVES}: true\``);
    }
    for (const [name, type] of HEADER_TYPES) {
      const header = field.get("properties").entry(name);
      if (header.present && header.value?.type !== type) {
        yield invalid(header.get("type"), `the \`${name}\` of a resource needs \`type: ${type}\``);
      }
    }
    if (role === "root") yield* checkRootMetadata(field.get("properties").entry("metadata"));
  },
};

export const patterns: SiteRule = {
  id: "crd/pattern",
  effect: "refused",
  summary: "A pattern must compile in Go's RE2 syntax.",
  check({ field, schema: { pattern } }) {
    const fault = pattern && pattern !== QUANTITY_PATTERN ? compilePattern(pattern).fault : undefined;
    if (fault === undefined) return [];
    const help = /\(\?<?[=!]|\\[1-9]/.test(pattern ?? "") ? "RE2 has no lookaround and no backreferences" : undefined;
    return [invalid(field.get("pattern"), `the pattern does not compile: ${fault}`, { help })];
  },
};

/** The `anyOf` that generators write for an int-or-string, on a node or in the first entry of its `allOf`. */
function isIntOrStringBranch({ field, parent }: Site): boolean {
  if (field.parent?.step !== "anyOf" || parent?.schema.anyOf?.length !== 2) return false;
  const isFirstOfAll = parent.field.step === 0 && parent.field.parent?.step === "allOf" && !parent.parent?.inBranch;
  const typeAlone = (branch: CrdSchema) =>
    keywordsOf(branch).every((key) => key === "type" || UNREAD.includes(key)) && branch.type;
  const types = parent.field
    .get("anyOf")
    .items()
    .map(({ value = {} }) => typeAlone(value));
  return (!parent.inBranch || isFirstOfAll) && equal(types, ["integer", "string"]);
}

function* checkDeclared(branch: Field<CrdSchema>, outside: Field<CrdSchema>): Iterable<Problem> {
  if (!branch.present) return;
  if (!outside.present) {
    yield required(outside, `a branch of the root names ${quote(outside.step)}, so it must be declared outside it too`);
    return;
  }
  for (const inner of branchesOf(branch)) yield* checkDeclared(inner, outside);
  yield* checkDeclared(branch.get("items"), outside.get("items"));
  for (const [name, property] of branch.get("properties").entries()) {
    yield* checkDeclared(property, outside.get("properties").entry(name));
  }
}

export const branches: SiteRule = {
  id: "crd/branch",
  upstream: { function: "validateNestedValueValidation" },
  effect: "refused",
  summary: "A branch of `allOf`, `anyOf`, `oneOf` or `not` only constrains values; it declares nothing.",
  *check(site) {
    const { field, schema, role, inBranch } = site;
    if (role === "root") for (const branch of branchesOf(field)) yield* checkDeclared(branch, field);
    if (!inBranch || isIntOrStringBranch(site)) return;
    for (const keyword of keywordsOf(schema)) {
      const declares = /^(?:type|title|description|default$|nullable|additionalProperties|x-kubernetes-)/.test(keyword);
      if (!declares || (schema[keyword] === false && keyword === "additionalProperties")) continue;
      const help = "move it to the schema outside `allOf`, `anyOf`, `oneOf` and `not`";
      yield forbidden(field.get(keyword), `a branch cannot have \`${keyword}\``, { help });
    }
    const metadata = field.get("properties").entry("metadata");
    if (metadata.present) yield forbidden(metadata, "a branch cannot have a property called `metadata`");
  },
};
