import { createRequire } from "node:module";
import { join } from "node:path";
import * as actions from "@actions/core";
import { Validator } from "@cfworker/json-schema";
import { SaxesParser } from "saxes";
import { Parser } from "tap-parser";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { folderWith, usher } from "../support/usher.ts";

const FILE = "a, b: <100%> #1.yaml";
/** What would end a value, or start a command, in some format. */
const NAME = "]]></failure>&\"' # SKIP\n::error::x\nok 9 %0A {0} [a](1) \u0001\ud800\uffff";
const object = (kind: string, name: string, rest = {}) =>
  JSON.stringify({ apiVersion: kind === "Widget" ? "example.com/v1" : "v1", kind, metadata: { name }, ...rest });
const INPUT = [
  object("ConfigMap", NAME),
  object("ConfigMap", "sound"),
  object("Widget", "unknown"),
  object("ConfigMap", "repeats", { data: {} }).replace("{}", '{},"data":{}'),
].join("\n");

/** From inside the folder, as in CI. */
async function report(format: string, input = INPUT, ...args: string[]) {
  const before = process.cwd();
  const folder = folderWith({ [FILE]: input });
  process.chdir(folder);
  const ran = await usher(["check", join(process.cwd(), FILE), "--output", format, ...args]).finally(() =>
    process.chdir(before),
  );
  return ran.stdout;
}

describe("sarif", () => {
  const schema = createRequire(import.meta.url)("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
  const fingerprints = async (input: string) =>
    JSON.parse(await report("sarif", input)).runs[0].results.map((result) => result.partialFingerprints["usher/v1"]);

  test.each([INPUT, ""])("is valid by the schema of 2.1.0", async (input) => {
    expect(new Validator(schema, "4").validate(JSON.parse(await report("sarif", input))).errors).toEqual([]);
  });

  test("has regions, rule help, and messages that hold no link", async () => {
    const [{ results, tool }] = JSON.parse(await report("sarif")).runs;
    const { artifactLocation, region } = results[0].locations[0].physicalLocation;
    expect(decodeURIComponent(artifactLocation.uri)).toBe(FILE);
    expect(region).toEqual({ startLine: 1, startColumn: 51, endLine: 1, endColumn: 57 });
    expect(results.map(({ level }) => level)).toEqual(["error", "warning"]);
    expect(results[0].message.text).toContain("{{0}} \\[a\\](1)");
    for (const { ruleId, ruleIndex } of results)
      expect(tool.driver.rules[ruleIndex]).toMatchObject({ id: ruleId, help: { text: expect.any(String) } });
  });

  test("has fingerprints that survive moved lines, and differ for like findings", async () => {
    expect(await fingerprints(`\n\n${INPUT}`)).toEqual(await fingerprints(INPUT));
    const twice = await fingerprints(`${INPUT}\n${INPUT}`);
    expect(twice.length).toBeGreaterThan(4);
    expect(new Set(twice).size).toBe(twice.length);
  });
});

test("github's commands are what its own toolkit writes", async () => {
  const [first, ...rest] = (await report("github")).trimEnd().split("\n");
  expect(rest).toEqual([expect.stringMatching(/^::warning /), expect.stringMatching(/^4 objects/)]);
  const [{ description }] = JSON.parse(await report("gitlab"));
  const written = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  onTestFinished(() => written.mockRestore());
  actions.error(description, { title: "metadata/name", file: FILE, startLine: 1, startColumn: 51, endColumn: 57 });
  expect(`${first}\n`).toBe(written.mock.calls[0][0]);
});

test("gitlab's report has the fields that Code Quality requires", async () => {
  const text = { type: "string", minLength: 1 };
  const closed = (properties) => ({ type: "object", properties, required: Object.keys(properties) });
  const issue = closed({
    description: text,
    check_name: text,
    fingerprint: text,
    severity: { enum: ["info", "minor", "major", "critical", "blocker"] },
    location: closed({ path: { const: FILE }, lines: closed({ begin: { type: "integer", minimum: 1 } }) }),
  });
  const validator = new Validator({ type: "array", items: issue, minItems: 2 });
  expect(validator.validate(JSON.parse(await report("gitlab"))).errors).toEqual([]);
  expect(JSON.parse(await report("gitlab", ""))).toEqual([]);
});

describe("an object is a test, which fails where the run does", () => {
  const FAIL_ON = ["--fail-on", "warning", "--fail-on", "skipped"];

  function parseXml(xml: string) {
    const tags = [];
    const parser = new SaxesParser();
    parser.on("opentag", (tag) => tags.push(tag));
    parser.write(xml).close();
    return tags;
  }

  test("in junit", async () => {
    const tags = parseXml(await report("junit"));
    expect(tags.map(({ name }) => name).join(" ")).toBe(
      "testsuites testsuite testcase failure testcase testcase skipped testcase system-out",
    );
    expect(tags[0].attributes).toMatchObject({ tests: "4", failures: "1", skipped: "1" });
    expect(tags[2].attributes.name).toContain("]]></failure>&\"'");
    expect(parseXml(await report("junit", INPUT, ...FAIL_ON))[1].attributes).toMatchObject({
      failures: "3",
      skipped: "0",
    });
  });

  test("in tap", async () => {
    const events = async (...args) => Parser.parse(await report("tap", INPUT, ...args), { strict: true });
    const parsed = await events();
    const tests = parsed.filter(([type]) => type === "assert").map(([, result]) => result);
    expect(tests.map(({ ok, skip }) => [ok, Boolean(skip)])).toEqual([
      [false, false],
      [true, false],
      [true, true],
      [true, false],
    ]);
    expect(tests[0].name).toContain("# SKIP");
    expect(tests[0].diag.findings).toEqual([expect.stringContaining("[metadata/name]")]);
    expect(parsed.filter(([type]) => type === "extra")).toEqual([]);
    expect((await events(...FAIL_ON)).find(([type]) => type === "complete")[1]).toMatchObject({ count: 4, fail: 3 });
  });
});
