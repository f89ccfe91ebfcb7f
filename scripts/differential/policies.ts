// Admission policies that read the fields of a given object, so that its mutants pass some and fail others.
import { kindOf } from "../../src/admission/kind.ts";
import type { Path } from "../../src/field/path.ts";
import { pluralOf } from "../../src/packs/kubernetes/api/definition.ts";
import { isObject, type Json, type JsonObject } from "../../src/util/json.ts";
import type { Random } from "./random.ts";
import { walk } from "./seeds.ts";

interface Site {
  readonly path: Path;
  readonly value: Json;
}

/** Fields that Go may drop or add, whether or not the object has them. */
const NEIGHBOURS = ["labels", "name", "resources", "securityContext", "hostNetwork", "metadata", "status", "type"];

const isWord = (step: string) => /^[a-z]\w*$/i.test(step) && !["in", "true", "false", "null"].includes(step);
const stepOf = (step: string | number, mark = "") =>
  typeof step === "string" && isWord(step) ? `.${mark}${step}` : `[${mark}${JSON.stringify(step)}]`;
const read = (path: Path, mark = "") => `object${path.map((step) => stepOf(step, mark)).join("")}`;

function testsOf({ path, value }: Site, random: Random): string[] {
  const [field, literal] = [read(path), JSON.stringify(value)];
  const present = [`${read(path, "?")}.hasValue()`, `type(${field}) != null_type`];
  if (Array.isArray(value)) return [...present, `size(${field}) == ${value.length}`, `${field}.all(x, x != null)`];
  if (isObject(value)) {
    const other = random.pick(NEIGHBOURS);
    return [
      ...present,
      `has(${field}.${other})`,
      `!has(${field}.${other})`,
      `size(${field}) >= ${Object.keys(value).length}`,
    ];
  }
  const scalar = [...present, `${field} == ${literal}`, `${read(path, "?")}.orValue(${literal}) == ${literal}`];
  if (typeof value === "number") return [...scalar, `${field} <= ${literal}`, `${field} + 1 > 0`];
  return typeof value === "string" ? [...scalar, `${field}.matches('^[a-z]')`, `size(${field}) < 20`] : scalar;
}

function expressionOver(sites: readonly Site[], random: Random): string {
  const test = () => {
    const site = random.pick(sites);
    return (site && random.pick(testsOf(site, random))) ?? "true";
  };
  const byUser = "request.userInfo.username.startsWith('system:')";
  return (
    random.pick([test(), test(), `${test()} && ${test()}`, `${test()} || ${test()}`, `${test()} || ${byUser}`]) ?? ""
  );
}

/** A ValidatingAdmissionPolicy for the object's kind, and its binding. */
export function generatePolicy(name: string, object: JsonObject, random: Random): JsonObject[] {
  const { group, version, kind } = kindOf(object);
  const sites = [...walk(object)].filter(({ value }) => value !== null && typeof value !== "bigint");
  const expression = () => expressionOver(sites, random);
  const rule = {
    apiGroups: [group],
    apiVersions: [version],
    operations: ["CREATE", "UPDATE"],
    resources: [pluralOf(kind)],
  };
  const head = (kind: string) => ({ apiVersion: "admissionregistration.k8s.io/v1", kind, metadata: { name } });
  const spec = {
    failurePolicy: random.pick(["Fail", "Fail", "Ignore"]) ?? "Fail",
    matchConstraints: { resourceRules: [rule] },
    matchConditions: random.below(3) === 0 ? [{ name: "applies", expression: expression() }] : [],
    variables: [{ name: "holds", expression: expression() }],
    validations: [{ expression: "variables.holds" }, { expression: expression() }],
  };
  return [
    { ...head("ValidatingAdmissionPolicy"), spec },
    { ...head("ValidatingAdmissionPolicyBinding"), spec: { policyName: name, validationActions: ["Deny"] } },
  ];
}
