import type { Expr } from "./ast.ts";
import type { Meter } from "./meter.ts";
import { type Type, typeVariable } from "./types.ts";
import { sizeOf, type Value } from "./values.ts";

/** Costs and sizes saturate here, as the API server's do. It also stands for a size that is not known. */
export const UNBOUNDED = 2 ** 64;

/** What the cost estimate knows about an argument. */
export interface Operand {
  readonly expr: Expr;
  readonly type: Type;
  readonly size: number;
  /** The size that it has at least. */
  readonly least: number;
  /** The size of a list's items. */
  readonly itemSize: number;
  /** The minor release of Kubernetes that makes the estimate. */
  readonly release: number;
}

export interface Price {
  readonly cost: number;
  /** Of the result, if the arguments bound it. */
  readonly size?: number | undefined;
}

/** What sets an overload apart from a plain function that costs 1. A method's target is its first argument. */
export interface Traits {
  /** The most that a call may cost. */
  estimate?(...operands: Operand[]): Price;
  /** What a call does cost; it is charged before the call runs. */
  charge?(args: readonly Value[], meter: Meter): number;
  /** Why literal arguments cannot work, which is a compile error. */
  refuse?(args: readonly Expr[], typeOf: (expr: Expr) => Type): string | undefined;
  /** The first minor release of Kubernetes that asks `refuse`, if not all do. */
  readonly refusesSince?: number;
  /** The result, if the first argument decides it: the others are then not evaluated. */
  decide?(first: Value): Value | undefined;
  /** With a constant argument it runs while compiling, so that a failure is a compile error. */
  readonly folds?: boolean;
  /** Only its first argument picks it when it runs: it judges the others itself. */
  readonly lenient?: boolean;
  /** The first minor release of Kubernetes that admits it in a new expression, if not all do. */
  readonly since?: number;
}

/** One row of a library. */
export interface Overload extends Traits {
  readonly name: string;
  readonly isMethod: boolean;
  readonly parameters: readonly Type[];
  readonly result: Type;
  /** Takes values of the parameters' types, and then the meter. */
  run(...args: (Value | Meter)[]): Value;
}

export type Library = () => readonly Overload[];

type Held<P extends readonly Type[]> = { [I in keyof P]: P[I] extends Type<infer V> ? V : never };

const define =
  (isMethod: boolean) =>
  <const P extends readonly Type[], R extends Value>(
    name: string,
    parameters: P,
    result: Type<R>,
    run: (...args: [...Held<P>, Meter]) => NoInfer<R>,
    traits?: Traits,
  ): Overload => ({ name, isMethod, parameters, result, run: run as Overload["run"], ...traits });

export const func = define(false);
export const method = define(true);

/** The type variables of signatures. */
export const A = typeVariable();
export const B = typeVariable();

/** What passing once over so many characters costs. */
export const scan = (size: number) => Math.ceil(size * 0.1);

type OfSizes = (...sizes: number[]) => number;

/** A cost that follows from the arguments' sizes: their bounds in the estimate, the real ones in a run. */
export function bySize(cost: OfSizes, resultSize?: OfSizes): Traits {
  return {
    estimate(...operands) {
      const sizes = operands.map(({ size }) => size);
      return { cost: cost(...sizes), size: resultSize?.(...sizes) };
    },
    charge: (args) => cost(...args.map(sizeOf)),
  };
}

/** One pass over the first argument. */
export const scans = bySize(scan);
/** The same, for a result that is no longer than that argument. */
export const rewrites = bySize(scan, (size) => size);
