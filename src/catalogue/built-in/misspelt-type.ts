// An `apiVersion` or a `kind` that nothing knows, and that is a few letters from one that is known.
import { KindCache } from "../../admission/kind-cache.ts";
import { kindsOf } from "../../admission/registry.ts";
import { AT_API_VERSION, misspeltType } from "../../admission/served.ts";
import { asWarning, type Finding, notSupported, type Problem, quote } from "../../field/problem.ts";
import { allReportedBy } from "../../field/rule-info.ts";
import { editDistance, Suggestion } from "../../field/suggest.ts";
import { builtInPacks } from "../../packs/index.ts";
import type { KindId } from "../../schema/definition.ts";
import { lazy } from "../../util/lazy.ts";
import { projectsByGroup } from "./projects.ts";

/** `network.k8s.io` is three letters from `networking.k8s.io`. The kind must be there too, so this is no guess. */
const MAX_EDITS_IN_GROUP = 3;
/** A CRD in this domain needs the approval of Kubernetes' maintainers, so no lookalike exists by chance. */
const PROTECTED = ".k8s.io";

const knownGroups = lazy(() => {
  const ofPacks = builtInPacks.flatMap(({ rules }) => rules.flatMap(kindsOf)).map(({ group }) => group);
  return [...new Set([...ofPacks, ...projectsByGroup().keys()])];
});

const isKnown = (id: KindId) =>
  projectsByGroup().get(id.group)?.has(id.kind) || builtInPacks.some((pack) => pack.resolve?.(id, {})?.definition);

function misspeltGroup(id: KindId): Problem[] {
  const most = Math.min(MAX_EDITS_IN_GROUP, Math.floor(id.group.length / 4));
  const meant = knownGroups().find((group) => editDistance(id.group, group, most) <= most && isKnown({ ...id, group }));
  if (meant === undefined || meant === id.group) return [];
  const message = `the API group ${quote(id.group)} is unknown, but ${quote(meant)} has ${id.kind}`;
  const problem = notSupported(AT_API_VERSION, message, { help: new Suggestion(id.group, meant) });
  return [id.group.endsWith(PROTECTED) && meant.endsWith(PROTECTED) ? problem : asWarning(problem)];
}

function misspeltKind(id: KindId, known: readonly string[]): Problem[] {
  const meant = known.find((kind) => editDistance(id.kind.toLowerCase(), kind.toLowerCase(), 1) <= 1);
  if (meant === undefined || known.includes(id.kind)) return [];
  const message = `the kind ${quote(id.kind)} is unknown, but ${quote(id.group)} has ${meant}`;
  return [asWarning(notSupported({ path: ["kind"] }, message, { help: new Suggestion(id.kind, meant) }))];
}

const byKind = new KindCache((id) => {
  const kinds = projectsByGroup().get(id.group);
  return allReportedBy(misspeltType, kinds ? misspeltKind(id, [...kinds.keys()]) : misspeltGroup(id));
});

export const slipsInType = (id: KindId): Finding[] => byKind.get(id);
