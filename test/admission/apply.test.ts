import { expect, test } from "vitest";
import { Engine } from "../../src/admission/engine.ts";
import { fieldName } from "../../src/field/problem.ts";
import { builtInPacks } from "../../src/packs/index.ts";
import { boat, crd } from "../packs/kubernetes/releases/objects.ts";
import { anything, crdWith } from "../support/schemas.ts";

function apply(stored, manifest, scope = {}, crds = []) {
  const engine = new Engine({ packs: builtInPacks });
  engine.load({ existing: stored ? [stored] : [], crds });
  const { findings, object, crashes } = engine.apply(manifest, scope);
  expect(crashes).toEqual([]);
  return { object, found: findings.map((found) => `${found.severity} ${found.rule} ${fieldName(found)}`) };
}

const service = (ports, metadata = {}) => ({
  apiVersion: "v1",
  kind: "Service",
  metadata: { name: "web", ...metadata },
  spec: { ports },
});
const http = (port) => ({ name: "http", port, protocol: "TCP" });
const ownsPort = (port) => ({
  "f:spec": { "f:ports": { [`k:{"port":${port},"protocol":"TCP"}`]: { ".": {}, "f:name": {}, "f:port": {} } } },
});
const entry = (manager, operation, fieldsV1, more = {}) => ({ manager, operation, fieldsV1, ...more });
const managedBy = (...managedFields) => ({ uid: "u", resourceVersion: "1", managedFields });
const renumber = (metadata, scope?) => apply(service([http(80)], metadata), service([http(8080)]), scope).found;
const SERVER_SIDE = { serverSide: true };
const NAME_TWICE = [expect.stringMatching(/^error .* spec\.ports\[\d\]\.name$/)];

const ownsRelease = { "f:metadata": { "f:annotations": { "f:meta.helm.sh/release-name": {} } } };
const ownsLabel = { "f:metadata": { "f:labels": { "f:mesh": {} } } };

test.each([
  ["a server-side applier", managedBy(entry("kustomize-controller", "Apply", ownsPort(80)))],
  ["Helm 3", managedBy(entry("helm", "Update", ownsPort(80)))],
  ["a program that embeds Helm", managedBy(entry("operator", "Update", { ...ownsPort(80), ...ownsRelease }))],
  ["the applier that owns the most", managedBy(entry("a", "Apply", ownsLabel), entry("b", "Apply", ownsPort(80)))],
  ["Helm, in a dump without managedFields", { uid: "u", annotations: { "meta.helm.sh/release-name": "web" } }],
  ["Flux, in such a dump", { uid: "u", labels: { "kustomize.toolkit.fluxcd.io/name": "apps" } }],
])("what leaves the manifest is removed for %s", (_, metadata) => {
  expect(renumber(metadata)).toEqual([]);
  expect(renumber(metadata, SERVER_SIDE)).toEqual([]);
});

test.each([
  ["`kubectl create`", managedBy(entry("kubectl-create", "Update", ownsPort(80)))],
  ["a subresource", managedBy(entry("a", "Apply", ownsPort(80), { subresource: "status" }))],
])("what %s wrote stays", (_, metadata) => {
  expect(renumber(metadata)).toEqual(NAME_TWICE);
  expect(renumber(metadata, SERVER_SIDE)).toEqual(NAME_TWICE);
});

test("with no trace of an applier, only server-side apply is given the benefit of the doubt", () => {
  expect(renumber({ uid: "u" })).toEqual(NAME_TWICE);
  expect(renumber({ uid: "u" }, SERVER_SIDE)).toEqual([]);
});

test("on the server's side, a field that another manager shares stays", () => {
  const shared = managedBy(entry("flux", "Apply", ownsPort(80)), entry("kubectl-edit", "Update", ownsPort(80)));
  expect(renumber(shared, SERVER_SIDE)).toEqual(NAME_TWICE);
});

test("an item that another manager added is kept", () => {
  const metrics = { name: "metrics", port: 90, protocol: "TCP" };
  const metadata = managedBy(entry("flux", "Apply", ownsPort(80)), entry("mesh", "Update", ownsPort(90)));
  for (const scope of [{}, SERVER_SIDE]) {
    const { object } = apply(service([http(80), metrics], metadata), service([http(8080)]), scope);
    expect(object.spec.ports.map(({ port }) => port).sort()).toEqual([8080, 90]);
  }
});

test("client-side apply folds a second protocol into the stored port, and server-side apply keeps both", () => {
  const both = () => service([http(53), { name: "udp", port: 53, protocol: "UDP" }]);
  const folded = apply(service([http(53)]), both());
  expect(folded.found).toEqual(["warning schema/repeated-merge-key spec.ports[1]"]);
  expect(folded.object.spec.ports).toMatchObject([http(53)]);
  const kept = apply(service([http(53)]), both(), SERVER_SIDE);
  expect([kept.found, kept.object.spec.ports.length]).toEqual([[], 2]);
  expect(apply(both(), both()).found).toEqual([]);
});

test("an update that repeats an item is folded, and so admitted", () => {
  const { found, object } = apply(service([http(80)]), service([http(80), http(80)]));
  expect([found, object.spec.ports.length]).toEqual([["warning schema/repeated-merge-key spec.ports[1]"], 1]);
});

const configMap = (metadata, data = {}) => ({ apiVersion: "v1", kind: "ConfigMap", metadata, data });

test("a large manifest needs server-side apply", () => {
  const large = () => configMap({ name: "a" }, { text: "x".repeat(300_000) });
  expect(apply(undefined, large()).found).toEqual(["warning schema/too-large-to-apply metadata.name"]);
  expect(apply(undefined, large(), SERVER_SIDE).found).toEqual([]);
});

test.each([
  ["metadata.managedFields", { name: "a", managedFields: [{ manager: "a", operation: "Apply" }] }],
  ["metadata.name", { generateName: "a-" }],
  ["metadata.finalizers[1]", { name: "a", finalizers: ["example.com/a", "example.com/a"] }],
])("server-side apply refuses %s", (field, metadata) => {
  expect(apply(undefined, configMap(metadata), SERVER_SIDE).found).toEqual([`error schema/server-side-apply ${field}`]);
});

test("the only manager is the applier, though the manifest has nothing of its", () => {
  const stored = service([http(80)], managedBy(entry("flux", "Apply", ownsPort(80))));
  const { spec: _, ...bare } = service([]);
  expect(apply(stored, bare, SERVER_SIDE).found).toEqual(["error kubernetes/service-ports spec.ports"]);
});

test("server-side apply finds a repeated key inside an atomic list", () => {
  const twice = crd({ type: "string", "x-kubernetes-validations": [{ rule: "true" }, { rule: "true" }] });
  expect(apply(undefined, twice, SERVER_SIDE).found).toEqual([
    expect.stringMatching(/^error schema\/server-side-apply .*\[1\]\.rule$/),
  ]);
});

const setOf = (items) => ({ type: "array", "x-kubernetes-list-type": "set", items });
const boats = crd({
  type: "object",
  properties: {
    zones: setOf({ type: "string" }),
    pairs: setOf({ type: "array", items: { type: "string" } }),
    extra: { type: "object", "x-kubernetes-preserve-unknown-fields": true, properties: { known: { type: "object" } } },
  },
});

test.each([
  ["removes a set that is emptied", { zones: ["a"] }, { zones: [], pairs: [] }, []],
  ["refuses a list in a set", undefined, { pairs: [["a"]] }, ["error schema/server-side-apply spec.pairs[0]"]],
  [
    "prunes below a node that preserves fields",
    undefined,
    { extra: { known: { a: 1 } } },
    ["warning schema/unknown-field spec.extra.known.a"],
  ],
])("server-side apply %s", (_, before, spec, expected) => {
  expect(apply(before && boat(before), boat(spec), SERVER_SIDE, [boats]).found).toEqual(expected);
});

test("server-side apply cuts an integer down to its 32 bits, and what is left is judged", () => {
  const { object, found } = apply(undefined, service([http(2 ** 32 + 80)]), SERVER_SIDE);
  expect([object.spec.ports[0].port, found]).toEqual([80, ["warning schema/server-side-apply spec.ports[0].port"]]);
  expect(apply(undefined, service([http(2 ** 31)]), SERVER_SIDE).found).toContain(
    "error kubernetes/service-ports spec.ports[0].port",
  );
  expect(apply(undefined, service([http(2 ** 32 + 80)])).found).toContain("error schema/type spec.ports[0].port");
});

test.each([
  [SERVER_SIDE, "warning"],
  [{}, "error"],
])("with %j, a field in a structure that has none gives the severity %s", (scope, severity) => {
  const definition = crdWith(anything);
  definition.spec.versions[0].subresources = { status: { enabled: true } };
  expect(apply(undefined, definition, scope).found).toEqual([
    `${severity} schema/unknown-field spec.versions[0].subresources.status.enabled`,
  ]);
});
