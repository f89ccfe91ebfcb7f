import fc from "fast-check";
import { expect, test } from "vitest";
import { generatePolicy } from "../../scripts/differential/policies.ts";
import { Random } from "../../scripts/differential/random.ts";
import { readSeeds } from "../../scripts/differential/seeds.ts";
import { Engine } from "../../src/admission/engine.ts";
import { builtInPacks } from "../../src/packs/index.ts";
import { INVENTORY } from "../../src/packs/references/inventory/index.ts";
import { clone } from "../../src/util/json.ts";
import { configMap, mutating } from "../packs/admission-policies/support.ts";
import { fuzz } from "../support/fuzz.ts";

const seeds = readSeeds("scripts/differential/seeds").filter(({ kind }) => kind !== "CustomResourceDefinition");

function outcomeUnder(existing, object) {
  const engine = new Engine({ packs: builtInPacks });
  engine.load({ existing });
  return engine.apply(clone(object));
}

fuzz(
  "a generated policy compiles and runs",
  fc.property(fc.constantFrom(...seeds), fc.string(), (object, seed) => {
    const { crashes, findings } = outcomeUnder(generatePolicy("rule", object, new Random(seed)), object);
    expect([...crashes, ...findings.filter(({ rule }) => rule === "admission-policies/not-run")]).toEqual([]);
  }),
  100,
);

const step = fc.constantFrom(
  "data",
  "a",
  "metadata",
  "name",
  "labels",
  "finalizers",
  "0",
  "-",
  "-1",
  "",
  "__proto__",
  "kind",
);
const pointer = fc.array(step, { maxLength: 3 }).map((steps) => steps.map((one) => `/${one}`).join(""));
const operation = fc
  .tuple(
    fc.constantFrom("add", "remove", "replace", "move", "copy", "test", "other"),
    pointer,
    pointer,
    fc.constantFrom("'x'", "1", "null", "[]", "{}", "object", "Object.metadata{}", "duration('1s')"),
  )
  .map(([op, path, from, value]) => `JSONPatch{op: '${op}', path: '${path}', from: '${from}', value: ${value}}`);

fuzz(
  "no JSON patch crashes",
  fc.property(fc.array(operation, { minLength: 1, maxLength: 3 }), (operations) => {
    expect(outcomeUnder(mutating("configmaps", `[${operations}]`), configMap({ a: "b" })).crashes).toEqual([]);
  }),
);

const KEYS = ["spec", "metadata", "name", "labels", "annotations", "data", "ports", "containers", "template", "target"];
const { shape } = fc.letrec((tie) => ({
  shape: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(null, 1, "a-$b", true),
    fc.array(tie("shape"), { maxLength: 2 }),
    fc.dictionary(fc.constantFrom(...KEYS), tie("shape"), { maxKeys: 4 }),
  ),
}));
const TYPES = [
  "v1 Service",
  "v1 Secret",
  "apps/v1 StatefulSet",
  "external-secrets.io/v1 ExternalSecret",
  "example.com/v1 Widget",
];

fuzz(
  "an object of any shape can be surveyed",
  fc.property(fc.constantFrom(...TYPES), shape, shape, (type, metadata, spec) => {
    const [apiVersion, kind] = type.split(" ");
    const digest = INVENTORY.digest({ apiVersion, kind, metadata, spec } as never);
    expect(() => digest && INVENTORY.index("default").add(digest, "input")).not.toThrow();
  }),
);

test("a label whose value is a map with the key `toString` can be surveyed", () => {
  const pod = { apiVersion: "v1", kind: "Pod", metadata: { labels: { a: { toString: 1 } } }, spec: { containers: [] } };
  expect(INVENTORY.digest(pod)?.pods[0].labels).toEqual({ a: "" });
});
