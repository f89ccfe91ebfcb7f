import { expect, test } from "vitest";
import { settle } from "../../src/admission/settle.ts";

const error = (rule, path = ["a"], reason = "FieldValueInvalid") => ({
  rule,
  path,
  reason,
  severity: "error",
  message: "",
  fix: {},
});
const stages = [[error("first")], [error("second")]];
const isFirst = ({ rule }) => rule === "first";
const shown = (reported, how) => settle(reported, how).findings.map(({ rule, severity }) => `${rule} ${severity}`);

test("a caveat about the field that a fault is due to applies to that fault", () => {
  const caveats = [{ applies: ({ path }) => path[0] === "volume", because: "" }];
  const mounts = [{ ...error("due", ["one"]), dueTo: ["volume"] }, error("apart", ["other"])];
  expect(shown([mounts], { caveats })).toEqual(["due warning", "apart error"]);
});

test.each([
  ["an error hides its repeat", {}, ["first error"]],
  ["one that is off does not", { levelOf: (found) => (isFirst(found) ? "off" : undefined) }, ["second error"]],
  ["nor one that is silenced", { isSilenced: isFirst }, ["second error"]],
  ["nor one that is set to warn", { levelOf: (found) => (isFirst(found) ? "warning" : undefined) }, ["second error"]],
  ["nor one under a caveat", { caveats: [{ applies: isFirst, because: "" }] }, ["second error"]],
  ["nor one that is dismissed", { caveats: [{ applies: isFirst, because: "", dismisses: true }] }, ["second error"]],
  ["two under one caveat are one warning", { caveats: [{ applies: () => true, because: "" }] }, ["first warning"]],
  [
    "a level comes after a caveat",
    { caveats: [{ applies: () => true, because: "" }], levelOf: () => "error" },
    ["first error"],
  ],
])("%s", (_, how, expected) => {
  expect(shown(stages, how)).toEqual(expected);
});

test.each([
  ["below a mistyped field", error("first", ["a"], "FieldValueTypeInvalid"), error("second", ["a", "b"])],
  ["of a misspelt field", error("first", ["imagee"], "UnknownField"), error("second", ["image"], "FieldValueRequired")],
])("a repeat %s surfaces once the first is silenced", (_, first, second) => {
  expect(shown([[first], [second]])).toEqual(["first error"]);
  expect(shown([[first], [second]], { isSilenced: isFirst })).toEqual(["second error"]);
});

test("a caveat gives its reason, and takes the fix", () => {
  const { verdict, findings } = settle([[error("first")]], {
    caveats: [{ applies: isFirst, because: "it may be so" }],
  });
  expect([verdict, findings[0].help, findings[0].fix]).toEqual(["allowed", "it may be so", undefined]);
});

test("what was not judged in full is denied or skipped, never allowed", () => {
  expect(settle(stages, { isIncomplete: true }).verdict).toBe("denied");
  expect(settle(stages, { isIncomplete: true, isSilenced: () => true })).toEqual({
    verdict: "skipped",
    findings: [],
    silenced: 2,
  });
});
