import { type Environment, kubernetesFunctions } from "../../cel/environment.ts";
import type { CompileFault } from "../../cel/faults.ts";
import { compile, type Program } from "../../cel/program.ts";
import { BOOL, optionalType, STRING, type Type } from "../../cel/types.ts";
import { budget } from "../../util/budget.ts";
import { lazy, memoize } from "../../util/lazy.ts";
import { type CelRule, type Schema, valuesOf } from "../schema.ts";
import { typeOf } from "./types.ts";

export interface CompiledRule {
  readonly source: CelRule;
  /** Its place in `x-kubernetes-validations`. */
  readonly index: number;
  readonly program: Program | CompileFault;
  /** Compiled on first use: most are never needed. */
  messageProgram(): Program | CompileFault | undefined;
}

export interface CompiledNode {
  /** The type of `self`. */
  readonly type: Type;
  readonly rules: readonly CompiledRule[];
}

function compileRule(source: CelRule, index: number, self: Type): CompiledRule {
  budget().stopIfLate();
  const { rule = "", messageExpression, optionalOldSelf } = source;
  const variables = new Map(Object.entries({ self, oldSelf: optionalOldSelf ? optionalType(self) : self }));
  const environment: Environment = { variables, functions: kubernetesFunctions() };
  return {
    source,
    index,
    program: compile(rule, environment, BOOL),
    messageProgram: lazy(() =>
      messageExpression?.trim() ? compile(messageExpression, environment, STRING) : undefined,
    ),
  };
}

/** The rules of one node, blank ones aside; `undefined` if the node has no CEL type. Pass a root `asResource`. */
export const compileNode = memoize((schema: Schema): CompiledNode | undefined => {
  const type = typeOf(schema, "self");
  const sources = schema["x-kubernetes-validations"] ?? [];
  return (
    type && { type, rules: sources.flatMap((source, i) => (source.rule?.trim() ? [compileRule(source, i, type)] : [])) }
  );
});

/** Whether there is a rule at or below a node. */
export const hasRules = memoize((schema: Schema): boolean => {
  // A table's schemas may form a cycle.
  const seen = new Set([schema]);
  for (const node of seen) {
    if (node["x-kubernetes-validations"]?.length) return true;
    for (const child of [node.items, valuesOf(node), ...Object.values(node.properties ?? {})])
      if (child) seen.add(child);
  }
  return false;
});
