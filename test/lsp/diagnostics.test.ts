import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { rulePageUrl } from "../../src/report/rule-pages.ts";
import { startEditor } from "../support/editor.ts";
import { checkText } from "../support/usher.ts";
import { BOAT_CRD, boat, clusterQueue, configMap, head, localQueue, plugin, pod } from "./manifests.ts";

const MISTYPED = configMap("data: {é😀: a, b: 1}");

test.each([
  ["a mistyped value after wide characters", MISTYPED],
  ["a misspelt field, with CRLF", pod("imagePullPolcy: Never").replaceAll("\n", "\r\n")],
  ["Volcano's scheduler", plugin("name: gangg")],
  ["a slip of syntax", pod("args: [a")],
])("the findings on unsaved text are those of check: %s", async (_, text) => {
  const editor = await startEditor({ "a.yaml": pod() });
  await editor.type("a.yaml", text);
  const { findings } = await checkText(text);
  expect(findings).not.toEqual([]);
  expect(await editor.diagnostics("a.yaml")).toMatchObject(
    findings.map(({ rule, severity, message, help, line, column }) => ({
      code: rule,
      ...(rulePageUrl(rule) && { codeDescription: { href: rulePageUrl(rule) } }),
      severity: severity === "error" ? 1 : 2,
      message: help ? `${message}\n${help}` : message,
      range: { start: { line: line - 1, character: column - 1 } },
    })),
  );
});

test("files that are not open have their findings, and what is no manifest has none", async () => {
  const editor = await startEditor({ "a.yaml": MISTYPED, "compose.yaml": "services: {}" });
  await editor.type("other.yaml", "services: {}");
  expect(await editor.rules("a.yaml")).toContain("schema/type");
  expect([await editor.rules("compose.yaml"), await editor.rules("other.yaml")]).toEqual([[], []]);
});

describe("an edit updates the files that it affects", () => {
  const files = { "cq.yaml": clusterQueue("main"), "lq.yaml": localQueue("main") };

  test("by a name, until it is undone by closing", async () => {
    const editor = await startEditor(files);
    const before = await editor.rules("lq.yaml");
    await editor.type("cq.yaml", clusterQueue("mainn"));
    expect(await editor.rules("lq.yaml")).toHaveLength(before.length + 1);
    await editor.tell("didClose", "cq.yaml");
    expect(await editor.rules("lq.yaml")).toEqual(before);
  });

  test("by a ConfigMap's key", async () => {
    const reader = pod("env: [{name: A, valueFrom: {configMapKeyRef: {name: a, key: mode}}}]");
    const editor = await startEditor({ "map.yaml": configMap("data: {mode: a}"), "pod.yaml": reader });
    await editor.type("map.yaml", configMap("data: {other: a}"));
    expect(await editor.rules("pod.yaml")).toEqual(["references/config-map-or-secret"]);
    await editor.type("map.yaml", configMap("data: {mode: b}"));
    expect(await editor.rules("pod.yaml")).toEqual([]);
  });

  test("by a node port", async () => {
    const service = (name, port) =>
      `${head("v1", "Service", name)}spec: {type: NodePort, ports: [{port: 80, nodePort: ${port}}]}`;
    const editor = await startEditor({ "a.yaml": service("a", 30001), "b.yaml": service("b", 30001) });
    expect(await editor.rules("b.yaml")).toEqual(["references/node-port"]);
    await editor.type("a.yaml", service("a", 30002));
    expect(await editor.rules("b.yaml")).toEqual([]);
  });

  test("by a CRD, in a file that was never saved", async () => {
    const editor = await startEditor({ "boat.yaml": boat("masts: 9") });
    await editor.type("crd.yaml", BOAT_CRD);
    expect(await editor.rules("boat.yaml")).toEqual(["schema/range"]);
    await editor.type("crd.yaml", BOAT_CRD.replace("maximum: 4", "maximum: 9"));
    expect(await editor.rules("boat.yaml")).toEqual([]);
    await editor.type("crd.yaml", BOAT_CRD);
    await editor.tell("didClose", "crd.yaml");
    expect(await editor.rules("boat.yaml")).toEqual([]);
  });

  test("but not while its syntax is broken", async () => {
    const editor = await startEditor({ "crd.yaml": BOAT_CRD, "boat.yaml": boat("masts: 9") });
    await editor.type("crd.yaml", `${BOAT_CRD}  x: [`);
    expect([await editor.rules("crd.yaml"), await editor.rules("boat.yaml")]).toEqual([
      ["file/syntax"],
      ["schema/range"],
    ]);
  });
});

test("a file that is made, changed or deleted outside the editor is followed", async () => {
  const editor = await startEditor();
  const file = join(editor.folder, "a.yaml");
  async function after(change, type) {
    change();
    await editor.client.sendNotification("workspace/didChangeWatchedFiles", {
      changes: [{ uri: editor.uriOf("a.yaml"), type }],
    });
    return (await editor.rules("a.yaml")).length > 0;
  }
  const write = (text) => () => writeFileSync(file, text);
  const [CREATED, CHANGED, DELETED] = [1, 2, 3];
  const seen = [
    await after(write(MISTYPED), CREATED),
    await after(write(pod()), CHANGED),
    await after(write(MISTYPED), CHANGED),
    await after(() => rmSync(file), DELETED),
  ];
  expect(seen).toEqual([true, false, true, false]);
});

test.each(["a.yaml", "untitled:Untitled-1"])("%s is judged without a folder, until it is closed", async (name) => {
  const editor = await startEditor({}, { hasFolder: false });
  await editor.type(name, MISTYPED);
  expect(await editor.rules(name)).toContain("schema/type");
  await editor.tell("didClose", name);
  expect(await editor.rules(name)).toEqual([]);
});

describe("usher.yaml", () => {
  test("is judged as it is typed, and is in force once it is saved", async () => {
    const editor = await startEditor({ "usher.yaml": "version: 1", "a.yaml": configMap("", "Bad") });
    await editor.type("usher.yaml", "version: 1\nrulez: {}");
    expect(await editor.rules("usher.yaml")).toEqual(["config/invalid"]);
    const lenient = "version: 1\nrules: {metadata/name: off}";
    await editor.type("usher.yaml", lenient);
    expect([await editor.rules("usher.yaml"), await editor.rules("a.yaml")]).toEqual([[], ["metadata/name"]]);
    writeFileSync(join(editor.folder, "usher.yaml"), lenient);
    await editor.tell("didSave", "usher.yaml");
    expect(await editor.rules("a.yaml")).toEqual([]);
  });

  test("that names what is not there stops nothing, and the user is told", async () => {
    const editor = await startEditor({ "usher.yaml": "version: 1\nexisting: [absent.yaml]" });
    await editor.type("a.yaml", MISTYPED);
    expect(await editor.rules("a.yaml")).toContain("schema/type");
    expect(editor.warnings).toEqual([expect.stringContaining("absent.yaml")]);
  });

  test("runs its packs only once the editor allows it", async () => {
    const pack = `require("node:fs").writeFileSync(__filename + ".ran", "");
      module.exports = { name: "team", rules: [{ id: "team/no", summary: "No.", effect: "refused", kind: { group: "", version: "v1", kind: "Pod" },
        check: () => [{ path: ["kind"], reason: "FieldValueInvalid", message: "no" }] }] };`;
    const editor = await startEditor({
      "usher.yaml": "version: 1\npacks: [p.cjs]\nrules: {team/no: warning}",
      "p.cjs": pack,
      "a.yaml": pod(),
    });
    expect([
      await editor.rules("a.yaml"),
      await editor.rules("usher.yaml"),
      existsSync(join(editor.folder, "p.cjs.ran")),
    ]).toEqual([[], [], false]);
    expect(editor.warnings).toEqual([expect.stringContaining("allowPacks")]);
    await editor.client.sendNotification("workspace/didChangeConfiguration", {
      settings: { usher: { allowPacks: true } },
    });
    const [diagnostic] = await editor.diagnostics("a.yaml");
    expect([diagnostic.code, diagnostic.codeDescription]).toEqual(["team/no", undefined]);
  });
});
