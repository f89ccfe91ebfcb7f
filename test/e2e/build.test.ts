// With the real kustomize, helm and flux.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are Flux's variables
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { compareWithFlux } from "../../scripts/flux-build/compare.ts";
import { SUBSTITUTIONS, VARIABLES } from "../build/substitutions.ts";
import {
  application,
  chart,
  checkFolder,
  checkRepository,
  configMap,
  declared,
  OWN_SOURCE,
  REPO_URL,
  release,
  repositoryWith,
  sync,
} from "../build/support.ts";

const WEB = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 1
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: web
          image: web:1
`;
const BASE = { "base/kustomization.yaml": "resources: [web.yaml]\n", "base/web.yaml": WEB };
const overlay = (text, files = {}) => ({
  ...BASE,
  "prod/kustomization.yaml": `resources: [../base]\n${text}\n`,
  ...files,
});
const patch = (spec, name = "web") =>
  `apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: ${name}}\nspec:\n  ${spec}\n`;
const operations = (...lines) =>
  `patches:\n- target: {kind: Deployment}\n  patch: |\n${lines.map((line) => `    - ${line}`).join("\n")}`;
const errorsOf = ({ found, findings }) =>
  found.filter((_, index) => findings[index].severity === "error").map((line) => line.split(" ")[0]);

function commit(folder: string) {
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], { cwd: folder });
  execFileSync("rm", ["-r", join(folder, ".git")]);
  git("init", "-q", "-b", "main");
  git("add", "-A");
  git("commit", "-qm", "base");
  return folder;
}

describe("kustomize: a finding lands on", () => {
  const SIDECAR = "template:\n    spec:\n      containers:\n      - {name: side, image: a}";

  test.each([
    [
      "the patch that wrote the field",
      overlay("patches: [{path: p.yaml}]", { "prod/p.yaml": patch("replicas: -1") }),
      "prod/p.yaml:5",
    ],
    [
      "the last of two operations",
      overlay(
        operations("{op: replace, path: /spec/replicas, value: -2}", "{op: replace, path: /spec/replicas, value: -1}"),
      ),
      "prod/kustomization.yaml:6",
    ],
    [
      "an item that an operation appends",
      overlay(operations("{op: add, path: /spec/template/spec/containers/-, value: {name: B, image: a}}")),
      "prod/kustomization.yaml:5",
    ],
    [
      "the operation that removed the field",
      overlay(operations("{op: remove, path: /spec/template/spec/containers/0/image}")),
      "prod/kustomization.yaml:5",
    ],
    [
      "the base, though a merge has moved the item",
      overlay("namePrefix: a-\npatches: [{path: p.yaml}]", {
        "prod/p.yaml": patch(SIDECAR),
        "base/web.yaml": `${WEB}          imagePullPolicy: Maybe\n`,
      }),
      "base/web.yaml:16",
    ],
    [
      "the base's name, which a prefix leaves alone",
      overlay("namePrefix: a-", { "base/web.yaml": "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: a.b\n" }),
      "base/web.yaml:4",
    ],
    [
      "the base whose quotes a merge keeps",
      overlay("patches: [{path: p.yaml}]", {
        "prod/p.yaml": patch("replicas: 3"),
        "base/web.yaml": WEB.replace("replicas: 1", 'replicas: "1"'),
      }),
      "base/web.yaml:6",
    ],
    [
      "a component's patch",
      overlay("components: [../part]", {
        "part/kustomization.yaml": "kind: Component\npatches: [{path: p.yaml}]",
        "part/p.yaml": patch("paused: 1"),
      }),
      "part/p.yaml:5",
    ],
    ["`namespace`", overlay("namespace: Shop"), "prod/kustomization.yaml:2"],
    ["`replicas`", overlay("replicas:\n- name: web\n  count: -1"), "prod/kustomization.yaml:4"],
    ["`labels`", overlay("labels:\n- pairs:\n    team: a b"), "prod/kustomization.yaml:4"],
    ["a generator", overlay("configMapGenerator:\n- name: a\n  literals:\n  - a b=c"), "prod/kustomization.yaml:5"],
    [
      "a replacement",
      overlay(
        "replacements:\n- source: {kind: Deployment, fieldPath: kind}\n  targets:\n  - select: {name: web}\n    fieldPaths: ['spec.template.spec.containers.[name=web].name']",
      ),
      "prod/kustomization.yaml:6",
    ],
  ])("%s", async (_, files, place) => expect(errorsOf(await checkRepository(files))).toEqual([place]));

  test("its line, which --fix mends", async () => {
    const folder = repositoryWith(
      overlay("namePrefix: a-\npatches: [{path: p.yaml}]", { "prod/p.yaml": patch("minreadyseconds: 3") }),
    );
    expect((await checkFolder(folder, "--fix")).found).toEqual([]);
    expect(readFileSync(join(folder, "prod/p.yaml"), "utf8")).toBe(patch("minReadySeconds: 3"));
  });
});

test.each([
  [
    "a patch without a target",
    overlay("patches: [{path: p.yaml}]", { "prod/p.yaml": patch("replicas: 2", "webb") }),
    "prod/p.yaml:3",
  ],
  [
    "a patch that does not parse",
    overlay("patches: [{path: p.yaml}]", { "prod/p.yaml": patch("replicas: 2\n   a: [") }),
    "prod/p.yaml:6",
  ],
  [
    "an operation that does not apply",
    overlay(operations("{op: add, path: /spec/paused, value: true}", "{op: replace, path: /a/b, value: 1}")),
    "prod/kustomization.yaml:6",
  ],
  ["an unknown field", overlay("namespace: a\npatchs: []"), "prod/kustomization.yaml:3"],
  ["a tag that is a number", overlay("images:\n- name: web\n  newTag: 2"), "prod/kustomization.yaml:4"],
  [
    "an object that is built twice",
    { ...BASE, "prod/kustomization.yaml": "resources:\n- ../base\n- web.yaml", "prod/web.yaml": WEB },
    "prod/kustomization.yaml:3",
  ],
  [
    "a merge with no generator",
    overlay("configMapGenerator:\n- {name: a, behavior: merge}"),
    "prod/kustomization.yaml:3",
  ],
  ["replicas of no workload", overlay("replicas:\n- {name: webb, count: 1}"), "prod/kustomization.yaml:3"],
  [
    "a base as a component",
    { ...BASE, "prod/kustomization.yaml": "namespace: a\ncomponents: [../base]" },
    "prod/kustomization.yaml:2",
  ],
  ["a repeated key", overlay("", { "base/web.yaml": `${WEB}          image: web:2\n` }), "base/web.yaml:16"],
])("kustomize: a build fails at the line of %s", async (_, files, place) => {
  expect(errorsOf(await checkRepository(files))).toEqual([place]);
});

test("kustomize: both ways of a diamond are built, and each finding follows its own", async () => {
  const side = (name, count) => `resources: [../base]\nnamePrefix: ${name}-\nreplicas: [{name: web, count: ${count}}]`;
  const files = {
    ...BASE,
    "a/kustomization.yaml": side("a", -1),
    "b/kustomization.yaml": side("b", -1),
    "top/kustomization.yaml": "resources: [../a, ../b]",
  };
  expect(errorsOf(await checkRepository(files))).toEqual(["a/kustomization.yaml:3", "b/kustomization.yaml:3"]);
});

const SERVICE = `apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}
spec:
  type: {{ .Values.type | default "ClusterIP" }}
  ports:
    - port: {{ .Values.port }}
      targetPort: 80
  {{- with .Values.more }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
`;
const SHOP = chart({ "a.yaml": SERVICE }, "port: 80\n");

describe("helm: a finding lands on", () => {
  const SCHEMA = { "chart/values.schema.json": { properties: { port: { maximum: 100 } } } };

  test.each([
    ["the chart's values", { ...SHOP, "chart/values.yaml": "a: b\nport: 0\n" }, "chart/values.yaml:2"],
    [
      "the values for CI",
      { ...SHOP, "chart/ci/a-values.yaml": "port: 81\ntype: Cluster\n" },
      "chart/ci/a-values.yaml:2",
    ],
    [
      "a block that `toYaml` passes on",
      { ...SHOP, "chart/ci/a-values.yaml": "more:\n  selector: {a: b}\n  clusterIp: None\n" },
      "chart/ci/a-values.yaml:3",
    ],
    [
      "the template",
      chart({ "a.yaml": SERVICE.replace("targetPort: 80", "protocol: tcp") }, "port: 80\nother: tcp"),
      "chart/templates/a.yaml:9",
    ],
    ["a template that fails", chart({ "a.yaml": `${SERVICE}{{ .Values.a.b }}` }), "chart/templates/a.yaml:13"],
    [
      "the value that the schema refuses",
      { ...SHOP, ...SCHEMA, "chart/ci/a-values.yaml": "a: b\nport: 101" },
      "chart/ci/a-values.yaml:2",
    ],
    ["a HelmRelease's values", { ...SHOP, "release.yaml": release({ values: { port: 0 } }) }, "release.yaml:5"],
    [
      "the ConfigMap of `valuesFrom`",
      {
        ...SHOP,
        "release.yaml": release({ valuesFrom: [{ kind: "ConfigMap", name: "app" }] }),
        "values.yaml": configMap("values.yaml: |\n    a: b\n    port: 0", "name: app, namespace: flux-system"),
      },
      "values.yaml:7",
    ],
    [
      "a post-renderer",
      {
        ...SHOP,
        "release.yaml": release({
          postRenderers: [
            {
              kustomize: {
                patches: [{ target: { kind: "Service" }, patch: "- {op: add, path: /spec/type, value: Other}" }],
              },
            },
          ],
        }),
      },
      "release.yaml:5",
    ],
    [
      "an Application's parameter",
      { ...SHOP, "app.yaml": application({ path: "chart", helm: { parameters: [{ name: "type", value: "Other" }] } }) },
      "app.yaml:5",
    ],
    [
      "the value file of another source",
      {
        ...SHOP,
        "envs/prod.yaml": "a: b\nport: 0\n",
        "app.yaml": application(null, {
          source: undefined,
          sources: [
            { repoURL: REPO_URL, path: "chart", helm: { valueFiles: ["$values/envs/prod.yaml"] } },
            { repoURL: REPO_URL, ref: "values" },
          ],
        }),
      },
      "envs/prod.yaml:2",
    ],
    [
      "a value file that is missing",
      { ...SHOP, "app.yaml": application({ path: "chart", helm: { valueFiles: ["gone.yaml"] } }) },
      "app.yaml:5",
    ],
  ])("%s", async (_, files, place) => expect(errorsOf(await checkRepository(files))).toEqual([place]));
});

describe("helm", () => {
  test("sees the release's name and namespace, Kubernetes' release, and the CRDs of other charts", async () => {
    const facts =
      '{{ .Release.Name }} {{ .Release.Namespace }} {{ .Capabilities.KubeVersion.Minor }} {{ .Capabilities.APIVersions.Has "example.com/v1" }}';
    const versions = [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema: { type: "object" } } }];
    const spec = { group: "example.com", scope: "Cluster", names: { kind: "Boat", plural: "boats" }, versions };
    const crd = {
      apiVersion: "apiextensions.k8s.io/v1",
      kind: "CustomResourceDefinition",
      metadata: { name: "boats.example.com" },
      spec,
    };
    const operator = release({ chart: { spec: { chart: "./operator", sourceRef: OWN_SOURCE } } }).replace(
      "shop",
      "operator",
    );
    const files = {
      ...chart({ "a.yaml": configMap(`is: ${facts}`, "name: a") }),
      ...chart({}, "", "operator"),
      "operator/crds/a.yaml": crd,
    };
    const { objectOf } = await checkRepository(
      { ...files, "release.yaml": release({ targetNamespace: "web" }) + operator },
      "--kubernetes-version=1.32",
    );
    expect(objectOf("ConfigMap")).toMatchObject({
      metadata: { namespace: "web" },
      data: { is: "web-shop web 32 true" },
    });
  });

  test("says nothing of a value from an encrypted Secret", async () => {
    const secret = {
      apiVersion: "v1",
      kind: "Secret",
      metadata: { name: "a", namespace: "flux-system" },
      stringData: { port: "ENC[AES256_GCM,data:a]" },
      sops: { mac: "ENC[a]" },
    };
    const valuesFrom = [{ kind: "Secret", name: "a", valuesKey: "port", targetPath: "port" }];
    const { results, found } = await checkRepository({
      ...SHOP,
      "release.yaml": release({ valuesFrom }),
      "secret.yaml": secret,
    });
    expect([errorsOf({ found, findings: results.flatMap(({ findings }) => findings) }), results.at(-1)]).toMatchObject([
      [],
      { kind: "Service", findings: [] },
    ]);
  });

  test("finds a dependency beside the chart, and does not blame a chart that asks for values", async () => {
    const dependencies = "dependencies: [{name: shop, version: 1.0.0, repository: 'file://../chart'}]";
    const files = {
      ...SHOP,
      "all/Chart.yaml": `apiVersion: v2\nname: all\nversion: 1.0.0\n${dependencies}`,
      ...chart({ "a.yaml": '{{ required "a" .Values.a }}' }, "", "picky"),
    };
    const { results, summary } = await checkRepository(files);
    expect([results.map(({ name }) => name), summary.notBuilt]).toMatchObject([
      ["all", "chart"],
      [{ because: "needs values" }],
    ]);
  });

  const PORT =
    "apiVersion: v1\nkind: Service\nmetadata: {name: {{ .Release.Name }} }\nspec:\n  ports:\n  - port: {{ .Values.a.port }}\n";

  const MOUNT = `apiVersion: v1
kind: Pod
metadata: {name: a}
spec:
  containers: [{name: a, image: a, volumeMounts: [{name: data, mountPath: /data}]}]
  volumes: [{name: data, persistentVolumeClaim: {claimName: "{{ .Values.claim }}"}}]
`;
  const HOSTS = `apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: a}
spec:
  rules:
  {{- range .Values.hosts }}
  - host: {{ . }}
  {{- end }}
`;

  test.each([
    ["the mount of a volume that is blank", chart({ "a.yaml": MOUNT }, 'claim: ""'), ["warning", "warning"]],
    ["a list that nothing fills", chart({ "a.yaml": HOSTS }, "hosts: []"), ["warning"]],
    ["a default that is blank", chart({ "a.yaml": PORT }, "a: {port: null}"), ["warning"]],
    ["a default that is wrong", chart({ "a.yaml": PORT }, "a: {port: 70000}"), ["error"]],
    ["a folder that no Service could be named after", chart({ "a.yaml": PORT }, "a: {port: 80}", "8gpus"), []],
    ["a value that nothing gives", chart({ "a.yaml": PORT }, "b: 1"), ["error"]],
    [
      "one that an environment gives",
      { ...chart({ "a.yaml": PORT }, "b: 1"), "chart/values-prod.yaml": "a: {port: 80}" },
      [],
    ],
    ["one that a parent gives", chart({ "a.yaml": PORT.replace(".a.", ".global.") }, "b: 1"), []],
  ])("with its defaults alone: %s", async (_, files, severities) => {
    const { findings } = await checkRepository(files);
    expect(findings.filter(({ field }) => !field?.endsWith("targetPort")).map(({ severity }) => severity)).toEqual(
      severities,
    );
  });

  test("renders a kustomization's `helmCharts`", async () => {
    const files = {
      ...chart({ "a.yaml": SERVICE }, "port: 80", "prod/charts/shop"),
      "prod/kustomization.yaml": "helmCharts:\n- {name: shop, releaseName: a, valuesInline: {port: 0}}",
    };
    expect(errorsOf(await checkRepository(files))).toEqual(["prod/kustomization.yaml:2"]);
  });

  test("renders a chart that a generator names, and finds the value in its file", async () => {
    const generator =
      "{apiVersion: builtin, kind: HelmChartInflationGenerator, metadata: {name: a}, name: shop, releaseName: a, valuesFile: v.yaml}";
    const files = {
      "prod/kustomization.yaml": "generators: [chart.yaml]",
      "prod/chart.yaml": generator,
      "prod/v.yaml": "a: b\nport: 0",
    };
    const ran = await checkRepository({ ...chart({ "a.yaml": SERVICE }, "port: 80", "prod/charts/shop"), ...files });
    expect([errorsOf(ran), ran.summary.notBuilt]).toEqual([["prod/v.yaml:2"], undefined]);
  });
});

test("Argo CD's settings are written into the kustomization", async () => {
  const kustomize = {
    namePrefix: "b-",
    images: ["web=other:2"],
    replicas: [{ name: "web", count: "3" }],
    commonLabels: { app: "$ARGOCD_APP_NAME" },
  };
  const { objectOf } = await checkRepository({
    ...overlay("namePrefix: a-"),
    "app.yaml": application({ path: "prod", kustomize }),
  });
  expect(objectOf("Deployment")).toMatchObject({
    metadata: { name: "b-web", namespace: "default", labels: { app: "app" } },
    spec: { replicas: 3, template: { spec: { containers: [{ image: "other:2" }] } } },
  });
});

test.each([
  ["is denied", sync({ path: "./prod", targetNamespace: "default" }), ["prod/kustomization.yaml:2"]],
  ["is allowed where Flux forces it", sync({ path: "./prod", targetNamespace: "default", force: true }), []],
  [
    "is allowed where Argo CD forces it",
    application({ path: "prod" }, { syncPolicy: { syncOptions: ["Force=true", "Replace=true"] } }),
    [],
  ],
])("a change to a selector %s", async (_, declaration, places) => {
  const folder = commit(repositoryWith({ ...overlay(""), "sync.yaml": declaration }));
  writeFileSync(join(folder, "prod/kustomization.yaml"), "resources: [../base]\ncommonLabels: {team: a}");
  expect(errorsOf(await checkFolder(folder, "--base=main"))).toEqual(places);
});

test("--new-only builds what a change reads and what governs it, and no other root", async () => {
  const labels = { "pod-security.kubernetes.io/enforce": "baseline" };
  const folder = commit(
    repositoryWith({
      ...overlay("namespace: shop"),
      "clusters/a/sync.yaml": ["prod", "infra", "other"].map((name) => sync({ path: name }, name)).join(""),
      "infra/a.yaml": { apiVersion: "v1", kind: "Namespace", metadata: { name: "shop", labels } },
      "other/kustomization.yaml": "patchs: []",
      "clusters/a/more.yaml": sync({ path: "gone" }, "gone"),
    }),
  );
  writeFileSync(join(folder, "base/web.yaml"), `${WEB}      hostNetwork: true\n`);
  const { found } = await checkFolder(folder, "--base=main", "--new-only");
  expect(found).toEqual([expect.stringMatching(/^base\/web.yaml:16 .*pod-security/)]);
});

test("--new-only follows a changed chart to its release, and leaves a remote release with its source alone", async () => {
  const remote = { kind: "OCIRepository", name: "remote" };
  const source = declared("source.toolkit.fluxcd.io/v1", remote.kind, remote.name, "flux-system", {
    interval: "1m",
    url: "oci://registry.invalid/a",
  });
  const files = {
    "clusters/a/sync.yaml": sync() + sync({ path: "other" }, "other"),
    "app/release.yaml": release({ values: { type: "NodePort" } }),
    "other/release.yaml": release({ chartRef: remote }).replace("shop", "other") + source,
  };
  const folder = commit(repositoryWith({ ...SHOP, ...files }));
  writeFileSync(join(folder, "chart/values.yaml"), "port: 0\n");
  const { found, results, summary } = await checkFolder(folder, "--base=main", "--new-only");
  expect([found, results[0].root]).toEqual([
    ["chart/values.yaml:1 kubernetes/service-ports"],
    "HelmRelease flux-system/shop",
  ]);
  expect(summary.notBuilt).toBeUndefined();
});

describe("as the flux command does", () => {
  test("variables are filled in", () => {
    const input = SUBSTITUTIONS.map(([text]) => `${text}\n`).join("");
    const filled = execFileSync("flux", ["envsubst"], {
      input,
      env: { ...process.env, ...VARIABLES },
      encoding: "utf8",
    });
    expect(filled.trimEnd().split("\n")).toEqual(SUBSTITUTIONS.map(([, text]) => text));
  });

  test("each root is built", async () => {
    const edits = {
      ...{
        targetNamespace: "shop",
        namePrefix: "b-",
        components: ["../part"],
        images: [{ name: "web", newName: "other" }],
      },
      patches: [
        { target: { kind: "Deployment" }, patch: "- {op: add, path: /spec/minReadySeconds, value: '${WAIT}'}" },
      ],
      postBuild: { substitute: { WAIT: "3", NAME: "shop" } },
    };
    const folder = repositoryWith({
      "clusters/prod/sync.yaml": sync({ path: "./prod", ...edits }) + sync({ path: "./plain" }, "plain"),
      ...overlay("namespace: a\nnamePrefix: a-\nimages: [{name: web, newTag: '2'}]\nlabels: [{pairs: {a: b}}]"),
      "part/kustomization.yaml":
        "kind: Component\nconfigMapGenerator: [{name: a, literals: ['a=${NAME^^} $${NAME} ${NONE:=x}']}]",
      "plain/a.yaml": configMap("a: ${NAME}"),
      "plain/deep/b.yml": configMap("a: b", "name: b, namespace: default"),
      "plain/deep/c.json": configMap(),
      "plain/listed/kustomization.yaml": "resources: [../../base]\nnamespace: default",
      "plain/listed/unlisted.yaml": configMap(),
    });
    expect(await compareWithFlux(folder)).toEqual({ roots: 2, objects: 5, skipped: [], differences: [] });
  });

  test("an artifact is put together", async () => {
    const copy = [
      { from: "@repo/base/**", to: "@artifact/base/" },
      { from: "@repo/prod", to: "@artifact/" },
    ];
    const generator = declared("source.extensions.fluxcd.io/v1beta1", "ArtifactGenerator", "all", "flux-system", {
      sources: [{ alias: "repo", ...OWN_SOURCE }],
      artifacts: [{ name: "web", copy }],
    });
    const declarations = sync({ path: "./prod", sourceRef: { kind: "ExternalArtifact", name: "web" } }) + generator;
    const { results, found } = await checkRepository({
      "clusters/prod/sync.yaml": declarations,
      ...overlay("namespace: default\nreplicas: [{name: web, count: -1}]"),
    });
    expect([results.at(-1).cluster, found]).toEqual(["prod", [expect.stringMatching(/^prod\/kustomization.yaml:3 /)]]);
  });
});
