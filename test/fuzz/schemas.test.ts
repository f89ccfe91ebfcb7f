import fc from "fast-check";
import { expect } from "vitest";
import { addressesOf } from "../../src/catalogue/locations.ts";
import { asStructural } from "../../src/catalogue/structural.ts";
import { fuzz } from "../support/fuzz.ts";

const keyword = fc.constantFrom(
  ...["type", "properties", "additionalProperties", "items", "oneOf", "anyOf", "not", "required", "format", "spec"],
  ...["metadata", "default", "enum", "x-kubernetes-validations", "__proto__"],
);
const { schema } = fc.letrec((tie) => ({
  value: fc.oneof(
    { depthSize: "small" },
    fc.constantFrom("object", "array", "string", "integer", "null", true, false, null, 1),
    fc.array(tie("value"), { maxLength: 3 }),
    tie("schema"),
  ),
  schema: fc.dictionary(keyword, tie("value"), { maxKeys: 4 }),
}));

fuzz(
  "any JSON is a structural schema or is not",
  fc.property(schema, (json) => (asStructural(json)?.type ?? "object") === "object"),
);

const word = fc.string({ unit: fc.constantFrom(..."ab1.-/\\%?#@:"), maxLength: 5 });

fuzz(
  "no kind leads out of a location",
  fc.property(word, word, word, (group, version, kind) => {
    const template = "https://127.0.0.1/in/{{.Group}}/{{.Version}}/{{.Kind}}.json";
    for (const { href } of addressesOf({ group, version, kind }, [template], undefined)) {
      expect(href).toBe(`https://127.0.0.1/in/${group}/${version}/${kind}.json`);
    }
  }),
);
