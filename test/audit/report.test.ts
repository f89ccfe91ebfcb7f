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
