import { expect, test } from "vitest";
import { kubernetes } from "../../src/packs/kubernetes/index.ts";
import { fileSource } from "../../src/sources/documents.ts";
import { batchesOf } from "../../src/workspace/batches.ts";
import { findingsOf } from "../support/repository.ts";
import { folderWith } from "../support/usher.ts";

const stream = (objects) => objects.map((object) => JSON.stringify(object)).join("\n");
const object = (kind, name, more = {}) => ({ apiVersion: "v1", kind, metadata: { name }, ...more });
const many = (count, make) => Array.from({ length: count }, (_, i) => make(`n${i}`, i));
const padded = (name) => object("ConfigMap", name, { data: { padding: "x".repeat(5000) } });
const sizesOf = (...texts) =>
  Array.from(
    batchesOf(texts.map((text, i) => fileSource({ file: `${i}.yaml`, named: true, text: () => text }, [kubernetes]))),
    (batch) => batch.length,
  );

test("results come in the order of the files, whatever their kinds and batches", async () => {
  const objects = many(200, (name, i) => (i % 3 ? padded(name) : object("ServiceAccount", name)));
  const folder = folderWith({ "a.json": stream(objects.slice(0, 90)), "b.json": stream(objects.slice(90)) });
  expect((await findingsOf(folder)).results.map(({ name }) => name)).toEqual(many(200, (name) => name));
});

test("a reference is followed into a later batch, and each object is still reported once", async () => {
  const env = [{ name: "A", valueFrom: { configMapKeyRef: { name: "n99", key: "missing" } } }];
  const pod = object("Pod", "pod", { spec: { containers: [{ name: "app", image: "app", env }] } });
  const objects = many(100, padded).toSpliced(30, 0, pod);
  const { found, results } = await findingsOf(folderWith({ "a.json": stream(objects) }));
  expect(found).toEqual(["a.json warning references/config-map-or-secret"]);
  expect(results.map(({ name }) => name)).toEqual(objects.map(({ metadata }) => metadata.name));
});

test("small files share a batch", () => {
  expect(sizesOf(...many(50, (name) => stream([object("ServiceAccount", name)])))).toEqual([50]);
});

test.each([
  ["a long file", `# ${"x".repeat(600_000)}\napiVersion: v1\nkind: Secret\n`],
  ["what aliases add", `apiVersion: v1\nkind: Secret\na: &a ${"x".repeat(1000)}\nb: [${"*a, ".repeat(200)}]\n`],
])("%s ends a batch", (_, text) => {
  expect(sizesOf(text, text)).toEqual([1, 1, 0]);
});
