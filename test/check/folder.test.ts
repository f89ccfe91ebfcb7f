import { symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith, usher } from "../support/usher.ts";

const configMap = (name, rest = "") => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n${rest}`;
const GOOD = configMap("good");
const BAD = configMap("Bad");
const deployment = (spec, container = "{name: web, image: web}") => `apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [${container}]}
  ${spec}
`;
/** `#{NAME}` stands for a placeholder, which a JavaScript string cannot hold without a lint warning. */
const withPlaceholders = (text) => text.replaceAll("#{", "${");

async function checkIn(folder, args = [folder]) {
  const { stdout, status } = await usher([
    "check",
    "--no-build",
    ...args,
    "--no-config",
    "--output=json",
    "--show-object",
  ]);
  const { results, summary } = JSON.parse(stdout);
  const findings = results.flatMap((result) => result.findings.map(({ severity, field }) => `${severity} ${field}`));
  return { status, results, summary, findings, files: results.map(({ file }) => relative(folder, file)) };
}
const check = (files) => checkIn(folderWith(files));

describe("the walk", () => {
  test("reads YAML and JSON, in order", async () => {
    const json = '{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a"}}';
    const { files } = await check({
      "b/a.yml": GOOD,
      "a.yaml": GOOD,
      "c.json": json,
      "d.txt": BAD,
      ".git/a.yaml": BAD,
    });
    expect(files).toEqual(["a.yaml", "b/a.yml", "c.json"]);
  });

  test("honours .gitignore in, below and above the folder, up to the repository's root", async () => {
    const folder = folderWith({
      ".gitignore": "kept.yaml",
      "repo/.git/HEAD": "",
      "repo/.gitignore": "*.tmp.yaml\r\n/app/out/\r\n",
      "repo/app/a.tmp.yaml": BAD,
      "repo/app/out/a.yaml": GOOD,
      "repo/app/kept.yaml": GOOD,
      "repo/app/sub/.gitignore": "!b.tmp.yaml\nc.yaml",
      "repo/app/sub/b.tmp.yaml": GOOD,
      "repo/app/sub/c.yaml": BAD,
    });
    expect((await checkIn(join(folder, "repo/app"))).files).toEqual(["kept.yaml", "sub/b.tmp.yaml"]);
    expect((await checkIn(join(folder, "repo/app/out"))).files).toEqual(["a.yaml"]);
  });

  test("follows links, but not in circles or to nothing", async () => {
    const folder = folderWith({ "app/z/a.yaml": GOOD, "shared/b.yaml": GOOD });
    const links = { "z/up": "../..", again: "z", shared: "../shared", "gone.yaml": "none", "loop.yaml": "loop.yaml" };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(folder, "app", name));
    expect((await checkIn(join(folder, "app"))).files).toEqual(["shared/b.yaml", "z/a.yaml"]);
  });
});

test.each([
  ["a list", "- kind: a"],
  ["a scalar", "kind"],
  ["values", "kind: Deployment\nreplicas: 1"],
  ["a dashboard provider", "apiVersion: 1\nproviders: []"],
  ["what does not parse and lacks apiVersion", "kind: [a"],
  ["a template, with its documents that parse", `${BAD}---\n${configMap("{{ .name }}")}`],
  ["a line that is a placeholder", withPlaceholders(`${GOOD}#{MORE}\na: b`)],
  ["a kubeconfig", "apiVersion: v1\nkind: Config\nclusters: []"],
  ["kind's cluster", "apiVersion: kind.x-k8s.io/v1alpha4\nkind: Cluster"],
  ["skaffold's file", "apiVersion: skaffold/v4beta6\nkind: Config\nmetadata: {name: a}"],
  ["the kubelet's file", "apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration"],
  ["Talos' file", "apiVersion: v1alpha1\nkind: HostnameConfig"],
  ["local configuration", configMap("Bad", '  annotations: {config.kubernetes.io/local-config: "true"}')],
])("%s is passed over in a folder", async (_, text) => {
  expect((await check({ "a.yaml": text })).summary).toMatchObject({ objects: 0, passedOver: 1 });
});

test.each([
  ["a manifest without its kind", "apiVersion: v1\nmetadata: {name: a}"],
  ["a manifest without its apiVersion", "kind: Pod\nmetadata: {name: a}"],
  ["a manifest that does not parse", `${GOOD}data: [`],
  ["a group that was left out", "apiVersion: v1\nkind: Deployment\nmetadata: {name: a}"],
])("%s is denied in a folder", async (_, text) => {
  expect((await check({ "a.yaml": text })).summary).toMatchObject({ denied: 1, passedOver: 0 });
});

test("a chart's templates are passed over, and its CRD folder is not", async () => {
  const chart = { "c/Chart.yaml": "apiVersion: v2\nname: c", "c/templates/x/a.yaml": BAD, "c/crds/a.yaml": GOOD };
  const { files, summary } = await check({ ...chart, "templates/a.yaml": GOOD });
  expect([files, summary.passedOver]).toEqual([["c/crds/a.yaml", "templates/a.yaml"], 2]);
});

describe("below a kustomization", () => {
  test("what it names for its own use is passed over", async () => {
    const own = ["a", "b", "c", "d", "e", "f/g", "h", "old_patch"].map((name) => [`${name}.yaml`, BAD]);
    const { files } = await check({
      "kustomization.yaml": `resources: [ok.yaml]
patches: [{path: a.yaml}]
patchesStrategicMerge: [b.yaml]
patchesJson6902: [{path: c.yaml}]
transformers: [d.yaml, f]
helmCharts: [{valuesFile: e.yaml}]
configMapGenerator: [{name: x, files: [key=h.yaml]}]`,
      "f/kustomization.yaml": "resources: [g.yaml]",
      "ok.yaml": GOOD,
      "unlisted.yaml": GOOD,
      ...Object.fromEntries(own),
    });
    expect(files).toEqual(["ok.yaml", "unlisted.yaml"]);
  });

  test("the namespace reaches objects, Namespaces and subjects", async () => {
    const { results, findings } = await check({
      "kustomization.yaml": "namespace: team\nresources: [a.yaml]",
      "a.yaml": `${GOOD}---
{apiVersion: v1, kind: Namespace, metadata: {name: _}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: b}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
subjects: [{kind: ServiceAccount, name: a}, {kind: ServiceAccount, name: b, namespace: other}]`,
    });
    expect(findings).toEqual([]);
    expect([results[0].namespace, results[1].name]).toEqual(["team", "team"]);
    expect(results[2].object.subjects.map(({ namespace }) => namespace)).toEqual(["team", "other"]);
  });

  test.each([
    [["prod"], "prod"],
    [["prod", "test"], "base"],
  ])("overlays %j give the namespace %s", async (overlays, namespace) => {
    const { results } = await check({
      "base/kustomization.yaml": "namespace: base\nresources: [a.yaml]",
      "base/a.yaml": GOOD,
      ...Object.fromEntries(
        overlays.map((name) => [`${name}/Kustomization`, `namespace: ${name}\nresources: [../base]`]),
      ),
    });
    expect(results[0].namespace).toBe(namespace);
  });

  test("kustomizations that include each other do not hang the run", async () => {
    const files = { "a/kustomization.yaml": "resources: [../b, a.yaml]", "b/kustomization.yaml": "resources: [../a]" };
    expect((await check({ ...files, "a/a.yaml": GOOD })).status).toBe(0);
  });

  const patch = "patches: [{target: {kind: Deployment}, patch: '[{op: replace, path: /spec/replicas, value: 1}]'}]";
  const merge = "patchesStrategicMerge: ['{kind: Deployment, metadata: {name: web}, spec: {replicas: 1}}']";
  const replacement = "replacements: [{targets: [{select: {name: web}, fieldPaths: [spec.replicas]}]}]";
  test.each([
    ["a missing field", "", deployment("", "{name: web}"), "warning spec.template.spec.containers[0].image"],
    ["a wrong value", "", deployment("replicas: many"), "error spec.replicas"],
    ["a value that a JSON patch writes", patch, deployment("replicas: many"), "warning spec.replicas"],
    ["a value that a merge patch writes", merge, deployment("replicas: many"), "warning spec.replicas"],
    ["a value that is replaced", replacement, deployment("replicas: many"), "warning spec.replicas"],
    ["a value beside a patched one", patch, deployment("paused: 1"), "error spec.paused"],
    ["an unknown field", patch, deployment("replica: 1"), "error spec.replica"],
    ["a bare `yes`", "", configMap("a", "data: {a: yes}"), "warning data.a"],
    ["a bare `true`", "", configMap("a", "data: {a: true}"), "error data.a"],
    ["a number as an annotation", "", configMap("a", "  annotations: {a: 1}"), "warning metadata.annotations.a"],
    ["a repeated key", "", configMap("a", "data: {a: b, a: c}"), "error data.a"],
  ])("%s", async (_, overlay, manifest, finding) => {
    const { findings } = await check({
      "base/kustomization.yaml": "resources: [a.yaml]",
      "base/a.yaml": manifest,
      "prod/kustomization.yaml": `resources: [../base]\n${overlay}`,
    });
    expect(findings).toEqual([finding]);
  });
});

describe("placeholders", () => {
  test.each([
    [deployment("replicas: #{N:=2}"), []],
    [deployment("replicas: #{N:-#{M:=2}}"), []],
    [deployment("replicas: #{N:=many}"), ["error spec.replicas"]],
    [deployment("replicas: #{N}"), ["warning spec.replicas"]],
    [deployment('replicas: "#{N:=2}"'), ["warning spec.replicas"]],
    [deployment("replicas: #{N}\n  paused: 1"), ["warning spec.replicas", "error spec.paused"]],
    [
      "apiVersion: v1\nkind: Namespace\nmetadata: {name: '#{NAME}'}",
      ["warning metadata.labels[kubernetes.io/metadata.name]", "warning metadata.name"],
    ],
    [
      "apiVersion: networking.k8s.io/v1\nkind: NetworkPolicy\nmetadata: {name: a}\nspec: {ingress: [{ports: [{port: '#{PORT}', endPort: 90}, {port: 0}]}]}",
      [
        "warning spec.ingress[0].ports[0].port",
        "warning spec.ingress[0].ports[0].endPort",
        "error spec.ingress[0].ports[1].port",
      ],
    ],
    [configMap("#{APP}-web"), ["warning metadata.name"]],
    [configMap("#{ APP }-web"), ["warning metadata.name"]],
    [configMap("$(app-name)"), ["warning metadata.name"]],
    [deployment("replicas: $NODES"), ["warning spec.replicas"]],
    [configMap("$APP-web"), ["warning metadata.name"]],
    [configMap("web-$x"), ["error metadata.name"]],
    [configMap("$#{APP}"), ["error metadata.name"]],
    [configMap("a", 'data: {a: "#{N:=2}"}'), []],
  ])("in a folder: %#", async (text, expected) => {
    expect((await check({ "a.yaml": withPlaceholders(text) })).findings).toEqual(expected);
  });

  test.each([
    [[], ["error spec.replicas"]],
    [["--placeholders"], ["warning spec.replicas"]],
    [["--var", "N=3"], []],
    [["--var", "N=many"], ["error spec.replicas"]],
  ])("in a named file, with %j", async (flags, expected) => {
    const folder = folderWith({ "a.yaml": withPlaceholders(deployment("replicas: #{N}")) });
    expect((await checkIn(folder, [join(folder, "a.yaml"), ...flags])).findings).toEqual(expected);
  });

  test("--var fills in a name without braces", async () => {
    const folder = folderWith({ "a.yaml": deployment("replicas: $NODES") });
    expect((await checkIn(folder, [folder, "--var", "NODES=3"])).findings).toEqual([]);
  });

  test("--var needs a name and a value", async () => {
    expect(await usher(["check", "--no-build", "-", "--var", "N"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("NAME=VALUE"),
    });
  });
});

const CRD = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: things.example.com}
spec:
  group: example.com
  names: {kind: Thing, plural: things}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema: {openAPIV3Schema: {type: object, required: [size], properties: {size: {type: integer}}}}
`;
const THING = "apiVersion: example.com/v1\nkind: Thing\nmetadata: {name: a}";

test.each([
  ["things", "warning size"],
  ["others", "error size"],
])("a missing field, beside a mutating webhook for %s", async (resource, finding) => {
  const webhook = `apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: a}
webhooks:
- name: a.example.com
  admissionReviewVersions: [v1]
  sideEffects: None
  clientConfig: {url: "https://example.com"}
  rules: [{apiGroups: [example.com], apiVersions: [v1], operations: [CREATE], resources: [${resource}]}]`;
  expect((await check({ "crd.yaml": CRD, "thing.yaml": THING, "webhook.yaml": webhook })).findings).toEqual([finding]);
});

test("--as-folder judges only the named files, as the walk would", async () => {
  const named = { "patch.yaml": BAD, "ignored.yaml": BAD, "values.yaml": "a: b", "thing.yaml": THING };
  const others = { ".gitignore": "ignored.yaml", "crd.yaml": CRD, "bad.yaml": BAD };
  const folder = folderWith({ ...named, ...others, "k/kustomization.yaml": "patches: [{path: ../patch.yaml}]" });
  const before = process.cwd();
  process.chdir(folder);
  const { findings, summary } = await checkIn(".", ["--as-folder", ...Object.keys(named)]).finally(() =>
    process.chdir(before),
  );
  expect([findings, summary.objects, summary.passedOver]).toEqual([["error size"], 1, 3]);
});

test("a manifest in UTF-16 without a mark is reported, not passed over", async () => {
  const folder = folderWith({ "a.yaml": Buffer.from("apiVersion: v1\nkind: Namespace\n", "utf16le") });
  const { status, stdout } = await usher(["check", "--no-build", folder]);
  expect([status, stdout]).toEqual([1, expect.stringContaining("UTF-16 without a byte order mark")]);
});
