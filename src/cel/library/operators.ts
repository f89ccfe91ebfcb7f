import { fail } from "../faults.ts";
import type { Meter } from "../meter.ts";
import {
  A,
  B,
  bySize,
  func,
  type Library,
  method,
  type Operand,
  type Overload,
  scan,
  type Traits,
  UNBOUNDED,
} from "../overload.ts";
import {
  BOOL,
  BYTES,
  DOUBLE,
  DURATION,
  INT,
  listType,
  mapType,
  STRING,
  sameType,
  TIMESTAMP,
  type Type,
  UINT,
} from "../types.ts";
import { compare, equals, int64, type List, Opaque, show, sizeOf, Uint, type Value } from "../values.ts";

const ORDERINGS: readonly [string, (order: number) => boolean][] = [
  ["<", (order) => order < 0],
  ["<=", (order) => order <= 0],
  [">", (order) => order > 0],
  [">=", (order) => order >= 0],
];
const NUMBERS: readonly Type[] = [INT, UINT, DOUBLE];
export const ORDERED_TYPES: readonly Type[] = [...NUMBERS, BOOL, STRING, BYTES, DURATION, TIMESTAMP];

const divisor = (value: bigint) => (value === 0n ? fail("it divides by zero") : value);

const INTEGER_OPERATORS: readonly [string, (a: bigint, b: bigint) => bigint][] = [
  ["+", (a, b) => a + b],
  ["-", (a, b) => a - b],
  ["*", (a, b) => a * b],
  ["/", (a, b) => a / divisor(b)],
  // The remainder overflows where the quotient does.
  ["%", (a, b) => (b === -1n ? int64(-a) * 0n : a % divisor(b))],
];

function arithmetic(): Overload[] {
  const joins = bySize(
    (a, b) => scan(a + b),
    (a, b) => a + b,
  );
  const appends: Traits = { estimate: (a, b) => ({ cost: 1, size: a.size + b.size }) };
  return [
    ...INTEGER_OPERATORS.flatMap(([name, apply]) => [
      func(name, [INT, INT], INT, (a, b) => int64(apply(a, b))),
      func(name, [UINT, UINT], UINT, (a, b) => new Uint(apply(a.value, b.value))),
    ]),
    func("+", [DOUBLE, DOUBLE], DOUBLE, (a, b) => a + b),
    func("-", [DOUBLE, DOUBLE], DOUBLE, (a, b) => a - b),
    func("*", [DOUBLE, DOUBLE], DOUBLE, (a, b) => a * b),
    func("/", [DOUBLE, DOUBLE], DOUBLE, (a, b) => a / b),
    func("-", [INT], INT, (a) => int64(-a)),
    func("-", [DOUBLE], DOUBLE, (a) => -a),
    func("+", [STRING, STRING], STRING, (a, b) => a + b, joins),
    func("+", [BYTES, BYTES], BYTES, (a, b) => Buffer.concat([a, b]), joins),
    func("+", [listType(A), listType(A)], listType(A), (a, b, meter) => a.plus(b, meter), appends),
  ];
}

/** From 1.32 Kubernetes prices `==` of its own types apart, though not `!=`. */
function ownEqualityCost({ type: { name }, size, release }: Operand): number | undefined {
  if (release < 32) return undefined;
  if (name === "kubernetes.URL") return size < UNBOUNDED ? scan(size) : 1;
  if (name === "kubernetes.NamedFormat") return 7;
  return /^(?:net|kubernetes)\./.test(name) ? 1 : undefined;
}

function comparisons(): Overload[] {
  const shorter = bySize((a, b) => scan(Math.min(a, b)));
  const equality: Traits = {
    estimate: (a, b) => ({ cost: (sameType(a.type, b.type) && ownEqualityCost(b)) || scan(Math.min(a.size, b.size)) }),
    charge: ([a = null, b = null]) => (a instanceof Opaque ? 1 : scan(Math.min(sizeOf(a), sizeOf(b)))),
  };
  const pairs = ORDERED_TYPES.flatMap((left) =>
    (NUMBERS.includes(left) ? NUMBERS : [left]).map((right) => [left, right] as const),
  );
  return [
    func("==", [A, A], BOOL, equals, equality),
    func("!=", [A, A], BOOL, (a, b, meter) => !equals(a, b, meter), shorter),
    ...ORDERINGS.flatMap(([name, holds]) =>
      pairs.map((pair) => {
        const isText = pair[0] === STRING || pair[0] === BYTES;
        return func(name, pair, BOOL, (a, b) => holds(compare(a, b)), isText ? shorter : undefined);
      }),
    ),
  ];
}

/** The item at an index, which through `dyn` may be any whole number; `undefined` if it is out of range. */
export function itemAt(list: List, index: Value): Value | undefined {
  const number = index instanceof Uint ? index.value : index;
  if (typeof number !== "bigint" && !Number.isInteger(number)) fail(`${show(index)} is not an index`);
  const position = Number(number);
  return position >= 0 && position < list.size ? list.at(position) : undefined;
}

function readItem(list: List, index: Value): Value {
  const item = itemAt(list, index);
  return item === undefined ? fail(`a list of ${list.size} has no index ${show(index)}`) : item;
}

function containers(): Overload[] {
  const size = (value: Value) => BigInt(sizeOf(value));
  const holds = (value: Value, list: List, meter: Meter) => list.indexOf(value, meter) >= 0;
  return [
    func("[]", [listType(A), INT], A, readItem, { lenient: true }),
    func("[]", [mapType(A, B), A], B, (map, key) => map.get(key)),
    func(
      "in",
      [A, listType(A)],
      BOOL,
      holds,
      bySize((_, list) => list),
    ),
    func("in", [A, mapType(A, B)], BOOL, (key, map) => map.has(key)),
    ...[STRING, BYTES, listType(A), mapType(A, B)].flatMap((type: Type) => [
      func("size", [type], INT, size),
      method("size", [type], INT, size),
    ]),
  ];
}

export const operators: Library = () => [
  func("!", [BOOL], BOOL, (a) => !a),
  ...arithmetic(),
  ...comparisons(),
  ...containers(),
];
