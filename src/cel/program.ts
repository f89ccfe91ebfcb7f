import type { Place, Problem } from "../field/problem.ts";
import { invalid } from "../field/problem.ts";
import type { Checked } from "./checked.ts";
import { check } from "./checker.ts";
import type { Variables } from "./code.ts";
import { toCode } from "./compiler.ts";
import type { Environment } from "./environment.ts";
import { showType } from "./explain.ts";
import { CompileFault, EvalFault, Halt, Unknown } from "./faults.ts";
import type { Meter } from "./meter.ts";
import { parse } from "./parser.ts";
import type { Reads } from "./reads.ts";
import { countCodePoints } from "./text.ts";
import { sameType, type Type } from "./types.ts";
import type { Value } from "./values.ts";

/** What the API server lets one evaluation cost. */
export const MAX_EVALUATION_COST = 1_000_000;

export interface Program {
  readonly checked: Checked;
  /** Whether the expression names this variable of the environment. */
  uses(variable: string): boolean;
  /** Afterwards, the meter has this evaluation's cost. */
  run(variables: Variables, meter: Meter, reads?: Reads): Value | EvalFault | Unknown | Halt;
}

function checkResult(checked: Checked, wanted: readonly Type[]): void {
  const type = checked.typeOf(checked.root);
  const [first] = wanted;
  if (first === undefined || wanted.some((candidate) => sameType(candidate, type))) return;
  const help = type.kind === "dyn" ? `its type is known only when it runs: wrap it in \`${first.name}(…)\`` : undefined;
  throw new CompileFault(`it gives ${showType(type)}, and must give ${showType(first)}`, checked.root, help);
}

/** Parses, checks and compiles an expression. If `results` are given, it must have one of these types. */
export function compile(source: string, environment: Environment, ...results: Type[]): Program | CompileFault {
  try {
    const checked = check(parse(source), environment);
    checkResult(checked, results);
    const code = toCode(checked);
    const used = new Set([...checked.globals.values()].map(({ name }) => name));
    return {
      checked,
      uses: (variable) => used.has(variable),
      run(variables, meter, reads) {
        meter.begin(MAX_EVALUATION_COST);
        try {
          return code({ variables, slots: [], meter, reads });
        } catch (thrown) {
          if (thrown instanceof EvalFault || thrown instanceof Unknown || thrown instanceof Halt) return thrown;
          // A chain of macros can nest a value deeper than the stack goes.
          if (thrown instanceof RangeError && thrown.message.includes("stack")) return new Halt("memory");
          throw thrown;
        }
      },
    };
  } catch (thrown) {
    if (thrown instanceof CompileFault) return thrown;
    throw thrown;
  }
}

/** A compile fault, as a problem of the field that holds the expression. */
export function notCompiled(place: Place, source: string, { message, span, help }: CompileFault): Problem {
  const column = countCodePoints(source.slice(0, span.offset)) + 1;
  return invalid(place, `the expression does not compile at character ${column}: ${message}`, { help, within: span });
}
