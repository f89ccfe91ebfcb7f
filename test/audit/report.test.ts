import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Groups } from "../../src/commands/audit/report/groups.ts";
import { chooseRows, rowsOf } from "../../src/commands/audit/report/quota-tree.ts";
import { Quantity } from "../../src/field/quantity.ts";
import { folderWith, usher } from "../support/usher.ts";
import { crd, parseReport, runAudit, widget } from "./support.ts";

const EXAMPLE = ["audit", "examples/audit/stored", "--to", "examples/audit/next"];
const SIZED = crd({ size: { type: "integer" } });

test("the example shows each kind of damage", async () => {
  const { findings, status } = parseReport(await usher([...EXAMPLE, "-o", "json"]));
  const subjects = [
    "frozen",
    "frozen-beyond-repair",
    "loses-data",
    "not-defaulted",
    "new-default",
    "stranded",
    "stuck",
    "excused",
  ];
  expect(new Set(findings.map(({ rule }) => rule))).toEqual(new Set(subjects.map((subject) => `audit/${subject}`)));
  expect(findings.filter(({ help }) => !help)).toEqual([]);
  expect(status).toBe(1);
});

test("text groups alike findings, with a count and three examples", async () => {
  const widgets = Array.from({ length: 40 }, (_, size) => widget({ size }, {}, `w${size}`));
  const { stdout } = await runAudit([SIZED, ...widgets], { to: [crd({ count: { type: "integer" } })] });
  expect(stdout.match(/audit\/loses-data/g)).toHaveLength(1);
  expect(stdout.match(/Widget w\d+/g)).toHaveLength(3);
  expect(stdout).toMatch(/40 objects, at spec\.size\n.*and 37 more/s);
  expect(stdout).toMatch(/Not ready to upgrade: 40 of 41 stored objects have errors\.\n$/);
});

test.each([
  ["Ready to upgrade:", [SIZED, widget({ size: 1 })]],
  ["The audit is incomplete:", [widget({ size: 1 })]],
])("the verdict is %s", async (verdict, dump) => {
  expect((await runAudit(dump, {})).stdout).toContain(verdict);
});

test("groups are bounded, and lose no count", () => {
  const groups = new Groups(3);
  for (let i = 0; i < 2000; i++) {
    groups.add({
      file: "a",
      kind: "Widget",
      findings: [{ severity: "error", rule: "a/b", field: `spec.k${i}`, message: "m" }],
    });
  }
  expect(groups.sorted()).toHaveLength(501);
  expect(groups.sorted().reduce((sum, { count }) => sum + count, 0)).toBe(2000);
});

test("a CI format comes from the same results", async () => {
  const { runs } = JSON.parse((await usher([...EXAMPLE, "-o", "sarif"])).stdout);
  expect(runs[0].results.map(({ ruleId }) => ruleId)).toContain("audit/frozen");
});

describe("bad input", () => {
  test.each([
    [[], "say what to audit"],
    [["-"], "found no object to audit"],
    [["no-such-file"], "cannot read no-such-file"],
    [["examples/audit/stored", "--to", "examples/audit/stored/backups.yaml"], "found no CRD"],
  ])("%j is wrong usage", async (args, message) => {
    expect(await usher(["audit", ...args])).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });

  test("a dump that is cut short is denied, and the other files are audited", async () => {
    const folder = folderWith({ "cut.yaml": "apiVersion: v1\nkind: List\nitems:\n- {kind: " });
    const { summary } = parseReport(
      await usher(["audit", join(folder, "cut.yaml"), "examples/audit/stored", "-o", "json"]),
    );
    expect(summary).toMatchObject({ denied: 1, allowed: 7 });
  });
});

describe("a tree of queues", () => {
  const node = (name: string, parent?: string, cpu = 1) => ({
    kind: "Cohort",
    name,
    parent,
    quota: new Map([["cpu", Quantity.of(cpu)]]),
    used: new Map(),
  });
  const rows = (nodes, faulty = "") =>
    rowsOf({ parentKind: "Cohort", sumsUp: true, nodes }, (_, name) => (name === faulty ? "error" : undefined));

  test("has each node under its parent, which may be implied, and sums the quota up", () => {
    const drawn = rows([node("c", "b", 4), node("b", "a", 2), node("d", "a")]);
    expect(drawn.map(({ name, depth, quota }) => `${depth} ${name} ${quota.get("cpu")}`)).toEqual([
      "0 a 7",
      "1 b 6",
      "2 c 4",
      "1 d 1",
    ]);
  });

  test("shows every member of a cycle once", () => {
    const drawn = rows([node("a", "b"), node("b", "a"), node("c", "b"), node("self", "self")]);
    expect(drawn.map(({ name, isInCycle }) => [name, isInCycle])).toEqual([
      ["a", true],
      ["b", true],
      ["c", false],
      ["self", true],
    ]);
  });

  test("of any depth is cut down to the faulty nodes and their nearest ancestors", () => {
    const chain = Array.from({ length: 20_000 }, (_, i) => node(`n${i}`, i > 0 ? `n${i - 1}` : undefined));
    expect(chooseRows(rows(chain, "n15000"), 3).map(({ name }) => name)).toEqual(["n14998", "n14999", "n15000"]);
  });
});

describe("a dump that is not whole", () => {
  const item = (name) =>
    `- apiVersion: v1\n  kind: ConfigMap\n  metadata:\n    name: ${name}\n    resourceVersion: "7"\n`;
  const yaml = `apiVersion: v1\nitems:\n${item("a")}${item("b")}kind: List\n`;
  const json = `${JSON.stringify({ apiVersion: "v1", items: [widget({ note: "{{ a }}" })], kind: "List" }, null, 4)}\n`;
  const auditBeside = (text) =>
    usher(["audit", folderWith({ "crd.json": JSON.stringify(crd({ note: { type: "string" } })), "dump.yaml": text })]);

  test.each([
    ["YAML", yaml],
    ["JSON", json],
  ])("is never ready, wherever its %s is cut", async (_, whole) => {
    expect((await auditBeside(whole)).status).toBe(0);
    for (let length = 0; length < whole.length - 1; length += 3) {
      const { status, stdout } = await auditBeside(whole.slice(0, length));
      expect([length, status, stdout.includes("Ready")]).toEqual([length, 1, false]);
    }
  });

  test("may be one page of a list", async () => {
    const { stdout } = await auditBeside(`${yaml}metadata:\n  continue: eyJ2IjoibWV0YS5rOHMuaW8vdjEifQ\n`);
    expect(stdout).toContain("one page of a longer list");
  });
});

test("what the upgrade causes comes first, apart from what is already so", async () => {
  const sized = (limits) => crd({ size: { type: "integer", ...limits }, name: { type: "string", maxLength: 1 } });
  const run = (args) => runAudit([sized({}), widget({ size: 9, name: "long" })], { to: [sized({ maximum: 3 })], args });
  expect((await run([])).stdout).toMatch(
    /^What this upgrade causes.*at spec\.size.*What is already so.*at spec\.name/s,
  );
  const { findings } = parseReport(await run(["-o", "json"]));
  expect(findings.map(({ field, already }) => [field, already])).toEqual([
    ["spec.size", false],
    ["spec.name", true],
  ]);
});

test("findings that differ in their kind are one group, which shows each fault of an object", () => {
  const groups = new Groups(3);
  const finding = (kind, index) => ({
    severity: "error",
    rule: "a/b",
    field: `spec.a[${index}]`,
    message: `${kind} is bad`,
  });
  groups.add({ file: "a", kind: "Boat", findings: [finding("Boat", 0), finding("Boat", 1)] });
  groups.add({ file: "a", kind: "Ship", findings: [finding("Ship", 0)] });
  const [only, ...others] = groups.sorted();
  expect([only.count, only.examples.map(({ faults }) => faults.length), others]).toEqual([2, [2, 1], []]);
});

test.each([
  [{ delay: 15 }, []],
  [{ retry: { limit: 3 } }, []],
  [{ delay: 20 }, ["spec.delay"]],
  [{ retry: { limit: 4 } }, ["spec.retry"]],
])("of %j, a target without those fields loses only what is not a default", async (spec, lost) => {
  const retry = { type: "object", properties: { limit: { type: "integer", default: 3 } } };
  const stored = crd({ delay: { type: "integer", default: 15 }, retry });
  const { findings } = parseReport(await runAudit([stored, widget(spec)], { to: [SIZED], args: ["-o", "json"] }));
  expect(findings.filter(({ rule }) => rule === "audit/loses-data").map(({ field }) => field)).toEqual(lost);
});
