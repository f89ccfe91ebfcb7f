// What a mutation could change, read from its expression, for when its result cannot be known.
import { childrenOf, type Expr } from "../../../cel/ast.ts";
import type { Path } from "../../../field/path.ts";
import type { CompiledMutation } from "../../kubernetes/expressions/policy.ts";
import { stepsOf } from "./json-patch.ts";

const textOf = (expr: Expr | undefined) =>
  expr?.kind === "literal" && typeof expr.value === "string" ? expr.value : undefined;

function ofConfiguration(expr: Expr, path: Path): Path[] {
  if (expr.kind === "conditional") return [expr.whenTrue, expr.whenFalse].flatMap((one) => ofConfiguration(one, path));
  if (expr.kind !== "struct" && expr.kind !== "map") return [path];
  return expr.elements.flatMap(({ key, value }) => {
    const step = textOf(key);
    return step === undefined ? [path] : ofConfiguration(value, [...path, step]);
  });
}

/** The steps that a pointer is sure to start with, up to the first list. */
function ofPointer(expr: Expr): Path {
  let first = expr;
  while (first.kind === "call" && first.name === "+" && first.args[0]) first = first.args[0];
  const steps = stepsOf(textOf(first) ?? "").slice(0, first === expr ? undefined : -1);
  const list = steps.findIndex((step) => /^(?:-|-?\d+)$/.test(step));
  return list < 0 ? steps : steps.slice(0, list);
}

function ofOperations(expr: Expr): Path[] {
  if (expr.kind !== "struct" || expr.typeName !== "JSONPatch") return childrenOf(expr).flatMap(ofOperations);
  return expr.elements.flatMap(({ key, value }) =>
    /^(?:path|from)$/.test(textOf(key) ?? "") ? [ofPointer(value)] : [],
  );
}

export function reachOf({ program, isJsonPatch }: CompiledMutation): Path[] {
  return isJsonPatch ? ofOperations(program.checked.root) : ofConfiguration(program.checked.root, []);
}
