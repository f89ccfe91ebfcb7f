import { kindOf } from "../../admission/kind.ts";
import { settle } from "../../admission/settle.ts";
import { AUDIT } from "../../config/audit-rules.ts";
import type { Policy } from "../../config/policy.ts";
import { fieldName, listOf } from "../../field/problem.ts";
import type { Progress } from "../../report/progress.ts";
import type { Reporter } from "../../report/reporter.ts";
import type { ReportedFinding, Result } from "../../report/result.ts";
import { Summary } from "../../report/summary.ts";
import { isJudgeable } from "../../sources/documents.ts";
import { lazy } from "../../util/lazy.ts";
import { identify, type Judgement, resultOf } from "../../workspace/results.ts";
import { silencerOf } from "../../workspace/silence.ts";
import type { AdmissionAudit } from "./admission.ts";
import { Auditor } from "./auditor.ts";
import { isCrd } from "./raw-crd.ts";
import type { Snapshot, Stored } from "./snapshot.ts";
import type { Upgrade } from "./upgrade.ts";

export interface AuditOptions {
  readonly policy: Policy;
  readonly reporter: Pick<Reporter, "add">;
  readonly progress: Progress;
  note(text: string): void;
}

interface Outlook {
  readonly upgrade: Upgrade;
  /** The upgrade that changes nothing: what it finds is already so. */
  today(): Upgrade;
  /** Only where the target has policies, quotas or the like. */
  readonly admission: AdmissionAudit | undefined;
}

/** Judges, reports and releases each stored object. Only the CRDs wait, for the counts. */
export async function auditSnapshot(snapshot: Snapshot, outlook: Outlook, options: AuditOptions): Promise<Summary> {
  const { policy, reporter, progress } = options;
  const { upgrade } = outlook;
  const auditor = new Auditor(upgrade);
  const auditorOfToday = lazy(() => new Auditor(outlook.today()));
  const summary = new Summary();
  const withoutCrd = new Set<string>();

  function judge({ manifest, unread }: Stored): Judgement {
    const identity = identify(unread ?? manifest.object);
    // No setting hides what could not be read.
    if (!isJudgeable(manifest)) return { identity, ...settle([manifest.findings], { isIncomplete: true }) };
    const kind = kindOf(manifest.object);
    if (policy.skips(kind)) return { identity, ...settle([], { isIncomplete: true }) };
    const levelOf = policy.levelsIn(() => manifest.start().file.name);
    const audited = auditor.audit(manifest.object, levelOf);
    const admission = outlook.admission?.audit(manifest.object, levelOf);
    const outcome = { ...audited.outcome, crashes: [...audited.outcome.crashes, ...(admission?.crashes ?? [])] };
    const findings = [...audited.findings, ...(admission?.findings ?? [])];
    if (outcome.definition?.style === "custom" && !upgrade.hasStoredCrd(kind)) withoutCrd.add(kind.kind);
    const how = {
      levelOf,
      isSilenced: silencerOf(manifest),
      isIncomplete: !outcome.definition || outcome.crashes.length > 0,
    };
    return { identity, outcome, ...settle([[...manifest.findings, ...policy.rejection(kind), ...findings]], how) };
  }

  function withWhatIsAlreadySo(result: Result, { manifest }: Stored): Result {
    if (result.findings.length === 0 || !isJudgeable(manifest)) return result;
    const { findings: ofToday } = auditorOfToday().audit(
      manifest.object,
      policy.levelsIn(() => result.file),
    );
    const known = new Set([...manifest.findings, ...ofToday].map((found) => `${found.rule} ${fieldName(found)}`));
    // A version that is stored is served today, whichever release we assume.
    const isAlreadySo = ({ rule, field }: ReportedFinding) =>
      rule !== AUDIT.stranded.id && known.has(`${rule} ${field}`);
    return { ...result, findings: result.findings.map((found) => ({ ...found, already: isAlreadySo(found) })) };
  }

  function report(stored: Stored): void {
    const judgement = judge(stored);
    const result = withWhatIsAlreadySo(resultOf(stored.manifest, judgement), stored);
    summary.internalFaults += judgement.outcome?.crashes.length ?? 0;
    summary.count(result);
    reporter.add(result);
    progress.update(() => `audited ${summary.objects} objects: ${result.kind ?? ""} in ${result.file}`);
  }

  const crds: Stored[] = [];
  for await (const stored of snapshot.objects(() => summary.passedOver++)) {
    if (stored.manifest.object && isCrd(stored.manifest.object)) crds.push(stored);
    else report(stored);
  }
  for (const stored of crds) report(stored);
  if (withoutCrd.size > 0) {
    const kinds = listOf([...withoutCrd], "and");
    options.note(`new fields and stored versions were not audited for ${kinds}: their stored CRDs are not at hand`);
  }
  return summary;
}
