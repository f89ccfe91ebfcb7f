import { describe, expect, test } from "vitest";
import { kubernetesTable } from "../../src/packs/kubernetes/table.ts";
import { conform, dropMistyped } from "../../src/schema/conform.ts";
import { decode } from "../../src/schema/decode.ts";
import { OBJECT_META } from "../../src/schema/object-meta.ts";
import { QUANTITY_PATTERN } from "../../src/schema/schema.ts";
import { clone } from "../../src/util/json.ts";
import { anything, arrayOf, causes, integer, kindWith, mapOf, objectOf, string } from "../support/schemas.ts";

const int32 = { type: "integer", format: "int32" };
const quantity = { "x-usher-quantity": true };
const intOrString = { "x-kubernetes-int-or-string": true };
const builtIn = (spec: object, more = {}) => kindWith(spec, { style: "built-in", ...more });

function decodesTo(definition, given, expected, found = []) {
  const object = { spec: given };
  expect(causes(decode(object, definition).findings)).toEqual(found);
  expect(object.spec).toEqual(expected);
  const again = clone(object);
  expect(decode(again, definition).findings).toEqual([]);
  expect(again).toEqual(object);
}

describe("a custom resource", () => {
  const one = { ...integer, default: 1 };
  const resource = { type: "object", ...anything, "x-kubernetes-embedded-resource": true };
  test.each([
    ["loses unknown fields, even null ones", objectOf({}), { a: null }, {}, ["spec.a UnknownField"]],
    ["keeps preserved fields whole", anything, { a: { b: null } }, { a: { b: null } }],
    ["keeps the items of a preserved list", arrayOf(objectOf({}), anything), [{ a: 1 }], [{ a: 1 }]],
    [
      "is pruned again in a declared property",
      objectOf({ a: objectOf({}) }, anything),
      { a: { b: 1 } },
      { a: {} },
      ["spec.a.b UnknownField"],
    ],
    [
      "has no schema under `additionalProperties: true`",
      mapOf(true),
      { a: { b: 1 }, c: 1 },
      { a: {}, c: 1 },
      ["spec.a.b UnknownField"],
    ],
    ["gets defaults inside a default", objectOf({ a: objectOf({ b: one }, { default: {} }) }), {}, { a: { b: 1 } }],
    ["gets none under an absent parent", objectOf({ a: objectOf({ b: one }) }), {}, {}],
    ["keeps a zero", objectOf({ a: one }), { a: 0 }, { a: 0 }],
    ["drops or defaults a null", objectOf({ a: one, b: integer }), { a: null, b: null }, { a: 1 }],
    ["keeps a nullable null", objectOf({ a: { ...one, nullable: true } }), { a: null }, { a: null }],
    ["defaults a null item", arrayOf(one), [null], [1]],
    ["keeps a null item that has no default", arrayOf(integer), [null], [null]],
    [
      "has typed embedded metadata",
      resource,
      { metadata: { labels: { a: null }, x: 1 } },
      { metadata: { labels: { a: "" } } },
      ["spec.metadata.x UnknownField"],
    ],
  ])("%s", (_, schema, given, expected, found) => decodesTo(kindWith(schema), given, expected, found));

  test("shares no default with its schema", () => {
    const schema = arrayOf(integer, { default: [1] });
    const object = {};
    decode(object, kindWith(schema));
    expect(object.spec).toEqual([1]);
    expect(object.spec).not.toBe(schema.default);
  });

  test("takes `__proto__` and `constructor` for ordinary keys", () => {
    const schema = objectOf(JSON.parse('{"__proto__": {"type": "integer", "default": 1}}'));
    const object = { spec: { constructor: 1 } };
    expect(causes(decode(object, kindWith(schema)).findings)).toEqual(["spec.constructor UnknownField"]);
    expect(Object.entries(object.spec)).toEqual([["__proto__", 1]]);
  });
});

describe("a built-in object", () => {
  test.each([
    [
      "reads null as absent or as zero",
      objectOf({ a: string, b: arrayOf(objectOf({})), c: mapOf(string) }),
      { a: null, b: [null], c: { k: null } },
      { b: [{}], c: { k: "" } },
    ],
    ["keeps indexes when an item is mistyped", arrayOf(string), [{}, "b"], ["", "b"], ["spec[0] TypeInvalid"]],
    ["holds what a quoted number stands for", int32, "2", 2, ["spec TypeInvalid"]],
    ["holds what a bare word stands for", arrayOf(string), "a, b", ["a", "b"], ["spec TypeInvalid"]],
    ["holds no correction that is too wide", int32, "3000000000", undefined, ["spec TypeInvalid"]],
    ["holds no correction that has a format", { ...string, format: "byte" }, 123, undefined, ["spec TypeInvalid"]],
    [
      "has integers of 32 bits",
      mapOf(int32),
      { a: 2 ** 31 - 1, b: 2 ** 31, c: 1.5 },
      { a: 2 ** 31 - 1, c: 2 },
      ["spec.b TypeInvalid", "spec.c TypeInvalid"],
    ],
    [
      "has integers of 64 bits",
      mapOf(integer),
      { a: 2n ** 63n - 1n, b: 1e19 },
      { a: 2n ** 63n - 1n },
      ["spec.b TypeInvalid"],
    ],
    [
      "has an int-or-string of 32 bits",
      mapOf(intOrString),
      { a: "1%", b: 2 ** 31 },
      { a: "1%" },
      ["spec.b TypeInvalid"],
    ],
    [
      "reads bytes across lines",
      mapOf({ ...string, format: "byte" }),
      { a: "YW\nJj", b: "YQ" },
      { a: "YW\nJj" },
      ["spec.b TypeInvalid"],
    ],
    [
      "needs a zone in a time",
      { ...string, format: "date-time" },
      "2020-01-01T00:00:00",
      undefined,
      ["spec TypeInvalid"],
    ],
    [
      "rounds a resource list",
      mapOf(quantity),
      { a: 0.0001, b: "1.5Gi", c: "4GB" },
      { a: "1m", b: "1536Mi" },
      ["spec.c Invalid"],
    ],
    ["does not round another quantity", quantity, 0.0001, "100u"],
  ])("%s", (_, schema, given, expected, found) => decodesTo(builtIn(schema), given, expected, found));

  test.each([
    [{ minor: 34, assumed: true }, ["spec.added UnknownField?", "spec.gone UnknownField"]],
    [{ minor: 34, assumed: false }, ["spec.added UnknownField", "spec.gone UnknownField"]],
    [{ minor: 35, assumed: false }, ["spec.gone UnknownField"]],
    [{ minor: 31, assumed: false }, ["spec.added UnknownField"]],
  ])("has the fields of release %o", (release, found) => {
    const schema = objectOf({ added: { ...string, "x-usher-since": 35 }, gone: { ...string, "x-usher-until": 31 } });
    expect(causes(decode({ spec: { added: "", gone: "" } }, builtIn(schema, { release })).findings)).toEqual(found);
  });

  test("has the metadata that custom resources have", () => {
    const facts = (schema) =>
      JSON.parse(JSON.stringify(schema, (key, value) => (key.includes("patch") ? undefined : value)));
    const pod = kubernetesTable.schemaOf(kubernetesTable.kinds().find(({ kind }) => kind === "Pod"));
    expect(OBJECT_META).toEqual(facts(pod.properties.metadata));
  });
});

test.each([
  ["custom", ["metadata.name TypeInvalid"]],
  ["built-in", ["metadata.name TypeInvalid"]],
  ["configuration", []],
])("without a schema, a %s object keeps all but mistyped metadata", (style, found) => {
  const object = { metadata: { name: 1 }, a: { b: [null] } };
  expect(causes(decode(object, kindWith({}, { style, schema: anything })).findings)).toEqual(found);
  expect(object.a).toEqual({ b: [null] });
});

describe("advice", () => {
  const schema = objectOf({
    replicas: integer,
    paused: { type: "boolean" },
    args: arrayOf(string),
    template: objectOf({ pod: objectOf({ volumes: arrayOf(string) }), image: string }),
  });
  const first = (spec, more = {}) => decode({ spec }, builtIn(schema, more)).findings[0];

  test.each([
    [{ replica: 1 }, "`replicas`"],
    [{ image: "a" }, "under `template`"],
    [{ volumes: [] }, "under `template.pod`"],
    [{ template: { replicas: 1 } }, "one level up"],
  ])("says where %j belongs", (spec, help) => expect(first(spec).help).toContain(help));

  test.each([
    [{ Replicas: 1 }, { replace: "key", text: '"replicas"' }],
    [{ Replicas: 1, replicas: 2 }, undefined],
    [{ replicas: "3" }, { replace: "value", text: "3" }],
    [{ replicas: "010" }, undefined],
    [{ paused: "true" }, { replace: "value", text: "true" }],
    [{ template: { image: 1.5 } }, { replace: "value", text: '"1.5"' }],
    [{ args: "a" }, { replace: "value", text: '["a"]' }],
    [{ args: "a, b" }, undefined],
    [{ args: "sleep 10" }, undefined],
  ])("corrects %j only where that is certain", (spec, fix) => expect(first(spec).fix).toEqual(fix));

  test.each([{ template: { image: 31337 } }, { args: "31337,a" }, { replicas: "31337" }, 31337])(
    "never says the secret in %j",
    (spec) => {
      const { message, help } = first(spec, { secretPaths: [["spec"]] });
      expect(`${message} ${help}`).not.toContain("31337");
    },
  );
});

describe("what webhooks and rules see", () => {
  const amount = { ...intOrString, pattern: QUANTITY_PATTERN };
  const schema = objectOf({ a: int32, b: arrayOf(objectOf({})), c: amount, d: objectOf({}), e: string });

  test("a webhook gets no mistyped value, but null items and any number for a quantity", () => {
    const object = { spec: { a: "1", b: [null, 1], c: 0.5 } };
    expect(causes(dropMistyped(object, kindWith(schema)))).toEqual(["spec.a TypeInvalid", "spec.b[1] TypeInvalid"]);
    expect(object.spec).toEqual({ a: 1, b: [null, {}], c: 0.5 });
  });

  test("a rule gets a copy that shares what is sound", () => {
    const object = { metadata: { name: 1 }, spec: { a: 2n ** 60n, b: [null, 1], d: {}, e: null, other: 1 } };
    const before = clone(object);
    const view = conform(object, objectOf({ spec: schema }));
    expect(view).toEqual({ metadata: { name: "1" }, spec: { a: 2 ** 60, b: [{}, {}], d: {}, other: 1 } });
    expect(view.spec.d).toBe(object.spec.d);
    expect(object).toEqual(before);
  });

  test("a rule gets a sound object itself", () => {
    const object = { metadata: { name: "a" }, spec: { a: 1, b: [{}], c: 0.5 } };
    expect(conform(object, objectOf({ spec: schema }))).toBe(object);
  });
});
