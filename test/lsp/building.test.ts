import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { chart, configMap, install } from "../build/support.ts";
import { startEditor } from "../support/editor.ts";
import { pod } from "./manifests.ts";

const TEMPLATE = "chart/templates/a.yaml";

/** A chart whose template holds `{{ x }}`, which our stand-in for helm renders as the number 1. */
async function withChart(settings = {}) {
  const argumentsOf = install({
    helm: `[ "$1" = version ] && echo v3.19.0 && exit
      echo run >> "$0.runs.args"; echo '---'; echo '# Source: shop/templates/a.yaml'
      sed 's/{{ x }}/1/' "$(find . -path '*templates/a.yaml')"`,
  });
  const files = { ".git/HEAD": "", ...chart({ "a.yaml": configMap("a: {{ x }}") }), "pod.yaml": pod() };
  return { editor: await startEditor(files, { settings }), runs: () => argumentsOf("helm.runs").length };
}

test("a chart is rendered when the folder opens and at a save, and not while it is typed", async () => {
  const { editor, runs } = await withChart();
  expect(await editor.rules(TEMPLATE)).toEqual(["schema/type"]);
  const before = runs();
  await editor.type(TEMPLATE, readFileSync(join(editor.folder, TEMPLATE), "utf8"));
  expect(await editor.rules(TEMPLATE)).toEqual(["schema/type"]);

  const mended = configMap('a: "{{ x }}"');
  const faulty = `${mended}extra: 1\n`;
  await editor.type(TEMPLATE, faulty);
  expect([await editor.rules(TEMPLATE), runs()]).toEqual([[], before]);
  writeFileSync(join(editor.folder, TEMPLATE), faulty);
  await editor.tell("didSave", TEMPLATE);
  expect(await editor.rules(TEMPLATE)).toEqual(["schema/unknown-field"]);
  expect(runs()).toBeGreaterThan(before);
});

test("beside a chart, a plain file is judged as it is typed, and saving it renders nothing anew", async () => {
  const { editor, runs } = await withChart();
  const before = runs();
  await editor.type("pod.yaml", pod("x: 1"));
  expect(await editor.rules("pod.yaml")).toEqual(["schema/unknown-field"]);
  writeFileSync(join(editor.folder, "pod.yaml"), pod("x: 1"));
  await editor.tell("didSave", "pod.yaml");
  expect([await editor.rules("pod.yaml"), await editor.rules(TEMPLATE), runs()]).toEqual([
    ["schema/unknown-field"],
    ["schema/type"],
    before,
  ]);
});

test("the setting `build` turns rendering off", async () => {
  const { editor, runs } = await withChart({ build: false });
  expect(await editor.rules(TEMPLATE)).toEqual([]);
  expect(runs).toThrow("ENOENT");
});
