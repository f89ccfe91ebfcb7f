import fc from "fast-check";
import { expect } from "vitest";
import { Engine } from "../../src/admission/engine.ts";
import { formatCheck } from "../../src/field/formats.ts";
import {
  dns1123LabelFault,
  dns1123SubdomainFault,
  labelValueFault,
  qualifiedNameFault,
} from "../../src/field/names.ts";
import { compilePattern } from "../../src/field/pattern.ts";
import { crd } from "../../src/packs/crd/index.ts";
import { compareSchemas } from "../../src/schema/compare.ts";
import { conform, dropMistyped } from "../../src/schema/conform.ts";
import { decode } from "../../src/schema/decode.ts";
import { followFieldPath } from "../../src/schema/field-path.ts";
import { matchesPattern, NAME_PATTERNS } from "../../src/schema/patterns.ts";
import { clone } from "../../src/util/json.ts";
import { fuzz } from "../support/fuzz.ts";
import { crdWith, kindWith, mapOf, objectOf } from "../support/schemas.ts";

const KEYWORDS = [
  ...["type", "properties", "items", "additionalProperties", "default", "enum", "required", "anyOf", "not", "$ref"],
  ...["multipleOf", "maximum", "pattern", "format", "dependencies", "x-kubernetes-list-type"],
];
const key = fc.constantFrom("a", "b", "metadata", "kind", "__proto__", "constructor");
const scalar = fc.constantFrom(null, true, 0, 1.5, 1e300, 2n ** 60n, "", "a", "object", "array", "map", "date");
const valueWith = (keys) =>
  fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      scalar,
      fc.array(tie("value"), { maxLength: 3 }),
      fc.dictionary(keys, tie("value"), { maxKeys: 4 }),
    ),
  })).value;
const value = valueWith(key);

const { structural } = fc.letrec((tie) => {
  const node = (shape) => {
    const optional = { nullable: fc.boolean(), default: value, enum: fc.array(value, { maxLength: 2 }) };
    return fc.record(
      { ...shape, ...optional, multipleOf: fc.constantFrom(0, 0.1, 2) },
      { requiredKeys: Object.keys(shape) },
    );
  };
  return {
    structural: fc.oneof(
      { maxDepth: 3 },
      node({ type: fc.constantFrom("string", "integer", "number") }),
      node({
        type: fc.constant("array"),
        items: tie("structural"),
        "x-kubernetes-list-type": fc.constantFrom("set", "atomic"),
      }),
      node({ type: fc.constant("object"), additionalProperties: tie("structural") }),
      node({ type: fc.constant("object"), properties: fc.dictionary(key, tie("structural"), { maxKeys: 3 }) }),
    ),
  };
});

fuzz(
  "no CRD, and no object of it, crashes a create or an update",
  fc.property(
    fc.oneof(structural, valueWith(fc.constantFrom(...KEYWORDS))),
    structural,
    value,
    value,
    (next, old, spec, stored) => {
      const widget = (given) =>
        clone({ apiVersion: "example.com/v1", kind: "Widget", metadata: { name: "a" }, spec: given });
      const definition = (schema) => clone(crdWith(objectOf({ spec: schema })));
      const engine = new Engine({ packs: [crd] });
      engine.load({ existing: [definition(old), widget(stored)], inputs: [definition(next)] });
      expect([definition(next), widget(spec)].flatMap((object) => engine.apply(object).crashes)).toEqual([]);
    },
  ),
);

fuzz(
  "decoding twice changes nothing",
  fc.property(structural, value, fc.constantFrom("custom", "built-in"), (schema, spec, style) => {
    const [object, definition] = [clone({ spec }), kindWith(schema, { style })];
    decode(object, definition);
    const again = clone(object);
    expect(decode(again, definition).findings).toEqual([]);
    expect(again).toEqual(object);
  }),
);

fuzz(
  "what decoding calls well typed needs no correction",
  fc.property(structural, value, value, fc.constantFrom("custom", "configuration"), (schema, spec, metadata, style) => {
    const definition = kindWith(schema, { style });
    for (const object of clone([{ spec }, { spec, metadata }])) {
      if (!decode(object, definition).isWellTyped) continue;
      expect(conform(object, definition.schema)).toBe(object);
      expect(dropMistyped(object, definition)).toEqual([]);
    }
  }),
  2000,
);

fuzz(
  "a schema does not differ from its copy",
  fc.property(structural, (schema) => {
    expect(compareSchemas(schema, clone(schema))).toEqual([]);
  }),
);

const text = fc.string({ unit: fc.constantFrom(..."a1Ttz.:-/@ %\"'()[]<>\\é\n"), maxLength: 30 });

fuzz(
  "every format answers for any text",
  fc.property(
    fc.constantFrom("date-time", "duration", "uri", "email", "hostname", "mac", "rgbcolor"),
    text,
    (name, given) => {
      expect(formatCheck(name)(given)).toBeTypeOf("boolean");
    },
  ),
);

fuzz(
  "a quoted key in a field path reads back",
  fc.property(text, (given) => {
    const path = `['${given.replace(/['\\]/g, "\\$&")}']`;
    expect(followFieldPath(mapOf({}), path)?.path).toEqual([given]);
  }),
);

const name = fc.string({ unit: fc.constantFrom(..."aa0Z-._/\né", "a".repeat(31), "a".repeat(62)), maxLength: 7 });
const [LABEL, SUBDOMAIN, QUALIFIED_NAME] = NAME_PATTERNS.keys();
const inRe2 = (pattern, given) => compilePattern(pattern).test(given);

fuzz(
  "a name's pattern matches natively what it matches in RE2",
  fc.property(fc.constantFrom(...NAME_PATTERNS.keys()), name, (pattern, given) => {
    expect(matchesPattern(pattern, given)).toBe(inRe2(pattern, given));
  }),
  2000,
);

fuzz(
  "a name has no fault exactly if it has its pattern and its length",
  fc.property(name, (given) => {
    const slash = given.indexOf("/");
    const isKey = inRe2(QUALIFIED_NAME, given) && slash <= 253 && given.length - slash - 1 <= 63;
    expect(!dns1123LabelFault(given)).toBe(inRe2(LABEL, given) && given.length <= 63);
    expect(!dns1123SubdomainFault(given)).toBe(inRe2(SUBDOMAIN, given) && given.length <= 253);
    expect(!qualifiedNameFault(given)).toBe(isKey);
    expect(!labelValueFault(given)).toBe(given === "" || (isKey && slash < 0));
  }),
  2000,
);
