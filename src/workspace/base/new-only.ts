// `--new-only`: what the change brings, and nothing that the base has too.
import { type Examined, sharedFaults } from "../../admission/same-fault.ts";
import { settle } from "../../admission/settle.ts";
import type { Finding } from "../../field/problem.ts";
import { isError } from "../../field/rule-info.ts";
import type { ManifestOptions, Source } from "../../sources/source.ts";
import { groupBy } from "../../util/collections.ts";
import { resultOf } from "../results.ts";
import type { Judged, Workspace } from "../workspace.ts";
import type { Change, Comparison } from "./comparison.ts";
import { placeOf } from "./pairs.ts";

export interface NewOnlyOptions extends ManifestOptions {
  /** Told how many of an object's findings the base has too. */
  onPreexisting(count: number): void;
}

const examined = ({ judgement, manifest }: Judged): Examined => ({
  object: judgement.outcome?.object ?? manifest.object ?? {},
  findings: judgement.findings,
});

/** Where the base only warned, an error is new. */
function oldAmong(now: Examined, before: Examined): Finding[] {
  const errorsOf = (side: Examined) => ({ ...side, findings: side.findings.filter(isError) });
  const warnings = { ...now, findings: now.findings.filter((finding) => !isError(finding)) };
  return [...sharedFaults(errorsOf(now), errorsOf(before)), ...sharedFaults(warnings, before)];
}

/** The sources that the change has touched, or all of them if it has touched something that others depend on. */
function affectedIn(comparison: Comparison): readonly Source[] {
  const { cluster, changes, side } = comparison;
  const { engine, sources } = cluster;
  const objects = changes().flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
  const mayBreak = ({ before, after }: Change) =>
    before && !engine.survey.isAlike(before.manifest.object, after?.manifest.object);
  if (side.held || changes().some(mayBreak) || objects.some(({ manifest }) => engine.matters(manifest.object)))
    return sources;
  const holders = new Set(objects.map(({ source }) => source));
  return sources.filter((source) => holders.has(source) || comparison.isTouched(source));
}

/** The objects that the change creates or edits, and any other to which it brings a finding. */
export function* newIn(workspace: Workspace, comparison: Comparison, options: NewOnlyOptions): Iterable<Judged> {
  const { cluster } = comparison;
  const placed = ({ source, judgement: { identity } }: Judged) => {
    const { apiVersion, kind, ...metadata } = identity;
    return { source, key: comparison.keyOf({ apiVersion, kind, metadata }) };
  };
  const edited = new Set(comparison.changes().flatMap(({ after }) => (after ? placeOf(after) : [])));
  // What cannot be read or built hides its objects, so where the change touches it, it counts whatever the base had.
  const isBroken = ({ judgement }: Judged) => !judgement.outcome && judgement.verdict === "denied";
  const isEdited = (one: Judged) =>
    isBroken(one) ? comparison.isTouched(one.source) : edited.has(placeOf(placed(one)));

  function ifCandidate(judged: Judged): Judged[] {
    const { findings, outcome } = judged.judgement;
    return isEdited(judged) || findings.length > 0 || outcome?.crashes.length ? [judged] : [];
  }
  const candidates = [...workspace.judgeAll(cluster, affectedIn(comparison), ifCandidate, options)].flat();

  const formerOf = (judged: Judged) =>
    judged.judgement.findings.length === 0 || (isBroken(judged) && isEdited(judged))
      ? undefined
      : comparison.before(judged.source, placed(judged).key);
  const sources = [...new Set(candidates.flatMap((judged) => formerOf(judged)?.source ?? []))];
  const ifFaulty = (old: Judged) => (old.judgement.findings.length > 0 ? [old] : []);
  const faulty = sources.length > 0 ? [...workspace.judgeAll(comparison.oldCluster(), sources, ifFaulty)].flat() : [];
  const atBase = groupBy(faulty, (old) => placeOf(placed(old)));

  for (const judged of candidates) {
    const { manifest, judgement, result } = judged;
    const former = formerOf(judged);
    const olds = (former && atBase.get(placeOf(former))) ?? [];
    const old = new Set(olds.flatMap((before) => oldAmong(examined(judged), examined(before))));
    options.onPreexisting(old.size);
    const { outcome, unread } = judgement;
    const isIncomplete = unread || !outcome?.definition || outcome.crashes.length > 0;
    const { verdict, findings } = settle([judgement.findings.filter((finding) => !old.has(finding))], { isIncomplete });
    if (findings.length === 0 && !outcome?.crashes.length && !isEdited(judged)) continue;
    const narrowed = { ...judgement, verdict, findings };
    const origin = { root: result.root, cluster: result.cluster, showObject: workspace.options.showObject };
    yield { ...judged, judgement: narrowed, result: resultOf(manifest, narrowed, origin) };
  }
}
