import type { Field } from "../../../field/field.ts";
import type { Problem } from "../../../field/problem.ts";
import { budget } from "../../../util/budget.ts";
import { memoize } from "../../../util/lazy.ts";
import type { CustomResourceDefinitionVersion } from "../../kubernetes/kinds.generated.ts";
import type { Crd } from "../kind.ts";
import { prunedDefaults, validDefaults } from "./defaults.ts";
import { misplacedKeywords, references, ruleEntries, typeNames, unsupportedKeywords } from "./keywords.ts";
import { listKeys, listTypes, setItems } from "./lists.ts";
import { type CrdSchema, type Site, type SiteRule, visitSites } from "./sites.ts";
import { branches, declaredTypes, patterns, resources } from "./structure.ts";

export const KEYWORD_RULES = [
  references,
  unsupportedKeywords,
  typeNames,
  misplacedKeywords,
  listTypes,
  setItems,
  listKeys,
  ruleEntries,
];
export const STRUCTURE_RULES = [declaredTypes, resources, branches, patterns];
export const DEFAULT_RULES = [validDefaults, prunedDefaults];

/** An empty `$ref` or `dependencies` is refused, but does not stand in the way. */
function stopsBuild(site: Site): boolean {
  const { $ref, dependencies = {} } = site.schema;
  const isHarmless = ({ path }: Problem) => path.at(-1) === "dependencies" && Object.keys(dependencies).length === 0;
  return Boolean($ref) || ![...unsupportedKeywords.check(site)].every(isHarmless);
}

/** The schema of one version of a decoded CRD. Each rule looks at it once. */
export class VersionSchema {
  readonly version: Field<CustomResourceDefinitionVersion>;
  /** `openAPIV3Schema`, with its path. */
  readonly root: Field<CrdSchema>;
  readonly schema: CrdSchema;
  /** Every node, parents first. */
  readonly sites: readonly Site[];
  private readonly found = new Map<SiteRule, readonly Problem[]>();

  constructor(version: Field<CustomResourceDefinitionVersion>, root: Site, sites: readonly Site[]) {
    this.version = version;
    this.root = root.field;
    this.schema = root.schema;
    this.sites = sites;
  }

  /** Nothing for a rule that the API server does not reach, because the schema fails an earlier one. */
  problems(rule: SiteRule): readonly Problem[] {
    const known = this.found.get(rule);
    if (known) return known;
    const problems: Problem[] = [];
    for (const site of this.reaches(rule) ? this.sites : []) {
      budget().stopIfLate();
      for (const found of rule.check(site)) problems.push(found);
    }
    this.found.set(rule, problems);
    return problems;
  }

  passes(rules: readonly SiteRule[]): boolean {
    return rules.every((rule) => this.problems(rule).length === 0);
  }

  /** Whether the API server can build it at all. */
  get builds(): boolean {
    return this.passes([unsupportedKeywords, references]) || !this.sites.some(stopsBuild);
  }

  get isStructural(): boolean {
    return this.builds && this.passes(STRUCTURE_RULES);
  }

  private reaches(rule: SiteRule): boolean {
    if (KEYWORD_RULES.includes(rule)) return true;
    return STRUCTURE_RULES.includes(rule) ? this.builds : this.isStructural;
  }
}

const versionSchemas = memoize((_: Crd, crd: Field<Crd>) =>
  crd
    .get("spec")
    .get("versions")
    .items()
    .flatMap((version) => {
      const sites: Site[] = [];
      visitSites(version.get("schema").get("openAPIV3Schema"), (site) => sites.push(site));
      return sites[0] ? [new VersionSchema(version, sites[0], sites)] : [];
    }),
);

/** The versions that have a schema. The CRD must be decoded, nested schemas included, and its `spec` not edited again. */
export function schemasOf(crd: Field<Crd> | undefined): readonly VersionSchema[] {
  return crd?.value ? versionSchemas(crd.value, crd) : [];
}

export function isWaived(rule: SiteRule, old: Field<Crd> | undefined): boolean {
  return rule.waivable === true && schemasOf(old).some((stored) => !stored.passes([rule]));
}

/**
 * Whether the API server goes on to compile a version's CEL rules: it does if the schema is structural and its
 * defaults are sound, and then leaves out the rules of each node that has one of `faults` at or below it.
 */
export function readinessOf(
  schema: VersionSchema,
  old: Field<Crd> | undefined,
): { readonly compiles: boolean; readonly faults: readonly Problem[] } {
  const faultsUnder = (rules: readonly SiteRule[]) =>
    rules.flatMap((rule) => (schema.passes([rule]) || isWaived(rule, old) ? [] : schema.problems(rule)));
  return {
    compiles: schema.isStructural && faultsUnder(DEFAULT_RULES).length === 0,
    faults: faultsUnder(KEYWORD_RULES),
  };
}
