// Rules that the API server admits, and that then do not do what they say.
import { defineRule, type Rule } from "../../../admission/rule.ts";
import { childrenOf, type Expr, spanOf } from "../../../cel/ast.ts";
import { CompileFault } from "../../../cel/faults.ts";
import { type Advice, invalid, quote } from "../../../field/problem.ts";
import { escapeName, unescapeName } from "../../../schema/cel/names.ts";
import { type Schema, valuesOf } from "../../../schema/schema.ts";
import { own } from "../../../util/json.ts";
import { memoize } from "../../../util/lazy.ts";
import { Crd } from "../kind.ts";
import { HEADER_TYPES, type Site } from "../schema/sites.ts";
import { schemasOf } from "../schema/versions.ts";
import { ancestry, compiledSites, entriesOf, seenByRules, VALIDATIONS } from "./entries.ts";
import { schemasRead } from "./reads.ts";

interface Subject {
  readonly site: Site;
  readonly root: Expr;
  readonly reads: ReadonlyMap<Expr, Schema | undefined>;
}

type Hazard = (Advice & { readonly message: string }) | undefined;

const subjectsOf = memoize((site: Site) =>
  entriesOf(site).flatMap(({ field, program }) => {
    if (program instanceof CompileFault) return [];
    const { root } = program.checked;
    return [{ field, site, root, reads: schemasRead(root, seenByRules(site)) }];
  }),
);

const hazard = (id: string, summary: string, find: (subject: Subject) => Hazard): Rule<Crd> =>
  defineRule({
    id,
    summary,
    isForDesigner: true,
    kind: Crd,
    effect: "harms",
    *check(crd, { old }) {
      const sites = schemasOf(crd).flatMap((schema) => compiledSites(schema, old));
      for (const subject of sites.flatMap(subjectsOf)) {
        const found = find(subject);
        if (!found) continue;
        const { message, help, within } = found;
        yield invalid(subject.field.get("rule"), message, { help, within: within && spanOf(within) });
      }
    },
  });

function mayBeAbsent(owner: Schema | undefined, key: string): boolean {
  const property = own(owner?.properties, key);
  return property !== undefined && property.default === undefined && !owner?.required?.includes(key);
}

const isEquality = (expr: Expr) => expr.kind === "call" && (expr.name === "==" || expr.name === "!=");

const removable = hazard(
  "crd/cel-removable-immutable",
  "`self == oldSelf` on an optional field does not keep it from being removed, and added again with another value.",
  ({ site: { role, parent, field }, root }) => {
    const names = childrenOf(root).map((side) => side.kind === "name" && side.name);
    if (root.kind !== "call" || root.name !== "==" || !names.includes("self") || !names.includes("oldSelf")) return;
    const key = String(field.step);
    if (role !== "property" || !parent || parent.role === "root" || !mayBeAbsent(parent.schema, key)) return;
    if ([...ancestry(parent)].some(({ schema }) => schema[VALIDATIONS]?.length)) return;
    const name = escapeName(key);
    return {
      message: `${quote(key)} is optional, so it can still be removed and then added with another value`,
      help: `add a rule to its parent: \`has(self.${name}) == has(oldSelf.${name})\``,
    };
  },
);

/** The fields whose presence the rules of a node test. */
const testedAt = memoize((site: Site) => {
  const nodes = subjectsOf(site).flatMap(({ reads }) => [...reads.keys()]);
  return new Set(
    nodes.flatMap((expr) => (expr.kind === "select" && expr.mode !== "read" ? [unescapeName(expr.field)] : [])),
  );
});

/** The nodes that run whatever the values are. Elsewhere, another field may imply that one is present. */
function alwaysRun(expr: Expr): Expr[] {
  const children = childrenOf(expr);
  if (expr.kind === "logic" && expr.operator === "||") return [];
  if (expr.kind === "loop" && expr.macro === "exists") return alwaysRun(expr.range);
  if (expr.kind === "call" && expr.name === "!" && children[0]?.kind === "logic") return [];
  const isGuarded =
    expr.kind === "conditional" || expr.kind === "binding" || (expr.kind === "loop" && expr.test && expr.transform);
  return [...(isGuarded ? children.slice(0, 1) : children).flatMap(alwaysRun), expr];
}

const unguarded = hazard(
  "crd/cel-unguarded-field",
  "A rule that reads an optional field without `has` denies every object that lacks it.",
  ({ site, root, reads }) => {
    for (const expr of alwaysRun(root)) {
      if (expr.kind !== "select" || expr.mode !== "read") continue;
      const key = unescapeName(expr.field);
      const owner = reads.get(expr.operand);
      // Hardly a CRD requires `spec` or `metadata.name`, and hardly an object lacks them.
      const isCustomary =
        site.role === "root" &&
        (expr.operand.kind === "name"
          ? key === "spec" || HEADER_TYPES.has(key)
          : owner === seenByRules(site).properties?.metadata);
      if (isCustomary || !mayBeAbsent(owner, key) || [...ancestry(site)].some((at) => testedAt(at).has(key))) continue;
      const message = `the rule reads ${quote(key)}, which is optional, so it denies every object without it`;
      return { message, help: "test for it with `has(…)`, or make it `required`", within: expr };
    }
    return undefined;
  },
);

const CONVERTED_FORMATS = ["byte", "date", "date-time", "duration"];

/** Why the API server may find two equal values of this schema unequal. */
const equalityFault = memoize((schema: Schema): string | undefined => {
  const { items, "x-kubernetes-list-type": listType, "x-kubernetes-list-map-keys": keys = [] } = schema;
  if (listType === "set" && (items?.type === "object" || items?.type === "array")) return "a set of objects or lists";
  if (listType === "set" && items?.type === "number") return "a set of whole values of type `number`";
  if (listType === "set" && CONVERTED_FORMATS.includes(items?.format ?? "")) {
    return `a set of strings of format ${quote(items?.format)}`;
  }
  const ignored = keys.find((key) => escapeName(key) !== key);
  if (ignored !== undefined) return `a list with the key ${quote(ignored)}`;
  const children = [items, valuesOf(schema), ...Object.values(schema.properties ?? {})];
  return children.map((child) => child && equalityFault(child)).find((fault) => fault !== undefined);
});

const incomparable = hazard(
  "crd/cel-list-equality",
  "The API server cannot compare sets of objects, numbers or times, or lists with a key whose name needs escaping.",
  ({ reads }) => {
    for (const expr of [...reads.keys()].filter(isEquality)) {
      const [left, right] = childrenOf(expr).map((side) => reads.get(side));
      const fault = left && right && equalityFault(left);
      if (!fault) continue;
      const message = `the API server cannot compare ${fault}, so this may deny an object that did not change`;
      return { message, help: "make the list `atomic`", within: expr };
    }
    return undefined;
  },
);

const readsBytes = hazard(
  "crd/cel-byte-field",
  "A rule that reads a field of format `byte` denies every value whose base64 has a `+` or a `/`.",
  ({ reads }) => {
    const [within] = [...reads].find(([, schema]) => schema?.type === "string" && schema.format === "byte") ?? [];
    const message =
      "the API server decodes a `byte` field with the URL alphabet, so this denies values with `+` or `/`";
    return within && { message, help: "remove `format: byte`, and check the text itself", within };
  },
);

export const celHazards: readonly Rule<Crd>[] = [removable, unguarded, incomparable, readsBytes];
