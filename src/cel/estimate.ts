import type { Binding, Call, Collection, Expr, Loop, Select } from "./ast.ts";
import type { Checked } from "./checked.ts";
import { type Operand, UNBOUNDED } from "./overload.ts";
import { DURATION, elementOf, heldBy, TIMESTAMP, type Type } from "./types.ts";
import { sizeOf } from "./values.ts";

/** What is known about a value's size. */
interface Extent {
  readonly size?: number | undefined;
  readonly least?: number | undefined;
  /** The size of the items or values of a collection that the expression itself builds. */
  readonly entrySize?: number | undefined;
  /** Where its path leads in the declared types; `lost` if nowhere. Absent if it has no path. */
  readonly place?: Type | "lost" | undefined;
}

interface Estimate extends Extent {
  readonly cost: number;
}

type Scope = ReadonlyMap<string, Extent>;

/** What a loop adds once, and for each item beside its test and its transform. */
const LOOP_COSTS: Readonly<Record<Loop["macro"], readonly [once: number, each: number]>> = {
  all: [1, 3],
  exists: [1, 4],
  existsOne: [2, 2],
  transformList: [11, 12],
  sortBy: [11, 12],
  transformMap: [31, 3],
  transformMapEntry: [31, 2],
};
export const LITERAL_COSTS = { list: 10, map: 30, struct: 40 };
const FIXED_SIZE = new Set(["bool", "int", "uint", "double", DURATION.name, TIMESTAMP.name]);

const total = (parts: readonly Estimate[]) => parts.reduce((sum, { cost }) => sum + cost, 0);
const largest = (sizes: readonly (number | undefined)[]) =>
  sizes.reduce<number>((most, size) => Math.max(most, size ?? UNBOUNDED), 0);
const sizeAt = (place: Extent["place"]) => (place === undefined || place === "lost" ? undefined : (place.size ?? 0));
const keyOf = (type: Type) => (type.kind === "map" ? type.parameters[0] : undefined);

function hasFixedSize(type: Type): boolean {
  const held = heldBy(type);
  return held ? hasFixedSize(held) : FIXED_SIZE.has(type.name);
}

/** For `a + b` and `c ? a : b`. */
function joinedEntrySize(parts: readonly Extent[]): number | undefined {
  const sizes = parts.map(({ entrySize }) => entrySize);
  return sizes.includes(undefined) ? undefined : largest(sizes);
}

class Estimator {
  private readonly checked: Checked;
  private readonly root: Type;
  private readonly release: number;

  constructor(checked: Checked, root: Type, release: number) {
    this.release = release;
    this.checked = checked;
    this.root = root;
  }

  visit(expr: Expr, scope: Scope): Estimate {
    const found = this.price(expr, scope);
    const size = found.size ?? sizeAt(found.place) ?? (hasFixedSize(this.checked.typeOf(expr)) ? 1 : undefined);
    return { ...found, cost: Math.min(found.cost, UNBOUNDED), size: size && Math.min(size, UNBOUNDED) };
  }

  /** The API server takes the first element of any path for the root, even a step from a value with no path. */
  private step({ place }: Extent, follow: (type: Type) => Type | undefined): Extent["place"] {
    if (place === undefined) return this.root;
    return place === "lost" ? place : (follow(place) ?? "lost");
  }

  private price(expr: Expr, scope: Scope): Estimate {
    if (this.checked.globals.has(expr)) return { cost: 1, place: this.root };
    switch (expr.kind) {
      case "literal":
        return { cost: 0, size: sizeOf(expr.value), least: sizeOf(expr.value) };
      case "name":
        return { ...scope.get(expr.name), cost: 1 };
      case "select":
        return this.select(expr, scope);
      case "call":
        return this.call(expr, scope);
      case "logic":
        return { cost: total(expr.operands.map((operand) => this.visit(operand, scope))) };
      case "conditional": {
        const branches = [this.visit(expr.whenTrue, scope), this.visit(expr.whenFalse, scope)];
        const cost = this.visit(expr.test, scope).cost + largest(branches.map((branch) => branch.cost));
        const least = Math.min(...branches.map((branch) => branch.least ?? 0));
        return { cost, size: largest(branches.map(({ size }) => size)), least, entrySize: joinedEntrySize(branches) };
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

  private select({ mode, operand, field }: Select, scope: Scope): Estimate {
    const owner = this.visit(operand, scope);
    if (mode !== "read") return { cost: owner.cost + (mode === "optional" ? 1 : 0) };
    const { kind } = this.checked.typeOf(operand);
    const place = this.step(owner, (type) => (type.sizesFields ? elementOf(type) : type.fields?.().get(field)));
    return { cost: owner.cost + (kind === "object" || kind === "map" ? 1 : 0), place };
  }

  private call(call: Call, scope: Scope): Estimate {
    const { args, overloads } = this.checked.resolved(call);
    const parts: Estimate[] = [];
    const operands = args.map((expr): Operand => {
      const part = this.visit(expr, scope);
      parts.push(part);
      const itemSize = sizeAt(part.place && this.step(part, elementOf)) ?? UNBOUNDED;
      return {
        expr,
        type: this.checked.typeOf(expr),
        size: part.size ?? UNBOUNDED,
        least: part.least ?? 0,
        itemSize,
        release: this.release,
      };
    });
    const prices = overloads.map((overload) => overload.estimate?.(...operands) ?? { cost: 1 });
    const cost = total(parts) + largest(prices.map((price) => price.cost));
    const [first = { cost }] = parts;
    if (call.name === "dyn") return { ...first, cost, place: undefined };
    if (call.name === "[]" && overloads.some(({ result }) => !heldBy(result))) {
      return { cost, size: first.entrySize, place: this.step(first, elementOf) };
    }
    const sizes = prices.map(({ size }) => size).filter((size) => size !== undefined);
    const size = sizes.length > 0 ? largest(sizes) : undefined;
    if (call.name !== "+") return { cost, size };
    return {
      cost,
      size,
      least: operands.reduce((sum, { least }) => sum + least, 0),
      entrySize: joinedEntrySize(parts),
    };
  }

  private collection({ kind, elements }: Collection, scope: Scope): Estimate {
    const keys = elements.flatMap(({ key }) => (key ? [this.visit(key, scope)] : []));
    const values = elements.map(({ value }) => this.visit(value, scope));
    const cost = LITERAL_COSTS[kind] + total(keys) + total(values);
    return { cost, size: elements.length, entrySize: largest(values.map(({ size }) => size)) };
  }

  private loop(expr: Loop, outer: Scope): Estimate {
    const range = this.visit(expr.range, outer);
    const overList = this.checked.typeOf(expr.range).kind === "list";
    const scope = new Map(outer).set(expr.first, {
      place: this.step(range, overList && !expr.second ? elementOf : keyOf),
    });
    if (expr.second) scope.set(expr.second, { place: this.step(range, elementOf) });
    const test = expr.test && this.visit(expr.test, scope);
    const transform = expr.transform && this.visit(expr.transform, scope);
    const [once, each] = LOOP_COSTS[expr.macro];
    const count = range.size ?? UNBOUNDED;
    const cost = range.cost + once + count * (each + (test?.cost ?? 0) + (transform?.cost ?? 0));
    if (transform === undefined) return { cost };
    return { cost, size: count, entrySize: expr.macro === "transformList" ? (transform.size ?? UNBOUNDED) : undefined };
  }

  /** The API server expands these to a loop over an empty list; `optMap` also reads its target twice. */
  private binding(expr: Binding, outer: Scope): Estimate {
    const value = this.visit(expr.value, outer);
    const body = this.visit(expr.body, new Map(outer).set(expr.variable, expr.macro === "bind" ? value : {}));
    const cost = LITERAL_COSTS.list + value.cost + body.cost;
    if (expr.macro === "bind") return { cost };
    return { cost: cost + value.cost + (expr.macro === "optMap" ? 3 : 2), size: UNBOUNDED };
  }
}

/** The most that one evaluation may cost, as the API server reckons it. `root` is the type that carries the sizes. */
export const estimateCost = (checked: Checked, root: Type, release = Number.POSITIVE_INFINITY) =>
  new Estimator(checked, root, release).visit(checked.root, new Map()).cost;
