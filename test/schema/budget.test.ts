import { expect, test } from "vitest";
import { crdWith } from "../support/schemas.ts";
import { checkText } from "../support/usher.ts";

const text = (pattern, rest = {}) => ({ type: "string", pattern, ...rest });
const widget = (spec) => ({ apiVersion: "example.com/v1", kind: "Widget", metadata: { name: "a" }, spec });
const crd = (schema) => crdWith({ type: "object", properties: { spec: schema } });
const rulesOf = ({ findings }) => findings.map(({ severity, rule }) => `${severity} ${rule}`);
const judged = async (schema, spec) => rulesOf((await checkText([crd(schema), widget(spec)])).results[1]);

const PAST = "warning schema/past-budget";
const HUGE = "\\pL{1000}".repeat(10);

test.each([
  ["one large pattern", text("^(\\pL|\\pN|x){1,1000}$"), "!", ["error schema/pattern"]],
  ["a small pattern on a long text", text("^(a+)+$"), `${"a".repeat(200_000)}!`, ["error schema/pattern"]],
  ["a pattern too large to compile", text(HUGE), "a", [PAST]],
  ["a large pattern on a long text", text("[ab]*a[ab]{900}c"), "a".repeat(100_000), [PAST]],
  ["a pattern too slow to read", text(`(?i)${"[B-\\x{1e942}]".repeat(50)}`), "1", [PAST]],
  ["an untried pattern under `not`", { type: "string", not: { pattern: HUGE } }, "a", [PAST]],
  ["untried patterns under `oneOf`", { type: "string", oneOf: [{ pattern: HUGE }, { pattern: "a" }] }, "a", [PAST]],
  [
    "the rest of the schema",
    { type: "object", properties: { a: text(HUGE), b: text("^b$") } },
    { a: "a", b: "a" },
    ["error schema/pattern", PAST],
  ],
  [
    "a pattern in CEL",
    { type: "string", maxLength: 9, "x-kubernetes-validations": [{ rule: `self.matches(r'${HUGE}')` }] },
    "a",
    ["warning cel/not-run", PAST],
  ],
])("%s", async (_, schema, spec, expected) => {
  expect((await judged(schema, spec)).sort()).toEqual(expected);
});

test("a pattern that does not parse is refused, however large", async () => {
  expect(rulesOf(await checkText([crd(text(`${HUGE}(`))]))).toEqual(["error crd/pattern"]);
});

test("a verdict does not depend on what earlier objects left in the cache", async () => {
  const names = Array.from({ length: 8 }, (_, i) => `p${i}`);
  const properties = Object.fromEntries(names.map((name) => [name, text(`^${name}\\pL{1000}`)]));
  const faulty = widget(Object.fromEntries(names.map((name) => [name, "a"])));
  const { results } = await checkText([
    crd({ type: "object", properties }),
    faulty,
    { ...faulty, metadata: { name: "b" } },
  ]);
  expect(rulesOf(results[1])).toContain(PAST);
  expect(rulesOf(results[2])).toEqual(rulesOf(results[1]));
});

test.each([
  ["JSON", `{"apiVersion":"v1","kind":"Pod","a":[${"0,".repeat(500_000)}0]}`],
  ["aliases", `apiVersion: v1\nkind: Pod\na: &a [${"0,".repeat(1000)}]\nb: [${"*a,".repeat(500)}]\n`],
])("too many values in %s are refused", async (_, input) => {
  expect((await checkText(input)).findings).toMatchObject([
    { rule: "file/limit", message: expect.stringContaining("500000") },
  ]);
});
