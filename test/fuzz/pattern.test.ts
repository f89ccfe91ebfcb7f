import fc from "fast-check";
import { RE2JS } from "re2js";
import { expect } from "vitest";
import { compilePattern } from "../../src/field/pattern.ts";
import { fuzz } from "../support/fuzz.ts";

const PARTS = [
  "a",
  "bc",
  "(",
  "(?:",
  ")",
  ")",
  "|",
  "*",
  "+",
  "?",
  "{3}",
  "{2,9}",
  "{4,}",
  "{0}",
  "[a)]",
  "[]{]",
  "\\(",
  "\\pL",
  "\\Q({2}\\E",
  "[[:alpha:]]",
  "^",
  ".",
];
const source = fc.string({ unit: fc.constantFrom(...PARTS), maxLength: 10 });

function inLibrary(text) {
  try {
    return RE2JS.compile(text);
  } catch {
    return undefined;
  }
}

fuzz(
  "a pattern has a fault exactly if it does not compile, and is no larger than twice its estimate",
  fc.property(source, (text) => {
    const [pattern, compiled] = [compilePattern(text), inLibrary(text)];
    expect(pattern.fault === undefined).toBe(compiled !== undefined);
    if (compiled) expect(compiled.programSize()).toBeLessThanOrEqual(2 * pattern.size.instructions);
  }),
  3000,
);
