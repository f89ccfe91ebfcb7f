import { type Collection, childrenOf, type Expr } from "./ast.ts";
import type { Checked } from "./checked.ts";
import { showType } from "./explain.ts";
import { CompileFault } from "./faults.ts";
import { heldBy, sameType, type Type } from "./types.ts";

function checkOneType(parts: readonly (readonly [Expr, Type])[]): void {
  const first = parts[0]?.[1];
  const odd = first && parts.find(([, type]) => !sameType(type, first));
  if (!odd) return;
  const message = `a list or map literal holds one type, and this mixes ${showType(first)} and ${showType(odd[1])}`;
  throw new CompileFault(message, odd[0], "wrap each of them in `dyn(…)`");
}

function checkCollection(checked: Checked, { elements }: Collection): void {
  checkOneType(elements.flatMap(({ key }) => (key ? [[key, checked.typeOf(key)] as const] : [])));
  checkOneType(
    elements.map(({ value, optional }) => {
      const type = checked.typeOf(value);
      return [value, optional ? (heldBy(type) ?? type) : type];
    }),
  );
}

/** What Kubernetes refuses though it is well typed: mixed collections, and literal arguments that cannot work. */
export function checkLiterals(checked: Checked, expr: Expr, mayMix = false): void {
  if ((expr.kind === "list" || expr.kind === "map") && !mayMix) checkCollection(checked, expr);
  if (expr.kind === "call") {
    const { args, overloads } = checked.resolved(expr);
    const fault = overloads[0]?.refuse?.(args, (arg) => checked.typeOf(arg));
    if (fault !== undefined) throw new CompileFault(fault, expr, undefined, overloads[0]?.refusesSince);
  }
  const inFormat = mayMix || (expr.kind === "call" && expr.name === "format");
  for (const child of childrenOf(expr)) checkLiterals(checked, child, inFormat);
}
