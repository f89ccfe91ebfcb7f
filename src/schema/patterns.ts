// A schema's `pattern`. The few that nearly every CRD has are run natively, which spares most runs the loading of re2js.
import { compilePattern } from "../field/pattern.ts";

/** `QUANTITY_PATTERN`, in a form that is safe at any length. */
export const QUANTITY = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[KMGTPE]i|[numkMGTPE]|[eE][+-]?(?:\d+(?:\.\d*)?|\.\d+))?$/;

const LABEL = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
const SUBDOMAIN = String.raw`${LABEL}(\.${LABEL})*`;
const QUALIFIED_NAME = `(${SUBDOMAIN}/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])`;

/** They mean the same in JavaScript as in Go, and backtrack only linearly. */
export const NAME_PATTERNS: ReadonlyMap<string, RegExp> = new Map(
  [LABEL, SUBDOMAIN, QUALIFIED_NAME].map((form) => [`^${form}$`, new RegExp(`^${form}$`)]),
);

/** On a far longer text, backtracking would run out of stack. */
const MAX_NAME_LENGTH = 1024;

/** A pattern that does not compile is the CRD's fault, and refuses nothing. Nor does one past the budget. */
export function matchesPattern(pattern: string, text: string): boolean {
  const native = text.length <= MAX_NAME_LENGTH ? NAME_PATTERNS.get(pattern) : undefined;
  if (native) return native.test(text);
  return compilePattern(pattern).test(text) ?? true;
}
