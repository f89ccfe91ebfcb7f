import { expect, test } from "vitest";
import { defineController, flatten } from "../../src/admission/children.ts";
import { Engine } from "../../src/admission/engine.ts";
import { ANY_KIND, defineKind } from "../../src/admission/kind.ts";
import { invalid } from "../../src/field/problem.ts";
import { kubernetes } from "../../src/packs/kubernetes/index.ts";
import { ConfigMap, Lease, Secret } from "../../src/packs/kubernetes/kinds.generated.ts";

const object = (kind, name, rest = {}) => ({ apiVersion: "v1", kind, ...rest, metadata: { name, ...rest.metadata } });

const speaking = (id, more) => ({
  id: `test/${id}`,
  summary: "",
  effect: "refused",
  kind: ConfigMap,
  check: () => [invalid({ path: [id] }, "ran")],
  ...more,
});

function ran(pack, judged, { old, existing = [] } = {}) {
  const engine = new Engine({ packs: [{ name: "test", rules: [], ...pack }, kubernetes] });
  engine.load({ existing });
  const { findings, crashes } = engine.admit({ operation: old ? "UPDATE" : "CREATE", object: judged, old });
  expect(crashes).toEqual([]);
  return findings.filter(({ rule }) => rule.startsWith("test/")).map(({ rule }) => rule.slice("test/".length));
}

test.each([
  ["data", { data: {} }, true],
  ["data", { data: null }, false],
  ["data.key", { data: { other: "" } }, false],
  ["data[a.b]", { data: { "a.b": "" } }, true],
  ["data[constructor]", { data: {} }, false],
  ["metadata.labels[example.com/*]", { metadata: { labels: { "example.com/team": "a" } } }, true],
  ["metadata.labels[example.com/*]", { metadata: { labels: { team: "a" } } }, false],
  ["metadata.ownerReferences[*].controller", { metadata: { ownerReferences: [{}, { controller: false }] } }, true],
  ["metadata.ownerReferences[*].controller", { metadata: { ownerReferences: [{}] } }, false],
])("a rule for %s, on %j, runs: %s", (field, rest, runs) => {
  const rules = [speaking("it", { when: ["immutable", field] })];
  expect(ran({ rules }, object("ConfigMap", "a", rest))).toEqual(runs ? ["it"] : []);
});

test("a field that an update removes is still a reason to run", () => {
  const old = object("ConfigMap", "a", { data: { key: "" } });
  expect(ran({ rules: [speaking("it", { when: ["data.key"] })] }, object("ConfigMap", "a"), { old })).toEqual(["it"]);
});

test("a rule for any kind waits until the cluster holds what it is about", () => {
  const rules = [speaking("it", { kind: ANY_KIND, reads: [Secret], whenKnown: [Secret] })];
  expect(ran({ rules }, object("ServiceAccount", "a"))).toEqual([]);
  expect(ran({ rules }, object("ServiceAccount", "a"), { existing: [object("Secret", "s")] })).toEqual(["it"]);
});

test("rules run in the order of their phases", () => {
  const rules = ["quota", "webhook", "policy", "plugin"].map((phase) => speaking(phase, { phase }));
  expect(ran({ rules }, object("ConfigMap", "a"))).toEqual(["plugin", "policy", "webhook", "quota"]);
});

test("a kept object may name further kinds to read", () => {
  const alsoReads = (cluster) => cluster.list(ConfigMap).map(({ value }) => defineKind("v1", value.data.kind));
  const engine = new Engine({ packs: [{ name: "test", rules: [speaking("it", { reads: [ConfigMap], alsoReads })] }] });
  expect(engine.reads.map(({ kind }) => kind)).toEqual(["ConfigMap"]);
  engine.load({ existing: [object("ConfigMap", "a", { data: { kind: "Secret" } })] });
  expect(engine.reads.map(({ kind }) => kind)).toEqual(["ConfigMap", "Secret"]);
});

test("descendants multiply their counts, map their paths to the top, and end", () => {
  const doubling = defineController({
    id: "test/doubling",
    kind: Lease,
    creates: ({ value }) => [{ object: structuredClone(value), count: 2, pathIn: (path) => ["spec", ...path] }],
  });
  let seen = [];
  const check = (_, { children }) => {
    seen = flatten(children());
    return [];
  };
  const lease = object("Lease", "a", { apiVersion: "coordination.k8s.io/v1" });
  ran({ rules: [speaking("it", { kind: Lease, check })], controllers: [doubling] }, lease);
  expect(seen.map(({ count }) => count)).toEqual([2, 4, 8, 16, 32, 64]);
  expect(seen[1].pathIn(["x"])).toEqual(["spec", "spec", "x"]);
});
