const SECOND = 1_000_000_000n;
const UNITS = new Map([
  ["ns", 1n],
  ["us", 1000n],
  ["µs", 1000n],
  ["μs", 1000n],
  ["ms", 1_000_000n],
  ["s", SECOND],
  ["m", 60n * SECOND],
  ["h", 3600n * SECOND],
]);
const TERM = /(\d*)(?:\.(\d*))?([^\d.]*)/y;
const LIMIT = 2n ** 63n;
/** Further decimals are below a nanosecond in every unit. */
const MAX_DECIMALS = 18;

/** A Go duration (`1h30m`, `1.5s`, `0`) in nanoseconds; `undefined` if it does not parse or fit 64 bits. */
export function parseDuration(text: string): bigint | undefined {
  const negative = text.startsWith("-");
  const body = negative || text.startsWith("+") ? text.slice(1) : text;
  if (body === "0") return 0n;
  if (body === "") return undefined;
  let total = 0n;
  for (TERM.lastIndex = 0; TERM.lastIndex < body.length; ) {
    const [, whole = "", fraction = "", name = ""] = TERM.exec(body) ?? [];
    const unit = UNITS.get(name);
    if (unit === undefined || whole + fraction === "" || Number(whole) > 1e19) return undefined;
    const decimals = fraction.slice(0, MAX_DECIMALS);
    total += BigInt(whole) * unit + (BigInt(decimals) * unit) / 10n ** BigInt(decimals.length);
  }
  if (negative) return total <= LIMIT ? -total : undefined;
  return total < LIMIT ? total : undefined;
}

/** `value / 10^places`, without trailing zeros. */
function decimal(value: bigint, places: number): string {
  const digits = String(value).padStart(places + 1, "0");
  const fraction = digits.slice(-places).replace(/0+$/, "");
  return digits.slice(0, -places) + (fraction && `.${fraction}`);
}

/** As Go prints a duration: `1h30m0s`, `1.5ms`. */
export function formatDuration(nanos: bigint): string {
  if (nanos < 0n) return `-${formatDuration(-nanos)}`;
  if (nanos === 0n) return "0s";
  if (nanos < 1000n) return `${nanos}ns`;
  if (nanos < 1_000_000n) return `${decimal(nanos, 3)}µs`;
  if (nanos < SECOND) return `${decimal(nanos, 6)}ms`;
  const minutes = nanos / (60n * SECOND);
  const seconds = `${decimal(nanos % (60n * SECOND), 9)}s`;
  if (minutes === 0n) return seconds;
  return minutes < 60n ? `${minutes}m${seconds}` : `${minutes / 60n}h${minutes % 60n}m${seconds}`;
}
