import fc from "fast-check";
import { expect, test } from "vitest";
import { scan } from "../../src/commands/lsp/text/scan.ts";
import { valueAt } from "../../src/field/path.ts";
import { readDocuments } from "../../src/manifest/read.ts";
import { textOf } from "../../src/manifest/text.ts";
import { BOAT_CRD, clusterQueue, localQueue, plugin, pod } from "../lsp/manifests.ts";
import { CURSOR, startEditor } from "../support/editor.ts";
import { fuzz } from "../support/fuzz.ts";

const SEEDS = [
  BOAT_CRD,
  localQueue("main"),
  pod("env: [{name: A, valueFrom: {configMapKeyRef: {name: a, key: b}}}]\n    livenessProbe: {httpGet: {port: 80}}"),
  plugin("name: binpack\n    arguments:\n      binpack.weight: 2"),
];
const SIGNS = [
  ..."[]{},:-?#'\"\\|>&*!\t\r\n 0é😀\0",
  ": ",
  "- ",
  "\n  ",
  "\n---\n",
  "__proto__: ",
  "kind: ",
  "data: 1",
];
const noise = fc.string({ unit: fc.constantFrom(...SIGNS), maxLength: 4 });

/** A manifest with a stretch not typed yet, and something else typed at the cursor. */
const halfTyped = fc
  .tuple(fc.constantFrom(...SEEDS), fc.nat(), fc.nat(600), noise)
  .map(([seed, place, missing, typed]) => {
    const at = place % seed.length;
    return seed.slice(0, at) + typed + CURSOR + seed.slice(at + (missing % 3 === 0 ? missing : 0));
  });

let editor: Awaited<ReturnType<typeof startEditor>> | undefined;

fuzz(
  "half-typed text gets an answer to every request, and each edit that is offered applies",
  fc.asyncProperty(halfTyped, async (marked) => {
    editor ??= await startEditor({ "a.yaml": pod(), "cq.yaml": clusterQueue("main") });
    const { textDocument, position } = await editor.type("a.yaml", marked);
    const range = { start: { line: 0, character: 0 }, end: { line: 999, character: 0 } };
    const ask = (request) =>
      editor.client.sendRequest(`textDocument/${request}`, { textDocument, position, range, context: {} });
    const [items, actions] = await Promise.all(["completion", "codeAction", "hover", "definition"].map(ask));
    for (const { textEdit } of items ?? []) expect(textEdit.range.start.line).toBe(position.line);
    for (const { edit } of actions)
      expect(editor.applied("a.yaml", edit.changes[textDocument.uri])).not.toBe(marked.replace(CURSOR, ""));
    expect((await editor.diagnostics("a.yaml")).filter(({ message }) => message.includes("internal fault"))).toEqual(
      [],
    );
    expect([editor.logs, editor.warnings]).toEqual([[], []]);
  }),
  200,
);

test.each(SEEDS.slice(0, 3))("on finished text, the scanner puts each value where the reader does: %#", (text) => {
  const [{ object }] = readDocuments(text);
  const values = scan(text).filter(({ role }) => role !== "key");
  expect(values.map(({ path }) => String(valueAt(object, path)))).toEqual(values.map(({ span }) => textOf(text, span)));
});

test.each([
  ["deep brackets", "[".repeat(90_000)],
  ["deep items", "- ".repeat(45_000)],
  ["many blanks", `a: b${" ".repeat(90_000)}#`],
  ["a long line in brackets", `a: [\n ${"b ".repeat(3e6)}`],
])("%s do not stop the scanner", (_, text) => expect(scan(text).length).toBeLessThan(200));
