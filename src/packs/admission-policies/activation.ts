// Runs a policy's expressions in one batch, in which they share the values of its variables and one budget.
import { EvalFault, fail, Halt, Unknown } from "../../cel/faults.ts";
import { MAX_EVALUATION_COST, type Program } from "../../cel/program.ts";
import { Reads } from "../../cel/reads.ts";
import { Mapping, type Value } from "../../cel/values.ts";
import type { Path } from "../../field/path.ts";
import type { Invocation } from "./invocations.ts";
import { BY_USER, toValue } from "./objects/seen.ts";
import type { Request } from "./request.ts";

/** What the API server lets a batch cost. */
export const MAX_BATCH_COST = 10_000_000;
export const MAX_CONDITIONS_COST = 2_500_000;

/** A `Halt` is one of our own limits. The API server's limit on an expression is an error like any other. */
export type Result = Value | EvalFault | Unknown | Halt;

/** Only validations, variables and mutations have all that the environment declares. */
export type Role = "condition" | "validation" | "message";

class Variables extends Mapping {
  readonly keys: () => readonly Value[];
  readonly find: (name: Value) => Value | undefined;

  constructor(programs: ReadonlyMap<string, Program>, read: (program: Program) => Value) {
    super();
    this.keys = () => [...programs.keys()];
    this.find = (name) => {
      const program = typeof name === "string" ? programs.get(name) : undefined;
      return program && read(program);
    };
  }
}

export class Activation {
  /** Of all that has been evaluated. */
  cost = 0;
  private readonly invocation: Invocation;
  private readonly request: Request;
  private readonly role: Role;
  private readonly reads: Reads | undefined;
  private readonly variables: Variables;
  private readonly known = new Map<Program, { readonly result: Result; readonly read?: Path | undefined }>();

  constructor(invocation: Invocation, request: Request, role: Role, reads?: Reads) {
    this.invocation = invocation;
    this.request = request;
    this.role = role;
    this.reads = reads;
    this.variables = new Variables(invocation.policy.compiled().variables, (program) => this.variable(program));
  }

  evaluate(program: Program): Result {
    const { meter } = this.request;
    const result = program.run((name) => this.global(name), meter, this.reads);
    this.cost += meter.cost;
    const isTooDear = result instanceof Halt && result.limit === "cost";
    return isTooDear ? new EvalFault(`it costs more than the ${MAX_EVALUATION_COST} that one expression may`) : result;
  }

  /** The field of the object that the result rests on, if one can be told. It runs the expression once more. */
  blame(program: Program): Path | undefined {
    const reads = new Reads();
    new Activation(this.invocation, this.request, this.role, reads).evaluate(program);
    return reads.telling;
  }

  private global(name: string): Value {
    const { request, invocation, role, reads } = this;
    if (name === "variables") return this.variables;
    if (name === "params") return toValue(invocation.params);
    if (name === "namespaceObject") return role === "condition" ? null : toValue(request.namespaceObject());
    if (name !== "object" && name !== "oldObject" && name !== "request") {
      return role === "message" ? fail("`authorizer` is not available here") : toValue(BY_USER);
    }
    const isWritten = name === (request.context.operation === "DELETE" ? "oldObject" : "object");
    return toValue(request.globalsIn(invocation.as)[name], reads && isWritten ? { path: [], reads } : undefined);
  }

  /** Evaluated when it is first read. */
  private variable(program: Program): Value {
    if (!this.known.has(program)) {
      // Only a repeated name lets a variable reach itself.
      this.known.set(program, { result: new EvalFault("a variable is defined by itself") });
      const mark = this.reads?.mark ?? 0;
      const result = this.request.meter.nested(() => this.evaluate(program));
      this.known.set(program, { result, read: this.reads?.take(mark) });
    }
    const { result = null, read } = this.known.get(program) ?? {};
    if (read) this.reads?.add(read);
    if (result instanceof EvalFault || result instanceof Unknown || result instanceof Halt) throw result;
    return result;
  }
}
