import { expect, test } from "vitest";
import { parseIntegerJson } from "../../src/field/go-json.ts";

test.each(["4.0", "4e0", "4E+1", "-0.0"])("%s is no integer", (number) => {
  expect(Number.isInteger(parseIntegerJson(number))).toBe(false);
  expect(parseIntegerJson(number)).toBeTypeOf("number");
});

test("integers, and numbers inside strings, stay as they are", () => {
  const value = { "1.0": [-3, 0, 'a " 2.0 \\', "1e3"] };
  expect(parseIntegerJson(JSON.stringify(value))).toEqual(value);
});

test.each(["", "4.", "04.0", '"\\"'])("%j does not parse", (text) => {
  expect(parseIntegerJson(text)).toBeUndefined();
});
