import assert from "node:assert/strict";
import { fieldName, type Reason, type Severity } from "../field/problem.ts";
import { apiVersionOf } from "../schema/definition.ts";
import { clone, isObject, type JsonObject } from "../util/json.ts";
import { Engine } from "./engine.ts";
import type { Pack } from "./pack.ts";
import { kindsOf } from "./registry.ts";
import type { Operation, Rule, Target } from "./rule.ts";

/** One row of a table. Objects get the rule's first kind and a name, unless they have their own. */
export interface RuleCase {
  readonly object: object;
  /** Makes it an update. */
  readonly old?: object;
  readonly operation?: Operation;
  /** What the cluster holds, for the rule to look up. */
  readonly existing?: readonly object[];
  readonly target?: Target;
}

/** Only what is given is compared. Messages are prose, and never are. */
export interface ExpectedCause {
  readonly field: string;
  readonly reason?: Reason;
  readonly severity?: Severity;
}

export interface RuleTable {
  /** The rule finds nothing. A row is a `RuleCase`, or just the object. */
  readonly allowed?: Readonly<Record<string, RuleCase | object>>;
  /** The rule finds exactly these causes, in this order. For a rule that warns, they are warnings. */
  readonly denied?: Readonly<Record<string, RuleCase & { readonly causes: readonly ExpectedCause[] }>>;
}

/** The `test` or `it` of any test runner. */
export type DefineTest = (name: string, body: () => void) => unknown;

const isCase = (row: object): row is RuleCase => "object" in row;

function complete(rule: Rule, given: object): JsonObject {
  const [kind] = kindsOf(rule);
  const object = clone(given) as JsonObject;
  const metadata = { name: "example", ...(isObject(object.metadata) && object.metadata) };
  return { ...(kind && { apiVersion: apiVersionOf(kind), kind: kind.kind }), ...object, metadata };
}

function causesOf(rule: Rule, row: RuleCase, packs: readonly Pack[]): Required<ExpectedCause>[] {
  const known = packs.some(({ rules }) => rules.includes(rule));
  const engine = new Engine({ packs: known ? packs : [...packs, { name: "test", rules: [rule] }], target: row.target });
  engine.load({ existing: (row.existing ?? []).map((object) => complete(rule, object)) });
  const { findings, crashes } = engine.admit({
    operation: row.operation ?? (row.old ? "UPDATE" : "CREATE"),
    object: complete(rule, row.object),
    old: row.old && complete(rule, row.old),
    // Without the schema's stage, so that its findings do not hide the rule's.
    stages: ["plugins", "policies", "webhook", "prepare", "rules"],
    select: (hook) => "stage" in hook || hook === rule,
  });
  if (crashes[0]) throw crashes[0].cause;
  return findings
    .filter((finding) => finding.rule === rule.id)
    .map((found) => ({ field: fieldName(found), reason: found.reason, severity: found.severity }));
}

/** Defines one test for each row. The object is defaulted and mutated by `packs` before the rule sees it. */
export function defineRuleTests(rule: Rule, table: RuleTable, test: DefineTest, packs: readonly Pack[]): void {
  for (const [name, row] of Object.entries(table.allowed ?? {})) {
    test(`${rule.id}: allows: ${name}`, () => {
      assert.deepEqual(causesOf(rule, isCase(row) ? row : { object: row }, packs), []);
    });
  }
  for (const [name, row] of Object.entries(table.denied ?? {})) {
    test(`${rule.id}: finds: ${name}`, () => {
      const found = causesOf(rule, row, packs);
      assert.notEqual(row.causes.length, 0, "a row under `denied` must name a cause");
      assert.deepEqual(
        found,
        row.causes.map((cause, i) => ({ ...found[i], ...cause })),
      );
    });
  }
}
