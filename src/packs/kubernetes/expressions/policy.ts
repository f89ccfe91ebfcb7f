// Compiles the expressions of an admission policy, each with the variables and the result that its place gives it.
import { type Environment, functionsWith } from "../../../cel/environment.ts";
import { CompileFault } from "../../../cel/faults.ts";
import { compile, type Program } from "../../../cel/program.ts";
import { BOOL, DURATION, DYN, NULL, objectType, STRING, TIMESTAMP, type Type } from "../../../cel/types.ts";
import type { Field } from "../../../field/field.ts";
import { lazy } from "../../../util/lazy.ts";
import type { Validation } from "../kinds.generated.ts";
import type { AdmissionPolicy } from "../webhooks/policy-kinds.ts";
import { JSON_PATCHES, jsonPatch, OBJECT, patchTypes } from "./patch-types.ts";
import { authorizer, requestEnvironment } from "./request-environment.ts";

export interface Expression {
  readonly field: Field<string>;
  readonly program: Program;
}

export interface CompiledValidation extends Expression {
  readonly source: Validation;
  readonly message: Program | undefined;
}

export interface CompiledMutation extends Expression {
  readonly isJsonPatch: boolean;
}

/** An expression that does not compile is only in `faults`. */
export interface CompiledPolicy {
  readonly conditions: readonly Expression[];
  readonly variables: ReadonlyMap<string, Program>;
  readonly validations: readonly CompiledValidation[];
  readonly auditAnnotations: readonly Expression[];
  readonly mutations: readonly CompiledMutation[];
  readonly all: readonly Expression[];
  readonly faults: readonly { readonly field: Field<string>; readonly fault: CompileFault }[];
}

const patchFunctions = lazy(() => functionsWith(authorizer, jsonPatch));

/** A variable keeps only a type that JSON or time has. An optional or a quantity becomes `dyn`. */
function declared(type: Type): Type {
  if (type.kind === "list" || type.kind === "map") return { ...type, parameters: type.parameters.map(declared) };
  return type.kind === "scalar" || type.kind === "null" || type === DURATION || type === TIMESTAMP ? type : DYN;
}

function environmentsOf(
  { paramKind, variables = [] }: NonNullable<AdmissionPolicy["spec"]>,
  variableTypes: ReadonlyMap<string, Type>,
) {
  const { variables: ofRequest, functions } = requestEnvironment();
  const given = [...ofRequest, ...(paramKind ? [["params", DYN] as const] : [])];
  const all =
    variables.length > 0 ? [...given, ["variables", objectType("variables", () => variableTypes)] as const] : given;
  const over = (names: typeof all): Environment => ({ variables: new Map(names), functions });
  return {
    condition: over(given),
    plain: over(all),
    message: over(all.filter(([name]) => !name.startsWith("authorizer"))),
    patch: (): Environment => ({ ...over(all), functions: patchFunctions(), structs: patchTypes() }),
  };
}

export function compilePolicy(policy: Field<AdmissionPolicy>): CompiledPolicy {
  const spec = policy.get("spec");
  const variableTypes = new Map<string, Type>();
  const environments = environmentsOf(spec.value ?? {}, variableTypes);
  const all: Expression[] = [];
  const faults: CompiledPolicy["faults"][number][] = [];

  /** One expression, or none. A blank one is reported with the policy's shape. */
  function compiled(field: Field<string>, environment: Environment, ...results: Type[]): Expression[] {
    if (!field.value?.trim()) return [];
    const program = compile(field.value, environment, ...results);
    if (program instanceof CompileFault) {
      faults.push({ field, fault: program });
      return [];
    }
    all.push({ field, program });
    return all.slice(-1);
  }

  const conditions = spec
    .get("matchConditions")
    .items()
    .flatMap((condition) => compiled(condition.get("expression"), environments.condition, BOOL));
  const variables = new Map<string, Program>();
  for (const variable of spec.get("variables").items()) {
    const name = variable.value?.name ?? "";
    const program = compiled(variable.get("expression"), environments.plain)[0]?.program;
    variableTypes.set(name, program ? declared(program.checked.typeOf(program.checked.root)) : DYN);
    if (program) variables.set(name, program);
  }
  const validations = spec
    .get("validations")
    .items()
    .flatMap((validation) => {
      const tests = compiled(validation.get("expression"), environments.plain, BOOL);
      const [message] = compiled(validation.get("messageExpression"), environments.message, STRING);
      return tests.map((test) => ({ ...test, source: validation.value ?? {}, message: message?.program }));
    });
  const auditAnnotations = spec
    .get("auditAnnotations")
    .items()
    .flatMap((annotation) => compiled(annotation.get("valueExpression"), environments.plain, STRING, NULL));
  const mutations = spec
    .get("mutations")
    .items()
    .flatMap((mutation) => {
      const isJsonPatch = mutation.value?.patchType === "JSONPatch";
      const field = mutation.get(isJsonPatch ? "jsonPatch" : "applyConfiguration").get("expression");
      const patches = compiled(field, environments.patch(), isJsonPatch ? JSON_PATCHES : OBJECT);
      return patches.map((patch) => ({ ...patch, isJsonPatch }));
    });
  return { conditions, variables, validations, auditAnnotations, mutations, all, faults };
}
