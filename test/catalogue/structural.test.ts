import { expect, test } from "vitest";
import { asStructural } from "../../src/catalogue/structural.ts";
import { checkBy, closed, faultsIn, rootOf, widget } from "./support.ts";

const text = { type: "string" };
const either = { oneOf: [text, { type: "integer" }] };
const preserving = { "x-kubernetes-preserve-unknown-fields": true };

test.each([
  ["a closed object", closed({ a: text }), { b: 1 }, ["spec.b unknown-field"]],
  ["an open object", { type: "object", properties: { a: text } }, { b: { c: 1 } }, []],
  ["an object without properties", { type: "object" }, { b: 1 }, []],
  ["a value without a type", closed({ a: { description: "any" } }), { a: { b: [1] } }, []],
  ["a list without items", closed({ a: { type: "array" } }), { a: [{ b: 1 }] }, []],
  ["an open object that a converter closed", closed({ a: text }, preserving), { b: 1 }, []],
  ["int-or-string", closed({ a: either, b: either, c: either }), { a: 1, b: "1", c: true }, ["spec.c type"]],
  ["int-or-string or null", closed({ a: { oneOf: [...either.oneOf, { type: "null" }] } }), { a: null }, []],
  ["an optional null", closed({ a: { type: ["string", "null"] } }), { a: null }, []],
  ["a required null", closed({ a: { type: ["string", "null"] } }, { required: ["a"] }), { a: null }, []],
  ["a field called properties", closed({ properties: text, additionalProperties: false }), { properties: "" }, []],
  ["a required field with a default", closed({ a: { ...text, default: "x" } }, { required: ["a"] }), {}, []],
  [
    "a set",
    closed({ a: { type: "array", items: text, "x-kubernetes-list-type": "set" } }),
    { a: ["x", "x"] },
    ["spec.a[1] duplicate-item"],
  ],
  [
    "CEL over a default",
    closed({ a: { type: "integer", default: 5 } }, { "x-kubernetes-validations": [{ rule: "self.a < 5" }] }),
    {},
    ["spec cel/rule"],
  ],
])("the engine judges %s", async (_, spec, value, faults) => {
  expect(asStructural(rootOf(spec))).toBeDefined();
  expect(faultsIn(await checkBy(rootOf(spec), [widget(value)]))).toEqual(faults);
});

test.each([
  ["a reference", { $ref: "#" }],
  ["a constant", { type: "string", const: "a" }],
  ["two types", { type: ["string", "boolean"] }],
  ["typed branches", { oneOf: [text, { type: "object" }] }],
  ["closed branches", { type: "object", oneOf: [{ additionalProperties: false }, { required: ["a"] }] }],
  ["a numeric exclusive bound", { type: "number", exclusiveMinimum: 1 }],
  ["a lookahead", { type: "string", pattern: "^(?!a)" }],
])("a schema with %s is not structural", (_, spec) => {
  expect(asStructural(rootOf(spec))).toBeUndefined();
});

test("the root is closed only where the schema came from a CRD", async () => {
  const stray = [widget({}, { stray: 1 })];
  expect(faultsIn(await checkBy(rootOf(closed({})), stray))).toEqual(["stray unknown-field"]);
  expect(faultsIn(await checkBy(rootOf({ type: "object" }), stray))).toEqual([]);
});

test("no guess about status or scope denies an object", async () => {
  const schema = rootOf(closed({}), { "x-kubernetes-validations": [{ rule: "self.status.phase != 'x'" }] });
  schema.properties.status = closed({ phase: text }, { required: ["phase"] });
  const inBadNamespace = widget({}, { metadata: { name: "a", namespace: "No" } });
  const { summary } = await checkBy(schema, [widget({}, { status: {} }), inBadNamespace]);
  expect(summary).toMatchObject({ allowed: 2, warnings: 1 });
  const needsStatus = await checkBy({ ...schema, required: ["status"] }, [widget({}, { status: { phase: "a" } })]);
  expect(needsStatus.findings).toEqual([]);
});

test("a kind of an aggregated API may have a name that no custom resource can", async () => {
  const schema = rootOf(closed({}));
  const objects = [widget({}, { metadata: { name: "app:latest" } })];
  expect(faultsIn(await checkBy(schema, objects))).toEqual(["metadata.name metadata/name"]);
  schema.properties.metadata = closed({ name: text, uid: text });
  expect(asStructural(schema)).toBeDefined();
  expect(faultsIn(await checkBy(schema, objects))).toEqual([]);
});

test("a field that a newer CRD may have names the schema that lacks it", async () => {
  const { findings } = await checkBy(rootOf(closed({})), [widget({ monospace: true })]);
  expect(findings).toMatchObject([{ severity: "error", help: expect.stringContaining("widget_v1.json may be older") }]);
});

test("an update runs transition rules", async () => {
  const schema = rootOf(closed({ a: { ...text, "x-kubernetes-validations": [{ rule: "self == oldSelf" }] } }));
  const checked = await checkBy(schema, [widget({ a: "new" })], { existing: [widget({ a: "old" })] });
  expect(faultsIn(checked)).toEqual(["spec.a cel/rule"]);
});
