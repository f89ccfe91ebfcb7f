import { kindOf } from "../../admission/kind.ts";
import type { Definer, Definitions } from "../../admission/pack.ts";
import { deprecation, noSuchVersion } from "../../admission/served.ts";
import { Field } from "../../field/field.ts";
import { valueAt } from "../../field/path.ts";
import { type Finding, listOf } from "../../field/problem.ts";
import { allReportedBy, isError } from "../../field/rule-info.ts";
import { decode } from "../../schema/decode.ts";
import { apiVersionOf, type KindDefinition } from "../../schema/definition.ts";
import { RULES } from "../../schema/rules.ts";
import { type Schema, valuesOf } from "../../schema/schema.ts";
import { clone, type JsonObject } from "../../util/json.ts";
import { Crd } from "./kind.ts";
import { checkLegacyVersion, legacyVersion } from "./legacy.ts";
import { decodeNestedSchemas } from "./mutations.ts";
import { checkScope, scope } from "./names.ts";
import { definitionOf } from "./resolve.ts";
import { references, typeNames, unsupportedKeywords } from "./schema/keywords.ts";
import { STRUCTURE_RULES, schemasOf } from "./schema/versions.ts";
import { checkHasSchemas, hasSchemas } from "./versions.ts";

/** Only what keeps instances from being judged. A CRD that breaks another rule is denied, and still usable. */
function faultsOf(crd: Field<Crd>): Finding[] {
  const rules = [references, unsupportedKeywords, typeNames, ...STRUCTURE_RULES];
  return [
    ...schemasOf(crd).flatMap((schema) => rules.flatMap((rule) => allReportedBy(rule, schema.problems(rule)))),
    ...allReportedBy(hasSchemas, checkHasSchemas(crd)),
    ...allReportedBy(scope, checkScope(crd)),
  ];
}

/** A CRD from before 1.22 may still have `spec.preserveUnknownFields`, which turns pruning off everywhere. */
function unpruned(schema: Schema): Schema {
  const properties = Object.entries(schema.properties ?? {}).map(([key, child]) => [key, unpruned(child)]);
  const values = valuesOf(schema);
  return {
    ...schema,
    "x-kubernetes-preserve-unknown-fields": true,
    properties: Object.fromEntries(properties),
    items: schema.items && unpruned(schema.items),
    additionalProperties: values && unpruned(values),
  };
}

function versionsOf(crd: Field<Crd>, supplied: JsonObject): Definitions {
  const { group = "", names, scope, versions = [], preserveUnknownFields, conversion } = crd.value?.spec ?? {};
  const idOf = (version = "") => ({ group, version, kind: names?.kind ?? "" });
  const served = versions.filter((version) => version.served);
  const servedNames = served.map(({ name = "" }) => name);
  const current = served.filter(({ deprecated }) => !deprecated).map(({ name }) => apiVersionOf(idOf(name)));
  return {
    versions: schemasOf(crd).map(({ version, schema }) => {
      const { name = "", served, storage, deprecated, deprecationWarning, subresources } = version.value ?? {};
      const id = idOf(name);
      if (!served) return { version: name, findings: [noSuchVersion(id, servedNames)] };
      const definition: KindDefinition = {
        ...id,
        style: "custom",
        schema: preserveUnknownFields ? unpruned(schema) : schema,
        namespaced: scope === "Namespaced",
        plural: names?.plural,
        statusSubresource: subresources?.status !== undefined,
        scale: subresources?.scale,
        isAlias: !storage && conversion?.strategy !== "Webhook",
        supplied,
      };
      if (!deprecated) return { version: name, definition };
      const help = deprecationWarning ?? (current.length > 0 ? `use ${listOf(current)}` : undefined);
      return { version: name, definition, findings: [deprecation(id, help)] };
    }),
  };
}

/** Turns a raw CRD into the definitions of its kind. It compiles no CEL, and follows no reference. */
export const definer: Definer = {
  kind: Crd,
  defines(object) {
    const [group, kind] = [valueAt(object, ["spec", "group"]), valueAt(object, ["spec", "names", "kind"])];
    // No CRD can take over a group without a dot, or the group of CRDs itself.
    const isFree = typeof group === "string" && group.includes(".") && group !== Crd.group;
    return isFree && typeof kind === "string" ? { group, kind } : undefined;
  },
  define(object) {
    if (kindOf(object).version !== Crd.version) return { faults: allReportedBy(legacyVersion, checkLegacyVersion()) };
    const copy: JsonObject = { spec: clone(object.spec ?? {}) };
    const mistyped = [
      ...decode(copy, definitionOf(Crd)).findings,
      ...allReportedBy(RULES.type, decodeNestedSchemas(copy)),
    ].filter((found) => isError(found) && found.rule === RULES.type.id);
    const crd = new Field<Crd>(copy);
    const faults = mistyped.length > 0 ? mistyped : faultsOf(crd);
    return faults.length > 0 ? { faults } : versionsOf(crd, object);
  },
};
