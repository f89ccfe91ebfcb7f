// The library lists every schema that fails, outermost first. This turns that list into one finding for each mistake.
import type { OutputUnit } from "@cfworker/json-schema";
import { type Path, type Step, valueAt } from "../../field/path.ts";
import { type Finding, invalid, listOf, notOneOf, quote, required, typeInvalid } from "../../field/problem.ts";
import { checkLimits } from "../../schema/limits.ts";
import { mistyped } from "../../schema/mistyped.ts";
import { nodeOf } from "../../schema/node.ts";
import { RULES } from "../../schema/rules.ts";
import type { Schema } from "../../schema/schema.ts";
import { unknown } from "../../schema/unknown.ts";
import { Walk } from "../../schema/walk.ts";
import { isObject, type Json, type JsonObject, own } from "../../util/json.ts";

/** These fail only because a schema below them does. */
const PASSES_ON =
  /^(?:\$.*|allOf|if|dependentSchemas|propertyNames|(?:pattern|additional|unevaluated|prefix)?(?:[pP]roperties|[iI]tems))$/;
const CLOSED = /\/(?:additional|unevaluated)Properties\/not$/;

const stepsOf = (pointer: string) =>
  pointer
    .split("/")
    .slice(1)
    .map((step) => decodeURIComponent(step).replaceAll("~1", "/").replaceAll("~0", "~"));

/** A keyword or two of a schema, for the engine's own messages. A mistyped one is the library's to refuse. */
const nodeWith = (keywords: Readonly<Record<string, unknown>>) => nodeOf(keywords as Schema);

function limitOf(keyword: string, schema: JsonObject): Readonly<Record<string, unknown>> {
  const argument = schema[keyword];
  if (keyword === "const") return { enum: [argument] };
  if (keyword === "exclusiveMinimum") return { minimum: argument, exclusiveMinimum: true };
  if (keyword === "exclusiveMaximum") return { maximum: argument, exclusiveMaximum: true };
  const [original = keyword, given = argument] = Array.isArray(schema.standsFor) ? schema.standsFor : [];
  return { [String(original)]: given };
}

export class Explainer {
  private readonly object: JsonObject;
  private readonly root: Json;
  private readonly follow: (schema: JsonObject) => Json | undefined;

  /** `follow` gives what a schema's `$ref` points to. */
  constructor(object: JsonObject, root: Json, follow: (schema: JsonObject) => Json | undefined) {
    this.object = object;
    this.root = root;
    this.follow = follow;
  }

  explain(errors: readonly OutputUnit[]): Finding[] {
    const byPath = new Map<string, Finding>();
    for (let next = 0, error = errors[0]; error; error = errors[next]) {
      const first = ++next;
      if (PASSES_ON.test(error.keyword)) continue;
      while (errors[next]?.keywordLocation.startsWith(`${error.keywordLocation}/`)) next++;
      for (const finding of this.findingsOf(error, errors.slice(first, next))) {
        const key = JSON.stringify(finding.path);
        if (!byPath.has(key)) byPath.set(key, finding);
      }
    }
    return [...byPath.values()];
  }

  private findingsOf(error: OutputUnit, below: readonly OutputUnit[]): Finding[] {
    const { keyword, keywordLocation } = error;
    const walk = new Walk([], this.pathOf(error));
    const steps = stepsOf(keywordLocation);
    const schema = this.schemaAt(steps.slice(0, steps.lastIndexOf(keyword)));
    const isAboutKey = keywordLocation.includes("/propertyNames/");
    const value = (isAboutKey ? walk.steps.at(-1) : valueAt(this.object, walk.steps)) ?? null;
    if (keyword === "anyOf" || keyword === "oneOf") return this.nearestBranch(walk, value, schema, error, below);
    if (keyword === "type") reportType(walk, value, [schema.type ?? []].flat());
    else if (keyword === "required") reportMissing(walk, value, [schema.required ?? []].flat());
    else if (CLOSED.test(keywordLocation)) this.reportUnknown(walk, this.schemaAt(steps.slice(0, -2)));
    else checkLimits(walk, value, nodeWith(limitOf(keyword, schema)));
    if (walk.findings.length === 0) reportOther(walk, value, keyword, schema);
    return walk.findings;
  }

  private reportUnknown(walk: Walk, { properties = {} }: JsonObject): void {
    const holder = valueAt(this.object, walk.steps.slice(0, -1));
    const node = nodeWith({ type: "object", properties });
    walk.report(RULES.unknownField, unknown(walk, nodeWith({}), node, isObject(holder) ? holder : {}));
  }

  /** Of branches that all fail, the one that was probably meant. */
  private nearestBranch(walk: Walk, value: Json, schema: JsonObject, error: OutputUnit, below: readonly OutputUnit[]) {
    const branches = [schema[error.keyword] ?? []].flat().map((_, index) => {
      const prefix = `${error.keywordLocation}/${index}/`;
      const errors = below.filter(({ keywordLocation }) => keywordLocation.startsWith(prefix));
      return { errors, findings: this.explain(errors) };
    });
    const isHere = ({ path }: Finding) => path.length === walk.steps.length;
    const fitting = branches.filter(({ findings }) => !findings.some((one) => isHere(one) && isMistyped(one)));
    const argumentsOf = (...keywords: string[]) =>
      below
        .filter((one) => keywords.includes(one.keyword) && one.instanceLocation === error.instanceLocation)
        .flatMap((one) => this.schemaAt(stepsOf(one.keywordLocation).slice(0, -1))[one.keyword] ?? []);
    const words = argumentsOf("enum", "const").filter((word) => typeof word === "string");
    if (branches.some(({ errors }) => errors.length === 0)) {
      walk.report(
        RULES.alternatives,
        invalid(walk, `${walk.subject} meets several alternatives, and may meet only one`),
      );
    } else if (fitting.length === 0) reportType(walk, value, argumentsOf("type"));
    else if (typeof value === "string" && words.length > 0) walk.report(RULES.enum, notOneOf(walk, value, words));
    else
      return fitting.map(({ findings }) => findings).reduce((a, b) => (distance(b, walk) < distance(a, walk) ? b : a));
    return walk.findings;
  }

  private pathOf({ instanceLocation }: OutputUnit): Path {
    const path: Step[] = [];
    for (const step of stepsOf(instanceLocation))
      path.push(Array.isArray(valueAt(this.object, path)) ? Number(step) : step);
    return path;
  }

  private schemaAt(steps: readonly string[]): JsonObject {
    const found = steps.reduce<Json | undefined>((node, step) => {
      if (!isObject(node)) return Array.isArray(node) ? node[Number(step)] : undefined;
      if (step === "$recursiveRef") return this.root;
      return step === "$ref" && typeof node.$ref === "string" ? this.follow(node) : own(node, step);
    }, this.root);
    return isObject(found) ? found : {};
  }
}

const isMistyped = ({ rule }: Finding) => rule === RULES.type.id;

/** A wrong word in a field such as `type` says that another branch was meant; a fault deep down, that this one was. */
function distance(findings: readonly Finding[], { steps }: Walk): number {
  const weightOf = ({ path, rule }: Finding) =>
    path.length > steps.length + 1 ? 1 : rule === RULES.enum.id ? 100 : 10;
  return findings.reduce((sum, finding) => sum + weightOf(finding), 0);
}

function reportType(walk: Walk, value: Json, types: readonly Json[]): void {
  const wanted = [...new Set(types)].filter((type) => type !== "null");
  const problem =
    wanted.length === 1
      ? mistyped(walk, nodeWith({ type: wanted[0] }), value)
      : typeInvalid(walk, `${walk.subject} must be of type ${listOf([...new Set(types)])}`);
  walk.report(RULES.type, problem);
}

function reportMissing(walk: Walk, value: Json, keys: readonly Json[]): void {
  for (const key of keys.map(String).filter((name) => isObject(value) && !Object.hasOwn(value, name))) {
    walk.report(RULES.required, required({ path: [...walk.steps, key] }, `${quote(key)} is required`));
  }
}

function reportOther(walk: Walk, value: Json, keyword: string, schema: JsonObject): void {
  const { subject } = walk;
  const needs = own(schema, keyword);
  if (keyword === "format") {
    const format = valueAt(schema, ["standsFor", 1]);
    walk.report(RULES.format, invalid(walk, `${walk.show(value)} does not have the format ${quote(format)}`));
  } else if (keyword === "uniqueItems") walk.report(RULES.duplicate, invalid(walk, `${subject} holds an item twice`));
  else if (keyword === "dependentRequired" && isObject(needs) && isObject(value)) {
    reportMissing(
      walk,
      value,
      Object.keys(value).flatMap((key) => [own(needs, key)].filter(Array.isArray).flat()),
    );
  } else {
    const fault = keyword === "not" ? "is ruled out by its schema" : `does not meet its schema's \`${keyword}\``;
    walk.report(RULES.alternatives, invalid(walk, `${subject} ${fault}`));
  }
}
