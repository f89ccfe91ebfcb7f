import { quote } from "../field/problem.ts";
import { never } from "../util/deadline.ts";
import type { Binding, Call, Collection, Expr, Loop, Select } from "./ast.ts";
import { BuiltMap } from "./built-map.ts";
import { callCode } from "./calls.ts";
import type { Checked } from "./checked.ts";
import { anyIs, asBool, type Code } from "./code.ts";
import { LITERAL_COSTS } from "./estimate.ts";
import { CompileFault, EvalFault, fail } from "./faults.ts";
import { contentOf } from "./library/optionals.ts";
import { loopCode } from "./loops.ts";
import { Meter } from "./meter.ts";
import { Struct } from "./struct.ts";
import { List, Mapping, Optional, show, TypeValue, type Value } from "./values.ts";

/** The variables of the macros around an expression. A variable's slot is its place here. */
type Scope = readonly string[];

const constant = (value: Value): Code => Object.assign(() => value, { constant: value });
const isConstant = (code: Code | undefined) => code === undefined || code.constant !== undefined;

/** Runs now what depends on no variable, as the API server does: it then costs nothing. */
function fold(code: Code, expr: Expr): Code {
  const meter = new Meter(never);
  meter.begin(Number.POSITIVE_INFINITY);
  try {
    return constant(code({ variables: () => null, slots: [], meter }));
  } catch (thrown) {
    throw thrown instanceof EvalFault ? new CompileFault(thrown.message, expr) : thrown;
  }
}

function selectCode({ mode, field }: Select, operand: Code): Code {
  return (frame) => {
    const value = operand(frame);
    const owner = value instanceof Optional ? value.value : value;
    if (mode === "test") return owner instanceof Mapping && owner.has(field);
    if (mode === "read" && owner === value) {
      frame.meter.charge(1);
      return value instanceof Mapping ? value.get(field) : fail(`${show(value)} has no field ${quote(field)}`);
    }
    const found = owner instanceof Mapping ? owner.find(field) : undefined;
    frame.meter.charge(found === undefined ? 0 : 1);
    return new Optional(found);
  };
}

const isIndex = (expr: Expr) => expr.kind === "call" && expr.name.startsWith("[");

/** The API server charges 1 for a whole path such as `a.b[c]`, wherever it starts, and 1 for each step. */
const isPath = (expr: Expr) =>
  expr.kind === "name" || (expr.kind === "select" && expr.mode !== "test") || isIndex(expr);

const charging =
  (cost: number, code: Code): Code =>
  (frame) => {
    frame.meter.charge(cost);
    return code(frame);
  };

class Compiler {
  private readonly checked: Checked;

  constructor(checked: Checked) {
    this.checked = checked;
  }

  visit(expr: Expr, scope: Scope): Code {
    const global = this.checked.globals.get(expr);
    if (global?.isType) return constant(new TypeValue(global.name));
    if (global) {
      return ({ variables, meter }) => {
        meter.charge(1);
        return variables(global.name);
      };
    }
    switch (expr.kind) {
      case "literal":
        return constant(expr.value);
      case "name": {
        const slot = scope.lastIndexOf(expr.name);
        return ({ slots, meter }) => {
          meter.charge(1);
          return slots[slot] ?? null;
        };
      }
      case "select":
        return selectCode(expr, this.pathStart(expr.operand, scope));
      case "call":
        return this.call(expr, scope);
      case "logic": {
        const operands = expr.operands.map((operand) => this.visit(operand, scope));
        const decisive = expr.operator === "||";
        return (frame) => {
          frame.meter.work(operands.length);
          return anyIs(decisive, operands.length, (i) => operands[i]?.(frame) ?? null, frame) === decisive;
        };
      }
      case "conditional": {
        const test = this.visit(expr.test, scope);
        const whenTrue = this.branch(expr.whenTrue, scope);
        const whenFalse = this.branch(expr.whenFalse, scope);
        return (frame) => {
          frame.meter.work(1);
          const mark = frame.reads?.mark ?? 0;
          const branch = asBool(test(frame)) ? whenTrue : whenFalse;
          if (!isConstant(branch)) frame.reads?.forget(mark, frame.reads.mark);
          return branch(frame);
        };
      }
      case "list":
      case "map":
      case "struct":
        return this.collection(expr, scope);
      case "loop":
        return this.loop(expr, scope);
      case "binding":
        return this.binding(expr, scope);
    }
  }

  private pathStart(expr: Expr, scope: Scope): Code {
    const code = this.visit(expr, scope);
    return isPath(expr) || expr.kind === "conditional" ? code : charging(1, code);
  }

  /** In a branch of `?:`, a path costs only its steps. */
  private branch(expr: Expr, scope: Scope): Code {
    const code = this.visit(expr, scope);
    return isPath(expr) && !isConstant(code) ? charging(-1, code) : code;
  }

  private call(expr: Call, scope: Scope): Code {
    const { args, overloads } = this.checked.resolved(expr);
    const codes = args.map((arg, i) =>
      i === 0 && isIndex(expr) ? this.pathStart(arg, scope) : this.visit(arg, scope),
    );
    const code = callCode(expr.name, overloads, codes);
    return overloads[0]?.folds && codes.every(isConstant) ? fold(code, expr) : code;
  }

  private collection(expr: Collection, scope: Scope): Code {
    const elements = expr.elements.map(({ key, value, optional }) => ({
      key: key && this.visit(key, scope),
      value: this.visit(value, scope),
      optional,
    }));
    const code: Code = (frame) => {
      frame.meter.charge(LITERAL_COSTS[expr.kind]);
      frame.meter.allocate(elements.length);
      const built: Value[] | BuiltMap =
        expr.kind === "list" ? [] : expr.typeName ? new Struct(expr.typeName) : new BuiltMap();
      for (const element of elements) {
        const key = element.key?.(frame) ?? null;
        const value = element.optional ? contentOf(element.value(frame)) : element.value(frame);
        if (value === undefined) continue;
        if (built instanceof BuiltMap) built.set(key, value);
        else built.push(value);
      }
      return built instanceof BuiltMap ? built : List.of(built);
    };
    const folds = expr.kind !== "struct" && elements.every(({ key, value }) => isConstant(key) && isConstant(value));
    return folds ? fold(code, expr) : code;
  }

  private loop(expr: Loop, outer: Scope): Code {
    const scope = expr.second ? [...outer, expr.first, expr.second] : [...outer, expr.first];
    const part = (given: Expr | undefined) => (given ? this.visit(given, scope) : constant(true));
    const range = this.visit(expr.range, outer);
    return loopCode(expr, { range, slot: outer.length, test: part(expr.test), transform: part(expr.transform) });
  }

  private binding(expr: Binding, outer: Scope): Code {
    const value = this.visit(expr.value, outer);
    const body = this.visit(expr.body, [...outer, expr.variable]);
    return (frame) => {
      const bound = expr.macro === "bind" ? value(frame) : contentOf(value(frame));
      frame.meter.charge(2);
      if (bound === undefined) return new Optional();
      frame.slots[outer.length] = bound;
      return expr.macro === "optMap" ? new Optional(body(frame)) : body(frame);
    };
  }
}

/** Closures that count their cost as they run. Throws a `CompileFault` if a constant part fails. */
export const toCode = (checked: Checked) => new Compiler(checked).visit(checked.root, []);
