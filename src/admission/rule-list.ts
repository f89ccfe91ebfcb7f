import type { RuleInfo } from "../field/rule-info.ts";
import { manifestRules } from "../manifest/rules.ts";
import { schemaRules } from "../schema/rules.ts";
import { unusableDefinition } from "./catalogue.ts";
import type { Pack } from "./pack.ts";
import type { Hook } from "./rule.ts";
import { deprecatedVersion, misspeltType, unknownKind, unservedVersion } from "./served.ts";

/** A rule that the pipeline's own stages report under has no kind. */
export type ListedRule = RuleInfo & Partial<Hook<unknown>>;

function rulesOfPack({ rules, mutations = [], otherRules = [], upstream }: Pack): ListedRule[] {
  const reporting = mutations.flatMap(({ effect, ...mutation }) => (effect ? [{ ...mutation, effect }] : []));
  const all: ListedRule[] = [...rules, ...reporting, ...otherRules];
  return upstream ? all.map((rule) => ({ ...rule, upstream: { ...upstream, ...rule.upstream } })) : all;
}

/** Every rule that a finding may name, by id. */
export function listRules(packs: readonly Pack[]): ListedRule[] {
  const core = [
    ...manifestRules,
    ...schemaRules,
    unknownKind,
    misspeltType,
    unservedVersion,
    deprecatedVersion,
    unusableDefinition,
  ];
  const byId = new Map([...core, ...packs.flatMap(rulesOfPack)].map((rule) => [rule.id, rule]));
  return [...byId.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
}
