import { expect, test } from "vitest";
import { Engine } from "../../../src/admission/engine.ts";
import { definer } from "../../../src/packs/crd/definer.ts";
import { crd as crdPack } from "../../../src/packs/crd/index.ts";
import { decode } from "../../../src/schema/decode.ts";
import { clone } from "../../../src/util/json.ts";
import { arrayOf, crdWith, objectOf, string } from "../../support/schemas.ts";

const root = objectOf({ spec: objectOf({ name: string }) });

test("a CRD defines each version that it serves, and is not edited", () => {
  const schema = { openAPIV3Schema: objectOf({ spec: arrayOf({ ...string, maxlength: 1 }) }) };
  const versions = [
    { name: "v1", served: true, storage: true, schema, subresources: { status: {} } },
    { name: "v2", served: true, deprecated: true, schema },
    { name: "v3", served: false, schema },
  ];
  const crd = crdWith({}, {}, { versions });
  const before = clone(crd);
  expect(definer.defines(crd)).toEqual({ group: "example.com", kind: "Widget" });
  expect(definer.define(crd).versions).toMatchObject([
    { version: "v1", definition: { style: "custom", namespaced: true, statusSubresource: true, supplied: crd } },
    { version: "v2", definition: { statusSubresource: false }, findings: [{ rule: "api/deprecated-version" }] },
    { version: "v3", findings: [{ rule: "api/unserved-version" }] },
  ]);
  expect(crd).toEqual(before);
});

test.each([
  ["crd/reference", crdWith(objectOf({ spec: { $ref: "#" } }))],
  ["crd/declared-type", crdWith(objectOf({ spec: {} }))],
  ["crd/pattern", crdWith(objectOf({ spec: { ...string, pattern: "(" } }))],
  ["schema/type", crdWith(objectOf({ spec: arrayOf({ type: ["string"] }) }))],
  ["schema/type", crdWith(root, {}, { versions: "v1" })],
  ["crd/version-schema", crdWith(undefined, { schema: {} })],
  ["crd/scope", crdWith(root, {}, { scope: "Global" })],
  ["crd/legacy-version", { ...crdWith(root), apiVersion: "apiextensions.k8s.io/v1beta1" }],
])("a CRD that breaks %s cannot be used", (rule, crd) => {
  expect(definer.define(crd).faults).toMatchObject([{ rule }]);
});

test("a CRD that only breaks a naming rule can be used", () => {
  expect(definer.define({ ...crdWith(root), metadata: { name: "Wrong" } }).versions).toHaveLength(1);
});

test.each(["apps", "apiextensions.k8s.io", 1])("no CRD defines a kind in the group %s", (group) => {
  expect(definer.defines(crdWith(root, {}, { group }))).toBeUndefined();
});

test("an old CRD with `spec.preserveUnknownFields` prunes nothing", () => {
  const [{ definition }] = definer.define(crdWith(root, {}, { preserveUnknownFields: true })).versions;
  expect(decode({ a: 1, spec: { b: 1 } }, definition).findings).toEqual([]);
});

// The verdicts are those of kube-apiserver 1.34.3.
test.each([
  ["v1", "v1", "allowed"],
  ["v1", "v2", "denied"],
  ["v2", "v1", "denied"],
])(
  "an object made in %s and stored as %s, updated through a version that has a default, is %s",
  (made, stored, verdict) => {
    const frozen = { ...string, default: "slow", "x-kubernetes-validations": [{ rule: "self == oldSelf" }] };
    const versions = Object.entries({ v1: string, v2: frozen }).map(([name, mode]) => ({
      name,
      served: true,
      storage: name === stored,
      schema: { openAPIV3Schema: objectOf({ spec: objectOf({ mode }) }) },
    }));
    const widget = (version, spec) => ({
      apiVersion: `example.com/${version}`,
      kind: "Widget",
      metadata: { name: "a" },
      spec,
    });
    const engine = new Engine({ packs: [crdPack] });
    engine.load({ existing: [crdWith({}, {}, { versions }), widget(made, {})] });
    expect(engine.apply(widget("v2", { mode: "fast" })).verdict).toBe(verdict);
  },
);
