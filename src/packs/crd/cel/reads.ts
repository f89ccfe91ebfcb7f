import { childrenOf, type Expr } from "../../../cel/ast.ts";
import { unescapeName } from "../../../schema/cel/names.ts";
import { type Schema, valuesOf } from "../../../schema/schema.ts";
import { own } from "../../../util/json.ts";

/** The nodes of a rule, each with the schema of its value if it stands for a part of `self` or `oldSelf`. */
export function schemasRead(root: Expr, self: Schema): Map<Expr, Schema | undefined> {
  const found = new Map<Expr, Schema | undefined>();

  function schemaOf(expr: Expr, scope: ReadonlyMap<string, Schema | undefined>): Schema | undefined {
    if (expr.kind === "name") return scope.get(expr.name);
    const [first, ...rest] = childrenOf(expr);
    const owner = first && visit(first, scope);
    const element = owner && (owner.items ?? valuesOf(owner));
    let inner = scope;
    if (expr.kind === "binding") inner = new Map(scope).set(expr.variable, undefined);
    if (expr.kind === "loop") {
      inner = new Map(scope)
        .set(expr.first, undefined)
        .set(expr.second ?? expr.first, expr.second ? element : owner?.items);
    }
    for (const child of rest) visit(child, inner);
    if (expr.kind === "call") return expr.name === "[]" ? element : undefined;
    if (expr.kind !== "select" || expr.mode !== "read") return undefined;
    return own(owner?.properties, unescapeName(expr.field)) ?? element;
  }

  function visit(expr: Expr, scope: ReadonlyMap<string, Schema | undefined>): Schema | undefined {
    const schema = schemaOf(expr, scope);
    found.set(expr, schema);
    return schema;
  }

  visit(root, new Map(Object.entries({ self, oldSelf: self })));
  return found;
}
