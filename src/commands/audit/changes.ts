import { groupKind } from "../../admission/kind.ts";
import type { Finding } from "../../field/problem.ts";
import { isError, type RuleInfo } from "../../field/rule-info.ts";
import { validateRules } from "../../schema/cel/validate.ts";
import { compareSchemas, type SchemaChange } from "../../schema/compare.ts";
import type { KindId } from "../../schema/definition.ts";
import { RULES } from "../../schema/rules.ts";
import { type Schema, valuesOf } from "../../schema/schema.ts";
import { never } from "../../util/deadline.ts";
import { leadsInto, matchesOf, schemaAt, vacanciesOf } from "./patterns.ts";
import { isLeftAbsent, type Reading } from "./reading.ts";
import type { Upgrade } from "./upgrade.ts";

/** A stored object, and the errors that it would get if it were new. */
type Evidence = Reading & { readonly faults: readonly Finding[] };
type Test = (evidence: Evidence) => boolean;

function ruleOf(keyword: string): RuleInfo | undefined {
  if (keyword === "enum" || keyword === "pattern" || keyword === "format") return RULES[keyword];
  if (/^(?:min|max)[LIP]/.test(keyword)) return RULES.length;
  if (/^(?:min|max|exclusive|multipleOf)/.test(keyword)) return RULES.range;
  return keyword === "additionalProperties" ? RULES.closedMap : undefined;
}

function withoutRules({ "x-kubernetes-validations": _rules, ...schema }: Schema): Schema {
  const properties = Object.entries(schema.properties ?? {}).map(([key, child]) => [key, withoutRules(child)]);
  const values = valuesOf(schema);
  return {
    ...schema,
    ...(schema.properties && { properties: Object.fromEntries(properties) }),
    ...(schema.items && { items: withoutRules(schema.items) }),
    ...(values && { additionalProperties: withoutRules(values) }),
  };
}

/** A finding does not say which of a node's rules it is about, so the new one is run alone. */
function breaksRule({ path, rule }: SchemaChange & { kind: "rule" }, root: Schema): Test {
  const node = schemaAt(root, path) ?? {};
  const rules = node["x-kubernetes-validations"]?.filter((entry) => entry.rule === rule);
  const alone = { ...withoutRules(node), "x-kubernetes-validations": rules };
  return ({ next }) =>
    matchesOf(next, path).some(({ value }) =>
      validateRules(alone, value, { old: value, deadline: never, isPart: path.length > 0 }).some(isError),
    );
}

function testFor(change: SchemaChange, root: Schema): Test {
  const { path: pattern } = change;
  const faultInside =
    (rule?: RuleInfo, depth?: number): Test =>
    ({ faults }) =>
      faults.some(
        (fault) =>
          (rule ? fault.rule === rule.id : fault.rule.startsWith("schema/")) &&
          leadsInto(fault.path, pattern) &&
          (depth === undefined || fault.path.length === pattern.length + depth),
      );
  switch (change.kind) {
    case "removed":
    case "pruned":
      return ({ lost }) => lost.some((path) => leadsInto(path, pattern));
    case "default":
      return ({ stored }) => vacanciesOf(stored, pattern).length > 0;
    case "added":
    case "required":
      return ({ next }) => vacanciesOf(next, pattern).length > 0;
    case "not-nullable":
      return ({ stored }) => matchesOf(stored, pattern).some(({ value }) => value === null);
    case "type":
      return faultInside(RULES.type, 0);
    case "narrowed": {
      const rule = ruleOf(change.keyword);
      return rule ? faultInside(rule, 0) : faultInside();
    }
    case "rule":
      return breaksRule(change, root);
    case "list-type":
      return faultInside(RULES.duplicate, 1);
    case "embedded":
      return faultInside(RULES.embedded);
  }
}

/** A new field matters only for its defaults. One that has its own is as good as a new default. */
function harmful(change: SchemaChange): SchemaChange[] {
  if (change.kind !== "added" || isLeftAbsent(change)) return [change];
  const { schema, ...place } = change;
  return schema.default === undefined ? [] : [{ ...place, kind: "default", before: undefined, after: schema.default }];
}

/** The changes of one version's schema, and how many of the objects that were read in it each one hits. */
class VersionTally {
  readonly changes: readonly SchemaChange[];
  readonly rows: readonly { readonly change: SchemaChange; readonly test: Test; hits: number }[];
  objects = 0;

  constructor(before: Schema | undefined, after: Schema | undefined) {
    this.changes = before && after ? compareSchemas(before, after).flatMap(harmful) : [];
    this.rows = this.changes.map((change) => ({ change, test: testFor(change, after ?? {}), hits: 0 }));
  }

  count(evidence: Evidence): void {
    for (const row of this.rows) if (row.test(evidence)) row.hits++;
  }
}

export class Tallies {
  private readonly upgrade: Upgrade;
  private readonly byKind = new Map<string, Map<string, VersionTally>>();

  constructor(upgrade: Upgrade) {
    this.upgrade = upgrade;
  }

  of(id: KindId): VersionTally {
    const byVersion = this.byKind.get(groupKind(id)) ?? new Map<string, VersionTally>();
    const known = byVersion.get(id.version);
    if (known) return known;
    const { before, after } = this.upgrade.routeOf(id);
    const tally = new VersionTally(before?.schema, after?.version === id.version ? after.schema : undefined);
    this.byKind.set(groupKind(id), byVersion.set(id.version, tally));
    return tally;
  }

  objectsOf(kind: Omit<KindId, "version">): number {
    return [...(this.byKind.get(groupKind(kind))?.values() ?? [])].reduce((sum, { objects }) => sum + objects, 0);
  }
}
