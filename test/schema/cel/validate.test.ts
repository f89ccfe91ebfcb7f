import { describe, expect, test } from "vitest";
import { formatPath } from "../../../src/field/path.ts";
import { validateRules } from "../../../src/schema/cel/validate.ts";
import { never } from "../../../src/util/deadline.ts";

const ruled = (schema: object, ...rules) => ({
  ...schema,
  "x-kubernetes-validations": rules.map((rule) => (typeof rule === "string" ? { rule } : rule)),
});
const integer = { type: "integer" };
const object = (properties: object) => ({ type: "object", properties });
const list = (items: object, more = {}) => ({ type: "array", items, ...more });
const keyedList = (items: object) =>
  list(items, { "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["k"] });

const run = (spec: object, value, old?, options = {}) =>
  validateRules(
    object({ spec, other: integer }),
    { spec: value },
    { old: old === undefined ? old : { spec: old }, deadline: never, ...options },
  );
const found = (...args: Parameters<typeof run>) =>
  run(...args).map(({ rule, severity, path }) => `${severity} ${rule} ${formatPath(path)}`);

describe("running", () => {
  test("every rule runs for every value that is present and not null", () => {
    const map = { type: "object", additionalProperties: ruled(integer, "self > 0") };
    const spec = object({ items: list(ruled(integer, "self > 0", "self > 1")), map, absent: ruled(integer, "false") });
    expect(found(spec, { items: [0, null, 2], map: { constructor: 0 } })).toEqual([
      "error cel/rule spec.items[0]",
      "error cel/rule spec.items[0]",
      "error cel/rule spec.map.constructor",
    ]);
  });

  test("`fieldPath` and `reason` place and class a false rule, but not an error", () => {
    const entry = { fieldPath: ".labels['a.b']", reason: "FieldValueForbidden" };
    const schema = object({ n: integer, labels: { type: "object", additionalProperties: integer } });
    expect(run(ruled(schema, { ...entry, rule: "false" }, { ...entry, rule: "self.n > 0" }), {})).toMatchObject([
      { path: ["spec", "labels", "a.b"], reason: "FieldValueForbidden" },
      { path: ["spec"], reason: "FieldValueInvalid", rule: "cel/error" },
    ]);
  });

  test.each([
    ["the expression", { messageExpression: "'is ' + string(self)", message: "plain" }, "is 1"],
    ["the message if the expression fails", { messageExpression: "string(self / 0)", message: "plain" }, "plain"],
    ["the message if it is blank", { messageExpression: "' '", message: "plain" }, "plain"],
    ["the message if it has a line break", { messageExpression: "'a\\nb'", message: "plain" }, "plain"],
    ["the message if it is too long", { messageExpression: `'${"é".repeat(2561)}'`, message: "plain" }, "plain"],
    ["the rule itself at last", {}, expect.stringContaining("self < 0")],
  ])("the text is %s", (_, entry, message) => {
    expect(run(ruled(integer, { rule: "self < 0", ...entry }), 1)).toMatchObject([{ message }]);
  });

  test("the root sees its kind and name, and a part does not", () => {
    const schema = ruled(object({}), "self.kind == 'A' && self.metadata.name == 'b'");
    const rulesFor = (name: string, isPart = false) =>
      validateRules(schema, { kind: "A", metadata: { name } }, { deadline: never, isPart }).map(({ rule }) => rule);
    expect([rulesFor("b"), rulesFor("c"), rulesFor("b", true)]).toEqual([[], ["cel/rule"], ["cel/not-run"]]);
  });

  test("a rule that does not compile is one warning, and the others still run", () => {
    expect(found(list(ruled(integer, "self.size(", "self > 0")), [1, 0])).toEqual([
      "warning cel/not-run spec[0]",
      "error cel/rule spec[1]",
    ]);
  });

  test("rules that could see an unsound value rest", () => {
    const spec = ruled(object({ a: integer, b: ruled(integer, "self > 0") }), "self.a > 0");
    expect(found(spec, { b: 0 }, undefined, { unsound: [["spec", "a"]] })).toEqual(["error cel/rule spec.b"]);
  });
});

describe("transition rules", () => {
  const grows = object({ n: ruled(integer, "self >= oldSelf") });
  const optional = object({ n: ruled(integer, { rule: "self > oldSelf.orValue(5)", optionalOldSelf: true }) });
  const item = object({ k: integer, n: ruled(integer, "self == oldSelf") });
  test.each([
    ["rest on create", grows, { n: 1 }, undefined, []],
    ["rest when the field is added", grows, { n: 1 }, {}, []],
    ["rest when it was null", grows, { n: 1 }, { n: null }, []],
    ["rest when it is removed", grows, {}, { n: 1 }, []],
    ["run when it is paired", grows, { n: 1 }, { n: 2 }, ["error cel/rule spec.n"]],
    ["with `optionalOldSelf` run on create", optional, { n: 1 }, undefined, ["error cel/rule spec.n"]],
    ["with `optionalOldSelf` see the old value", optional, { n: 1 }, { n: 0 }, []],
    ["are never excused", optional, { n: 1 }, { n: 1 }, ["error cel/rule spec.n"]],
    [
      "pair items by key",
      keyedList(item),
      [
        { k: 2, n: 2 },
        { k: 1, n: 0 },
      ],
      [
        { k: 1, n: 1 },
        { k: 2, n: 2 },
      ],
      ["error cel/rule spec[1].n"],
    ],
  ])("%s", (_, spec, value, old, expected) => expect(found(spec, value, old)).toEqual(expected));
});

describe("ratcheting", () => {
  const positive = ruled(integer, "self > 0");
  test.each([
    [
      "an unchanged value is a warning",
      object({ a: positive, b: integer }),
      { a: 0, b: 1 },
      { a: 0 },
      "warning cel/rule spec.a",
    ],
    ["a changed one is an error", object({ a: positive }), { a: 0 }, { a: -1 }, "error cel/rule spec.a"],
    ["a new one is an error", object({ a: positive }), { a: 0 }, {}, "error cel/rule spec.a"],
    ["an item of an unchanged atomic list is a warning", list(positive), [0, 1], [0, 1], "warning cel/rule spec[0]"],
    ["an item of a changed atomic list is an error", list(positive), [0, 2], [0, 1], "error cel/rule spec[0]"],
    ["an evaluation error is never excused", ruled(integer, "1 / self > 0"), 0, 0, "error cel/error spec"],
  ])("%s", (_, spec, value, old, expected) => expect(found(spec, value, old)).toEqual([expected]));

  test("a rule on the root is never excused", () => {
    expect(validateRules(ruled(object({}), "false"), {}, { old: {}, deadline: never })).toMatchObject([
      { severity: "error" },
    ]);
  });
});

describe("budgets", () => {
  const nested = ruled(list(integer), "self.all(a, self.all(b, a + b >= 0))", "false");
  const zeros = (count: number) => Array(count).fill(0);
  test("past the limit of one rule, no more rules run", () => {
    expect(found(nested, zeros(200))).toEqual(["error cel/rule spec"]);
    expect(found(nested, zeros(700))).toEqual(["error cel/budget spec"]);
  });

  test("all of an object's rules share a budget", () => {
    const dear = list(ruled({ type: "string" }, "self.contains(self)"));
    const texts = (count: number) => Array(count).fill("a".repeat(9990));
    expect([found(dear, texts(10)), found(dear, texts(12))]).toEqual([[], ["error cel/budget spec[10]"]]);
  });

  test("a deadline that has passed is no verdict on the object", () => {
    expect(found(nested, [0], undefined, { deadline: () => true })).toEqual(["warning cel/not-run spec"]);
  });
});
