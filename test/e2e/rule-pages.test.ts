// Every rule is fired by a test: the wrong example on its page. Some examples need kustomize or helm.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { allRules } from "../../src/config/setup.ts";
import { builtInPacks } from "../../src/packs/index.ts";
import { examplesOf } from "../../src/report/rule-pages.ts";
import { findingsOf, parseExamples } from "../rule-pages/example.ts";
import { usher } from "../support/usher.ts";

/** The rules whose input no page can show, each with the test that fires it. */
const FIRED_ELSEWHERE = {
  "cel/budget": "test/schema/cel/validate.test.ts",
  "crd/too-large-to-apply": "test/packs/crd/schema.test.ts",
  "grove/undefaulted": "test/packs/grove/defaults.test.ts",
  "kueue/old-check-parameters": "test/packs/kueue/old-releases.test.ts",
  "kueue/queue-size": "test/packs/kueue/queues.test.ts",
  "schema/too-large-to-apply": "test/admission/apply.test.ts",
};

const ids = allRules(builtInPacks).map(({ id }) => id);

test.each(ids.filter((id) => !(id in FIRED_ELSEWHERE)))("%s fires on its wrong example alone", async (id) => {
  const { wrong, right } = parseExamples(examplesOf(id)) ?? expect.fail("it has no examples: run `npm run examples`");
  const saidOf = async (example) =>
    (await findingsOf(example))
      .filter(({ rule }) => rule === id)
      .map(({ severity, message }) => `${severity}: ${message}`);
  expect(await saidOf(wrong)).toContain(wrong.says);
  expect(await saidOf(right)).toEqual([]);
});

test.each(Object.entries(FIRED_ELSEWHERE))("%s is named by %s", (id, file) => {
  expect(ids).toContain(id);
  expect(readFileSync(file, "utf8")).toContain(id.slice(id.indexOf("/") + 1));
});

test("no page is left of a rule that is gone", () => {
  const pages = readdirSync("docs/rules", { recursive: true }).filter((name) => name.endsWith(".md"));
  expect(pages.map((name) => name.slice(0, -".md".length)).sort()).toEqual(ids.toSorted());
});

test("`usher rules ID` shows the page, and SARIF links to it", async () => {
  const { stdout } = await usher(["rules", "kubernetes/probes"]);
  expect(stdout).toMatch(/restates +`validateProbe` of kubernetes\/kubernetes.*\nWrong\n.*\nRight\n/s);
  const { runs } = JSON.parse((await usher(["check", "examples/grove", "--output=sarif"])).stdout);
  expect(readFileSync(new URL(runs[0].tool.driver.rules[0].helpUri), "utf8")).toMatch(/^# grove\//);
});
