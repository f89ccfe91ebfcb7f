// A script stands in for kustomize here. The end-to-end tests run the real one.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are Flux's variables
import { beforeEach, describe, expect, test } from "vitest";
import { checkRepository, configMap, declared, install, KUSTOMIZE, OWN_SOURCE, release, sync } from "./support.ts";

beforeEach(() => void install({ kustomize: KUSTOMIZE }));

const APP = { "app/app.yaml": configMap() };
const source = (name, url) =>
  declared("source.toolkit.fluxcd.io/v1", "GitRepository", name, "flux-system", { interval: "1m", url });
const rulesOf = ({ findings }) => findings.map(({ rule }) => rule);

describe("a Kustomization", () => {
  test("has its objects judged for its cluster, with Flux's labels", async () => {
    const { results, found } = await checkRepository({
      "clusters/prod/sync.yaml": sync({ commonMetadata: { labels: { team: "a" } } }),
      ...APP,
    });
    expect(found).toEqual([]);
    expect(results[1]).toMatchObject({ root: "Kustomization flux-system/app", cluster: "prod", verdict: "allowed" });
    expect(results[1].object.metadata.labels).toMatchObject({ team: "a", "kustomize.toolkit.fluxcd.io/name": "app" });
  });

  test.each([
    ["a path that does not exist", { path: "./apq" }, "sync.yaml:5 build/missing-path", "`app`"],
    ["a path outside the repository", { path: "../app" }, "sync.yaml:5 build/missing-path", undefined],
    [
      "an unknown source",
      { sourceRef: { ...OWN_SOURCE, name: "flux-sytem" } },
      "sync.yaml:5 build/unknown-reference",
      "`flux-system`",
    ],
    ["an unknown dependency", { dependsOn: [{ name: "application" }] }, "sync.yaml:5 build/unknown-reference", "`app`"],
    ["a dependency on itself", { dependsOn: [{ name: "app" }] }, "sync.yaml:5 build/dependency-cycle", undefined],
    [
      "a variable's name that Flux refuses",
      { postBuild: { substitute: { "a-b": "c" } } },
      "sync.yaml:5 build/failed",
      undefined,
    ],
  ])("with %s", async (_, spec, finding, meant) => {
    const { found, findings } = await checkRepository({ "sync.yaml": sync(spec), ...APP });
    expect(found).toEqual([finding]);
    if (meant) expect(findings[0].help).toContain(meant);
  });

  test("gives no namespace by itself", async () => {
    const ran = await checkRepository({ "sync.yaml": sync(), "app/app.yaml": configMap("a: b", "name: app") });
    expect(rulesOf(ran)).toEqual(["build/missing-namespace"]);
  });

  test("of another repository is counted, and not built", async () => {
    const other = sync({ path: "./deploy", sourceRef: { kind: "GitRepository", name: "other" } }, "other");
    const { summary, found } = await checkRepository({
      "sync.yaml": sync() + other + source("other", "https://git.invalid/other"),
      ...APP,
    });
    expect([found, summary.notBuilt]).toMatchObject([
      [],
      [{ root: "Kustomization flux-system/other", because: "needs `--download`" }],
    ]);
  });

  test("is followed into the roots that it produces, each once", async () => {
    const { results } = await checkRepository({
      "clusters/prod/app.yaml": sync({ path: "./clusters/prod" }, "flux-system") + sync({ path: "./inner" }, "inner"),
      "inner/app.yaml": sync() + sync({ path: "./inner" }, "inner"),
      ...APP,
    });
    expect([...new Set(results.map(({ root }) => root.replace(/.*\//, "")))]).toEqual(["flux-system", "inner", "app"]);
  });
});

describe("variables", () => {
  const secret = (value) =>
    `---\n{apiVersion: v1, kind: Secret, metadata: {name: vars, namespace: flux-system}, stringData: {NAME: "${value}"}}\n`;
  const FROM = { substituteFrom: [{ kind: "Secret", name: "vars" }] };
  const check = (postBuild, data, beside = "", ...flags) =>
    checkRepository(
      { "sync.yaml": sync({ postBuild }) + beside, "app/app.yaml": configMap(data, "name: app, namespace: default") },
      ...flags,
    );

  test("come from the cluster's objects, and those in line win", async () => {
    const { objectOf } = await check({ ...FROM, substitute: { B: "b" } }, "a: ${NAME}-${B}", secret("x"));
    expect(objectOf("ConfigMap").data).toEqual({ a: "x-b" });
  });

  test("are filled in before the text is read", async () => {
    const { findings } = await check({ substitute: { PORT: "80" } }, "a: ${PORT}");
    expect(findings).toMatchObject([{ rule: "schema/type", help: expect.stringContaining("Flux drops the quotes") }]);
  });

  test("that are not set are reported with the nearest name", async () => {
    const { findings } = await check({ substitute: { DOMAIN: "a" } }, "a: x${DOMIAN}${OTHER:-y}");
    expect(findings).toMatchObject([{ rule: "build/unknown-variable", help: "did you mean `DOMAIN`?" }]);
  });

  test.each([
    ["an encrypted Secret", secret("ENC[AES256_GCM,data:a]")],
    ["a Secret that is not in the repository", ""],
  ])("of %s are unknown, and hide no other fault", async (_, beside) => {
    const { findings } = await check(FROM, "${NAME}: a\n  port: 80", beside);
    expect(findings).toMatchObject([{ rule: "schema/type", field: "data.port" }]);
  });

  test("that are unknown can be given", async () => {
    expect((await check(FROM, "a: ${NAME}", "", "--var", "NAME=x")).objectOf("ConfigMap").data).toEqual({ a: "x" });
  });

  test.each([
    ["an expression that Flux cannot parse", "a: ${A[0]}", "x"],
    ["a value that breaks the YAML", "a: ${A}", "b: c: d"],
  ])("stop at %s", async (_, data, A) => {
    expect(rulesOf(await check({ substitute: { A } }, data))).toEqual(["build/failed"]);
  });

  test("that another root leaves unknown are still text in one that is given none", async () => {
    const files = {
      "sync.yaml": sync({ postBuild: FROM }) + sync({ path: "other" }, "other"),
      "app/app.yaml": configMap("${NAME}: a"),
    };
    const { results } = await checkRepository({
      ...files,
      "other/app.yaml": configMap("${NAME}: a", "name: b, namespace: default"),
    });
    expect(results.filter(({ verdict }) => verdict === "denied")).toMatchObject([{ name: "b" }]);
  });

  test("are text where Flux is given none", async () => {
    expect((await check(undefined, "a: $${A} ${B}")).objectOf("ConfigMap").data).toEqual({ a: "$${A} ${B}" });
  });
});

test("a remote chart is counted, and helm does not run, without --download", async () => {
  const argumentsOf = install({ kustomize: KUSTOMIZE, helm: "exit 1" });
  const repository = declared("source.toolkit.fluxcd.io/v1", "HelmRepository", "charts", "flux-system", {
    url: "https://charts.invalid",
  });
  const chart = { spec: { chart: "shop", version: "1.0.0", sourceRef: { kind: "HelmRepository", name: "charts" } } };
  const { summary, status } = await checkRepository(
    { "release.yaml": release({ chart }) + repository },
    "--fail-on=skipped",
  );
  expect([status, summary.notBuilt]).toMatchObject([1, [{ root: "HelmRelease flux-system/shop" }]]);
  expect(() => argumentsOf("helm")).toThrow("ENOENT");
});

test("the paths of an OCI artifact may start at a folder above its declaration", async () => {
  const { results } = await checkRepository({
    "k8s/clusters/a/sync.yaml": sync({ sourceRef: { ...OWN_SOURCE, kind: "OCIRepository" } }),
    "k8s/app/app.yaml": configMap("port: 80"),
  });
  expect(results[1]).toMatchObject({ kind: "ConfigMap", root: "Kustomization flux-system/app", verdict: "denied" });
  expect(
    (await checkRepository({ "k8s/clusters/a/sync.yaml": sync(), "k8s/app/app.yaml": configMap() })).found,
  ).toEqual(["k8s/clusters/a/sync.yaml:7 build/missing-path"]);
});

test.each([
  [{ patches: [{ patch: "[]" }] }, []],
  [{}, ["schema/required"]],
])("beside a root that is not built and has %j, a loose object that lacks a field gets %j", async (spec, rules) => {
  const files = {
    "clusters/a/sync.yaml": sync({ ...spec, path: "./${ENVIRONMENT}" }),
    "apps/release.yaml": release({ interval: undefined }),
  };
  expect(rulesOf(await checkRepository(files)).filter((rule) => rule.startsWith("schema/"))).toEqual(rules);
});

test("a variable in the description of a CRD is no slip", async () => {
  const schema = { openAPIV3Schema: { type: "object", description: "write ${name}" } };
  const names = { kind: "Boat", plural: "boats" };
  const spec = {
    group: "a.io",
    scope: "Cluster",
    names,
    versions: [{ name: "v1", served: true, storage: true, schema }],
  };
  const crd = {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: "boats.a.io" },
    spec,
  };
  const files = { "sync.yaml": sync({ postBuild: { substitute: { A: "b" } } }), "app/app.yaml": crd };
  expect((await checkRepository(files)).found).toEqual([]);
});
