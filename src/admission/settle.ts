import type { Caveat } from "../field/caveat.ts";
import type { Finding, Severity } from "../field/problem.ts";
import { isError } from "../field/rule-info.ts";
import { type Weighed, withoutRepeats } from "./repeats.ts";

export type Verdict = "allowed" | "denied" | "skipped";

/** What rules have reported about one object, stage by stage. A later stage may repeat an earlier one. */
export type Reported = readonly (readonly Finding[])[];

/** What is known about an object's findings that their rules could not know. */
export interface Settling {
  readonly caveats?: readonly Caveat[] | undefined;
  /** The level that the team has set for a finding, if any. */
  readonly levelOf?: ((finding: Finding) => Severity | "off" | undefined) | undefined;
  readonly isSilenced?: ((finding: Finding) => boolean) | undefined;
  /** Part of the object was not judged, so the want of an error does not allow it. */
  readonly isIncomplete?: boolean | undefined;
}

export interface Settled {
  readonly verdict: Verdict;
  readonly findings: readonly Finding[];
  /** How many findings are off, or silenced. */
  readonly silenced: number;
}

/** The finding, with more to its `help`. */
export const withRemark = (finding: Finding, remark: string): Finding => ({
  ...finding,
  help: finding.help ? `${finding.help} (${remark})` : remark,
});

function qualify(finding: Finding, caveats: readonly Caveat[] = []): Finding {
  const places = finding.dueTo ? [finding, { ...finding, path: finding.dueTo }] : [finding];
  const caveat = isError(finding) ? caveats.find((one) => places.some((place) => one.applies(place))) : undefined;
  if (!caveat) return finding;
  return {
    ...withRemark(finding, caveat.because),
    severity: "warning",
    fix: caveat.keepsFix ? finding.fix : undefined,
  };
}

/**
 * The only place that changes a severity or gives a verdict: caveats, levels, silencing, and only then repeats, so that
 * a finding that is not shown hides no other.
 */
export function settle(reported: Reported, how: Settling = {}): Settled {
  const clean = how.isIncomplete ? "skipped" : "allowed";
  if (reported.every((stage) => stage.length === 0)) return { verdict: clean, findings: [], silenced: 0 };
  let silenced = 0;
  function weigh(given: Finding): Weighed[] {
    if (how.caveats?.some((caveat) => caveat.dismisses && caveat.applies(given))) return [];
    const finding = qualify(given, how.caveats);
    const severity = how.levelOf?.(finding) ?? finding.severity;
    if (severity !== "off" && !how.isSilenced?.(finding)) {
      return [
        { finding: severity === finding.severity ? finding : { ...finding, severity }, wasError: isError(given) },
      ];
    }
    silenced++;
    return [];
  }
  const findings = withoutRepeats(reported.map((stage) => stage.flatMap(weigh)));
  return { verdict: findings.some(isError) ? "denied" : clean, findings, silenced };
}
