// Sources as a deployer gives them, made by hand so that no tool is needed.
import { join } from "node:path";
import { expect, test } from "vitest";
import { setUp } from "../../src/config/setup.ts";
import { readDocuments } from "../../src/manifest/read.ts";
import { FORMATS } from "../../src/report/formats.ts";
import { manifestIn, textFile } from "../../src/sources/source.ts";
import { Base } from "../../src/workspace/base/index.ts";
import { openWorkspace } from "../../src/workspace/open.ts";
import { reportAll } from "../../src/workspace/run.ts";
import { boat, boatCrd, claim, configMap, queue } from "../support/repository.ts";
import { folderWith } from "../support/usher.ts";

const setup = await setUp({}, undefined);

function root(name, files, { prunes = true, patch = undefined } = {}) {
  function* manifests() {
    for (const [file, text] of Object.entries(files)) {
      for (const document of readDocuments(text)) {
        const manifest = manifestIn(textFile(file, text), document);
        const locate = (path) => ({ ...manifest.locate(path), file: textFile(patch ?? file, text) });
        yield { ...manifest, locate, applying: { prunes } };
      }
    }
  }
  return { id: name, path: name, root: name, manifests };
}

async function report(format, units, before) {
  const old = before?.map((unit) => ({ ...unit, neighbours: [] }));
  const base = old && new Base({ units: old, elsewhere: [], isSame: () => false, isTouched: () => true }, false);
  let output = "";
  const write = (text) => (output += text);
  const reporter = (await FORMATS[format]())({ write, colour: false, failOn: [], rules: () => [] });
  reporter.finish(reportAll(await openWorkspace(units, { setup, base, note() {} }), { reporter }));
  return output;
}

const resultsOf = async (units, before) => JSON.parse(await report("json", units, before)).results;

test("each cluster has its own CRDs and release", async () => {
  const cluster = (name, field) => ({
    name,
    sources: [
      root("crds", { "crd.yaml": boatCrd({ [field]: { type: "integer" } }) }),
      root("app", { "a.yaml": boat({ size: 1 }) }),
    ],
  });
  const flowSchema =
    "apiVersion: flowcontrol.apiserver.k8s.io/v1beta3\nkind: FlowSchema\nmetadata: {name: a}\nspec: {priorityLevelConfiguration: {name: a}}";
  const at = (kubernetes) => ({
    name: `1.${kubernetes}`,
    target: { releases: { kubernetes } },
    sources: [root("app", { "a.yaml": flowSchema })],
  });
  const results = await resultsOf([cluster("prod", "size"), cluster("test", "length"), at(31), at(32)]);
  expect(results.filter(({ root }) => root === "app").map(({ cluster, verdict }) => `${cluster} ${verdict}`)).toEqual([
    "prod allowed",
    "test denied",
    "1.31 allowed",
    "1.32 denied",
  ]);
});

test("advice on a CRD's design is given where it is written, and not where it is deployed", async () => {
  const sources = [root("crds", { "crd.yaml": boatCrd({ hull: { type: "string", format: "colour" } }) })];
  const results = await resultsOf([{ name: "prod", sources }, { sources }]);
  expect(results.map(({ findings }) => findings.map(({ rule }) => rule))).toEqual([[], ["crd/unknown-format"]]);
});

const twoClusters = (files, options) =>
  ["prod", "test"].map((name) => ({ name, sources: [root("app", files, options)] }));
const faulty = { "base/a.yaml": configMap("a", "port: 80") };

test.each(["text", "markdown", "github", "gitlab", "sarif"])(
  "%s shows a base's fault once, with its roots",
  async (format) => {
    const output = await report(format, twoClusters(faulty));
    expect(output.split("app of cluster prod, app of cluster test")).toHaveLength(2);
    expect(output.split("base/a.yaml")).toHaveLength(2);
  },
);

test.each([
  ["two objects of one root that share a line are both shown", ["a", "b"], 2],
  ["one object in two namespaces of a root is shown once", ["a, namespace: x", "a, namespace: z"], 1],
  ["a patch that breaks two objects is shown once", ["a", "b"], 1, "patch.yaml"],
])("%s", async (_, names, count, patch?) => {
  const same = {
    ...root("app", {}),
    *manifests() {
      for (const name of names) yield* root("app", { "t.yaml": configMap(name, "port: 80") }, { patch }).manifests();
    },
  };
  expect((await report("github", [{ sources: [same] }])).match(/^::error/gm)).toHaveLength(count);
});

test.each(Object.keys(FORMATS))("%s names the file that wrote the field", async (format) => {
  expect(await report(format, twoClusters(faulty, { patch: "prod/patch.yaml" }))).toContain("prod/patch.yaml");
});

test("JSON gives every object its own findings, root and cluster", async () => {
  const finding = { rule: "schema/type", file: "patch.yaml", line: 4 };
  expect(await resultsOf(twoClusters(faulty, { patch: "patch.yaml" }))).toMatchObject([
    { file: "base/a.yaml", root: "app", cluster: "prod", verdict: "denied", findings: [finding] },
    { file: "base/a.yaml", root: "app", cluster: "test", verdict: "denied", findings: [finding] },
  ]);
});

const prod = (sources, more = {}) => [{ name: "prod", sources, ...more }];
const deleted = async (today, before) =>
  (await resultsOf(today, before)).filter(({ operation }) => operation === "DELETE");

test.each([
  ["PersistentVolumeClaim", claim("1Gi")],
  ["Namespace", "apiVersion: v1\nkind: Namespace\nmetadata: {name: a}"],
  ["CustomResourceDefinition", boatCrd({})],
  ["Queue", queue("a")],
  ["ClusterQueue", "apiVersion: kueue.x-k8s.io/v1beta1\nkind: ClusterQueue\nmetadata: {name: a}"],
])("pruning a %s is warned of", async (kind, text) => {
  expect(await deleted(prod([root("app", {})]), prod([root("app", { "a.yaml": text })]))).toMatchObject([
    {
      kind,
      root: "app",
      cluster: "prod",
      verdict: "allowed",
      findings: [{ rule: "change/pruned", severity: "warning" }],
    },
  ]);
});

const data = { "a.yaml": claim("1Gi") };
test.each([
  ["it holds nothing", prod([root("app", {})]), root("app", { "a.yaml": configMap("a") }), 0],
  ["pruning is off", prod([root("app", {})]), root("app", data, { prunes: false }), 0],
  ["it has moved to another root", prod([root("app", {}), root("other", data)]), root("app", data), 0],
  ["its root fails to build", prod([root("app", { "a.yaml": "[" })]), root("app", data), 0],
  ["the root that produced its root fails", prod([root("top", { "b.yaml": "[" })]), root("app", data), 0],
  ["its root was not built", prod([], { notBuilt: ["app"] }), root("app", data), 0],
  ["its whole root is gone", prod([]), root("app", data), 1],
])("an object is taken out, and %s", async (_, today, before, warnings) => {
  expect(await deleted(today, prod([before]))).toHaveLength(warnings);
});

test("the warning lands on the object's file or, if that is gone, on the kustomization above it", async () => {
  const text = `${configMap("a")}---\n${claim("1Gi")}`;
  const folder = folderWith({ "kustomization.yaml": "resources: []", "kept/a.yaml": text });
  const placeOf = async (file) =>
    (await deleted(prod([root("app", {})]), prod([root("app", { [join(folder, file)]: text })])))[0];
  expect(await placeOf("kept/a.yaml")).toMatchObject({ file: expect.stringMatching(/kept\/a.yaml$/), line: 6 });
  expect(await placeOf("gone/a.yaml")).toMatchObject({ file: expect.stringMatching(/kustomization.yaml$/), line: 1 });
});
