import { formatDuration } from "../field/duration.ts";
import { quote } from "../field/problem.ts";
import { fail, Halt } from "./faults.ts";
import type { Meter } from "./meter.ts";
import { compareText, countCodePoints } from "./text.ts";

/** A `bigint` is an `int`, a `number` is a `double`, and a `Uint8Array` is `bytes`. */
export type Value = null | boolean | bigint | number | string | Uint8Array | Boxed;

/** A value that JavaScript has no type for. */
export abstract class Boxed {
  abstract get typeName(): string;
  abstract equals(other: Value, meter: Meter): boolean;
}

export class Uint extends Boxed {
  readonly value: bigint;

  constructor(value: bigint) {
    super();
    this.value = BigInt.asUintN(64, value) === value ? value : fail("the result does not fit an unsigned integer");
  }

  get typeName() {
    return "uint";
  }

  equals(other: Value): boolean {
    return compareNumbers(this, other) === 0;
  }
}

export const int64 = (value: bigint) =>
  BigInt.asIntN(64, value) === value ? value : fail("the result does not fit a 64-bit integer");

export const SECOND = 1_000_000_000n;

export class Duration extends Boxed {
  readonly nanos: bigint;

  constructor(nanos: bigint) {
    super();
    this.nanos = BigInt.asIntN(64, nanos) === nanos ? nanos : fail("the duration is longer than 292 years");
  }

  get typeName() {
    return "google.protobuf.Duration";
  }

  equals(other: Value): boolean {
    return other instanceof Duration && other.nanos === this.nanos;
  }
}

export const YEAR_1 = -62_135_596_800n * SECOND;
const YEAR_10000 = 253_402_300_800n * SECOND;

export class Timestamp extends Boxed {
  /** Since 1970. */
  readonly nanos: bigint;
  /** Minutes east of UTC, as it was written. Only `string()` shows it. */
  readonly offset: number;

  constructor(nanos: bigint, offset = 0) {
    super();
    this.nanos = nanos >= YEAR_1 && nanos < YEAR_10000 ? nanos : fail("the time is outside the years 1 to 9999");
    this.offset = offset;
  }

  get typeName() {
    return "google.protobuf.Timestamp";
  }

  equals(other: Value): boolean {
    return other instanceof Timestamp && other.nanos === this.nanos;
  }
}

export class TypeValue extends Boxed {
  readonly name: string;

  constructor(name: string) {
    super();
    this.name = name;
  }

  get typeName() {
    return "type";
  }

  equals(other: Value): boolean {
    return other instanceof TypeValue && other.name === this.name;
  }
}

export class Optional extends Boxed {
  readonly value: Value | undefined;

  constructor(value?: Value) {
    super();
    this.value = value;
  }

  get typeName() {
    return "optional_type";
  }

  equals(other: Value, meter: Meter): boolean {
    if (!(other instanceof Optional)) return false;
    if (this.value === undefined || other.value === undefined) return this.value === other.value;
    return equals(this.value, other.value, meter);
  }
}

/** A library's own value, such as an IP address. Two are equal when their types and identities are. */
export class Opaque<T> extends Boxed {
  readonly typeName: string;
  readonly content: T;
  private readonly identity: string | bigint;

  constructor(typeName: string, content: T, identity: string | bigint) {
    super();
    this.typeName = typeName;
    this.content = content;
    this.identity = identity;
  }

  equals(other: Value, meter: Meter): boolean {
    return other instanceof Opaque && other.typeName === this.typeName && equals(this.identity, other.identity, meter);
  }
}

const MAX_LIST_LENGTH = 2 ** 32;

/** Items are produced when they are read, so neither wrapping nor joining lists copies them. */
export class List extends Boxed {
  readonly size: number;
  /** The index must be in range. */
  readonly at: (index: number) => Value;

  constructor(size: number, at: (index: number) => Value) {
    super();
    if (size > MAX_LIST_LENGTH) throw new Halt("memory");
    this.size = size;
    this.at = at;
  }

  static of(items: readonly Value[]): List {
    return new List(items.length, (index) => items[index] ?? null);
  }

  get typeName() {
    return "list";
  }

  get isZero(): boolean {
    return this.size === 0;
  }

  *items(meter: Meter): Iterable<Value> {
    for (let index = 0; index < this.size; index++) {
      meter.work(1);
      yield this.at(index);
    }
  }

  indexOf(value: Value, meter: Meter): number {
    for (let index = 0; index < this.size; index++) if (equals(value, this.at(index), meter)) return index;
    return -1;
  }

  equals(other: Value, meter: Meter): boolean {
    if (!(other instanceof List) || other.size !== this.size) return false;
    for (let index = 0; index < this.size; index++) if (!equals(this.at(index), other.at(index), meter)) return false;
    return true;
  }

  plus(other: List, meter: Meter): List {
    return new List(this.size + other.size, (index) => {
      meter.work(1);
      return index < this.size ? this.at(index) : other.at(index - this.size);
    });
  }
}

/** A map, or an object: when a rule runs, they are one type. */
export abstract class Mapping extends Boxed {
  abstract keys(): readonly Value[];
  abstract find(key: Value): Value | undefined;

  get typeName(): string {
    return "map";
  }

  get size(): number {
    return this.keys().length;
  }

  get isZero(): boolean {
    return this.size === 0;
  }

  has(key: Value): boolean {
    return this.find(key) !== undefined;
  }

  get(key: Value): Value {
    const value = this.find(key);
    return value === undefined ? fail(`${show(key)} is not set`) : value;
  }

  equals(other: Value, meter: Meter): boolean {
    if (!(other instanceof Mapping) || other.size !== this.size) return false;
    return this.keys().every((key) => other.has(key) && equals(this.get(key), other.get(key), meter));
  }
}

export function typeNameOf(value: Value): string {
  switch (typeof value) {
    case "string":
      return "string";
    case "bigint":
      return "int";
    case "boolean":
      return "bool";
    case "number":
      return "double";
    default:
      if (value === null) return "null_type";
      return value instanceof Boxed ? value.typeName : "bytes";
  }
}

/** A value, for a message. */
export function show(value: Value): string {
  if (value instanceof Uint) return quote(value.value);
  if (value instanceof Duration) return quote(formatDuration(value.nanos));
  return typeof value === "object" && value !== null
    ? `a value of type ${quote(typeNameOf(value))}`
    : quote(`${value}`);
}

/** As the cost model sees it: 1 for what has no size. */
export function sizeOf(value: Value): number {
  if (typeof value === "string") return countCodePoints(value);
  if (typeof value !== "object") return 1;
  if (value instanceof List || value instanceof Mapping) return value.size;
  if (value instanceof Optional && value.value !== undefined) return sizeOf(value.value);
  return value instanceof Uint8Array ? value.length : 1;
}

/** `NaN` if either is `NaN`, and `undefined` if either is no number. Beside a double, an integer is rounded. */
function compareNumbers(left: Value, right: Value): number | undefined {
  const a = left instanceof Uint ? left.value : left;
  const b = right instanceof Uint ? right.value : right;
  if (typeof a === "bigint" && typeof b === "bigint") return a === b ? 0 : a < b ? -1 : 1;
  if ((typeof a !== "bigint" && typeof a !== "number") || (typeof b !== "bigint" && typeof b !== "number")) return;
  return Number(a) === Number(b) ? 0 : Math.sign(Number(a) - Number(b));
}

/** The left operand decides, which matters for Kubernetes' sets and keyed lists. */
export function equals(left: Value, right: Value, meter: Meter): boolean {
  meter.work(typeof left === "string" || left instanceof Uint8Array ? 1 + left.length / 64 : 1);
  if (typeof left === "bigint" || typeof left === "number") return left === right || compareNumbers(left, right) === 0;
  if (typeof left !== "object" || left === null) return left === right;
  if (left instanceof Boxed) return left.equals(right, meter);
  return right instanceof Uint8Array && Buffer.compare(left, right) === 0;
}

/** -1, 0 or 1. Values that have no order between them are an error. */
export function compare(left: Value, right: Value): number {
  const order = compareNumbers(left, right);
  if (order !== undefined) return Number.isNaN(order) ? fail("`NaN` has no order") : order;
  if (typeof left === "string" && typeof right === "string") return compareText(left, right);
  if (typeof left === "boolean" && typeof right === "boolean") return Number(left) - Number(right);
  if (left instanceof Uint8Array && right instanceof Uint8Array) return Buffer.compare(left, right);
  if (left instanceof Duration && right instanceof Duration) return compare(left.nanos, right.nanos);
  if (left instanceof Timestamp && right instanceof Timestamp) return compare(left.nanos, right.nanos);
  return fail(`${show(left)} and ${show(right)} have no order between them`);
}
