import { describe, expect, test } from "vitest";
import { isUnchanged } from "../../src/schema/ratchet.ts";
import { QUANTITY_PATTERN } from "../../src/schema/schema.ts";
import { validate } from "../../src/schema/validate.ts";
import { never } from "../../src/util/deadline.ts";
import {
  anything,
  arrayOf,
  causes,
  integer,
  keyedBy,
  kindWith,
  mapOf,
  objectOf,
  setOf,
  string,
} from "../support/schemas.ts";

const number = { type: "number" };
const short = { ...string, maxLength: 1 };
const either = [{ required: ["a"] }, { required: ["b"] }];
const amount = { "x-kubernetes-int-or-string": true, pattern: QUANTITY_PATTERN };
const resource = { type: "object", ...anything, "x-kubernetes-embedded-resource": true };
const pod = { apiVersion: "v1", kind: "Pod" };

const check = (schema, spec, old?, more?) =>
  causes(validate({ spec }, kindWith(schema, more), { old: old && { spec: old }, deadline: never }));

test.each([
  ["an integer is a number", number, 1],
  ["a large double is no integer", integer, 1e19, "spec TypeInvalid"],
  ["a wrong type is the only finding", { ...string, enum: ["a"] }, 1, "spec TypeInvalid"],
  ["a null item needs `nullable`", arrayOf(string), [null], "spec[0] TypeInvalid"],
  ["null matches no enum", { ...string, nullable: true, enum: [null] }, null, "spec NotSupported"],
  ["an enum converts the value", { ...number, enum: [1] }, 1.5],
  ["an enum compares by content", { ...anything, enum: [{ a: 1, b: 2 }] }, { b: 2, a: 1 }],
  ["lengths are in code points", short, "😀"],
  ["only a string's first failure counts", { ...short, pattern: "^x" }, "ab", "spec TooLong"],
  ["a pattern is not anchored", { ...string, pattern: "b" }, "abc"],
  ["a pattern does not backtrack", { ...string, pattern: "^(a+)+$" }, `${"a".repeat(100)}!`, "spec Invalid"],
  ["a quantity has its pattern", mapOf(amount), { a: "1.5Gi", b: "1e3", c: "4GB" }, "spec.c Invalid"],
  ["a bound is truncated for an integer", { ...number, minimum: 0.5 }, 0],
  ["a bound is exact for a fraction", { ...number, minimum: 0.5 }, 0.4, "spec Invalid"],
  ["an exclusive bound", { ...integer, maximum: 1, exclusiveMaximum: true }, 1, "spec Invalid"],
  ["the largest bound overflows", { ...integer, maximum: 2n ** 63n - 1n }, 0, "spec Invalid"],
  ["a small step refuses whole values", arrayOf({ ...number, multipleOf: 0.01 }), [0.25, 2], "spec[1] Invalid"],
  ["too many items", arrayOf(integer, { maxItems: 1 }), [1, 2], "spec TooMany"],
  ["too few entries", mapOf(integer, { minProperties: 1 }), {}, "spec Invalid"],
  ["a closed map", mapOf(false), { a: 1 }, "spec Invalid"],
  ["`required` takes no inherited key", objectOf({}, { required: ["toString"] }), {}, "spec.toString Required"],
  ["every branch of `allOf`", { ...anything, allOf: either }, {}, "spec.a Required", "spec.b Required"],
  ["the first branch on a tie", { ...anything, anyOf: either }, {}, "spec.a Required"],
  [
    "the branch that got furthest",
    { ...anything, anyOf: [either[0], { properties: { c: { enum: [1] } } }] },
    { c: 2 },
    "spec.c NotSupported",
  ],
  ["two branches of `oneOf`", { ...anything, oneOf: either }, { a: 1, b: 1 }, "spec Invalid"],
  ["`not`", { ...anything, not: either[0] }, { a: 1 }, "spec Invalid"],
  ["a format", { ...string, format: "ipv4" }, "a", "spec TypeInvalid"],
  ["a format without a type asks for a string", { ...anything, format: "ipv4" }, 1, "spec TypeInvalid"],
  ["a list for a formatted string is a warning", { ...string, format: "ipv4" }, [], "spec Invalid?"],
  ["so is an overflow of `int32`", { ...integer, format: "int32" }, 2 ** 31, "spec Invalid?"],
  ["so is a duration in days", { ...string, format: "duration" }, "2d", "spec Invalid?"],
  ["so is a time in lower case", { ...string, format: "date-time" }, "2020-01-01t00:00:00z", "spec Invalid?"],
  ["only the second occurrence in a set", setOf(anything), [1, "1", 1, 1], "spec[2] Duplicate"],
  [
    "an absent key is a value",
    keyedBy(["a", "b"], anything),
    [{ a: 1 }, { a: 1, b: 1 }, { a: 1 }],
    "spec[2] Duplicate",
  ],
  ["an embedded resource needs its type", resource, { kind: "a_b" }, "spec.apiVersion Required", "spec.kind Invalid"],
  [
    "its name is a path segment",
    arrayOf(resource),
    ["A b", "a/b"].map((name) => ({ ...pod, metadata: { name } })),
    "spec[1].metadata.name Invalid",
  ],
])("%s", (_, schema, spec, ...found) => expect(check(schema, spec)).toEqual(found));

test("scale paths lead to a count and to text", () => {
  const scale = { specReplicasPath: ".spec.a", statusReplicasPath: ".status.a", labelSelectorPath: ".spec.b" };
  expect(check(anything, { a: 0, b: "" }, undefined, { scale })).toEqual([]);
  expect(check(anything, { a: -1, b: 1 }, undefined, { scale })).toEqual(["spec.a Invalid", "spec.b Invalid"]);
});

describe("on update", () => {
  const pair = objectOf({ a: short, b: integer });
  const keyed = keyedBy(["b"], pair);
  test.each([
    ["an unchanged field is excused", pair, { a: "xx", b: 1 }, { a: "xx", b: 2 }],
    ["a changed one is not", pair, { a: "xx" }, { a: "yy" }, "spec.a TooLong"],
    ["a sibling brings `required` due", { ...pair, required: ["a"] }, { b: 1 }, { b: 2 }, "spec.a Required"],
    ["an unchanged list excuses its items", arrayOf(short), ["xx"], ["xx"]],
    ["a changed one excuses none", arrayOf(short), ["xx"], ["xx", "y"], "spec[0] TooLong"],
    ["items pair by key, in any order", keyed, [{ a: "xx", b: 1 }], [{ b: 2 }, { a: "xx", b: 1 }]],
    ["an item without its key never pairs", keyed, [{ a: "xx" }], [{ a: "xx" }], "spec[0].a TooLong"],
    ["a preserved field is never unchanged", { ...anything, required: ["a"] }, { b: 1 }, { b: 1 }, "spec.a Required"],
    [
      "a branch belongs to its node",
      { ...pair, allOf: [{ properties: { a: { enum: [], minLength: 2 } } }] },
      { a: "x", b: 1 },
      { a: "x", b: 2 },
      "spec.a Invalid",
    ],
    ["one old duplicate excuses all", mapOf(setOf(integer)), { a: [1, 1] }, { b: [2, 2] }],
    ["an embedded resource is never excused", resource, { kind: "Pod" }, { kind: "Pod" }, "spec.apiVersion Required"],
  ])("%s", (_, schema, old, spec, ...found) => expect(check(schema, spec, old)).toEqual(found));

  test("the root is never unchanged", () => {
    const schema = objectOf({ spec: pair }, { required: ["status"] });
    expect(check({}, {}, {}, { schema })).toEqual(["status Required"]);
  });

  test("the root's kind is never excused", () => {
    const definition = { style: "custom", schema: objectOf({ kind: { type: "string", enum: ["B"] } }) };
    const findings = validate({ kind: "A" }, definition, { old: { kind: "A" }, deadline: never });
    expect(findings).toMatchObject([{ path: ["kind"], reason: "FieldValueNotSupported" }]);
  });

  test("a field that is not paired follows its nearest paired ancestor", () => {
    const schema = objectOf({ same: arrayOf(pair), other: arrayOf(pair) });
    const [object, old] = [1, 2].map((b) => ({ same: [{ b: 0 }], other: [{ b: 0 }, { b }] }));
    const paths = [["same", 0, "b"], ["same", 0, "a"], ["other", 0, "b"], []];
    expect(paths.map((path) => isUnchanged(schema, object, old, path))).toEqual([true, true, false, false]);
  });
});
