import type { Context } from "../../../admission/rule.ts";
import type { Type } from "../../../cel/types.ts";
import type { Field } from "../../../field/field.ts";
import { formatPath } from "../../../field/path.ts";
import { type CompiledRule, compileNode } from "../../../schema/cel/compile.ts";
import { asResource } from "../../../schema/cel/types.ts";
import type { CelRule, Schema } from "../../../schema/schema.ts";
import { memoize } from "../../../util/lazy.ts";
import type { Crd } from "../kind.ts";
import type { Site } from "../schema/sites.ts";
import { readinessOf, type VersionSchema } from "../schema/versions.ts";

/** One entry of `x-kubernetes-validations`, compiled. */
export interface Entry extends CompiledRule {
  readonly field: Field<CelRule>;
  readonly site: Site;
  /** The type of `self`. */
  readonly type: Type;
}

export const VALIDATIONS = "x-kubernetes-validations";

export const seenByRules = ({ role, schema }: Site): Schema => (role === "root" ? asResource(schema) : schema);

export function* ancestry(site: Site): Iterable<Site> {
  for (let at: Site | undefined = site; at; at = at.parent) yield at;
}

const sitesWithRules = memoize(({ sites }: VersionSchema) => sites.filter(({ schema }) => schema[VALIDATIONS]?.length));

/** The nodes whose rules the API server gets as far as compiling. */
export function compiledSites(schema: VersionSchema, old: Context<Crd>["old"]): readonly Site[] {
  const sites = sitesWithRules(schema);
  const { compiles, faults } = sites.length > 0 ? readinessOf(schema, old) : { compiles: false, faults: [] };
  if (!compiles || faults.length === 0) return compiles ? sites : [];
  const faulty = new Set(faults.flatMap(({ path }) => path.map((_, end) => formatPath(path.slice(0, end)))));
  return sites.filter(({ field }) => !faulty.has(formatPath(field.path)));
}

export function entriesOf(site: Site): Entry[] {
  const node = compileNode(seenByRules(site));
  const fields = site.field.get(VALIDATIONS);
  return node?.rules.map((rule) => ({ ...rule, field: fields.item(rule.index), site, type: node.type })) ?? [];
}
