// Schemas that the API server admits, and that then do not do what they say.
import { formatCheck } from "../../../field/formats.ts";
import { invalid, listOf, type Problem, quote } from "../../../field/problem.ts";
import { didYouMean } from "../../../field/suggest.ts";
import { truncated } from "../../../schema/limits.ts";
import { nodeOf } from "../../../schema/node.ts";
import { own } from "../../../util/json.ts";
import { HEADER_TYPES, isGiven, isResource, type Site, type SiteRule } from "./sites.ts";

const COMMON_FORMATS = [
  "date-time",
  "date",
  "duration",
  "byte",
  "uri",
  "email",
  "hostname",
  "ipv4",
  "ipv6",
  "cidr",
  "uuid",
];

const unknownFormat: SiteRule = {
  id: "crd/unknown-format",
  isForDesigner: true,
  effect: "harms",
  summary: "A string's format that the API server does not know checks nothing.",
  check({ field, schema: { type, format } }) {
    if (type !== "string" || !format || formatCheck(format)) return [];
    const help = didYouMean(format, COMMON_FORMATS) ?? "use `pattern`, or a CEL rule";
    return [invalid(field.get("format"), `the format ${quote(format)} checks nothing in a string`, { help })];
  },
};

function* checkTruncation({ field, schema }: Site, keyword: "minimum" | "maximum"): Iterable<Problem> {
  const bound = schema[keyword];
  if (bound === undefined) return;
  const isMaximum = keyword === "maximum";
  if (isMaximum && Number(bound) >= 2 ** 63) {
    const message = `a \`maximum\` of ${bound} overflows in the API server, which then refuses every integer`;
    yield invalid(field.get(keyword), message, { help: "remove it: integers have 64 bits anyway" });
  } else if (typeof bound === "number" && !Number.isInteger(bound)) {
    const whole = truncated(bound);
    const isMeantToPass = isMaximum ? whole < bound : whole > bound;
    const passes = !(isMaximum ? schema.exclusiveMaximum : schema.exclusiveMinimum);
    if (passes === isMeantToPass) return;
    const outcome = `${whole} ${passes ? "passes" : "is refused"}`;
    const message = `for whole values the API server reads ${bound} as ${whole}, so ${outcome}`;
    yield invalid(field.get(keyword), message, { help: "state the bound as a CEL rule" });
  }
}

const truncatedNumbers: SiteRule = {
  id: "crd/truncated-number",
  isForDesigner: true,
  effect: "harms",
  summary: "For whole values, the API server truncates bounds and `multipleOf` to 64-bit integers.",
  *check(site) {
    const { minimum, maximum, multipleOf } = site.schema;
    if ((minimum ?? maximum ?? multipleOf) === undefined) return;
    yield* checkTruncation(site, "minimum");
    yield* checkTruncation(site, "maximum");
    if (typeof multipleOf !== "number" || (multipleOf > 0 && Number.isInteger(multipleOf))) return;
    const outcome =
      multipleOf < 1 ? "refuses every whole value" : `takes it as ${truncated(multipleOf)} for whole values`;
    yield invalid(site.field.get("multipleOf"), `with a \`multipleOf\` of ${multipleOf}, the API server ${outcome}`);
  },
};

const BOUNDS = [
  ["minimum", "maximum"],
  ["minLength", "maxLength"],
  ["minItems", "maxItems"],
  ["minProperties", "maxProperties"],
] as const;

function* checkBounds({ field, schema }: Site): Iterable<Problem> {
  for (const [lower, upper] of BOUNDS) {
    const most = schema[upper];
    const least = schema[lower] ?? (lower === "minimum" ? undefined : 0);
    if (most === undefined || least === undefined) continue;
    const isOpen = lower === "minimum" && (schema.exclusiveMinimum || schema.exclusiveMaximum);
    if (isOpen ? least >= most : least > most) {
      yield invalid(field.get(upper), `no value fits between \`${lower}: ${least}\` and \`${upper}: ${most}\``);
    }
  }
}

function* checkRequired(site: Site): Iterable<Problem> {
  const { field, schema } = site;
  if (!schema.required || schema.type !== "object") return;
  if (schema.additionalProperties || schema["x-kubernetes-preserve-unknown-fields"]) return;
  const declared = Object.keys(schema.properties ?? {});
  for (const entry of field.get("required").items()) {
    const name = entry.value ?? "";
    if (own(schema.properties, name) || (isResource(site) && HEADER_TYPES.has(name))) continue;
    const message = `${quote(name)} is required but not declared, so no value can be valid`;
    yield invalid(entry, message, { help: didYouMean(name, declared) });
  }
}

const unsatisfiable: SiteRule = {
  id: "crd/unsatisfiable",
  isForDesigner: true,
  effect: "harms",
  summary: "Bounds, `required` and `enum` should leave values that can be valid.",
  *check(site) {
    const { field, schema } = site;
    yield* checkBounds(site);
    if (!site.inHeaderOf) yield* checkRequired(site);
    if (!schema.enum?.length) return;
    const foreign = schema.enum.filter((entry) => entry !== null && !nodeOf(schema).accepts(entry));
    if (foreign.length > 0) {
      const help = schema.type === "string" ? "put each in quotes" : undefined;
      const message = `\`enum\` lists ${listOf(foreign, "and")}, which no value of the field's type can be`;
      yield invalid(field.get("enum"), message, { help });
    }
    if (schema.nullable) {
      yield invalid(field.get("nullable"), "`nullable` has no effect beside `enum`: null is refused all the same");
    }
  },
};

/** An empty object is also the usual way to write a switch, so only places that are meant to hold something count. */
function isMeantToHold({ field, role, parent }: Site): boolean {
  if (role !== "property") return true;
  if (field.step !== "metadata") return parent?.role === "root" && field.step === "spec";
  return parent?.schema.properties?.spec?.properties?.containers !== undefined;
}

const emptyObject: SiteRule = {
  id: "crd/empty-object",
  isForDesigner: true,
  effect: "harms",
  summary: "An object with no properties takes no content, such as the labels of a pod template.",
  check(site) {
    const { field, schema, inHeaderOf } = site;
    if (schema.type !== "object" || inHeaderOf || isGiven(schema, "properties") || !isMeantToHold(site)) return [];
    if (schema.additionalProperties !== undefined || schema["x-kubernetes-preserve-unknown-fields"]) return [];
    const help =
      field.step === "metadata"
        ? "declare `labels` and `annotations`; controller-gen does with `crd:generateEmbeddedObjectMeta=true`"
        : "declare its `properties`, or set `x-kubernetes-preserve-unknown-fields: true`";
    return [
      invalid(field, `${quote(field.step)} declares no properties, so all that it is given is unknown`, { help }),
    ];
  },
};

export const schemaHazards = [unknownFormat, truncatedNumbers, unsatisfiable, emptyObject];
