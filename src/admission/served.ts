import { type Finding, listOf, notSupported, quote } from "../field/problem.ts";
import { type RuleInfo, reportedBy } from "../field/rule-info.ts";
import { didYouMean } from "../field/suggest.ts";
import { apiVersionOf, type KindId } from "../schema/definition.ts";
import type { Table } from "../schema/table.ts";
import type { Resolution } from "./pack.ts";

export const unknownKind: RuleInfo = {
  id: "api/unknown-kind",
  effect: "refused",
  summary: "A kind must exist in its API group, in exactly that spelling.",
};

export const unservedVersion: RuleInfo = {
  id: "api/unserved-version",
  effect: "refused",
  summary: "The cluster must serve the kind in this API version.",
};

export const deprecatedVersion: RuleInfo = {
  id: "api/deprecated-version",
  effect: "harms",
  summary: "A deprecated API version still works, and will be removed.",
};

export const misspeltType: RuleInfo = {
  id: "api/misspelt-type",
  effect: "refused",
  summary: "An unknown API group or kind is not a slip of a known one.",
};

export const AT_API_VERSION = { path: ["apiVersion"] };

export function noSuchKind(id: KindId, kindsOfGroup: Iterable<string>): Finding {
  const message = `${quote(apiVersionOf(id))} has no kind ${quote(id.kind)}`;
  return reportedBy(
    unknownKind,
    notSupported({ path: ["kind"] }, message, { help: didYouMean(id.kind, kindsOfGroup) }),
  );
}

export function noSuchVersion(id: KindId, served: readonly string[]): Finding {
  const successors = served.map((version) => apiVersionOf({ ...id, version }));
  const help = served.length > 0 ? `use ${listOf(successors)}` : "its CRD serves no version";
  const message = `${id.kind} is not served in ${quote(apiVersionOf(id))}`;
  return reportedBy(unservedVersion, notSupported(AT_API_VERSION, message, { help }));
}

export function deprecation(id: KindId, help: string | undefined): Finding {
  const message = `${quote(apiVersionOf(id))} of ${id.kind} is deprecated`;
  return reportedBy(deprecatedVersion, notSupported(AT_API_VERSION, message, { help }));
}

/** A pack's `resolve`, for an operator's table. The groups are given so that other kinds do not load it. */
export function resolveFrom(table: Table, groups: readonly string[]): (id: KindId) => Resolution | undefined {
  return (id) => {
    if (!groups.includes(id.group)) return undefined;
    const inGroup = table.kinds().filter(({ group }) => group === id.group);
    const versions = inGroup.filter(({ kind }) => kind === id.kind);
    if (versions.length === 0) return { findings: [noSuchKind(id, new Set(inGroup.map(({ kind }) => kind)))] };
    const current = versions.filter(({ deprecated }) => !deprecated).map(({ version }) => version);
    const found = versions.find(({ version }) => version === id.version);
    if (!found) return { findings: [noSuchVersion(id, current)] };
    const successors = current.map((version) => apiVersionOf({ ...id, version }));
    return {
      definition: table.definitionOf(found),
      findings: found.deprecated ? [deprecation(id, `use ${listOf(successors)}`)] : [],
    };
  };
}
