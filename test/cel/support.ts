import { kubernetesFunctions } from "../../src/cel/environment.ts";
import { CompileFault } from "../../src/cel/faults.ts";
import { Meter } from "../../src/cel/meter.ts";
import { compile } from "../../src/cel/program.ts";
import { never } from "../../src/util/deadline.ts";

/** An expression's value, or the `CompileFault`, `EvalFault` or `Halt` that it ends in. */
export function evaluate(
  source: string,
  { types = {}, values = {}, results = [], binds = false, deadline = never } = {},
) {
  const environment = { variables: new Map(Object.entries(types)), functions: kubernetesFunctions(), binds };
  const program = compile(source, environment, ...results);
  return program instanceof CompileFault ? program : program.run((name) => values[name], new Meter(deadline));
}
