// Sources of plain manifests need no tool. The end-to-end tests have those that do.
import { beforeEach, describe, expect, test } from "vitest";
import { goTemplate } from "../../src/sources/argocd/go-template.ts";
import { application, applicationSpec, checkRepository, configMap, declared, install, REPO_URL } from "./support.ts";

beforeEach(() => void install({}));

const named = (name) => configMap("a: b", `name: ${name}`);
const builtBy = ({ results }) =>
  results
    .filter(({ root }) => root)
    .map(({ root, cluster, namespace, name }) => `${root.replace(/.*\//, "")} ${cluster} ${namespace}/${name}`);

describe("an Application", () => {
  const FILES = {
    "app/a.yaml": named("a"),
    "app/b.yml": named("b"),
    "app/in/c.yaml": named("c"),
    "app/values.yaml": "a: b",
  };

  test.each([
    [undefined, "a b"],
    [{ recurse: true }, "a b c"],
    [{ recurse: true, include: "*.yaml" }, "a c"],
    [{ recurse: true, exclude: "{in/*,b.yml}" }, "a"],
  ])("reads a directory: %j", async (directory, names) => {
    const ran = await checkRepository({ "apps/app.yaml": application({ directory }), ...FILES });
    expect(builtBy(ran)).toEqual(names.split(" ").map((name) => `app default default/${name}`));
  });

  test.each([
    ["a path that does not exist", application({ path: "app/gone" }), "app.yaml:5 build/missing-path"],
    ["no namespace", application({}, { destination: { name: "in-cluster" } }), "app/a.yaml:3 build/missing-namespace"],
  ])("with %s", async (_, text, finding) => {
    expect((await checkRepository({ "app.yaml": text, "app/a.yaml": named("a") })).found).toEqual([finding]);
  });

  test("has several sources, and says which it could not build", async () => {
    const sources = [
      { repoURL: REPO_URL, path: "app" },
      { repoURL: REPO_URL, ref: "values" },
      { repoURL: REPO_URL, path: "app", plugin: {} },
    ];
    const ran = await checkRepository({
      "app.yaml": application(null, { source: undefined, sources }),
      "app/a.yaml": named("a"),
    });
    expect([builtBy(ran), ran.summary.notBuilt]).toMatchObject([
      ["app default default/a"],
      [{ because: "uses a plugin" }],
    ]);
  });

  test("is followed into the Applications that it deploys, each to its cluster", async () => {
    const to = (name) => application({}, { destination: { name, namespace: "default" } }, name);
    const ran = await checkRepository({
      "root.yaml": application({ path: "apps" }, {}, "root"),
      "apps/all.yaml": to("eu") + to("us"),
      "app/a.yaml": named("a"),
    });
    expect(builtBy(ran).slice(2)).toEqual(["eu eu default/a", "us us default/a"]);
  });
});

describe("an ApplicationSet", () => {
  const FILES = {
    ...{ "apps/web/a.yaml": named("web"), "apps/db/a.yaml": named("db"), "apps/old/a.yaml": named("old") },
    ...{ "envs/eu/config.json": { env: { name: "eu" } }, "envs/us/config.json": { env: { name: "us" } } },
  };
  const folders = {
    git: {
      repoURL: REPO_URL,
      revision: "HEAD",
      directories: [{ path: "apps/*" }, { path: "apps/old", exclude: true }],
    },
  };
  const files = {
    git: { repoURL: REPO_URL, revision: "HEAD", pathParamPrefix: "file", files: [{ path: "envs/**/config.json" }] },
  };
  const list = (...elements) => ({ list: { elements } });
  const set = (generator, [name, path, namespace = "default"], more = {}) =>
    declared("argoproj.io/v1alpha1", "ApplicationSet", "all", "argocd", {
      template: {
        metadata: { name },
        spec: applicationSpec({ path }, { destination: { name: "in-cluster", namespace } }),
      },
      generators: [generator],
      ...more,
    });

  test.each([
    ["list", set(list({ app: "web" }), ["{{app}}", "apps/{{ app }}"]), ["web default/web"]],
    ["git directories", set(folders, ["{{path.basename}}", "{{path}}", "{{path[0]}}"]), ["db apps/db", "web apps/web"]],
    ["git files", set(files, ["{{env.name}}", "apps/web", "{{file.path.basename}}"]), ["eu eu/web", "us us/web"]],
    [
      "matrix, with Go templates",
      set(
        { matrix: { generators: [files, folders] } },
        ["{{.path.basename}}-{{.env.name | upper | normalize}}", "{{.path.path}}"],
        { goTemplate: true },
      ),
      ["db-eu default/db", "web-eu default/web", "db-us default/db", "web-us default/web"],
    ],
    [
      "merge",
      set(
        {
          merge: {
            mergeKeys: ["app"],
            generators: [
              list({ app: "web", to: "a" }, { app: "db", to: "a" }),
              list({ app: "db", to: "b" }, { app: "old" }),
            ],
          },
        },
        ["{{app}}", "apps/{{app}}", "{{to}}"],
      ),
      ["web a/web", "db b/db"],
    ],
    [
      "a selector",
      set({ ...list({ app: "web" }, { app: "db" }), selector: { matchLabels: { app: "db" } } }, [
        "{{app}}",
        "apps/{{app}}",
      ]),
      ["db default/db"],
    ],
    [
      "a patch of the template",
      set(list({ app: "web" }), ["{{.app}}", "apps/db"], {
        goTemplate: true,
        templatePatch: "spec:\n  source:\n    path: apps/{{.app}}",
      }),
      ["web default/web"],
    ],
  ])("generates from %s", async (_, text, expected) => {
    const built = builtBy(await checkRepository({ "argocd/set.yaml": text, ...FILES }));
    expect(built.map((line) => line.replace(" default ", " "))).toEqual(expected);
  });

  test.each([
    [
      "the element, if others lead to a path",
      set(list({ app: "wbe" }, { app: "db" }), ["{{app}}", "apps/{{app}}"]),
      "set.yaml:6 build/missing-path",
    ],
    [
      "the template, if none does",
      set(list({ app: "web" }), ["{{app}}", "aps/{{app}}"]),
      "set.yaml:5 build/missing-path",
    ],
    [
      "the file that gave a namespace",
      set(files, ["{{env.name}}", "apps/web", "{{env.name}}"]),
      "envs/us/config.json:3 metadata/namespace",
    ],
  ])("reports a fault at %s", async (_, text, finding) => {
    const { found } = await checkRepository({
      "set.yaml": text,
      ...FILES,
      "envs/us/config.json": { env: { name: "US" } },
    });
    expect(found).toEqual([finding]);
  });

  const inFolders = (path) => ({ git: { repoURL: REPO_URL, revision: "HEAD", directories: [{ path }] } });

  test.each([
    ["a parameter", set(list({ app: "web" }), ["{{apps}}", "apps/web"]), "set.yaml:5 build/unknown-variable", "`app`"],
    [
      "a parameter of a Go template",
      set(inFolders("apps/web"), ["{{ .path.basenam }}", "{{.path.path}}"], { goTemplate: true }),
      "set.yaml:5 build/unknown-variable",
      "`path.basename`",
    ],
    ["a generator's folder", set(inFolders("aps/*"), ["a", "{{path}}"]), "set.yaml:6 build/unmatched-name", "`apps`"],
  ])("warns of a slip in %s", async (_, text, finding, meant) => {
    const { found, findings } = await checkRepository({ "set.yaml": text, ...FILES });
    expect([found, findings[0].help]).toEqual([[finding], `did you mean ${meant}?`]);
  });

  test.each([
    ["braces that resemble no parameter", set(list({ app: "web" }), ["{{app}}-{{other}}", "apps/web"])],
    ["a folder that is yet to come", set(inFolders("tenants/*"), ["a", "{{path}}"])],
  ])("says nothing of %s", async (_, text) => {
    expect((await checkRepository({ "set.yaml": text, ...FILES })).found).toEqual([]);
  });

  test("counts a generator that asks the cluster", async () => {
    const { summary } = await checkRepository({
      "set.yaml": set({ clusters: {} }, ["{{name}}", "apps/web"]),
      ...FILES,
    });
    expect(summary.notBuilt).toMatchObject([
      { root: "ApplicationSet argocd/all", because: expect.stringContaining("`clusters`") },
    ]);
  });

  test("is refused past the limit on roots", async () => {
    const many = (key) => list(...Array.from({ length: 101 }, (_, index) => ({ [key]: `${index}` })));
    const text = set({ matrix: { generators: [many("a"), many("b")] } }, ["{{a}}-{{b}}", "apps/web"]);
    expect((await checkRepository({ "set.yaml": text, ...FILES })).found).toEqual(["set.yaml:6 build/limit"]);
  });
});

describe("a Go template", () => {
  const DATA = { name: "Web_1", path: { segments: ["a", "b"] }, map: { y: 2, x: 1 }, off: false };

  test.each([
    ['{{ index .path.segments 1 }} {{ (index . "map").x }} {{ .gone }}', "b 1 <no value>"],
    ['{{ .gone | default "x" | printf "%s-%s" .name | normalize }}', "web-1-x"],
    ['{{ if .off }}a{{ else if eq .name "x" "Web_1" }}b{{ else }}c{{ end }}', "b"],
    ["{{ range $key, $value := .map }}{{ $key }}={{ $value }}{{ $.off }} {{ end }}", "x=1false y=2false "],
    ["a {{- /* note */ -}} b {{ with .path }}{{ last .segments }}{{ end }}", "ab b"],
    ['{{ $all := join "/" .path.segments }}{{ dig "map" "z" $all . }}', "a/b"],
  ])("%s", (template, text) => expect(goTemplate(template, DATA)).toBe(text));

  test.each(["{{ sha256sum .name }}", "{{ if .off }}", "{{ end }}", '{{ define "a" }}{{ end }}'])(
    "%s is not guessed at",
    (template) => {
      expect(() => goTemplate(template, DATA)).toThrow("cannot evaluate");
    },
  );
});
