const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const FLOAT = /^-?\d+[.eE]/;

/**
 * JSON in an annotation, for a Go type whose numbers are all integers; `undefined` if it does not parse. Go takes
 * neither `4.0` nor `4e0` for an integer, so such a number comes out as a fraction.
 */
export function parseIntegerJson(text: string): unknown {
  try {
    // The pattern is linear only on valid JSON.
    JSON.parse(text);
    return JSON.parse(text.replace(STRING_OR_NUMBER, (token) => (FLOAT.test(token) ? "0.5" : token)));
  } catch {
    return undefined;
  }
}
