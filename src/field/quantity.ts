type Family = "binary" | "decimal" | "exponent";

/** The most digits, and the largest exponent. No real amount comes near, and an exponent is expanded. */
export const QUANTITY_LIMIT = 1000;

const NANO = 1_000_000_000n;
const MAX_BINARY = (2n ** 63n - 1n) * NANO;
const DECIMAL_SUFFIXES = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
const BINARY_SUFFIXES = ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
const NUMBER = /^([+-]?)(\d*)(?:\.(\d*))?/;
const EXPONENT = /^[eE][+-]?\d+$/;

const MAX_CACHED = 4096;
const parsed = new Map<string, Quantity>();

function divideAwayFromZero(value: bigint, divisor: bigint): bigint {
  return (value + (value < 0n ? 1n - divisor : divisor - 1n)) / divisor;
}

/** The suffix's family, and its power of 1024 (binary) or of 10. */
function readSuffix(suffix: string): [Family, number] | undefined {
  const decimal = DECIMAL_SUFFIXES.indexOf(suffix);
  if (decimal >= 0) return ["decimal", decimal * 3 - 9];
  const binary = BINARY_SUFFIXES.indexOf(suffix);
  if (binary >= 0) return ["binary", binary];
  const power = EXPONENT.test(suffix) ? Number(suffix.slice(1)) : Number.NaN;
  return Math.abs(power) <= QUANTITY_LIMIT ? ["exponent", power] : undefined;
}

/** Whether a text that does not parse is past our limit, whatever Kubernetes would make of it. */
export function isOversized(text: string): boolean {
  const [number = ""] = NUMBER.exec(text) ?? [];
  return number.length > QUANTITY_LIMIT || EXPONENT.test(text.slice(number.length));
}

/** An amount of a resource, such as `500m` or `1.5Gi`: exact to a billionth, as in Kubernetes. */
export class Quantity {
  static readonly zero = new Quantity(0n);

  readonly nanos: bigint;
  private readonly family: Family;
  /** Set from the start where Kubernetes takes the text as written for canonical, and prints it unchanged. */
  private spelling: string | undefined;

  constructor(nanos: bigint, family: Family = "decimal", spelling?: string) {
    this.nanos = nanos;
    this.family = family;
    this.spelling = spelling;
  }

  static of(units: number | bigint): Quantity {
    return new Quantity(BigInt(units) * NANO);
  }

  /** Reads a field's value, whose outer spaces Kubernetes drops. */
  static parse(value: string | number | bigint): Quantity | undefined {
    const text = typeof value === "string" ? value : String(value);
    let quantity = parsed.get(text);
    if (quantity === undefined) {
      quantity = Quantity.parseExactly(text.trim());
      if (parsed.size >= MAX_CACHED) parsed.clear();
      if (quantity && text.length < 32) parsed.set(text, quantity);
    }
    return quantity;
  }

  static parseExactly(text: string): Quantity | undefined {
    const [number = "", sign, whole = "", fraction = ""] = NUMBER.exec(text) ?? [];
    const suffix = readSuffix(text.slice(number.length));
    if (text === "" || !suffix || whole.length + fraction.length > QUANTITY_LIMIT) return undefined;
    const [family, power] = suffix;
    const digits = (whole.replace(/^0+/, "") || "0") + fraction;
    const scale = (family === "binary" ? 0 : power) - fraction.length;
    let nanos = BigInt(digits) * (family === "binary" ? 1024n ** BigInt(power) : 1n);
    if (scale >= -9) nanos *= 10n ** BigInt(scale + 9);
    else nanos = divideAwayFromZero(nanos, 10n ** BigInt(-9 - scale));
    if (family === "binary" && nanos > MAX_BINARY) nanos = MAX_BINARY;
    const kept =
      family !== "binary" && scale >= -9 && scale % 3 === 0 && digits.length <= 18 && !/^0|000$/.test(digits);
    return new Quantity(sign === "-" ? -nanos : nanos, family, kept ? text : undefined);
  }

  get sign(): -1 | 0 | 1 {
    return this.compare(Quantity.zero);
  }

  get isWhole(): boolean {
    return this.nanos % NANO === 0n;
  }

  /** Whole units, rounded away from zero. */
  get units(): bigint {
    return divideAwayFromZero(this.nanos, NANO);
  }

  /** Thousandths, rounded away from zero. */
  get millis(): bigint {
    return divideAwayFromZero(this.nanos, 1_000_000n);
  }

  compare(other: Quantity): -1 | 0 | 1 {
    if (this.nanos === other.nanos) return 0;
    return this.nanos < other.nanos ? -1 : 1;
  }

  plus(other: Quantity): Quantity {
    return new Quantity(this.nanos + other.nanos, this.nanos === 0n ? other.family : this.family);
  }

  minus(other: Quantity): Quantity {
    return this.plus(other.times(-1));
  }

  times(count: number | bigint): Quantity {
    return new Quantity(this.nanos * BigInt(count), this.family);
  }

  /** As a resource list stores it. */
  roundedToMillis(): Quantity {
    return this.nanos % 1_000_000n === 0n ? this : new Quantity(this.millis * 1_000_000n, this.family);
  }

  toNumber(): number {
    return Number(`${this.nanos}e-9`);
  }

  /** The canonical spelling: the largest suffix of its family that leaves an integer. */
  toString(): string {
    if (this.nanos === 0n) return "0";
    this.spelling ??= this.spell();
    return this.spelling;
  }

  private spell(): string {
    const binary = this.family === "binary" && this.isWhole && (this.units >= 1024n || this.units <= -1024n);
    const [base, suffixes] = binary ? [1024n, BINARY_SUFFIXES] : [1000n, DECIMAL_SUFFIXES];
    const lastStep = this.family === "exponent" ? Number.POSITIVE_INFINITY : suffixes.length - 1;
    let mantissa = binary ? this.units : this.nanos;
    let step = 0;
    for (; step < lastStep && mantissa % base === 0n; step++) mantissa /= base;
    if (this.family !== "exponent") return `${mantissa}${suffixes[step]}`;
    return step === 3 ? `${mantissa}` : `${mantissa}e${step * 3 - 9}`;
  }
}
