/** A scalar as Go's yaml.v2 types it. An integer is a `bigint` beyond 2^53, and lies from -2^63 to 2^64-1. */
export type Scalar =
  | { readonly type: "null"; readonly value: null }
  | { readonly type: "bool"; readonly value: boolean }
  | { readonly type: "int"; readonly value: number | bigint }
  | { readonly type: "float"; readonly value: number }
  | { readonly type: "string"; readonly value: string };

const spellings = (words: string, scalar: Scalar) => words.split(" ").map((word) => [word, scalar] as const);

const WORDS = new Map<string, Scalar>([
  ["", { type: "null", value: null }],
  ...spellings("~ null Null NULL", { type: "null", value: null }),
  ...spellings("y Y yes Yes YES true True TRUE on On ON", { type: "bool", value: true }),
  ...spellings("n N no No NO false False FALSE off Off OFF", { type: "bool", value: false }),
  ...spellings(".inf .Inf .INF +.inf +.Inf +.INF", { type: "float", value: Number.POSITIVE_INFINITY }),
  ...spellings("-.inf -.Inf -.INF", { type: "float", value: Number.NEGATIVE_INFINITY }),
  ...spellings(".nan .NaN .NAN", { type: "float", value: Number.NaN }),
]);
const MAX_WORD_LENGTH = 5;

const SMALL_DECIMAL = /^(?:0|[1-9]\d{0,14})$/;
const INTEGER = /^([-+]?)(0x[\da-f]+|0b[01]+|0o?[0-7]+|0|[1-9]\d{0,19})$/i;
const FLOAT = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:e[-+]?\d+)?$/i;
const INT64_END = 2n ** 63n;

/** What a scalar without quotes or a tag stands for, unless that is its own text. */
export function resolveNonString(text: string): Scalar | undefined {
  const word = text.length <= MAX_WORD_LENGTH ? WORDS.get(text) : undefined;
  const first = text.charAt(0);
  if (word !== undefined || first > "9" || first < "+") return word;
  if (SMALL_DECIMAL.test(text)) return { type: "int", value: Number(text) };
  const digits = text.startsWith("._") ? text : text.replaceAll("_", "");
  return resolveInteger(digits) ?? resolveFloat(digits);
}

/** What a scalar without quotes or a tag stands for. */
export function resolvePlain(text: string): Scalar {
  return resolveNonString(text) ?? { type: "string", value: text };
}

function resolveInteger(text: string): Scalar | undefined {
  const [, sign, digits] = INTEGER.exec(text) ?? [];
  if (digits === undefined) return undefined;
  const size = BigInt(/^0\d/.test(digits) ? `0o${digits}` : digits);
  const value = sign === "-" ? -size : size;
  if (value < -INT64_END || value >= (sign === "" ? 2n * INT64_END : INT64_END)) return undefined;
  return { type: "int", value: Number.isSafeInteger(Number(value)) ? Number(value) : value };
}

function resolveFloat(text: string): Scalar | undefined {
  const value = FLOAT.test(text) ? Number(text) : Number.NaN;
  return Number.isFinite(value) ? { type: "float", value } : undefined;
}

/** What a scalar with a tag such as `!!int` stands for; `undefined` if its text cannot have that type. */
export function resolveTagged(text: string, tag: string): Scalar | undefined {
  if (tag === "!!binary") {
    const bytes = Buffer.from(text, "base64");
    const isBase64 = bytes.toString("base64").length === text.replace(/[\r\n]/g, "").length;
    return isBase64 ? { type: "string", value: bytes.toString() } : undefined;
  }
  if (!["!!null", "!!bool", "!!int", "!!float"].includes(tag)) return { type: "string", value: text };
  const scalar = resolvePlain(text);
  if (tag === "!!float" && scalar.type === "int") return { type: "float", value: Number(scalar.value) };
  return tag === `!!${scalar.type}` ? scalar : undefined;
}

/** A number as it reaches the API server: an exact integer if it is whole and fits 64 bits, or else a double. */
export function asSent(value: number | bigint): number | bigint {
  if (typeof value === "bigint") return value >= -INT64_END && value < INT64_END ? value : Number(value);
  if (value === 0) return 0;
  const size = Math.abs(value);
  return size > Number.MAX_SAFE_INTEGER && size < Number(INT64_END) ? BigInt(String(value)) : value;
}

/** A scalar as kubectl prints it to make a JSON key; `undefined` if it refuses to. */
export function asKey(scalar: Scalar): string | undefined {
  if (scalar.type === "null" || (scalar.type === "int" && scalar.value >= INT64_END)) return undefined;
  return scalar.type === "float" ? formatFloat32(scalar.value) : String(scalar.value);
}

/** The fewest digits that give the same 32-bit float, with an exponent where Go's `%g` has one. */
function formatFloat32(value: number): string {
  const single = Math.fround(value);
  if (Number.isNaN(single)) return ".nan";
  if (!Number.isFinite(single)) return single > 0 ? ".inf" : "-.inf";
  let decimals = 0;
  while (Math.fround(Number(single.toExponential(decimals))) !== single) decimals++;
  const scientific = single.toExponential(decimals);
  const exponent = Number(scientific.split("e")[1]);
  return exponent < -4 || exponent >= 6 ? scientific.replace(/e([-+])(\d)$/, "e$10$2") : String(Number(scientific));
}
