import { EvalFault, fail, Halt, Unknown } from "./faults.ts";
import type { Meter } from "./meter.ts";
import type { Reads } from "./reads.ts";
import { show, type Value } from "./values.ts";

/** Gives a variable's value when it is read, since producing it may fail. */
export type Variables = (name: string) => Value;

/** The state of one evaluation. */
export interface Frame {
  readonly variables: Variables;
  /** The variables of macros, by the slots that the compiler gave them. */
  readonly slots: Value[];
  readonly meter: Meter;
  readonly reads?: Reads | undefined;
}

/** A compiled expression. It throws an `EvalFault`, an `Unknown` or a `Halt`. */
export interface Code {
  (frame: Frame): Value;
  /** Its value, if that is known while compiling. */
  readonly constant?: Value;
}

export const asBool = (value: Value) => (typeof value === "boolean" ? value : fail(`${show(value)} is not a boolean`));

/** Whether one of `count` tests gives `decisive`. An unknown counts only if none does, and an error only after that. */
export function anyIs(decisive: boolean, count: number, test: (index: number) => Value, frame: Frame): boolean {
  const { meter, reads } = frame;
  const start = reads?.mark ?? 0;
  let fault: EvalFault | Unknown | undefined;
  for (let index = 0; index < count; index++) {
    const mark = reads?.mark ?? 0;
    try {
      if (asBool(test(index)) !== decisive) continue;
      reads?.forget(start, mark);
      return true;
    } catch (thrown) {
      // After an unknown, the cluster may never have come this far.
      if (thrown instanceof Halt && fault instanceof Unknown) break;
      if (!(thrown instanceof EvalFault || thrown instanceof Unknown)) throw thrown;
      if (fault && !(thrown instanceof Unknown && fault instanceof EvalFault)) reads?.forget(mark, reads.mark);
      else {
        fault = thrown;
        if (thrown instanceof EvalFault) reads?.forget(start, mark);
      }
      meter.work(100);
    }
  }
  if (fault) throw fault;
  return false;
}
