import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readDocuments } from "../../src/manifest/read.ts";
import { applyEdits, editFor } from "../../src/workspace/fix/edits.ts";
import { folderWith, usher } from "../support/usher.ts";

const configMap = (rest) => `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n${rest}\n`;
const secret = (rest) => configMap(rest).replace("ConfigMap", "Secret");
const pod = (rest) =>
  `apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n  containers:\n  - name: a\n    image: a\n    ${rest}\n`;

async function fix(content, flag = "--fix") {
  const folder = folderWith({ "a.yaml": content });
  const ran = await usher(["check", folder, flag]);
  return { ...ran, bytes: readFileSync(join(folder, "a.yaml")) };
}

test.each([
  [
    configMap("data:\n  a: 1.10   # keep\n  b: yes\n  c: 0755"),
    configMap('data:\n  a: "1.10"   # keep\n  b: "yes"\n  c: "0755"'),
  ],
  [pod("ports: [{containerPort: '80'}]"), pod("ports: [{containerPort: 80}]")],
  [pod("args: a, b"), pod('args: ["a", "b"]')],
  [pod('Ports: [{containerport: "80"}]'), pod("ports: [{containerPort: 80}]")],
  [configMap('"Data": {"a": 1}'), configMap('"data": {"a": "1"}')],
  [secret("stringData: {pin: 0042}"), secret('stringData: {pin: "0042"}')],
])("%j is corrected, and passes", async (before, after) => {
  const { bytes, status } = await fix(before);
  expect([String(bytes), status]).toEqual([after, 0]);
});

test.each([
  ["an anchored value", pod("env: [{name: A, value: &port 80}]\n    ports: [{containerPort: *port}]")],
  ["an alias", pod("ports: [{containerPort: &port 80}]\n    env: [{name: A, value: *port}]")],
  ["a key that is there already", configMap("data: {}\nData: {}")],
  ["a placeholder", configMap(`data:\n  a: $\{A:=1}`)],
  ["a silenced finding", configMap("data: {a: 1} # usher-ignore")],
  ["a file that is not valid UTF-8", Buffer.from(configMap("data: {a: 1} # caf\xe9"), "latin1")],
])("%s is left alone", async (_, content) => {
  expect((await fix(content)).bytes).toEqual(Buffer.from(content));
});

test("two misspellings do not become a repeated key", async () => {
  expect(String((await fix(configMap("Data: {}\nDATA: {}"))).bytes)).toBe(configMap("data: {}\nDATA: {}"));
});

test.each([
  ["CRLF", (text) => Buffer.from(text.replaceAll("\n", "\r\n"))],
  ["a byte order mark", (text) => Buffer.from(`\ufeff${text}`)],
  ["UTF-16LE", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["UTF-16BE", (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
])("a file keeps %s", async (_, encode) => {
  expect((await fix(encode(configMap("# é😀\ndata: {a: 1}")))).bytes).toEqual(
    encode(configMap('# é😀\ndata: {a: "1"}')),
  );
});

test("a link and a mode are kept", async () => {
  const folder = folderWith({ "a.yaml": configMap("data: {a: 1}") });
  const [file, link] = [join(folder, "a.yaml"), join(folder, "link")];
  chmodSync(file, 0o640);
  symlinkSync("a.yaml", link);
  expect((await usher(["check", link, "--fix"])).status).toBe(0);
  expect([lstatSync(link).isSymbolicLink(), statSync(file).mode & 0o777]).toEqual([true, 0o640]);
});

test.each([
  ["|\n  a: 1.10\n", '|\n  a: "1.10"\n'],
  ['"b: \\"c\\"\\na: 1.10\\n"', '"b: \\"c\\"\\na: \\"1.10\\"\\n"'],
  ["'a: 1.10'", `'a: "1.10"'`],
])("a correction inside %j is written in that style", (before, after) => {
  const text = configMap(`v: ${before}`);
  const [document] = readDocuments(text);
  const replace = { offset: document.object.v.indexOf("1.10"), length: 4 };
  const edit = editFor({ path: ["v"], fix: { replace, text: '"1.1"' } }, document, document.object, text);
  expect(applyEdits(text, [edit]).text).toBe(configMap(`v: ${after}`));
});

test("--diff prints a patch, and writes nothing", async () => {
  const text = configMap("data: {a: 1}");
  const { stdout, bytes, status } = await fix(text, "--diff");
  expect(stdout).toMatch(
    /^--- .*a\.yaml\n\+\+\+ .*a\.yaml\n@@ -1,4 \+1,4 @@\n( .*\n){3}-data: \{a: 1\}\n\+data: \{a: "1"\}\n$/,
  );
  expect([String(bytes), status]).toEqual([text, 1]);
});

test.each([
  ["the same document", secret("stringData: {a: hunter2, b: 1}"), false],
  ["the document after", `${configMap("data: {a: 1}")}---\nstringData: {a: hunter2}\n${secret("")}`, true],
  [
    "the same line",
    '{"apiVersion":"v1","kind":"List","items":[{"kind":"Secret","apiVersion":"v1","data":{"a":"hunter2","b":1}}]}',
    false,
  ],
])("--diff shows no Secret in %s", async (_, text, showsRest) => {
  const { stdout, stderr } = await fix(text, "--diff");
  expect(stdout + stderr).not.toContain("hunter2");
  expect([stdout !== "", stderr.includes("not shown")]).toEqual([showsRest, !showsRest]);
});
