import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { checkText, folderWith, usher } from "../support/usher.ts";

const BIN = join(import.meta.dirname, "../../bin/usher.js");
const configMap = (rest = "") => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\n${rest}`;
const WIDGET = "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a}\n";
const text = (stdin: string, ...args: string[]) => usher(["check", "-", ...args], { stdin });

describe("the text report", () => {
  test("shows the place, the object, the line and the help", async () => {
    const { stdout, status } = await text(configMap("dtaa: {}\n"));
    expect(stdout.split("\n")).toEqual([
      expect.stringMatching(/^<stdin>:5:1: error: .*`dtaa`.* \[schema\/unknown-field\]$/),
      "  ConfigMap settings: dtaa",
      "  5 | dtaa: {}",
      "    | ^^^^",
      "  help: did you mean `data`?",
      "",
      "1 object: 0 allowed, 1 denied; 1 error, 0 warnings",
      "",
    ]);
    expect(status).toBe(1);
  });

  test("counts skips by API group, and says how to supply the CRDs", async () => {
    const { stdout, status } = await text(
      `${WIDGET}---\n${WIDGET.replace("name: a", "name: b")}---\n${configMap("sops: {mac: x}\n")}`,
    );
    expect(stdout).toMatch(/2 of example\.com\n.*--live.*\n.*--crds.*\n.*1 document that SOPS/);
    expect(status).toBe(0);
  });

  test("names the template of helm's output", async () => {
    const { stdout } = await text(`---\n# Source: app/templates/config.yaml\n${configMap("x: 1\n")}`);
    expect(stdout).toContain("(from app/templates/config.yaml)");
  });

  test("keeps a user's text from acting on the terminal", async () => {
    const { stdout } = await text(
      configMap('"\\e[2J\\u202e": 1\n').replace("settings", '"a\\e]0;x\\a"'),
      "--show-object",
    );
    expect([...stdout].filter((c) => c !== "\n" && /[\p{Cc}\u202e]/u.test(c))).toEqual([]);
  });

  test("has colour only where it is wanted", async () => {
    expect((await usher(["check", "-"], { stdin: configMap("x: 1"), colour: true })).stdout).toContain("\x1b[31m");
    const run = (env) =>
      spawnSync(process.execPath, [BIN, "check", "-"], { input: configMap("x: 1"), env, encoding: "utf8" });
    expect(
      [{}, { FORCE_COLOR: "1" }, { FORCE_COLOR: "1", NO_COLOR: "1" }].map((env) => run(env).stdout.includes("\x1b")),
    ).toEqual([false, true, false]);
  });

  test("shows 200 findings of an object, and counts them all", async () => {
    const keys = Array.from({ length: 250 }, (_, i) => `unknown${i}: 1\n`).join("");
    expect((await text(configMap(keys))).stdout).toMatch(/has 50 more findings\n\n.*250 errors/);
  });
});

describe("a Secret's values are in no output", () => {
  const secret = (body: string) => `apiVersion: v1\nkind: Secret\nmetadata: {name: a}\n${body}\n`;
  const asJson = JSON.stringify({
    apiVersion: "v1",
    kind: "Secret",
    metadata: { name: "a" },
    stringData: { k: "hunter2" },
  });
  test.each([
    ["sound", secret("stringData: {k: hunter2}")],
    ["not base64", secret("data: {k: hunter2}")],
    ["mistyped", secret("stringData: {k: [hunter2]}")],
    ["under a bad key", secret("stringData: {'a b': hunter2}")],
    ["under a misspelt field", secret("stringdata: {k: hunter2}")],
    ["not YAML", secret("stringData:\n  k: hunter2: x")],
    ["in a wrong version", secret("stringData: {k: hunter2}").replace("v1", "v2")],
    [
      "in the last manifest",
      secret("").replace(
        "{name: a}",
        `{name: a, annotations: {kubectl.kubernetes.io/last-applied-configuration: '${asJson}'}}`,
      ),
    ],
    ["on one line with a fault", `${asJson}{"apiVersion":"v1","kind":"ConfigMap","x":1}${asJson}`],
    [
      "in a List with a fault",
      `{"apiVersion":"v1","kind":"List","items":[{"apiVersion":"v1","kind":"ConfigMap","x":1},${asJson}]}`,
    ],
  ])("%s", async (_, input) => {
    for (const output of ["text", "json"]) {
      const { stdout, stderr } = await text(input, "--show-object", "--output", output);
      expect(stdout).toMatch(/allowed/);
      expect(stdout + stderr).not.toMatch(/hunter2|aHVudGVyMg/);
    }
  });
});

describe("the exit status", () => {
  test.each([
    [0, configMap("data: {}\ndata: {}\n"), []],
    [1, configMap("data: {}\ndata: {}\n"), ["--fail-on", "warning"]],
    [0, WIDGET, ["--fail-on", "warning"]],
    [1, WIDGET, ["--fail-on", "warning", "--fail-on", "skipped"]],
  ])("is %i for %j with %j", async (status, input, args) => expect((await text(input, ...args)).status).toBe(status));

  test.each([
    [["check", "-"], "standard input holds no object"],
    [["check", "missing.yaml"], "missing.yaml: there is no such file"],
    [["check", "-", "--output", "xml"], "choices"],
    [["check", "-", "--kubernetes-version", "34"], "1.NN"],
    [["check", "-", "--fail-on", "error"], "warning, skipped"],
    [["chek"], "Did you mean check"],
    [["rules", "metadata/nmae"], "did you mean `metadata/name`"],
  ])("is 2 for %j", async (args, cause) => {
    expect(await usher(args)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  });

  test("is 2 where the state cannot be read, since the verdicts would rest on half of it", async () => {
    await expect(checkText(configMap(), { existing: "a: 1\nb: [" })).rejects.toThrow(/existing\.yaml:\d+: /);
  });

  test("is 0 for a folder without objects, which is said", async () => {
    expect(await usher(["check", folderWith({})])).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("no object"),
    });
  });
});

test("a file that does not parse does not stop the others", async () => {
  const folder = folderWith({ "a.yaml": configMap("data: [\n"), "b.yaml": configMap() });
  const { results } = JSON.parse((await usher(["check", folder, "-o", "json"])).stdout);
  expect(results.map(({ verdict }) => verdict)).toEqual(["denied", "allowed"]);
});

test("an unusable CRD is reported, its objects are skipped, and the run goes on", async () => {
  const crd = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {$ref: "#/nowhere"}}}
`;
  const args = ["--crds", folderWith({ "crd.yaml": crd })];
  const { results, stderr, status } = await checkText(`${WIDGET}---\n${configMap()}`, { args });
  expect(stderr).toMatch(/crd\.yaml:9: the CRD widgets\.example\.com cannot be used.*\$ref/);
  expect(results).toMatchObject([
    { verdict: "skipped", findings: [{ rule: "api/unusable-crd" }] },
    { verdict: "allowed" },
  ]);
  expect(status).toBe(0);
});

test.each([
  ["1.36", "novelty", "denied", false],
  ["1.38", "novelty", "allowed", true],
  ["1.38", "dtaa", "allowed", true],
  ["1.29", "novelty", "denied", true],
])("in %s, the unknown field %s is %s", async (release, field, verdict, noted) => {
  const { results, stderr } = await checkText(configMap(`${field}: {}\n`), { args: ["--kubernetes-version", release] });
  expect([results[0].verdict, results[0].findings.length, stderr.includes("1.30 to 1.37")]).toEqual([
    verdict,
    1,
    noted,
  ]);
});

test("a closed pipe ends quietly", () => {
  const input = configMap("x: 1\n---\n").repeat(3000);
  const { stdout, stderr } = spawnSync("sh", ["-c", '"$0" "$1" check - | head -1', process.execPath, BIN], {
    input,
    encoding: "utf8",
  });
  expect([stdout.split("\n").length, stderr]).toEqual([2, ""]);
});

describe("usher rules", () => {
  test("explains a rule, and lists a pack", async () => {
    expect((await usher(["rules", "kueue/borrowing-limit-needs-cohort"])).stdout).toMatch(/error.*\n.*ClusterQueue/);
    const lines = (await usher(["rules", "file"])).stdout.trimEnd().split("\n");
    expect(lines.map((line) => line.split("/")[0])).toEqual(lines.map(() => "file"));
  });

  test("gives each rule an id of one form and a sentence", async () => {
    const { rules } = JSON.parse((await usher(["rules", "-o", "json"])).stdout);
    expect(rules.filter(({ id, summary }) => !/^[a-z-]+\/[a-z0-9-]+$/.test(id) || !summary.endsWith("."))).toEqual([]);
    expect(rules.length).toBeGreaterThan(100);
  });
});

test.each([["--help"], ["check", "--help"], ["--version"]])("%s answers", async (...args) => {
  expect(await usher(args)).toMatchObject({ status: 0, stdout: expect.stringMatching(/Examples:|^\d+\.\d+\.\d+\n$/) });
});
