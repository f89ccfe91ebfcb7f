import { expect, test } from "vitest";
import { readQuickly } from "../../src/manifest/quick/reader.ts";

test("the signs of CEL and of patterns do not take a CRD off the quick path", () => {
  const rule = "has(self.a) && !self.b ? 1 : 0";
  const text = `rule: '${rule}'\npattern: ^[[:alpha:]]+(-a)?$\ndescription: why not?\nrequired: []\n`;
  expect(readQuickly(text)).toEqual({ rule, pattern: "^[[:alpha:]]+(-a)?$", description: "why not?", required: [] });
});

test.each([
  ["a:\n- b: 1\n  c: [x, {d: 'y'}]\n-\n- - on\n", { a: [{ b: 1, c: ["x", { d: "y" }] }, null, [true]] }],
  ["a: one\n  two\n\n  three # comment\n8080: x:y#z\n", { a: "one two\nthree", 8080: "x:y#z" }],
  ["a: |\n  x\n\n   y\n\nb: >-\n  x\n  y\n", { a: "x\n\n y\n", b: "x y" }],
  ["\"a b\": \"x\\n\\u00e9\\\n  y\n  z\"\r\nc: 'it''s'", { "a b": "x\néy z", c: "it's" }],
  ["a:\n- -\n- b\n", { a: [[null], "b"] }],
  ["# nothing\n", null],
])("%j is read quickly", (text, value) => expect(readQuickly(text)).toEqual(value));

test.each([
  "a: 1\na: 2\n",
  "a: &x 1\n",
  "a: !!str 1\n",
  "<<: {a: 1}\n",
  "__proto__: 1\n",
  "a: .inf\n",
  "a: b: c\n",
  "a:\n\tb: 1\n",
  "a: |\n  no last line feed",
  "a: [1\n",
  "- 1\n",
])("%j is left to the tree", (text) => expect(readQuickly(text)).toBeUndefined());
