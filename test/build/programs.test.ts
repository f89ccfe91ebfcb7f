import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { usher } from "../support/usher.ts";
import {
  chart,
  checkFolder,
  checkRepository,
  configMap,
  install,
  KUSTOMIZE,
  repositoryWith,
  setEnvironment,
} from "./support.ts";

const OVERLAY = { "app/kustomization.yaml": "resources: [app.yaml]\n", "app/app.yaml": configMap("port: 80") };
const HELM = "echo '---\n# Source: shop/templates/a.yaml'; cat chart/templates/a.yaml";

test("helm is told the release, the namespace and what the cluster serves", async () => {
  const argumentsOf = install({ helm: HELM });
  const folder = repositoryWith({ ...chart({ "a.yaml": configMap("port: 80") }), "-prod.yaml": "a: b" });
  const flags = ["--helm", join(folder, "chart"), "--values", join(folder, "-prod.yaml"), "-n", "shop"];
  const { stdout } = await usher(["check", ...flags, "--kubernetes-version=1.31", "--output=json"]);
  const expected = ["--kube-version=1.31.0", "--namespace=shop", "--api-versions=policy/v1/PodDisruptionBudget"];
  expect(argumentsOf("helm")).toEqual(expect.arrayContaining([...expected, "--values=values-0.yaml"]));
  expect(argumentsOf("helm")).not.toContain("--api-versions=resource.k8s.io/v1");
  expect(JSON.parse(stdout).results).toMatchObject([
    { file: join(folder, "chart/templates/a.yaml"), template: "shop/templates/a.yaml", findings: [{ line: 5 }] },
  ]);
});

test.each([
  [{ kustomize: KUSTOMIZE, kubectl: "exit 1" }, "kustomize", "build"],
  [{ kubectl: KUSTOMIZE }, "kubectl", "kustomize"],
])("a kustomization is built by the tool at hand: %#", async (tools, used, command) => {
  const argumentsOf = install(tools);
  expect((await checkRepository(OVERLAY)).results).toMatchObject([
    { verdict: "denied", root: expect.stringMatching(/app$/) },
  ]);
  expect(argumentsOf(used)[0]).toBe(command);
});

describe("without the tools", () => {
  test("a folder is judged as it lies, and one line says what to install", async () => {
    install({});
    const { found, stderr } = await checkRepository({ ...OVERLAY, ...chart() });
    expect(found).toEqual(["app/app.yaml:5 schema/type"]);
    expect(stderr).toMatch(/^[^\n]*install `kustomize`[^\n]*`helm`[^\n]*\n$/);
  });

  test("a missing helm leaves out only the charts, and the summary counts them", async () => {
    install({ kustomize: KUSTOMIZE });
    const { results, summary } = await checkRepository({ ...OVERLAY, ...chart() });
    expect([results[0].root, summary.notBuilt]).toMatchObject([
      expect.any(String),
      [{ because: expect.stringContaining("`helm`") }],
    ]);
  });

  test.each([
    [(folder) => ["--helm", join(folder, "chart")], "`helm`"],
    [(folder) => ["--kustomize", join(folder, "app")], "`kustomize` or `kubectl`"],
    [(folder) => [folder, "--build"], "`kustomize`"],
    [() => ["-", "--values", "a.yaml"], "--helm"],
    [() => [], "say what to check"],
  ])("a run that insists stops: %#", async (flags, cause) => {
    install({});
    const ran = await usher(["check", ...flags(repositoryWith({ ...OVERLAY, ...chart() }))]);
    expect(ran).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(cause) });
  });
});

test("--no-build runs no tool", async () => {
  const argumentsOf = install({ kustomize: KUSTOMIZE });
  expect((await checkRepository(OVERLAY, "--no-build")).results[0].root).toBeUndefined();
  expect(() => argumentsOf("kustomize")).toThrow("ENOENT");
});

test("a tool sees a copy of what the root reads, which is gone afterwards", async () => {
  install({
    kustomize: `echo "Error: $(find . -type f | sed 's|.*/||' | sort | xargs) in $(pwd | tr / :)" >&2; exit 1`,
  });
  const { findings } = await checkRepository({ ...OVERLAY, "app/token": "secret" });
  const [, files, folder] = /: ([^:]*) in (.*)/.exec(findings[0].message);
  expect([files, existsSync(folder.replaceAll(":", "/"))]).toEqual(["app.yaml kustomization.yaml", false]);
});

test.each([
  ["hangs", "exec sleep 60", "0.2", "0.2 s"],
  ["prints without end", "exec cat /dev/zero", "60", "128 MiB"],
])("a tool that %s is stopped, and the rest is judged", async (_, script, seconds, limit) => {
  install({ kustomize: script });
  setEnvironment({ USHER_TOOL_TIMEOUT: seconds });
  const { found, findings } = await checkFolder(repositoryWith(OVERLAY));
  expect(found).toEqual(["app/kustomization.yaml:1 build/limit", "app/app.yaml:5 schema/type"]);
  expect(findings[0].message).toContain(limit);
});

test("a chart that is named and fails to build is a finding, and exit status 2", async () => {
  install({ helm: "echo 'Error: no such value' >&2; exit 1" });
  const ran = await usher(["check", "--helm", join(repositoryWith(chart()), "chart")]);
  expect(ran).toMatchObject({ status: 2, stdout: expect.stringContaining("[build/failed]") });
});
