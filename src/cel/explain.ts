import { listOf, quote, type Span } from "../field/problem.ts";
import { didYouMean, Suggestion } from "../field/suggest.ts";
import { type Call, dottedName } from "./ast.ts";
import type { Functions } from "./environment.ts";
import { CompileFault } from "./faults.ts";
import { macroNames } from "./macros.ts";
import type { Overload } from "./overload.ts";
import { formatType, heldBy, type Type } from "./types.ts";

/** CEL has these, so their authors would look in vain for a misspelling. */
const LEFT_OUT = /^(?:math|base64)\./;
const NUMBERS = ["int", "uint", "double"];

export const showType = (type: Type) => quote(formatType(type));

export function unknownField(owner: Type, field: string, expr: Span): CompileFault {
  const names = [...(owner.fields?.().keys() ?? [])];
  if (!owner.fields) return new CompileFault(`a value of type ${showType(owner)} has no field ${quote(field)}`, expr);
  // `self.max-gpus` reads as a subtraction, and stops at `max`.
  const escaped = names.find((name) => name.startsWith(`${field}__`));
  const visible = names.length > 0 ? `the fields that it can read there are ${listOf(names, "and")}` : undefined;
  const help = escaped ? new Suggestion(field, escaped) : (didYouMean(field, names) ?? visible);
  return new CompileFault(`${showType(owner)} has no field ${quote(field)}`, expr, help);
}

export function unknownFunction(expr: Call, functions: Functions): CompileFault {
  const { name, target, args } = expr;
  const dotted = `${target && dottedName(target)}.${name}`;
  if (LEFT_OUT.test(dotted)) return new CompileFault(`${quote(dotted)} is not available in Kubernetes' CEL`, expr);
  const macros = ["has", ...macroNames()];
  if (macros.includes(name)) {
    const example =
      name === "has" ? "has(self.name)" : `value.${name}(${name.startsWith("transform") ? "k, v" : "x"}, …)`;
    const fault = (name === "has") === (target === undefined) ? `take ${args.length} arguments` : "have this form";
    return new CompileFault(`the macro ${quote(name)} does not ${fault}`, expr, `write \`${example}\``);
  }
  const names = [...macros, ...functions.keys()];
  const help = name === "length" || name === "len" ? new Suggestion(name, "size") : didYouMean(name, names);
  return new CompileFault(`there is no function ${quote(name)}`, expr, help ?? didYouMean(dotted, names));
}

function signature(name: string, types: readonly Type[], isMethod: boolean): string {
  const [first, ...rest] = types.map(formatType);
  return isMethod ? `${first}.${name}(${rest.join(", ")})` : `${name}(${types.map(formatType).join(", ")})`;
}

function operatorHelp(given: readonly Type[]): string | undefined {
  if (given.some(({ kind }) => kind === "null")) return "test for an absent field with `has(…)`";
  if (given.some(heldBy)) return "take the value out of the optional with `orValue(…)`";
  const mixesNumbers = given.length === 2 && given.every(({ name }) => NUMBERS.includes(name));
  return mixesNumbers ? "convert one side, with `int(…)` or `double(…)`, or write `1.0` for `1`" : undefined;
}

export function noOverload(
  expr: Call,
  given: readonly Type[],
  declared: readonly Overload[],
  isMethod: boolean,
): CompileFault {
  if (expr.name === "in" || !/^\w/.test(expr.name)) {
    const message = `${quote(expr.name)} does not apply to ${given.map(showType).join(" and ")}`;
    return new CompileFault(message, expr, operatorHelp(given));
  }
  const forms = declared.map((overload) => signature(overload.name, overload.parameters, overload.isMethod));
  const used = signature(declared[0]?.name ?? expr.name, given, isMethod);
  return new CompileFault(`there is no function ${quote(used)}`, expr, `there is ${listOf(forms, "and")}`);
}
