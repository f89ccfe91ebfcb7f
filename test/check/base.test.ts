import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { boat, boatCrd, claim, findingsOf, repository, selecting } from "../support/repository.ts";
import { folderWith, usher } from "../support/usher.ts";

afterEach(() => vi.unstubAllEnvs());

async function verdicts(path, base = "HEAD") {
  const { stdout } = await usher(["check", path, "--base", base, "--output=json"]);
  return JSON.parse(stdout).results.map(({ operation, verdict }) => `${operation} ${verdict}`);
}

const [x, z] = [selecting("x"), selecting("z")];
// The webhook defaults a task's `maxRetry` on create, and refuses a second apply that drops it.
const gang = (replicas) => `apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: a}
spec: {tasks: [{name: a, replicas: ${replicas}, template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}]}`;
test.each([
  ["no change", { "a.yaml": x }, {}, ["UPDATE allowed"]],
  ["an untouched object that cannot be applied twice", { "a.yaml": gang(1) }, {}, ["UPDATE allowed"]],
  ["an edit of such an object", { "a.yaml": gang(1) }, { "a.yaml": gang(2) }, ["UPDATE denied"]],
  ["a changed immutable field", { "a.yaml": x }, { "a.yaml": z }, ["UPDATE denied"]],
  ["a moved file", { "a.yaml": x }, { "a.yaml": undefined, "b/c.yaml": z }, ["UPDATE denied"]],
  ["two clusters that differ", { "a.yaml": x, "b.yaml": z }, {}, ["UPDATE allowed", "UPDATE allowed"]],
  ["a change in one cluster", { "a.yaml": x, "b.yaml": z }, { "a.yaml": z }, ["UPDATE denied", "UPDATE allowed"]],
  ["a second cluster", { "a.yaml": x }, { "b.yaml": z }, ["UPDATE allowed", "CREATE allowed"]],
  [
    "two clusters that have both moved",
    { "prod/a.yaml": x, "test/a.yaml": z },
    { "prod/a.yaml": undefined, "test/a.yaml": undefined, "k8s/prod/a.yaml": z, "k8s/test/a.yaml": z },
    ["UPDATE denied", "UPDATE allowed"],
  ],
  ["a claim that grows", { "a.yaml": claim("1Gi") }, { "a.yaml": claim("2Gi") }, ["UPDATE allowed"]],
  ["a claim that shrinks", { "a.yaml": claim("2Gi") }, { "a.yaml": claim("1Gi") }, ["UPDATE denied"]],
  [
    "an exported claim that grows",
    { "a.yaml": `${claim("1Gi", ", uid: u")}status: {phase: Pending}` },
    { "a.yaml": claim("2Gi") },
    ["UPDATE allowed"],
  ],
  ["a hook", { "a.yaml": x }, { "a.yaml": selecting("z", "{helm.sh/hook: pre-upgrade}") }, ["CREATE allowed"]],
  ["a file that was broken", { "a.yaml": `${x}[` }, { "a.yaml": z }, ["CREATE allowed"]],
])("%s", async (_, committed, changes, expected) => {
  expect(await verdicts(repository(committed, changes).folder)).toEqual(expected);
});

test("a named file has its old self, whatever its extension, and a new one has none", async () => {
  const { folder, git } = repository({ "a.txt": x }, { "a.txt": z, "new/b.yaml": z });
  const status = String(git("status", "--short"));
  expect(await verdicts(join(folder, "a.txt"))).toEqual(["UPDATE denied"]);
  expect(await verdicts(join(folder, "new"))).toEqual(["CREATE allowed"]);
  expect(String(git("status", "--short"))).toBe(status);
});

test.each([
  ["an unknown revision", () => [repository({ "a.yaml": x }).folder, "--base=--all"], "no revision"],
  ["no repository", () => [folderWith({ "a.yaml": x }), "--base=HEAD"], "git failed"],
  ["standard input", () => ["-", "--base=HEAD"], "standard input"],
])("%s is wrong usage", async (_, args, cause) => {
  expect(await usher(["check", ...args()])).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});

test("a branch is not blamed for what its base has done since", async () => {
  const { folder, git, change } = repository({ "a.yaml": x });
  git("branch", "work");
  change({ "a.yaml": z }, { commit: true });
  git("checkout", "--quiet", "work");
  expect(await verdicts(folder, "main")).toEqual(["UPDATE allowed"]);
});

test.each([
  ["a renamed folder", "k8s", { "deploy/a.yaml": undefined, "k8s/a.yaml": z }, "UPDATE denied"],
  ["a renamed file", "b.yaml", { "deploy/a.yaml": undefined, "b.yaml": z }, "UPDATE denied"],
  ["an object that has left another file", "b.yaml", { "deploy/a.yaml": claim("1Gi"), "b.yaml": z }, "UPDATE denied"],
  [
    "a copy of an object that has stayed",
    "b.yaml",
    { "deploy/a.yaml": `# edited\n${x}`, "b.yaml": z },
    "CREATE allowed",
  ],
])("%s, from outside the path that is checked", async (_, path, changes, expected) => {
  const { folder } = repository({ "deploy/a.yaml": x }, changes);
  expect(await verdicts(join(folder, path))).toEqual([expected]);
});

test.each([
  ["a folder", "../real", "app"],
  ["a file", "../real/a.yaml", "b.yaml"],
])("what is behind a link to %s is an update", async (_, target, name) => {
  const { folder, change } = repository({ "real/a.yaml": x });
  mkdirSync(join(folder, "deploy"));
  symlinkSync(target, join(folder, "deploy", name));
  expect(await verdicts(join(folder, "deploy"))).toEqual(["CREATE allowed"]);
  change({}, { commit: true });
  expect(await verdicts(join(folder, "deploy"))).toEqual(["UPDATE allowed"]);
  change({ "real/a.yaml": z });
  expect(await verdicts(join(folder, "deploy"))).toEqual(["UPDATE denied"]);
});

test("what is in a submodule is an update", async () => {
  const inner = repository({ "a.yaml": x });
  const { folder, git, change } = repository({ "README.md": "" });
  git("-c", "protocol.file.allow=always", "submodule", "--quiet", "add", inner.folder, "vendor");
  change({}, { commit: true });
  expect(await verdicts(folder)).toEqual(["UPDATE allowed"]);
  writeFileSync(join(folder, "vendor/a.yaml"), z);
  git("-C", "vendor", "commit", "--quiet", "--no-gpg-sign", "--all", "--message=change");
  expect(await verdicts(folder)).toEqual(["UPDATE denied"]);
  expect(await verdicts(join(folder, "vendor"))).toEqual(["UPDATE denied"]);
});

const size = { type: "integer" };
const [loose, strict] = [
  boatCrd({ size, every: { type: "string" } }),
  boatCrd({ size, every: { type: "string", pattern: "m$" } }),
];
const fixedSize = boatCrd({
  size: { ...size, "x-kubernetes-validations": [{ rule: "self == oldSelf" }] },
  every: { type: "string", pattern: "m$" },
});
const whileReady = boatCrd(
  { size },
  { "x-kubernetes-validations": [{ rule: "has(oldSelf.status) || self.spec == oldSelf.spec" }] },
);

test.each([
  ["a fault that the base never got past", strict, strict, "5 min", "5 min", ["warning spec.every"]],
  ["a fault that only the new CRD finds", loose, strict, "5 min", "5 min", []],
  ["an immutable field of a base that was admitted", fixedSize, fixedSize, "5m", "5m", ["error spec.size"]],
  ["an immutable field of a base that never was", fixedSize, fixedSize, "5 min", "5m", ["warning spec.size"]],
  ["a rule that reads the status", whileReady, whileReady, undefined, undefined, ["warning "]],
])("%s", async (_, oldCrd, crd, before, after, expected) => {
  const { folder } = repository(
    { "crd.yaml": oldCrd, "boat.yaml": boat({ size: 1, every: before }) },
    { "crd.yaml": crd, "boat.yaml": boat({ size: 2, every: after }) },
  );
  const { results } = await findingsOf(folder, "--base=HEAD");
  expect(results[0].findings.map(({ severity, field }) => `${severity} ${field}`)).toEqual(expected);
});

test("an object that was read from the cluster counts for more than Git's", async () => {
  const { folder } = repository({ "a.yaml": claim("1Gi") }, { "a.yaml": claim("2Gi") });
  const dump = folderWith({ "dump.yaml": `${claim("1Gi", ", uid: u")}status: {phase: Pending}` });
  expect((await usher(["check", folder, "--base=HEAD", "--existing", dump])).status).toBe(1);
});

test("the old files are gone afterwards", async () => {
  const { folder } = repository({ "a.yaml": x }, { "a.yaml": z });
  const temporary = folderWith({});
  vi.stubEnv("TMPDIR", temporary);
  expect(await verdicts(folder)).toEqual(["UPDATE denied"]);
  expect(readdirSync(temporary)).toEqual([]);
});
