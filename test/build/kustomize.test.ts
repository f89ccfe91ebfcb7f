// What is found before kustomize runs. A script stands in for it.
import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, test } from "vitest";
import { parseGitAddress } from "../../src/sources/kustomize/references.ts";
import { folderWith, usher } from "../support/usher.ts";
import { checkFolder, checkRepository, configMap, install, KUSTOMIZE, repositoryWith, sync } from "./support.ts";

let argumentsOf;
beforeEach(() => {
  argumentsOf = install({ kustomize: KUSTOMIZE });
});

const overlay = (more = "", folder = "app") => ({
  [`${folder}/kustomization.yaml`]: `resources:\n- app.yaml\n${more}`,
  [`${folder}/app.yaml`]: configMap(),
});
const chain = (length, resources) =>
  Object.fromEntries(
    Array.from({ length }, (_, i) => [
      `l${i}/kustomization.yaml`,
      `resources: [${i + 1 < length ? resources(`../l${i + 1}`) : ""}]`,
    ]),
  );

test.each([
  ["made.yaml", "made.yaml"],
  ["../vendor/base", "/vendor/"],
])("a kustomization that lacks %s, which Git ignores, is not built; Flux would fail on it", async (path, pattern) => {
  install({ kustomize: KUSTOMIZE });
  const files = { "app/kustomization.yaml": `resources: [${path}]`, ".gitignore": pattern };
  expect(await checkRepository(files)).toMatchObject({
    found: [],
    summary: { notBuilt: [{ because: "needs a file that Git ignores" }] },
  });
  expect((await checkRepository({ ...files, "sync.yaml": sync() })).found).toEqual([
    "app/kustomization.yaml:1 build/missing-path",
  ]);
});

describe("kustomize does not run on", () => {
  test.each([
    ["a missing file", overlay("- gone.yaml"), "app/kustomization.yaml:3 build/missing-path"],
    [
      "a folder without a kustomization",
      { ...overlay("- ../base"), "base/notes.txt": "" },
      "app/kustomization.yaml:3 build/missing-path",
    ],
    [
      "a file outside the repository",
      overlay("secretGenerator: [{name: a, files: [k=/etc/passwd]}]"),
      "app/kustomization.yaml:3 build/missing-path",
    ],
    [
      "Git's own files",
      overlay("configMapGenerator: [{name: a, Files: [../.git/HEAD]}]"),
      "app/kustomization.yaml:3 build/missing-path",
    ],
    ["a kustomization that does not parse", overlay(" a: ["), "app/kustomization.yaml:3 file/syntax"],
    ["a cycle", overlay("- ."), "app/kustomization.yaml:3 build/failed"],
    ["a chain past the limit", chain(102, (next) => next), "l99/kustomization.yaml:1 build/limit"],
    ["diamonds past the limit", chain(40, (next) => `${next}, ${next}`), "l26/kustomization.yaml:1 build/limit"],
  ])("%s", async (_, files, finding) => {
    expect((await checkRepository(files)).found).toEqual([finding]);
    expect(() => argumentsOf("kustomize")).toThrow("ENOENT");
  });

  test("a link that leaves the repository", async () => {
    const folder = repositoryWith(overlay("configMapGenerator: [{name: a, files: [token]}]"));
    symlinkSync(join(folderWith({ token: "secret" }), "token"), join(folder, "app/token"));
    expect((await checkFolder(folder)).found).toEqual(["app/kustomization.yaml:3 build/missing-path"]);
  });

  test.each([
    ["a remote component", "components: ['https://git.invalid/org/repo//part?ref=v1.0.0']", "needs `--download`"],
    ["a remote patch", "patches: [{path: 'https://web.invalid/patch.yaml'}]", "needs `--download`"],
    ["a plugin", "generators: ['{apiVersion: viaduct.ai/v1, kind: ksops}']", "uses a plugin"],
  ])("%s", async (_, more, because) => {
    const { summary, results } = await checkRepository(overlay(more));
    expect([summary.notBuilt, results]).toMatchObject([[{ because }], [{ verdict: "allowed" }]]);
    expect(() => argumentsOf("kustomize")).toThrow("ENOENT");
  });
});

test("a remote resource is left out, and kustomize never sees its address", async () => {
  install({ kustomize: `! grep -r invalid . && ${KUSTOMIZE}` });
  const { summary, results } = await checkRepository(overlay("- git@git.invalid:org/repo//base"));
  expect([summary.notBuilt, results]).toMatchObject([
    [{ because: "needs `--download`" }],
    [{ root: expect.any(String), verdict: "allowed" }],
  ]);
});

test.each([
  ["https://host/org/repo//a/b?ref=v1", { url: "https://host/org/repo", folder: "a/b", revision: "v1" }],
  ["github.com/org/repo/a?version=v1", { url: "https://github.com/org/repo", folder: "/a", revision: "v1" }],
  ["git@host:group/sub/repo.git/a", { url: "git@host:group/sub/repo.git", folder: "/a", revision: "" }],
  ["https://host/org/project/_git/repo/a", { url: "https://host/org/project/_git/repo", folder: "/a", revision: "" }],
  ["https://host/org/repo/releases/install.yaml", undefined],
])("the address %s", (address, parts) => expect(parseGitAddress(address)).toEqual(parts));

test("a file outside its kustomization's folder is a warning, unless Flux builds it", async () => {
  const files = { ...overlay("crds: [../crd.json]"), "crd.json": "{}" };
  expect((await checkRepository(files)).found).toEqual(["app/kustomization.yaml:3 build/load-restriction"]);
  expect((await checkRepository({ ...files, "sync.yaml": sync() })).found).toEqual([]);
  const elsewhere = { "sync.yaml": sync({ path: "./other" }), "other/app.yaml": configMap() };
  expect((await checkRepository({ ...files, ...elsewhere })).found).toEqual([]);
});

test.each([
  ["patches: [{target: {kind: ConfigMap, name: apq}, patch: '[]'}]", ["app/kustomization.yaml:3 build/unmatched-name"]],
  ["patches: [{target: {kind: ConfigMap, name: other}, patch: '[]'}]", []],
  ["images: [{name: shop/wbe, newTag: a}]", ["app/kustomization.yaml:3 build/unmatched-name"]],
  ["images: [{name: shop/web, newTag: a}]", []],
])("a name that matches nothing is reported if it is nearly one that would: %s", async (more, found) => {
  const ran = await checkRepository({ ...overlay(more), "app/app.yaml": configMap("image: shop/web:1") });
  expect(ran.found).toEqual(found);
});

describe("a file that no root reaches", () => {
  const BAD = configMap("port: 80");

  test("gets one warning if its kustomization does not list it", async () => {
    const { found } = await checkRepository({
      ...overlay(),
      "app/more.yaml": `${BAD}---\n${BAD}`,
      "app/samples/a.yaml": BAD,
    });
    expect(found).toEqual(["app/more.yaml:1 build/unlisted-file", "app/samples/a.yaml:5 schema/type"]);
  });

  test("is not built beside a deployer, if it is a template to be copied", async () => {
    const files = { ...overlay(), "hack/templates/a/kustomization.yaml": "resources: [../base]" };
    expect((await checkRepository(files)).found).toEqual(["hack/templates/a/kustomization.yaml:1 build/missing-path"]);
    expect((await checkRepository({ ...files, "sync.yaml": sync() })).found).toEqual([]);
  });

  test("is passed over beside a deployer, if it is hidden or a test's fixture", async () => {
    const aside = { ".ci/a.yaml": BAD, "tests/a/chainsaw-test.yaml": "", "tests/a/bad.yaml": BAD, "docs/a.yaml": BAD };
    const { found, summary } = await checkRepository({ "sync.yaml": sync(), ...overlay(), ...aside });
    expect([found, summary.passedOver]).toEqual([["docs/a.yaml:5 schema/type"], 3]);
  });
});

test("usher.yaml names clusters, each with its roots, variables and release", async () => {
  const claim = "{apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: '$" + "{NAME}'}, spec: {}}";
  const folder = repositoryWith({ "a/class.yaml": claim, "b/class.yaml": claim });
  const clusters =
    "[{name: old, roots: [a], kubernetesVersion: 1.30}, {name: new, roots: [b], variables: {NAME: gpu}}]";
  writeFileSync(join(folder, "usher.yaml"), `version: 1\nclusters: ${clusters}`);
  const { stdout } = await usher(["check", folder, "--config", join(folder, "usher.yaml"), "--output=json"]);
  expect(JSON.parse(stdout).results).toMatchObject([
    { cluster: "old", verdict: "denied" },
    { cluster: "new", name: "gpu", verdict: "allowed" },
  ]);
});

test("each of a thousand overlays gets its own fault", async () => {
  const overlays = Array.from({ length: 1000 }, (_, i) => [
    `o${i}/kustomization.yaml`,
    "resources: [../app, gone.yaml]",
  ]);
  const { summary } = await checkRepository({ ...overlay(), ...Object.fromEntries(overlays) });
  expect(summary.errors).toBe(1000);
});
