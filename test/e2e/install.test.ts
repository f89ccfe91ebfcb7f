import { cpSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import yaml from "js-yaml";
import { expect, test } from "vitest";
import { folderWith } from "../support/usher.ts";
import { execute, ROOT } from "./cluster.ts";

const EXAMPLE = join(ROOT, "examples/grove/unknown-scheduler.yaml");

async function inFolder(folder: string, script: string, ...args: string[]) {
  const ran = await execute("bash", ["-ec", `cd "$0"; ${script}`, folder, ...args]);
  return { ...ran, output: ran.stdout + ran.stderr };
}

async function expectToWork(project: string) {
  for (const bin of ["usher", "kubectl-usher"]) {
    const checked = await inFolder(project, `node_modules/.bin/${bin} check "$1"`, EXAMPLE);
    expect(checked).toMatchObject({ status: 1, output: expect.stringContaining("[grove/unknown-scheduler]") });
  }
}

test("installed from a tarball, the command, the library and its types work", async () => {
  const project = folderWith({ "package.json": '{"type":"module"}' });
  expect(await inFolder(ROOT, 'npm pack --ignore-scripts --pack-destination "$1"', project)).toMatchObject({
    status: 0,
  });
  const tarball = readdirSync(project).find((name) => name.endsWith(".tgz"));
  expect(await inFolder(project, 'npm install "./$1"', tarball)).toMatchObject({ status: 0 });
  await expectToWork(project);

  const bill = JSON.parse(readFileSync(join(project, "node_modules/kube-usher/dist/sbom.cdx.json"), "utf8"));
  expect(bill.components.map(({ name }) => name)).toEqual(
    expect.arrayContaining(["@kubernetes/client-node", "js-yaml"]),
  );

  cpSync(join(ROOT, "examples/pack"), project, { recursive: true });
  expect(await inFolder(project, "node --test gpu-rules.test.js")).toMatchObject({ status: 0 });
  const withPack = await inFolder(project, "npx usher check training-job.yaml --pack gpu-rules.js");
  expect(withPack).toMatchObject({ status: 1, output: expect.stringContaining("[gpu/needs-deadline]") });

  cpSync(join(ROOT, "test/library/types.ts"), join(project, "types.ts"));
  const flags = "--noEmit --strict --module nodenext --types node --typeRoots";
  expect(
    await inFolder(project, `"$1/.bin/tsc" ${flags} "$1/@types" types.ts`, join(ROOT, "node_modules")),
  ).toMatchObject({ status: 0, output: "" });
});

test("installed from a Git URL, the command works", async () => {
  const project = folderWith({ "package.json": "{}" });
  expect(await inFolder(project, 'npm install "git+file://$1"', ROOT)).toMatchObject({ status: 0 });
  await expectToWork(project);
});

test("pre-commit installs the hook, which fails on a faulty manifest and passes a sound one", async () => {
  const { stdout: revision } = await inFolder(ROOT, "git rev-parse HEAD");
  const repos = [{ repo: ROOT, rev: revision.trim(), hooks: [{ id: "usher", language_version: "system" }] }];
  const repository = folderWith({
    ".pre-commit-config.yaml": yaml.dump({ repos }),
    "faulty.yaml": readFileSync(EXAMPLE),
    "sound.yaml": "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}",
  });
  const home = folderWith({});
  const hookOn = (file: string) =>
    inFolder(repository, 'git init -q; git add .; PRE_COMMIT_HOME="$1" pre-commit run --files "$2"', home, file);
  expect(await hookOn("faulty.yaml")).toMatchObject({
    status: 1,
    output: expect.stringContaining("[grove/unknown-scheduler]"),
  });
  expect(await hookOn("sound.yaml")).toMatchObject({ status: 0, output: expect.stringContaining("Passed") });
});

test("the project's own workflows pass actionlint", async () => {
  expect(await inFolder(ROOT, "actionlint .github/workflows/*.yml")).toMatchObject({ status: 0, output: "" });
});

test("the action and its workflow pass actionlint", async () => {
  const repository = folderWith({
    ".github/workflows/usher.yml": readFileSync(join(ROOT, "examples/ci/github-workflow.yml")),
  });
  mkdirSync(join(repository, "tools/usher"), { recursive: true });
  cpSync(join(ROOT, "action.yml"), join(repository, "tools/usher/action.yml"));
  expect(await inFolder(repository, "git init -q; actionlint")).toMatchObject({ status: 0, output: "" });
});

test("the action's script annotates, writes the summary, and takes its inputs as text", async () => {
  const { run } = yaml.load(readFileSync(join(ROOT, "action.yml"), "utf8")).runs.steps.at(-1);
  const repository = folderWith({ "my $(apps)/a.yaml": readFileSync(EXAMPLE) });
  const inputs = `export GITHUB_ACTION_PATH="$1" GITHUB_STEP_SUMMARY=summary.md USHER_BASE= USHER_ARGS=$'--fail-on\\nwarning' USHER_PATHS='my $(apps)'`;
  const { status, output } = await inFolder(repository, `${inputs}; ${run}`, ROOT);
  expect([status, output]).toEqual([
    1,
    expect.stringContaining("::error title=grove/unknown-scheduler,file=my $(apps)/a.yaml,line=20,"),
  ]);
  expect(readFileSync(join(repository, "summary.md"), "utf8")).toContain("**error** at `my $(apps)/a.yaml:20`");
});

test.each([
  ["false", 0],
  ["true", 2],
])("with `packs: %s`, the action exits with %i for a pack that throws", async (packs, expected) => {
  const { inputs, runs } = yaml.load(readFileSync(join(ROOT, "action.yml"), "utf8"));
  const repository = folderWith({ "usher.yaml": "version: 1\npacks: [p.cjs]", "p.cjs": 'throw new Error("it ran")' });
  const script = `export GITHUB_ACTION_PATH="$1" USHER_PACKS=${packs} USHER_PATHS=.; ${runs.steps.at(-1).run}`;
  expect([inputs.packs.default, (await inFolder(repository, script, ROOT)).status]).toEqual(["false", expected]);
});
