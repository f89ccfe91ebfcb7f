import { execFileSync } from "node:child_process";
import { chmodSync, chownSync, linkSync, lstatSync, readFileSync, realpathSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { readDocuments } from "../../src/manifest/read.ts";
import { applyEdits, editFor } from "../../src/workspace/fix/edits.ts";
import { folderWith, usher } from "../support/usher.ts";

const configMap = (rest) => `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n${rest}\n`;
const secret = (rest) => configMap(rest).replace("ConfigMap", "Secret");
const pod = (rest) =>
  `apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n  containers:\n  - name: a\n    image: a\n    ${rest}\n`;
const custom = (properties, spec) => {
  const openAPIV3Schema = { type: "object", properties: { spec: { type: "object", properties } } };
  const versions = [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema } }];
  const names = { kind: "Boat", plural: "boats" };
  return `apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: boats.example.com}
spec: ${JSON.stringify({ group: "example.com", scope: "Cluster", names, versions })}
---\n{apiVersion: example.com/v1, kind: Boat, metadata: {name: a}, spec: {${spec}}}\n`;
};
const binding = `apiVersion: rbac.authorization.k8s.io/v1\nkind: RoleBinding\nmetadata: {name: a}\nroleRef: {kind: Role, name: a}
subjects: [{kind: ServiceAccount, name: jane, apiGroup: rbac.authorization.k8s.io}]\n`;
const scheduler = (rest) =>
  configMap(
    `data:\n  volcano-scheduler.conf: |\n    actions: allocate\n    tiers:\n    - plugins:\n      - name: binpack\n        ${rest}`,
  );
const [FAULTY, MENDED] = [configMap("data: {a: 1}"), configMap('data: {a: "1"}')];

function workIn(folder) {
  const cwd = vi.spyOn(process, "cwd").mockReturnValue(realpathSync(folder));
  onTestFinished(() => cwd.mockRestore());
}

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
  [pod("command: ls"), pod('command: ["ls"]')],
  [configMap("data: {timeout: 30}"), configMap('data: {timeout: "30"}')],
  [pod('Ports: [{containerport: "80"}]'), pod("ports: [{containerPort: 80}]")],
  [configMap('"Data": {"a": 1}'), configMap('"data": {"a": "1"}')],
  [scheduler('arguments: {binpack.weight: "2"}'), scheduler("arguments: {binpack.weight: 2}")],
  [secret("stringData: {pin: 0042}"), secret('stringData: {pin: "0042"}')],
])("%j is corrected, and passes", async (before, after) => {
  const { bytes, status } = await fix(before);
  expect([String(bytes), status]).toEqual([after, 0]);
});

test.each([
  ["an anchored value", pod("env: [{name: A, value: &port 80}]\n    ports: [{containerPort: *port}]")],
  ["an alias", pod("ports: [{containerPort: &port 80}]\n    env: [{name: A, value: *port}]")],
  [
    "an anchor on the line above",
    pod("env:\n    - name: A\n      value: &port\n        80\n    ports: [{containerPort: *port}]"),
  ],
  ["a map with an anchor", configMap("data: &both {port: 5432}\nbinaryData: *both")],
  ["a key in a map that is merged elsewhere", pod("ports: [&a {containerport: 1}, {<<: *a}]")],
  ["a tagged value", configMap("data: {a: !!int 1}")],
  ["an argument with a comma", pod("args: --peers=a:1,b:2")],
  ["words with a comma", pod("args: hello, world")],
  ["an item that lacks its space", pod("args:\n      -verbose")],
  [
    "a file mode",
    pod(
      '\n  volumes: [{name: k, secret: {secretName: s, defaultMode: "400", items: [{key: a, path: a, mode: "644"}]}}]',
    ),
  ],
  ["a number that would pass for base64", secret("data: {port: 5432}")],
  ["a duration without a unit", custom({ timeout: { type: "string" } }, "timeout: 30")],
  ["a key that has two spellings", custom({ url: { type: "string" }, URL: { type: "string" } }, "Url: a")],
  [
    "a key of another level",
    custom({ ID: { type: "string" }, hull: { type: "object", properties: { id: { type: "string" } } } }, "id: a"),
  ],
  ["a default whose type may be what is wrong", custom({ on: { type: "string", default: true } }, "")],
  ["a subject whose kind may be what is wrong", binding],
  ["what an alias shares in the scheduler's file", scheduler('arguments: &a {binpack.weight: "2"}')],
  ["a weight that may be octal", scheduler('arguments: {binpack.weight: "010"}')],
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
    '{"apiVersion":"v1","kind":"List","items":[{"kind":"Secret","apiVersion":"v1","stringData":{"a":"hunter2","b":1}}]}',
    false,
  ],
])("--diff shows no Secret in %s", async (_, text, showsRest) => {
  const { stdout, stderr } = await fix(text, "--diff");
  expect(stdout + stderr).not.toContain("hunter2");
  expect([stdout !== "", stderr.includes("not shown")]).toEqual([showsRest, !showsRest]);
});

test("the owner is kept", async () => {
  const file = join(folderWith({ "a.yaml": FAULTY }), "a.yaml");
  // Only root can give a file away; anyone else still has an owner to keep.
  const [uid, gid] = process.getuid() === 0 ? [1234, 1235] : [process.getuid(), process.getgroups().at(-1)];
  chownSync(file, uid, gid);
  await usher(["check", file, "--fix"]);
  expect([readFileSync(file, "utf8"), statSync(file).uid, statSync(file).gid]).toEqual([MENDED, uid, gid]);
});

test("a file with a hard link is left alone, with a note", async () => {
  const folder = folderWith({ "a.yaml": FAULTY });
  linkSync(join(folder, "a.yaml"), join(folder, "twin"));
  const { stderr } = await usher(["check", join(folder, "a.yaml"), "--fix"]);
  expect([readFileSync(join(folder, "a.yaml"), "utf8"), stderr]).toEqual([
    FAULTY,
    expect.stringContaining("hard link"),
  ]);
});

test.each([
  ["a file outside", "other/a.yaml", "../other/a.yaml", "link.yaml", "link.yaml"],
  ["a folder outside", "other/a.yaml", "../other", "link", "link/a.yaml"],
  ["another repository", "clone/a.yaml", "../clone", "link", "link/a.yaml"],
  ["Git's own folder", "repo/.git/a.yaml", ".git/a.yaml", "link.yaml", "link.yaml"],
])("nothing is written through a link to %s", async (_, victim, target, link, named) => {
  const folder = folderWith({ "repo/.git/HEAD": "", "clone/.git/HEAD": "", [victim]: FAULTY });
  symlinkSync(target, join(folder, "repo", link));
  workIn(join(folder, "repo"));
  await usher(["check", join(folder, "repo", named), "--fix"]);
  expect(readFileSync(join(folder, victim), "utf8")).toBe(FAULTY);
  expect((await usher(["check", join(folder, "repo", named), "--diff"])).stdout).toBe("");
});

test.each([
  ["a name with a space", "my app.yaml", (text) => text],
  ["a name with a quote and an accent", 'é "a".yaml', (text) => text],
  ["a byte order mark", "a.yaml", (text) => `\ufeff${text}`],
  ["CRLF", "a.yaml", (text) => text.replaceAll("\n", "\r\n")],
  ["no last line end", "a.yaml", (text) => text.trimEnd()],
  ["a mark that reorders text nearby", "a.yaml", (text) => `${text}# \u202e\n`],
])("--diff applies for %s, also behind a link", async (_, name, save) => {
  const folder = folderWith({ [name]: save(FAULTY) });
  symlinkSync(name, join(folder, "link.yaml"));
  workIn(folder);
  const { stdout } = await usher(["check", folder, "--diff"]);
  expect(stdout).not.toContain("\u202e");
  execFileSync("git", ["apply", "-p0", "--unidiff-zero", "--whitespace=nowarn"], { cwd: folder, input: stdout });
  expect(readFileSync(join(folder, name), "utf8")).toBe(save(MENDED));
});

test("--diff says that no patch applies to UTF-16", async () => {
  const { stdout, stderr } = await fix(Buffer.from(`\ufeff${FAULTY}`, "utf16le"), "--diff");
  expect([stdout, stderr]).toEqual(["", expect.stringContaining("not UTF-8")]);
});
