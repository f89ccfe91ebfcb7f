import type { Span } from "../field/problem.ts";
import type { Help } from "../field/suggest.ts";

// None of these is an `Error`: loops may throw and absorb thousands, and a stack trace costs microseconds.

/** Why an expression does not compile. */
export class CompileFault {
  readonly message: string;
  /** Where in the expression. */
  readonly span: Span;
  readonly help: Help | undefined;
  /** The first minor release of Kubernetes that finds it, if not all do. */
  readonly since: number;

  constructor(message: string, { offset, length }: Span, help?: Help, since = 0) {
    this.message = message;
    this.span = { offset, length };
    this.help = help;
    this.since = since;
  }
}

/** An error in CEL's own sense, such as an absent field. `&&`, `||`, `all` and `exists` may absorb it. */
export class EvalFault {
  readonly message: string;

  constructor(message: string) {
    this.message = message;
  }
}

export function fail(message: string): never {
  throw new EvalFault(message);
}

/** A value that cannot be known here. It spreads as an error does, but is none: the cluster would have an answer. */
export class Unknown {
  /** Whether it depends on who sends the request. */
  readonly isUser: boolean;

  constructor({ isUser = false } = {}) {
    this.isUser = isUser;
  }
}

/** Ends an evaluation, and nothing absorbs it. `cost` is the API server's limit; the others are ours. */
export class Halt {
  readonly limit: "cost" | "work" | "memory" | "time";

  constructor(limit: Halt["limit"]) {
    this.limit = limit;
  }
}
