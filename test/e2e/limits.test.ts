// Each input is past a limit of docs/limits.md, or is made to take long. The command runs under a cap on its heap and
// on its CPU time: it is killed if it needs more, however busy the machine is.
import { chmodSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../support/usher.ts";
import { execute } from "./cluster.ts";

const CAPPED = `ulimit -t 30
run() { node --max-old-space-size=512 bin/usher.js "$@" --no-config; }
usher() { run check "$@"; }`;
const capped = (script: string, ...args: string[]) => execute("bash", ["-c", `${CAPPED}; ${script}`, "bash", ...args]);

const HEAD = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n";
const repeat = (count: number, line: (i: number) => string) =>
  Array.from({ length: count }, (_, i) => line(i)).join("");
const claim = (storage: string) =>
  `apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {name: a}\nspec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: "${storage}"}}}\n`;

function widget(schema: object, spec: unknown) {
  const version = {
    name: "v1",
    served: true,
    storage: true,
    schema: { openAPIV3Schema: { type: "object", properties: { spec: schema } } },
  };
  const crd = {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: "widgets.example.com" },
    spec: { group: "example.com", scope: "Cluster", names: { kind: "Widget", plural: "widgets" }, versions: [version] },
  };
  return (
    JSON.stringify(crd) +
    JSON.stringify({ apiVersion: "example.com/v1", kind: "Widget", metadata: { name: "a" }, spec })
  );
}

const cubic = {
  type: "array",
  items: { type: "integer" },
  "x-kubernetes-validations": [{ rule: "self.all(a, self.all(b, self.all(c, a + b + c >= 0)))" }],
};

test.each([
  ["a large document", () => `${HEAD}data: {a: ${"x".repeat(9 << 20)}}\n`, "limit of 8 MiB"],
  ["deep YAML", () => `${HEAD}data: ${"[".repeat(10_000)}${"]".repeat(10_000)}\n`, "limit of 500 levels"],
  ["deep block YAML", () => `${HEAD}data:\n${"- ".repeat(10_000)}a\n`, "limit of 500 levels"],
  [
    "deep JSON",
    () => `{"apiVersion":"v1","kind":"ConfigMap","data":${"[".repeat(10_000)}${"]".repeat(10_000)}}`,
    "limit of 500 levels",
  ],
  [
    "an alias bomb",
    () => `${HEAD}a0: &a0 [x]\n${repeat(40, (i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}, *a${i}]\n`)}`,
    "limit of 500000 keys and values",
  ],
  ["aliases of a long text", () => `${HEAD}a: &a ${"x".repeat(1e5)}\nb: [${"*a,".repeat(1e4)}]\n`, "limit of 3 MiB"],
  ["binary data", () => Buffer.from(Array.from({ length: 100_000 }, (_, i) => (i * 7) % 256)), "binary"],
  ["a huge exponent", () => claim("1e999999999"), "limit of 1000"],
  ["a million digits", () => claim("9".repeat(1e6)), "limit of 1000"],
  ["many values", () => `${HEAD}data: [${"{},".repeat(2e6)}]\n`, "limit of 500000 keys and values"],
  [
    "a List of many values",
    () => `{"apiVersion":"v1","kind":"List","items":[${"{},".repeat(12e6)}{}]}`,
    "limit of 8 MiB",
  ],
  ["a pattern too large for Go", () => widget({ type: "string", pattern: "[a-z]{1000}".repeat(9000) }, "a"), "[crd/"],
  [
    "a pattern that backtracks elsewhere",
    () => widget({ type: "string", pattern: "^(a+)+$" }, `${"a".repeat(1e6)}!`),
    "[schema/pattern]",
  ],
  [
    "a cubic CEL rule",
    () =>
      widget(
        cubic,
        Array.from({ length: 5000 }, (_, i) => i),
      ),
    "cost",
  ],
  ["a finding on every line", () => HEAD + repeat(100_000, (i) => `k${i}: v\n`), "has 9800 more findings"],
])("%s is refused with its cause, and the next file is judged", async (_, make, cause) => {
  const folder = folderWith({ "a.yaml": make(), "b.yaml": HEAD });
  const { status, stdout, stderr } = await capped('usher "$1/a.yaml" "$1/b.yaml"', folder);
  expect([status, stderr]).toEqual([1, ""]);
  expect(stdout).toContain(cause);
  expect(stdout).toMatch(/objects: [12] allowed/);
});

test("a file past the limit is refused unread, and an endless pipe at the limit", async () => {
  const file = join(folderWith({ "a.yaml": "" }), "a.yaml");
  truncateSync(file, 2 ** 32);
  for (const script of ['usher "$1"', "yes | usher -"]) {
    expect(await capped(script, file)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("limit of 256 MiB"),
    });
  }
});

const patterns = (count: number, pattern: (i: number) => string) => ({
  type: "object",
  properties: Object.fromEntries(
    Array.from({ length: count }, (_, i) => [`p${i}`, { type: "string", pattern: pattern(i), default: "a" }]),
  ),
});

test.each([
  [
    "many large patterns",
    () =>
      widget(
        patterns(400, (i) => `^(\\pL|\\pN|x${i}){1,1000}$`),
        {},
      ),
  ],
  [
    "many patterns that copy a Unicode class",
    () =>
      widget(
        patterns(900, (i) => `^a(?:x${i}\\pL{990})?$`),
        {},
      ),
  ],
  ["a pattern that expands", () => widget({ type: "string", pattern: "[a-z]{1000}".repeat(3000) }, "a")],
])("%s gets a warning, since the budget is ours", async (_, make) => {
  const { status, stdout } = await capped('usher "$1/a.json"', folderWith({ "a.json": make() }));
  expect([status, stdout]).toEqual([0, expect.stringContaining("[schema/past-budget]")]);
});

const levels = (count: number, resources: (i: number) => string) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, i) => [`l${i}/kustomization.yaml`, `resources: [${resources(i)}]\n`]),
  );

test.each([
  ["overlays in a cycle", levels(50, (i) => `../l${(i % 49) + 1}`), "[build/failed]"],
  ["a chain of overlays", levels(1000, (i) => (i < 999 ? `../l${i + 1}` : "")), "limit of 100"],
  ["diamonds that multiply", levels(60, (i) => (i < 59 ? `../l${i + 1}, ../l${i + 1}/.` : "")), "[build/limit]"],
])("%s: the build is refused", async (_, files, cause) => {
  expect(await capped('usher "$1"', folderWith(files))).toMatchObject({
    status: 1,
    stdout: expect.stringContaining(cause),
  });
});

test.each([
  ["hangs", "exec sleep 600", "1", "limit of 1 s"],
  ["prints without end", "exec yes", "120", "limit of 128 MiB"],
])("a tool that %s is stopped", async (_, script, seconds, cause) => {
  const tools = folderWith({ kustomize: `#!/bin/sh\n${script}\n` });
  chmodSync(join(tools, "kustomize"), 0o755);
  const folder = folderWith({ "kustomization.yaml": "resources: [a.yaml]\n", "a.yaml": HEAD });
  const ran = await capped('PATH="$2:$PATH" USHER_TOOL_TIMEOUT=$3 usher "$1"', folder, tools, seconds);
  expect(ran).toMatchObject({ status: 1, stdout: expect.stringContaining(cause) });
});

const object = (apiVersion: string, kind: string, name: string, rest: object) =>
  `---\n${JSON.stringify({ apiVersion, kind, metadata: { name }, ...rest })}\n`;
const labels = { app: "a" };
const containers = [{ name: "a", image: "a", resources: { requests: { cpu: "1" } } }];
const ENDLESS = object("apps/v1", "Deployment", "a", {
  spec: {
    replicas: 2 ** 31 - 1,
    selector: { matchLabels: labels },
    template: { metadata: { labels }, spec: { containers } },
  },
});

test("two billion pods are counted against a quota, and against 2,000 nodes", async () => {
  const folder = folderWith({
    "a.yaml": ENDLESS,
    "quota.yaml": object("v1", "ResourceQuota", "a", { spec: { hard: { pods: 10 } } }),
    "nodes.yaml": repeat(2000, (i) =>
      object("v1", "Node", `n${i}`, { status: { allocatable: { cpu: 8, pods: 110 } } }),
    ),
  });
  expect((await capped('usher "$1/a.yaml" "$1/quota.yaml"', folder)).stdout).toContain("[admission-plugins/quota]");
  expect((await capped('run why "$1/a.yaml" --existing "$1/nodes.yaml"', folder)).stdout).toMatch(
    /^partly: .* 16000 of/,
  );
});

test("costly policies against many objects use up an allowance, and deny nothing", async () => {
  const GROUP = "admissionregistration.k8s.io/v1";
  const numbers = JSON.stringify(Array.from({ length: 200 }, (_, i) => i));
  const spec = {
    matchConstraints: {
      resourceRules: [{ apiGroups: [""], apiVersions: ["v1"], operations: ["CREATE"], resources: ["configmaps"] }],
    },
    validations: [{ expression: `${numbers}.all(a, ${numbers}.all(b, a + b >= 0))` }],
  };
  const policy = (name: string) =>
    object(GROUP, "ValidatingAdmissionPolicy", name, { spec }) +
    object(GROUP, "ValidatingAdmissionPolicyBinding", name, {
      spec: { policyName: name, validationActions: ["Deny"] },
    });
  const text = repeat(50, (i) => policy(`p${i}`)) + repeat(300, (i) => object("v1", "ConfigMap", `c${i}`, {}));
  const { status, stdout } = await capped(
    'usher "$1/a.yaml" | tail -n 8; exit $PIPESTATUS',
    folderWith({ "a.yaml": text }),
  );
  expect([status, stdout]).toEqual([0, expect.stringContaining("[admission-policies/not-run]")]);
});
