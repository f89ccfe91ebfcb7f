import { quote } from "../field/problem.ts";
import { didYouMean } from "../field/suggest.ts";
import type { Loop, Select } from "./ast.ts";
import { type Binding, type Call, type Collection, childrenOf, dottedName, type Expr, spanOf } from "./ast.ts";
import type { Checked, Resolved } from "./checked.ts";
import type { Environment } from "./environment.ts";
import { noOverload, showType, unknownField, unknownFunction } from "./explain.ts";
import { CompileFault } from "./faults.ts";
import { LIST_EXTENSION_SINCE } from "./library/list-extension.ts";
import { CIDR, IP } from "./library/network.ts";
import { checkLiterals } from "./literals.ts";
import type { Overload } from "./overload.ts";
import { MAX_NESTING_DEPTH, RESERVED_WORDS, tooDeep } from "./parser.ts";
import {
  BOOL,
  BYTES,
  DOUBLE,
  DURATION,
  DYN,
  elementOf,
  heldBy,
  INT,
  isOpen,
  listType,
  mapType,
  NULL,
  optionalType,
  STRING,
  sameType,
  TIMESTAMP,
  type Type,
  typeType,
  typeVariable,
  UINT,
} from "./types.ts";
import { instantiate, moreGeneral, Unifier } from "./unify.ts";
import { typeNameOf } from "./values.ts";

type Scope = ReadonlyMap<string, Type>;

const NAMED_TYPES = new Map(
  [BOOL, INT, UINT, DOUBLE, STRING, BYTES, NULL, DURATION, TIMESTAMP, IP, CIDR]
    .map((type): Type => type)
    .concat(listType(DYN), mapType(DYN, DYN), optionalType(DYN), typeType(DYN))
    .map((type) => [type.name, type]),
);

/** The parser reads `a.b.c` and `a + b + c` in a loop, so their depth is first met here. */
const isChained = (expr: Expr) =>
  expr.kind === "call" ? childrenOf(expr).length > 1 || expr.target : ["select", "loop", "binding"].includes(expr.kind);

class Checker implements Checked {
  readonly root: Expr;
  readonly globals = new Map<Expr, { name: string; isType: boolean }>();
  readonly newer: Checked["newer"][number][] = [];
  private readonly types = new Map<Expr, Type>();
  private readonly calls = new Map<Expr, Resolved>();
  private readonly environment: Environment;
  private readonly unifier: Unifier;
  private depth = 0;

  constructor(root: Expr, environment: Environment) {
    this.root = root;
    this.environment = environment;
    this.unifier = new Unifier(() => {
      throw new CompileFault("its types are nested too deeply", root);
    });
    this.visit(root, new Map());
    for (const [expr, type] of this.types) this.types.set(expr, this.unifier.resolve(type, DYN));
  }

  typeOf(expr: Expr): Type {
    return this.types.get(expr) ?? DYN;
  }

  resolved(call: Expr): Resolved {
    return this.calls.get(call) ?? { args: [], overloads: [] };
  }

  private visit(expr: Expr, scope: Scope): Type {
    const step = isChained(expr) ? 1 : 0;
    this.depth += step;
    if (this.depth > MAX_NESTING_DEPTH) throw tooDeep(expr);
    const type = this.unifier.resolve(this.infer(expr, scope));
    this.depth -= step;
    this.types.set(expr, type);
    return type;
  }

  private expect(expr: Expr, wanted: Type, scope: Scope): void {
    const type = this.visit(expr, scope);
    if (this.unifier.fit([type], [wanted])) return;
    throw new CompileFault(`this has type ${showType(type)}, where ${showType(wanted)} is needed`, expr);
  }

  private infer(expr: Expr, scope: Scope): Type {
    switch (expr.kind) {
      case "literal":
        return NAMED_TYPES.get(typeNameOf(expr.value)) ?? DYN;
      case "name": {
        const type = scope.get(expr.name) ?? this.global(expr, expr.name);
        if (type) return type;
        const help = didYouMean(expr.name, [...scope.keys(), ...this.environment.variables.keys()]);
        throw new CompileFault(`there is no variable ${quote(expr.name)}`, expr, help);
      }
      case "select":
        return this.global(expr, dottedName(expr)) ?? this.select(expr, scope);
      case "call":
        return this.call(expr, scope);
      case "logic":
        for (const operand of expr.operands) this.expect(operand, BOOL, scope);
        return BOOL;
      case "conditional": {
        this.expect(expr.test, BOOL, scope);
        const branches = [this.visit(expr.whenTrue, scope), this.visit(expr.whenFalse, scope)];
        const result = typeVariable();
        if (this.unifier.fit(branches, [result, result])) return result;
        throw new CompileFault(`the branches have different types, ${branches.map(showType).join(" and ")}`, expr);
      }
      case "list":
      case "map":
        return this.collection(expr, scope);
      case "struct":
        return this.struct(expr, scope);
      case "loop":
        return this.loop(expr, scope);
      case "binding":
        return this.binding(expr, scope);
    }
  }

  private global(expr: Expr, name: string | undefined): Type | undefined {
    if (name === undefined) return undefined;
    const variable = this.environment.variables.get(name);
    const named = NAMED_TYPES.get(name);
    if (variable || named) this.globals.set(expr, { name, isType: !variable });
    return variable ?? (named && typeType(named));
  }

  private select(expr: Select, scope: Scope): Type {
    const operand = this.visit(expr.operand, scope);
    const held = heldBy(operand);
    const field = this.field(held ?? operand, expr);
    if (expr.mode === "test") return BOOL;
    return held || expr.mode === "optional" ? optionalType(field) : field;
  }

  private field(owner: Type, expr: Select): Type {
    if (isOpen(owner) && this.unifier.fit([DYN], [owner])) return DYN;
    const fields = owner.fields?.();
    const escaped = RESERVED_WORDS.has(expr.field) ? fields?.get(`__${expr.field}__`) : undefined;
    const type = owner.kind === "map" ? elementOf(owner) : (fields?.get(expr.field) ?? escaped ?? owner.otherFields);
    if (type === undefined) throw unknownField(owner, expr.field, expr);
    if (type === escaped && !fields?.has(expr.field))
      this.newer.push({ name: `.${expr.field}`, since: 32, span: spanOf(expr) });
    return type;
  }

  private call(expr: Call, scope: Scope): Type {
    const { functions } = this.environment;
    const namespace = expr.target && dottedName(expr.target);
    const namespaced = namespace === undefined ? undefined : functions.get(`${namespace}.${expr.name}`);
    const declared = namespaced ?? functions.get(expr.name);
    if (declared === undefined) throw unknownFunction(expr, functions);
    const isMethod = expr.target !== undefined && !namespaced;
    const args = isMethod ? childrenOf(expr) : expr.args;
    const given = args.map((arg) => this.visit(arg, scope));
    const overloads: Overload[] = [];
    let type: Type | undefined;
    for (const overload of declared) {
      if (overload.isMethod !== isMethod || overload.parameters.length !== given.length) continue;
      const [result = DYN, ...parameters] = instantiate([overload.result, ...overload.parameters]);
      if (!this.unifier.fit(given, parameters)) continue;
      overloads.push(overload);
      const resolved = this.unifier.resolve(result);
      type = type === undefined || sameType(type, resolved) ? resolved : DYN;
    }
    if (type === undefined) throw noOverload(expr, given, declared, isMethod);
    this.calls.set(expr, { args, overloads });
    const [first] = overloads;
    if (first?.since) this.newer.push({ name: first.name, since: first.since, span: spanOf(expr) });
    return type;
  }

  /** What the optional that an expression gives holds. */
  private unwrapped(expr: Expr, scope: Scope): Type {
    const type = this.visit(expr, scope);
    const held = isOpen(type) ? DYN : heldBy(type);
    if (held) return held;
    throw new CompileFault(`this has type ${showType(type)}, where an optional is needed`, expr);
  }

  private collection({ kind, elements }: Collection, scope: Scope): Type {
    const join = (before: Type | undefined, type: Type) => {
      if (before === undefined) return type;
      return this.unifier.fit([before], [type]) ? moreGeneral(before, type) : DYN;
    };
    let keys: Type | undefined;
    let values: Type | undefined;
    for (const { key, value, optional } of elements) {
      if (key) keys = join(keys, this.visit(key, scope));
      values = join(values, optional ? this.unwrapped(value, scope) : this.visit(value, scope));
    }
    values ??= typeVariable();
    return kind === "list" ? listType(values) : mapType(keys ?? typeVariable(), values);
  }

  private struct(expr: Collection, scope: Scope): Type {
    const type = this.environment.structs?.(expr.typeName ?? "");
    if (!type) throw new CompileFault(`there is no type ${quote(expr.typeName)} to build here`, expr);
    for (const { key = expr, value, optional } of expr.elements) {
      const name = key.kind === "literal" ? String(key.value) : "";
      const field = type.fields?.().get(name) ?? type.otherFields;
      if (!field) throw unknownField(type, name, key);
      this.expect(value, optional ? optionalType(field) : field, scope);
    }
    return type;
  }

  private loop(expr: Loop, outer: Scope): Type {
    const range = this.visit(expr.range, outer);
    const element = isOpen(range) && range.name === "dyn" && this.unifier.fit([DYN], [range]) ? DYN : elementOf(range);
    if (element === undefined) {
      throw new CompileFault(`a macro ranges over a list or a map, and this has type ${showType(range)}`, expr.range);
    }
    const key = range.kind === "list" ? INT : (range.parameters[0] ?? DYN);
    const scope = new Map(outer).set(expr.first, range.kind === "list" && !expr.second ? element : key);
    if (expr.second) {
      scope.set(expr.second, element);
      this.newer.push({ name: `${expr.macro}(${expr.first}, ${expr.second}, …)`, since: 33, span: spanOf(expr) });
    }
    if (expr.test) this.expect(expr.test, BOOL, scope);
    if (expr.transform === undefined) return BOOL;
    if (expr.macro === "transformList") return listType(this.visit(expr.transform, scope));
    if (expr.macro === "sortBy") {
      this.newer.push({ name: expr.macro, since: LIST_EXTENSION_SINCE, span: spanOf(expr) });
      this.visit(expr.transform, scope);
      return range;
    }
    if (expr.macro === "transformMap") return mapType(key, this.visit(expr.transform, scope));
    const entries = mapType(typeVariable(), typeVariable());
    this.expect(expr.transform, entries, scope);
    return entries;
  }

  private binding(expr: Binding, outer: Scope): Type {
    const { macro, variable, value, body } = expr;
    if (macro === "bind" && !this.environment.binds) throw new CompileFault("`cel.bind` is not available here", expr);
    const scope = new Map(outer).set(
      variable,
      macro === "bind" ? this.visit(value, outer) : this.unwrapped(value, outer),
    );
    if (macro === "bind") return this.visit(body, scope);
    return optionalType(macro === "optMap" ? this.visit(body, scope) : this.unwrapped(body, scope));
  }
}

/** Gives each node its type and each call its overloads. Throws a `CompileFault`. */
export function check(root: Expr, environment: Environment): Checked {
  const checked = new Checker(root, environment);
  checkLiterals(checked, root);
  return checked;
}
