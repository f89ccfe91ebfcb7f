import { expect, test } from "vitest";
import { checkText } from "../support/usher.ts";
import { website } from "../support/web.ts";
import { checkBy, closed, faultsIn, rootOf, widget } from "./support.ts";

const text = { type: "string" };
const SLOW = { pattern: "^(a+)+$", text: `${"a".repeat(100)}!` };
const tagged = (tag, more) => closed({ type: { const: tag }, ...more }, { required: ["type"] });
const volume = { oneOf: [tagged("disk", { size: { type: "integer" } }), tagged("nfs", { host: text })] };

/** The reference makes any schema an ordinary one. */
const ordinary = (spec) => rootOf({ $ref: "#/$defs/spec" }, { $defs: { spec, text } });

test.each([
  ["a type", closed({ a: text }), { a: 1 }, ["spec.a type"]],
  ["a type, and not its limits too", closed({ a: { ...text, enum: ["x"] } }), { a: 1 }, ["spec.a type"]],
  ["unknown fields", closed({ a: text }), { b: 1, "c/~é": 1 }, ["spec.b unknown-field", "spec[c/~é] unknown-field"]],
  ["missing fields", { required: ["a", "b"] }, {}, ["spec.a required", "spec.b required"]],
  ["a default", closed({ a: { default: 1 } }, { required: ["a"] }), {}, []],
  ["a null", closed({ a: text, b: { type: "null" } }, { required: ["b"] }), { a: null, b: null }, []],
  ["items", { items: { minimum: 2 } }, [2, 1, 0], ["spec[1] range", "spec[2] range"]],
  ["an exclusive bound", { exclusiveMinimum: 1 }, 1, ["spec range"]],
  ["an exclusive bound of draft 4", { minimum: 1, exclusiveMinimum: true }, 1, ["spec range"]],
  ["repeated items", { uniqueItems: true }, [1, 1], ["spec duplicate-item"]],
  ["a format", { format: "ipv4" }, "1.2", ["spec format"]],
  ["a pattern that backtracks", { pattern: SLOW.pattern }, SLOW.text, ["spec pattern"]],
  ["a pattern that RE2 lacks", { pattern: "^(?!a)" }, "a", []],
  ["a field called pattern", closed({ pattern: { const: { pattern: "a" } } }), { pattern: { pattern: "a" } }, []],
  [
    "patterns of keys",
    { patternProperties: { [SLOW.pattern]: { $ref: "#/$defs/text" } }, additionalProperties: false },
    { a: "", aa: 1, [SLOW.text]: "" },
    ["spec.aa type", `spec[${SLOW.text}] unknown-field`],
  ],
  ["names of keys", { propertyNames: { maxLength: 1 } }, { ab: 1 }, ["spec.ab length"]],
  ["a field that needs another", { dependentRequired: { a: ["b"] } }, { a: 1 }, ["spec.b required"]],
  [
    "dependencies of draft 7",
    { dependencies: { a: ["b"], c: { properties: { a: text } } } },
    { a: 1, c: 1 },
    ["spec.b required", "spec.a type"],
  ],
  ["a condition", JSON.parse('{"if":{"required":["a"]},"then":{"required":["b"]}}'), { a: 1 }, ["spec.b required"]],
  ["the branch that was meant", volume, { type: "nfs", host: 1 }, ["spec.host type"]],
  ["a branch that is met", volume, { type: "disk", size: 1 }, []],
  ["a type of no branch", { anyOf: [text, { type: "array" }] }, 1, ["spec type"]],
  ["a word of no branch", { anyOf: [{ const: "a" }, { const: "b" }] }, "c", ["spec enum"]],
  ["two branches", { oneOf: [text, { minLength: 1 }, { type: "array" }] }, "a", ["spec alternatives"]],
  ["a forbidden field", { properties: { a: false } }, { a: 1 }, ["spec.a alternatives"]],
])("one finding for each mistake: %s", async (_, spec, value, faults) => {
  expect(faultsIn(await checkBy(ordinary(spec), [widget(value)]))).toEqual(faults);
});

test("advice is the engine's", async () => {
  const { findings } = await checkBy(ordinary(closed({ size: text })), [widget({ sise: "" })]);
  expect(findings).toMatchObject([{ help: "did you mean `size`?" }]);
});

test("an integer beyond 2^53 is a number", async () => {
  const yaml = "{apiVersion: example.com/v1, kind: Widget, metadata: {name: a}, spec: 9223372036854775807}";
  expect((await checkBy(ordinary({ type: "integer" }), yaml)).summary).toMatchObject({ allowed: 1 });
});

test("an update may keep a faulty value", async () => {
  const schema = ordinary({ additionalProperties: { maximum: 1 } });
  const checked = await checkBy(schema, [widget({ a: 2, b: 3 })], { existing: [widget({ a: 2, b: 2 })] });
  expect(faultsIn(checked)).toEqual(["spec.b range"]);
});

test("references lead to other files, with or without an `$id`", async () => {
  const shared = { $id: "https://127.0.0.1/elsewhere.json", definitions: { a: { $ref: "#/definitions/b" }, b: text } };
  const schema = rootOf({ $ref: "../shared.json#/definitions/a" });
  const local = await checkBy(schema, [widget(1)], { files: { "shared.json": JSON.stringify(shared) } });
  expect(faultsIn(local)).toEqual(["spec type"]);
  const { url } = await website({ "/example.com/widget_v1.json": schema, "/shared.json": shared });
  expect(faultsIn(await checkText([widget(1)], { args: ["--schema-location", url] }))).toEqual(["spec type"]);
});

test("a reference may lead into a bare map of schemas", async () => {
  const files = { "example.com/parts.json": JSON.stringify({ name: { pattern: SLOW.pattern } }) };
  const checked = await checkBy(rootOf({ $ref: "parts.json#/name" }), [widget(SLOW.text)], { files });
  expect(faultsIn(checked)).toEqual(["spec pattern"]);
});

const doubling = Array.from({ length: 40 }, (_, i) => [i, { allOf: [0, 1].map(() => ({ $ref: `#/$defs/${i + 1}` })) }]);

test.each([
  ["a missing file", rootOf({ $ref: "none.json" }), "none.json, which does not exist"],
  ["a dangling reference", rootOf({ $ref: "#/none" }), "nothing at `#/none`"],
  ["a reference over http", rootOf({ $ref: "http://127.0.0.1/a.json" }), "only https"],
  ["a pattern in hiding", { $ref: "#/dependencies", dependencies: { pattern: [SLOW.pattern] } }, "nothing at"],
  ["a loop", { $ref: "#" }, "references loop"],
  ["exponential work", { $ref: "#/$defs/0", $defs: { ...Object.fromEntries(doubling), 40: {} } }, "too many steps"],
])("a schema with %s is never a pass", async (_, schema, message) => {
  const { status, results, stderr } = await checkBy(schema, [widget({})]);
  expect([status, results[0].verdict]).toEqual([2, "skipped"]);
  expect(stderr).toContain(message);
});

test("a downloaded schema cannot refer to a local file", async () => {
  const { url } = await website({ "/example.com/widget_v1.json": rootOf({ $ref: import.meta.url }) });
  const { status, stderr } = await checkText([widget(1)], { args: ["--schema-location", url] });
  expect([status, stderr]).toEqual([2, expect.stringContaining("refers to a local file")]);
});
