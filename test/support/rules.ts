import { describe, expect, test } from "vitest";
import { Engine } from "../../src/admission/engine.ts";
import type { Pack } from "../../src/admission/pack.ts";
import type { Rule } from "../../src/admission/rule.ts";
import type { RuleTable } from "../../src/admission/testing.ts";
import { testRule as testWith } from "../../src/library/test-rule.ts";
import { clone } from "../../src/util/json.ts";
import { causes } from "./schemas.ts";

/** One test for each row of the table. */
export const testRule = (rule: Rule, table: RuleTable) => testWith(rule, table, test);

/** For a pack that exports its rules only as a list. */
export function rulesOf(pack: Pack) {
  return {
    testRuleOf(subject: string, table: RuleTable) {
      const rule = pack.rules.find(({ id }) => id === `${pack.name}/${subject}`);
      if (!rule) throw new Error(`${pack.name} has no rule ${subject}`);
      testRule(rule, table);
    },
  };
}

/** A row under `denied`. A cause is a field, then a space and the end of its reason if that is not `Invalid`. */
export function finds(row: object, ...causes: string[]) {
  return {
    ...("object" in row ? row : { object: row }),
    causes: causes.map((cause) => {
      const [, field, reason = "Invalid"] = /^(.*?)(?: ([A-Z]\w+))?$/s.exec(cause);
      return { field, reason: ["InternalError", "UnknownField"].includes(reason) ? reason : `FieldValue${reason}` };
    }),
  };
}

/** The whole pipeline on one object. `old` makes it an update; otherwise it is applied over `existing`. */
export function outcomeOf({ object, old, existing = [], target }, packs: readonly Pack[]) {
  const engine = new Engine({ packs, target });
  engine.load({ existing: clone(existing) });
  const outcome = old ? engine.admit({ operation: "UPDATE", object: clone(object), old }) : engine.apply(clone(object));
  expect(outcome.crashes).toEqual([]);
  return outcome;
}

/** Each finding as `rule field Reason`, with `?` after a warning. The rule's id goes without the pack's name. */
export const described = (findings, pack: Pack) =>
  causes(findings).map((cause, i) => `${findings[i].rule.replace(`${pack.name}/`, "")} ${cause}`);

/** A row is an input, all its findings as `described` and joined by `, `, and options for `find`. */
export function testFindings(subject: string, rows: object, find: (input, options) => string[]) {
  describe(subject, () => {
    for (const [name, [input, expected = "", options = {}]] of Object.entries(rows)) {
      test(name, () => {
        expect(find(input, options).sort()).toEqual(expected === "" ? [] : expected.split(", ").sort());
      });
    }
  });
}
