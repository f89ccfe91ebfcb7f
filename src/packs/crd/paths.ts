// The parts of a version that point into its schema: scale paths, printer columns and selectable fields.
import { defineRule, type Rule } from "../../admission/rule.ts";
import type { Field } from "../../field/field.ts";
import { duplicate, invalid, listOf, type Problem, quote, tooMany } from "../../field/problem.ts";
import { didYouMean } from "../../field/suggest.ts";
import { followFieldPath } from "../../schema/field-path.ts";
import { type Schema, valuesOf } from "../../schema/schema.ts";
import { equal, own } from "../../util/json.ts";
import { needed, oneOf } from "../kubernetes/checks.ts";
import { isOn } from "../kubernetes/gates.ts";
import type { CustomResourceDefinitionVersion } from "../kubernetes/kinds.generated.ts";
import { Crd } from "./kind.ts";
import { HEADER_TYPES } from "./schema/sites.ts";
import { schemasOf } from "./schema/versions.ts";
import { versionsIn } from "./versions.ts";

const COLUMN_TYPES = ["integer", "number", "string", "boolean", "date"];
const COLUMN_FORMATS = ["int32", "int64", "float", "double", "byte", "date", "date-time", "password"];
const SELECTABLE_TYPES = ["string", "integer", "boolean"];
const MAX_SELECTABLE = 8;
const SCALE_PATHS = ["specReplicasPath", "statusReplicasPath", "labelSelectorPath"] as const;

function startsWithOneOf(path: Field<string>, prefixes: readonly string[]): readonly Problem[] {
  if (!path.value) return needed(path);
  if (prefixes.some((prefix) => path.value?.startsWith(prefix))) return [];
  return [invalid(path, `${quote(path.value)} must start with ${listOf(prefixes)}`)];
}

const scalePaths = defineRule({
  id: "crd/scale",
  upstream: { function: "ValidateCustomResourceDefinitionSubresources" },
  kind: Crd,
  effect: "refused",
  summary: "The paths of the scale subresource lie under `.spec` and `.status`.",
  *check(crd) {
    for (const version of versionsIn(crd)) {
      const scale = version.get("subresources").get("scale");
      if (!scale.value) continue;
      yield* startsWithOneOf(scale.get("specReplicasPath"), [".spec."]);
      yield* startsWithOneOf(scale.get("statusReplicasPath"), [".status."]);
      if (scale.value.labelSelectorPath) yield* startsWithOneOf(scale.get("labelSelectorPath"), [".spec.", ".status."]);
    }
  },
});

const printerColumns = defineRule({
  id: "crd/printer-column",
  upstream: { function: "ValidateCustomResourceColumnDefinition" },
  kind: Crd,
  effect: "refused",
  summary: "A printer column has a name, a known type and format, and a path that starts with a dot.",
  *check(crd) {
    for (const column of versionsIn(crd).flatMap((version) => version.get("additionalPrinterColumns").items())) {
      yield* needed(column.get("name"));
      yield* needed(column.get("type"), `use ${listOf(COLUMN_TYPES)}`);
      for (const problem of [
        ...oneOf(column.get("type"), COLUMN_TYPES),
        ...oneOf(column.get("format"), COLUMN_FORMATS),
      ]) {
        yield { ...problem, reason: "FieldValueInvalid" };
      }
      yield* startsWithOneOf(column.get("jsonPath"), ["."]);
    }
  },
});

function whyNotSelectable(schema: Schema, text: string): string | undefined {
  const found = text.includes("[") ? undefined : followFieldPath(schema, text);
  if (!found) return "does not lead to a declared field by steps such as `.spec.name`";
  if (found.path[0] === "metadata") return "is in `metadata`, whose fields cannot be made selectable";
  return SELECTABLE_TYPES.includes(found.schema.type ?? "") ? undefined : "is not a string, an integer or a boolean";
}

const selectableFields = defineRule({
  id: "crd/selectable-field",
  upstream: { function: "ValidateCustomResourceSelectableFields" },
  kind: Crd,
  effect: "refused",
  summary: "Up to 8 distinct declared strings, integers or booleans outside `metadata` can be selectable.",
  *check(crd, { target }) {
    if (!isOn("CustomResourceFieldSelectors", target)) return;
    for (const { version, schema } of schemasOf(crd).filter(({ builds }) => builds)) {
      const fields = version.get("selectableFields");
      const seen = new Set<string>();
      for (const path of fields.items().map((field) => field.get("jsonPath"))) {
        yield* needed(path);
        if (!path.value) continue;
        const fault = whyNotSelectable(schema, path.value);
        if (fault) yield invalid(path, `${quote(path.value)} ${fault}`);
        if (seen.has(path.value)) yield duplicate(path, `${quote(path.value)} is listed more than once`);
        seen.add(path.value);
      }
      if (seen.size > MAX_SELECTABLE) {
        yield tooMany(fields, `${seen.size} fields are selectable, and ${MAX_SELECTABLE} is the most`);
      }
    }
  },
});

const allEqual = (values: readonly unknown[]) => values.every((value) => equal(value, values[0]));

/** The API server keeps what all versions share apart from them, and wants the fields wherever the schema is. */
function whyApartFromSchema(
  versions: readonly CustomResourceDefinitionVersion[],
): { message: string; help: string } | undefined {
  const sharesSchema = allEqual(versions.map(({ schema }) => schema));
  if (sharesSchema === allEqual(versions.map(({ selectableFields = [] }) => selectableFields))) return undefined;
  return sharesSchema
    ? {
        message: "all versions have the same schema, so the API server wants the same `selectableFields` in all",
        help: "repeat the list in every version",
      }
    : {
        message: "the API server refuses the same `selectableFields` in all versions when their schemas differ",
        help: "leave the list out of one version, or give it another order there",
      };
}

const selectableVersions = defineRule({
  id: "crd/selectable-versions",
  kind: Crd,
  effect: "refused",
  summary: "Selectable fields need a schema, and are the same in all versions exactly if the schemas are.",
  *check(crd, { target }) {
    if (!isOn("CustomResourceFieldSelectors", target)) return;
    const selecting = versionsIn(crd).filter(({ value }) => value?.selectableFields?.length);
    const apart = selecting.length > 0 ? whyApartFromSchema(crd.value?.spec?.versions ?? []) : undefined;
    for (const version of selecting) {
      const fields = version.get("selectableFields");
      if (!version.value?.schema?.openAPIV3Schema)
        yield invalid(fields, "only a version with a schema can have selectable fields");
      else if (apart) yield invalid(fields, apart.message, { help: apart.help });
    }
  },
});

/** Follows the plain steps at the start of a JSONPath. Whatever comes after an index or a filter is let be. */
function checkLeadsSomewhere(path: Field<string>, root: Schema, consequence: string): Problem[] {
  const [start = ""] = path.value?.split("[", 1) ?? [];
  const steps = /^\.[\w./-]*$/.test(start) ? start.split(".").slice(1) : [];
  if (steps.includes("") || HEADER_TYPES.has(steps[0] ?? "")) return [];
  let schema = root;
  for (const step of steps) {
    const child = own(schema.properties, step) ?? valuesOf(schema);
    if (schema["x-kubernetes-embedded-resource"] && HEADER_TYPES.has(step)) return [];
    if (child) schema = child;
    else if (schema["x-kubernetes-preserve-unknown-fields"] || schema.additionalProperties) return [];
    else {
      const help = didYouMean(step, Object.keys(schema.properties ?? {}));
      return [invalid(path, `${quote(path.value)} is not in the schema, so ${consequence}`, { help })];
    }
  }
  return [];
}

const danglingPaths = defineRule({
  id: "crd/dangling-path",
  isForDesigner: true,
  kind: Crd,
  effect: "harms",
  summary: "The path of a printer column or of the scale subresource should lead to a declared field.",
  *check(crd) {
    for (const { version, schema } of schemasOf(crd).filter(({ isStructural }) => isStructural)) {
      for (const column of version.get("additionalPrinterColumns").items()) {
        yield* checkLeadsSomewhere(column.get("jsonPath"), schema, "the column will stay empty");
      }
      const scale = version.get("subresources").get("scale");
      for (const key of SCALE_PATHS) yield* checkLeadsSomewhere(scale.get(key), schema, "scaling will not work");
    }
  },
});

export const pathRules: readonly Rule[] = [
  scalePaths,
  printerColumns,
  selectableFields,
  selectableVersions,
  danglingPaths,
];
