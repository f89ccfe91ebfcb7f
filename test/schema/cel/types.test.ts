import { describe, expect, test } from "vitest";
import { estimateCost } from "../../../src/cel/estimate.ts";
import { Meter } from "../../../src/cel/meter.ts";
import { compileNode } from "../../../src/schema/cel/compile.ts";
import { validateRules } from "../../../src/schema/cel/validate.ts";
import { wrap } from "../../../src/schema/cel/values.ts";
import { never } from "../../../src/util/deadline.ts";
import { CHARGES, ESTIMATES, SCHEMA, UNBOUNDED, VALUE } from "./costs.ts";
import { ANSWERS, OBJECT, PROPERTIES } from "./values.ts";

const withRule = (schema: object, rule: string) => ({ ...schema, "x-kubernetes-validations": [{ rule }] });

describe.each([
  ["true", []],
  ["error", ["cel/error"]],
  ["compile", ["cel/not-run"]],
])("a rule whose answer is %s", (answer, rules) => {
  test.each(ANSWERS[answer])("%s", (rule) => {
    const schema = withRule({ type: "object", properties: PROPERTIES }, rule);
    expect(validateRules(schema, OBJECT, { deadline: never, isPart: true }).map((found) => found.rule)).toEqual(rules);
  });
});

test.each(ESTIMATES)("the estimate of %s is %d", (rule, expected) => {
  const { type, rules } = compileNode(withRule(SCHEMA, rule));
  const cost = estimateCost(rules[0].program.checked, type);
  expect(cost > 1e18 ? UNBOUNDED : cost).toBe(expected);
});

test.each(CHARGES)("running %s costs %d", (rule, expected) => {
  const meter = new Meter(never);
  compileNode(withRule(SCHEMA, rule)).rules[0].program.run(() => wrap(VALUE, SCHEMA), meter);
  expect(meter.cost).toBe(expected);
});
