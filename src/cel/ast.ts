import type { Span } from "../field/problem.ts";
import type { Value } from "./values.ts";

// A node's span is the token that stands for it: an operator, a field's or function's name, an opening bracket.

export interface Literal extends Span {
  readonly kind: "literal";
  readonly value: Value;
}

export interface Name extends Span {
  readonly kind: "name";
  readonly name: string;
}

/** `x.f`, `x.?f` or `has(x.f)`. */
export interface Select extends Span {
  readonly kind: "select";
  readonly mode: "read" | "optional" | "test";
  readonly operand: Expr;
  readonly field: string;
}

/** A function or a method. An operator is a function whose name is its symbol; indexing is `[]` and `[?]`. */
export interface Call extends Span {
  readonly kind: "call";
  readonly name: string;
  readonly target?: Expr | undefined;
  readonly args: readonly Expr[];
}

export interface Logic extends Span {
  readonly kind: "logic";
  readonly operator: "&&" | "||";
  readonly operands: readonly Expr[];
}

export interface Conditional extends Span {
  readonly kind: "conditional";
  readonly test: Expr;
  readonly whenTrue: Expr;
  readonly whenFalse: Expr;
}

/** An item of a list literal, or an entry of a map or struct literal. An `optional` one is left out when it is empty. */
export interface Element {
  readonly key?: Expr | undefined;
  readonly value: Expr;
  readonly optional: boolean;
}

export interface Collection extends Span {
  readonly kind: "list" | "map" | "struct";
  /** Of a struct, whose keys are the names of its fields, as literals. */
  readonly typeName?: string;
  readonly elements: readonly Element[];
}

/** A macro that ranges over a list or a map. */
export interface Loop extends Span {
  readonly kind: "loop";
  readonly macro: "all" | "exists" | "existsOne" | "transformList" | "transformMap" | "transformMapEntry" | "sortBy";
  readonly range: Expr;
  /** The item or key; or, if there is a `second`, the index or key. */
  readonly first: string;
  readonly second: string | undefined;
  readonly test: Expr | undefined;
  readonly transform: Expr | undefined;
}

/** A macro that gives one value a name. */
export interface Binding extends Span {
  readonly kind: "binding";
  readonly macro: "bind" | "optMap" | "optFlatMap";
  readonly variable: string;
  readonly value: Expr;
  readonly body: Expr;
}

export type Expr = Literal | Name | Select | Call | Logic | Conditional | Collection | Loop | Binding;

export const spanOf = ({ offset, length }: Span): Span => ({ offset, length });

/** In the order in which they are evaluated. */
export function childrenOf(expr: Expr): readonly Expr[] {
  switch (expr.kind) {
    case "literal":
    case "name":
      return [];
    case "select":
      return [expr.operand];
    case "call":
      return expr.target ? [expr.target, ...expr.args] : expr.args;
    case "logic":
      return expr.operands;
    case "conditional":
      return [expr.test, expr.whenTrue, expr.whenFalse];
    case "list":
    case "map":
    case "struct":
      return expr.elements.flatMap(({ key, value }) => (key ? [key, value] : [value]));
    case "loop":
      return [expr.range, expr.test, expr.transform].filter((child) => child !== undefined);
    case "binding":
      return [expr.value, expr.body];
  }
}

/** Longer than any that an environment declares. */
const MAX_DOTTED_NAME_LENGTH = 100;

/** `a.b.c`, if the expression is no more than that. */
export function dottedName(expr: Expr): string | undefined {
  let suffix = "";
  let part = expr;
  for (
    ;
    part.kind === "select" && part.mode === "read" && suffix.length < MAX_DOTTED_NAME_LENGTH;
    part = part.operand
  ) {
    suffix = `.${part.field}${suffix}`;
  }
  return part.kind === "name" ? part.name + suffix : undefined;
}
