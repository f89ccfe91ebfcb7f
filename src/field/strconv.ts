// Numbers and booleans in text, as Go's `strconv` reads them.

const TRUE = ["1", "t", "T", "true", "True", "TRUE"];
const FALSE = ["0", "f", "F", "false", "False", "FALSE"];
const DECIMAL_INTEGER = /^[-+]?\d+$/;
const INTEGER = /^[-+]?(?:0[xX][\da-fA-F]+|0[oO]?[0-7]+|0[bB][01]+|0|[1-9]\d*)$/;
const DECIMAL = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?$/;
const HEXADECIMAL = /^([-+]?)0x([\da-f]*)(?:\.([\da-f]*))?p([-+]?\d+)$/i;
const MAX_LENGTH = 1000;

export function parseBoolean(text = ""): boolean | undefined {
  if (TRUE.includes(text)) return true;
  return FALSE.includes(text) ? false : undefined;
}

export const fitsIn = (bits: 32 | 64, value: number | bigint) => value >= -(2 ** (bits - 1)) && value < 2 ** (bits - 1);

/** In base 10, whatever it starts with. */
export function parseInteger(text = "", bits: 32 | 64 = 64): number | undefined {
  return DECIMAL_INTEGER.test(text) && fitsIn(bits, Number(text)) ? Number(text) : undefined;
}

/** An underscore may stand between two digits, or between a base's prefix and a digit. */
function withoutUnderscores(text: string): string {
  return text.replace(/^[-+]?0x/i.test(text) ? /(?<=[\da-fx])_(?=[\da-f])/gi : /(?<=[\dob])_(?=\d)/gi, "");
}

/** A 64-bit integer whose prefix selects its base: `0x1f`, `0o17`, `017`, `0b11`. */
export function isGoInteger(written: string): boolean {
  const text = withoutUnderscores(written);
  if (text.length > MAX_LENGTH || !INTEGER.test(text)) return false;
  const magnitude = BigInt(text.replace(/^[-+]/, "").replace(/^0(?=\d)/, "0o"));
  return magnitude < 2n ** 63n + (text.startsWith("-") ? 1n : 0n);
}

/** `NaN` and `Inf` parse; a number that overflows does not. */
export function parseGoFloat(written: string): number | undefined {
  if (/^nan$/i.test(written)) return Number.NaN;
  if (/^[-+]?inf(?:inity)?$/i.test(written)) return (written.startsWith("-") ? -1 : 1) * Number.POSITIVE_INFINITY;
  const text = withoutUnderscores(written);
  const [, sign, whole, fraction = "", exponent] = HEXADECIMAL.exec(text) ?? [];
  const magnitude = Number(`0x${whole}${fraction}`) * 2 ** (Number(exponent) - 4 * fraction.length);
  const value = DECIMAL.test(text) ? Number(text) : magnitude * (sign === "-" ? -1 : 1);
  return Number.isFinite(value) ? value : undefined;
}
