// A repository may be a stranger's, and may hold anything that a file system can.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { boat, configMap, findingsOf, repository } from "../support/repository.ts";
import { folderWith, usher } from "../support/usher.ts";

const faulty = configMap("a", "port: 80");
const MARKER = "MARKER";

/** A repository, and a folder beside it that holds what must not be read. */
function besideSecrets(files = {}) {
  const outside = folderWith({
    "a.yaml": configMap(MARKER),
    "boat.json": JSON.stringify({ type: "object", required: [MARKER] }),
    "pack.cjs": `throw new Error("${MARKER}")`,
  });
  const { folder, change } = repository({ "ok.yaml": configMap("ok"), ...files });
  return { folder, outside, change, up: relative(folder, outside) };
}

async function expectUnread(args, status) {
  const ran = await usher(["check", ...args]);
  expect(ran.stdout + ran.stderr).not.toContain(MARKER);
  expect(ran).toMatchObject({ status, stderr: expect.stringMatching(/(out of|outside) (the|its) repository/) });
}

test.each([
  ["a file that a walk finds", "link.yaml", "a.yaml", (folder) => [folder], 0],
  ["a folder that a walk finds", "link", ".", (folder) => [folder], 0],
  ["a named file", "link.yaml", "a.yaml", (folder) => [join(folder, "link.yaml")], 2],
  ["a file in a named folder", "link", ".", (folder) => [join(folder, "link/a.yaml")], 2],
  ["state", "link", ".", (folder) => [join(folder, "ok.yaml"), "--existing", join(folder, "link")], 2],
  [
    "the settings",
    "usher.yaml",
    "a.yaml",
    (folder) => [join(folder, "ok.yaml"), "--config", join(folder, "usher.yaml")],
    2,
  ],
])("no link leads out of the repository to %s", async (_, name, target, args, status) => {
  const { folder, outside } = besideSecrets();
  symlinkSync(join(outside, target), join(folder, name));
  await expectUnread(args(folder), status);
});

test("no link leads into .git, where CI keeps its token", async () => {
  const { folder, change } = besideSecrets();
  change({ ".git/token": configMap(MARKER) });
  symlinkSync(".git/token", join(folder, "link.yaml"));
  await expectUnread([folder], 0);
});

test.each([
  ["existing", "a.yaml"],
  ["crds", "a.yaml"],
  ["packs", "pack.cjs"],
  ["schemaLocations", "."],
])("the `%s` of usher.yaml stay in the repository", async (key, name) => {
  const { folder, outside, up, change } = besideSecrets();
  for (const path of [join(up, name), join(outside, name)]) {
    change({ "usher.yaml": JSON.stringify({ version: 1, [key]: [path] }) });
    await expectUnread([join(folder, "ok.yaml"), "--config", join(folder, "usher.yaml")], 2);
  }
});

test.each([
  ["a schema comment", (up) => `${up}/boat.json`],
  ["a `$ref`", () => "ref.json"],
])("%s stays in the repository", async (_, address) => {
  const { folder, up, change } = besideSecrets();
  change({
    "ref.json": JSON.stringify({ $ref: `${up}/boat.json` }),
    "boat.yaml": `# yaml-language-server: $schema=${address(up)}\n${boat({})}`,
  });
  await expectUnread([join(folder, "boat.yaml"), "--schema-comments"], 2);
});

test("a tracked file is checked, whatever .gitignore says, and an untracked one beside it is not", async () => {
  const { folder } = repository(
    { "a.yaml": faulty, "out/b.yaml": faulty },
    { ".gitignore": "*.yaml\nout/\n", "c.yaml": faulty, "out/d.json": faulty },
  );
  expect((await findingsOf(folder)).found).toEqual(["a.yaml error schema/type", "out/b.yaml error schema/type"]);
});

test("a pipe named .gitignore, or as a manifest, is not waited for", async () => {
  const folder = folderWith({ "a.yaml": faulty });
  execFileSync("mkfifo", [join(folder, ".gitignore"), join(folder, "b.yaml")]);
  expect((await findingsOf(folder)).found).toEqual(["a.yaml error schema/type"]);
});

// macOS has no such names.
test.runIf(process.platform === "linux")("a file whose name is not UTF-8 is checked, also as an update", async () => {
  const { folder, change } = repository({ "ok.yaml": configMap("ok") });
  const file = Buffer.concat([Buffer.from(folder), Buffer.from("/caf\xe9.yaml", "latin1")]);
  writeFileSync(file, configMap("a"));
  change({}, { commit: true });
  writeFileSync(file, faulty);
  const { found, results } = await findingsOf(folder, "--base=HEAD");
  expect([found, results[0].operation]).toEqual([["caf\ufffd.yaml error schema/type"], "UPDATE"]);
});

test.each(["text", "markdown", "tap"])("no line of %s commands a CI runner", async (format) => {
  const stdin = `apiVersion: v1\nkind: "::error x"\nmetadata: {name: "##[error]x ##vso[task.complete]"}`;
  const { stdout } = await usher(["check", "-", `--output=${format}`], { stdin });
  expect(stdout).toContain("error x");
  expect(stdout).not.toMatch(/^\s*::|##(vso)?\[/m);
});

test.each(["SIGINT", "SIGTERM"])("a temporary folder is gone after %s", async (signal) => {
  const temporary = folderWith({});
  const script = `import { withTemporaryFolder } from "./src/util/temporary.ts";
    withTemporaryFolder("a-", () => new Promise((done) => { setTimeout(done, 60_000); console.log("made"); }));`;
  const env = { ...process.env, TMPDIR: temporary, TSX_DISABLE_CACHE: "1" };
  const child = spawn(process.execPath, ["--import=tsx", "--input-type=module", "--eval", script], { env });
  await once(child.stdout, "data");
  const made = () => readdirSync(temporary).filter((name) => name.startsWith("a-"));
  expect(made()).toHaveLength(1);
  child.kill(signal);
  expect([(await once(child, "exit"))[1], made()]).toEqual([signal, []]);
});
