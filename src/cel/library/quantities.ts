import { quote } from "../../field/problem.ts";
import { Quantity } from "../../field/quantity.ts";
import { fail } from "../faults.ts";
import { func, type Library, method, scans } from "../overload.ts";
import { BOOL, DOUBLE, INT, opaqueType, STRING } from "../types.ts";
import { Opaque } from "../values.ts";
import { orderMethods } from "./ordered.ts";

interface Amount {
  readonly quantity: Quantity;
  /** Whether Kubernetes holds it as a whole number, which goes by how it was spelt: `1.5k` is, `1000m` is not. */
  readonly whole: boolean;
}

export const QUANTITY = opaqueType<Opaque<Amount>>("kubernetes.Quantity");

const SPELLING = /^[+-]?0*(\d*)(?:\.(\d*))?(.*)$/;
const MAX_BINARY_DIGITS = new Map([
  ["Ki", 11],
  ["Mi", 8],
  ["Gi", 5],
  ["Ti", 2],
]);
const MAX_DECIMAL_DIGITS = 18;

function isSpeltWhole(text: string): boolean {
  const [, whole = "", fraction = "", suffix = ""] = SPELLING.exec(text) ?? [];
  const digits = Math.max(whole.length, 1) + fraction.length;
  if (suffix.endsWith("i")) return fraction === "" && digits <= (MAX_BINARY_DIGITS.get(suffix) ?? 0);
  // The last digit must count whole units.
  const lastDigit = Quantity.parseExactly(
    fraction === "" ? `1${suffix}` : `.${"1".padStart(fraction.length, "0")}${suffix}`,
  );
  return digits <= MAX_DECIMAL_DIGITS && lastDigit?.isWhole === true;
}

const boxed = (amount: Amount) => new Opaque(QUANTITY.name, amount, amount.quantity.nanos);

function parse(text: string): Opaque<Amount> {
  const quantity = Quantity.parseExactly(text) ?? fail(`${quote(text)} is not a quantity such as \`500m\` or \`2Gi\``);
  return boxed({ quantity, whole: isSpeltWhole(text) });
}

const isInteger = ({ quantity: { units }, whole }: Amount) => whole && BigInt.asIntN(64, units) === units;

function add(a: Amount, b: Amount, sign: 1 | -1): Opaque<Amount> {
  const whole = b.quantity.sign === 0 ? a.whole : b.whole && (a.whole || a.quantity.sign === 0);
  return boxed({ quantity: a.quantity.plus(b.quantity.times(sign)), whole });
}

function asInteger({ content }: Opaque<Amount>): bigint {
  return isInteger(content) ? content.quantity.units : fail("the quantity is not written as a 64-bit integer");
}

export const quantities: Library = () => [
  func("isQuantity", [STRING], BOOL, (text) => Quantity.parseExactly(text) !== undefined, scans),
  func("quantity", [STRING], QUANTITY, parse, scans),
  func("sign", [QUANTITY], INT, ({ content }) => BigInt(content.quantity.sign)),
  method("isInteger", [QUANTITY], BOOL, ({ content }) => isInteger(content)),
  method("asInteger", [QUANTITY], INT, asInteger),
  method("asApproximateFloat", [QUANTITY], DOUBLE, ({ content }) => content.quantity.toNumber()),
  ...orderMethods(QUANTITY, (a, b) => a.quantity.compare(b.quantity)),
  ...(
    [
      ["add", 1],
      ["sub", -1],
    ] as const
  ).flatMap(([name, sign]) => [
    method(name, [QUANTITY, QUANTITY], QUANTITY, (a, b) => add(a.content, b.content, sign)),
    method(name, [QUANTITY, INT], QUANTITY, (a, b) => add(a.content, { quantity: Quantity.of(b), whole: true }, sign)),
  ]),
];
