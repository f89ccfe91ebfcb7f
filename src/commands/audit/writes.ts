// What becomes of the next write to a stored object.
import type { Outcome } from "../../admission/decision.ts";
import { AUDIT } from "../../config/audit-rules.ts";
import { type Path, valueAt } from "../../field/path.ts";
import { asWarning, type Finding, forbidden, listOf } from "../../field/problem.ts";
import { isError, type RuleInfo, reportedBy } from "../../field/rule-info.ts";
import { isObject, type JsonObject } from "../../util/json.ts";
import { canRepair } from "./repair.ts";
import { identityOf, type Trial } from "./trial.ts";

/** Bounds the requests that one object costs. Its further faults are taken to be repairable. */
const MAX_REPAIRS_TRIED = 10;

/** The same fault under a rule of the audit. The rule that found it is named, so that it can be looked up. */
export function restated(rule: RuleInfo, lead: string, cause: Finding, advice: string): Finding {
  const { path, reason, within, message, help } = cause;
  return reportedBy(rule, {
    path,
    reason,
    within,
    message: `${lead}: ${message} (${cause.rule})`,
    help: help ? `${help}; ${advice}` : advice,
  });
}

function without(findings: readonly Finding[], others: readonly Finding[]): Finding[] {
  const known = new Set(others.map(identityOf));
  return findings.filter((finding) => !known.has(identityOf(finding)));
}

/** Judges the writes to one stored object. */
export class Writes {
  private readonly stored: JsonObject;
  private readonly trial: Trial;

  constructor(stored: JsonObject, trial: Trial) {
    this.stored = stored;
    this.trial = trial;
  }

  /**
   * An update that changes nothing, and then a create, which shows what the update excuses.
   * `faults` are the errors of that create.
   */
  judge(): { outcome: Outcome; findings: Finding[]; faults: readonly Finding[] } {
    const outcome = this.trial.update(this.stored, this.stored);
    const asNew = outcome.definition?.style === "custom" ? this.trial.create(this.stored).findings : [];
    const faults = asNew.filter(isError);
    if (outcome.findings.length + asNew.length === 0) return { outcome, findings: [], faults };

    const refused = outcome.findings.filter(isError);
    const refusedAt = new Set(refused.map(({ path }) => JSON.stringify(path)));
    const excused = faults.filter(({ path }) => !refusedAt.has(JSON.stringify(path)));
    const rest = without([...without(asNew, outcome.findings), ...outcome.findings], [...faults, ...refused]);
    const findings = [
      ...refused.map((fault, index) => (this.trial.holds(fault) ? this.refusal(fault, outcome, index) : fault)),
      ...excused.map((fault) => (this.trial.holds(fault) ? excuse(fault) : fault)),
      ...rest,
    ];
    return { outcome, findings, faults };
  }

  /** Nothing, unless the object is being deleted and waits for a finalizer. */
  stuck(): Finding[] {
    const { metadata } = this.stored;
    if (!isObject(metadata) || !metadata.deletionTimestamp) return [];
    const places: Path[] = [
      ["metadata", "finalizers"],
      ...(this.stored.kind === "Namespace" ? [["spec", "finalizers"]] : []),
    ];
    const finalizersAt = (path: Path) => [valueAt(this.stored, path) ?? []].flat();
    const path = places.find((place) => finalizersAt(place).length > 0);
    if (!path) return [];
    const waits = `the object is terminating, and waits for ${listOf(places.flatMap(finalizersAt), "and")}`;
    const outcome = this.trial.update({ ...this.stored, metadata: { ...metadata, finalizers: [] } }, this.stored);
    const refusal = outcome.findings.find(
      (fault) =>
        isError(fault) &&
        this.trial.holds(fault) &&
        !this.stopsComponent(fault, outcome) &&
        !this.isDoubtful(fault, outcome),
    );
    if (refusal) {
      const help = "let it finish before the upgrade; later, its fault must be repaired, or the rule relaxed, first";
      const message = `${waits}; removing a finalizer would be refused: ${refusal.message} (${refusal.rule})`;
      return [reportedBy(AUDIT.stuck, forbidden({ path }, message, { help }))];
    }
    const removal = outcome.definition ? "would be admitted" : "could not be judged";
    const help = "see to it that the finalizer's controller runs; remove it by hand only if its clean-up is done";
    return [
      reportedBy(AUDIT.stuck, asWarning(forbidden({ path }, `${waits}; removing a finalizer ${removal}`, { help }))),
    ];
  }

  /** The API server admits a ConfigMap whatever its text says. */
  private stopsComponent(fault: Finding, { definition }: Outcome): boolean {
    if (this.trial.ruleOf(fault)?.stopsReader) return true;
    return definition?.style === "configuration" || (definition?.kind === "ConfigMap" && fault.within !== undefined);
  }

  /** The API server has stored this, and goes on excusing what it stored, in more ways than our rules know. */
  private isDoubtful(fault: Finding, { definition }: Outcome): boolean {
    return definition?.style === "built-in" && this.trial.isOfApiServer(fault);
  }

  private refusal(fault: Finding, outcome: Outcome, index: number): Finding {
    if (this.stopsComponent(fault, outcome)) {
      const advice = "correct it now, since a running component may still be on earlier settings";
      return restated(AUDIT.restart, "the component that reads this would not survive a restart", fault, advice);
    }
    if (this.isDoubtful(fault, outcome)) {
      const advice = "a server-side dry run shows whether the API server excuses it";
      return asWarning(restated(AUDIT.frozen, "updates may be refused", fault, advice));
    }
    const { old = this.stored, definition } = outcome;
    const isTried = index < MAX_REPAIRS_TRIED && !this.trial.ruleOf(fault)?.isMendedElsewhere;
    if (!isTried || canRepair(old, fault, definition?.schema ?? {}, this.trial)) {
      const way = fault.path[0] === "status" && definition?.statusSubresource ? "of the status subresource " : "";
      const advice = `an update ${way}that corrects this repairs the object, and until then no controller can write to it`;
      return restated(AUDIT.frozen, "an update that changes nothing would be refused", fault, advice);
    }
    const advice = "the field is immutable: delete the object before the upgrade, and create it again, corrected";
    const lead = "every update would be refused, and none can repair it";
    return restated(AUDIT.beyondRepair, lead, { ...fault, help: undefined }, advice);
  }
}

function excuse(fault: Finding): Finding {
  const advice = "correct it, or the object can be neither edited here nor restored from a backup";
  return restated(AUDIT.excused, "the target excuses this only while it is unchanged", fault, advice);
}
