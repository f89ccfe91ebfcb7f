import { expect, test } from "vitest";
import { envsubst, UNKNOWN } from "../../src/sources/flux/envsubst.ts";
import { SUBSTITUTIONS, VARIABLES } from "./substitutions.ts";

function fill(text: string) {
  const faults: string[] = [];
  const lookup = (name) => (name === "SECRET" ? UNKNOWN : VARIABLES[name]);
  return { filled: envsubst(text, lookup, (start) => faults.push(start)), faults };
}

test.each(SUBSTITUTIONS)("%s gives %s", (text, filled) => expect(fill(text)).toEqual({ filled, faults: [] }));

test("a value that is not known stays a placeholder, whatever is done to it", () => {
  expect(fill("a.#{SECRET^^}.#{NONE:-#{SECRET}}".replaceAll("#", "$")).filled).toBe(
    "a.#{SECRET}.#{SECRET}".replaceAll("#", "$"),
  );
});

test.each(["{}", "{ A }", "{A-b}", "{A[0]}", "{A.b}", "{A/b}", "{A:-b", `{A:-${"${A:-".repeat(30)}`])(
  "Flux refuses $%s",
  (rest) => {
    expect(fill(`x $${rest}`).faults).toHaveLength(1);
  },
);
