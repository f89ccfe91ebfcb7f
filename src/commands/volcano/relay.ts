import { isUtf8 } from "node:buffer";
import { indexLines } from "../../manifest/text.ts";
import { fateOf } from "../../packs/volcano-scheduler/analysis.ts";
import { makeSafe } from "../../packs/volcano-scheduler/make-safe.ts";
import { reviewConfiguration } from "../../packs/volcano-scheduler/review.ts";
import { BUILT_IN_CONFIGURATION, type Scheduler } from "../../packs/volcano-scheduler/scheduler.ts";
import { decodeText } from "../../util/bytes.ts";
import { describeError } from "../../util/errors.ts";
import type { Log } from "../../util/log.ts";
import { MAX_WATCHED_FILE, type Watched, watchFiles, watchFolders } from "../../util/watch.ts";
import { type PlacedFinding, placeFinding } from "./configuration-file.ts";
import { Target } from "./relay-target.ts";

const MAX_FINDINGS_LOGGED = 20;

export const DECISIONS = ["passed", "repaired", "kept", "defaulted", "failed"] as const;

/**
 * What became of the source: it was `passed` on as it is, or `repaired`; or else the last good target was `kept`,
 * or the target was `defaulted` for want of one. `failed` means that there is no usable target.
 */
export type Decision = (typeof DECISIONS)[number];

interface RelayOptions {
  readonly source: string;
  readonly target: string;
  readonly scheduler: Scheduler;
  /** A source with a fatal argument is held back whole. */
  readonly strict?: boolean | undefined;
  readonly log: Log;
  onDecision?(decision: Decision): void;
  readonly pollMilliseconds?: number | undefined;
}

/** A source that is not passed on. */
class HeldBack extends Error {
  readonly findings: readonly PlacedFinding[];

  constructor(message: string, findings: readonly PlacedFinding[] = []) {
    super(message);
    this.findings = findings;
  }
}

const cannotWrite = (error: unknown) => `cannot write the target: ${describeError(error)}`;

/** Keeps a file that the scheduler can always run with, as near to the source as is safe. */
export class Relay {
  private readonly options: RelayOptions;
  private readonly watched: Watched<void>;
  private readonly target: Target;
  private readonly stopGuarding: () => void;
  private last: Decision = "failed";

  /** The first decision is made before it returns. */
  constructor(options: RelayOptions) {
    this.options = options;
    this.target = new Target(options.target, options.scheduler);
    this.stopGuarding = watchFolders([options.target], () => this.restore(), options.pollMilliseconds);
    this.watched = watchFiles({
      files: [options.source],
      load: ([content]) => this.pass(content),
      onFault: (fault) => this.fallBack(fault),
      pollMilliseconds: options.pollMilliseconds,
    });
  }

  get decision(): Decision {
    return this.last;
  }

  close(): void {
    this.watched.close();
    this.stopGuarding();
  }

  private pass(content: Buffer): void {
    const { scheduler, strict } = this.options;
    if (!isUtf8(content)) throw new HeldBack("the source is not UTF-8 text");
    const text = decodeText(content);
    const previous = this.target.lastGood;
    const review = reviewConfiguration(text, scheduler, { previous });
    const lines = indexLines(text);
    const findings = review.findings.map((found) => placeFinding(found, lines));
    if (fateOf(review.analysis) === "refused") throw new HeldBack("the scheduler would refuse the source", findings);

    const safe = makeSafe(text, scheduler, previous);
    if (safe === text) {
      this.report("passed", "the source is in force", { written: this.write(content), findings });
    } else if (strict || safe === undefined || Buffer.byteLength(safe) > MAX_WATCHED_FILE) {
      throw new HeldBack("the source would stop the scheduler", findings);
    } else {
      const written = this.write(Buffer.from(safe));
      this.report("repaired", "the source is in force without what would stop the scheduler", { written, findings });
    }
  }

  private fallBack(fault: Error): void {
    const findings = fault instanceof HeldBack ? fault.findings : [];
    const why = fault instanceof HeldBack ? fault.message : `cannot read the source: ${describeError(fault)}`;
    try {
      if (this.target.lastGood === undefined) {
        const written = this.write(Buffer.from(BUILT_IN_CONFIGURATION));
        this.report("defaulted", `${why}; the scheduler's default is in force`, { written, findings });
      } else
        this.report("kept", `${why}; the last good configuration stays`, { written: this.target.restore(), findings });
    } catch (error) {
      this.report("failed", describeError(error), { written: false, findings });
    }
  }

  private write(content: Buffer): boolean {
    try {
      return this.target.write(content);
    } catch (error) {
      throw new HeldBack(cannotWrite(error));
    }
  }

  private restore(): void {
    const { target, log } = this.options;
    try {
      if (this.target.restore()) log.warn({ target }, "the target was deleted or changed, and is written again");
    } catch (error) {
      if (this.last !== "failed") this.report("failed", cannotWrite(error), { written: false, findings: [] });
      this.watched.refuse(new HeldBack(cannotWrite(error)));
    }
  }

  private report(
    decision: Decision,
    message: string,
    facts: { written: boolean; findings: readonly PlacedFinding[] },
  ): void {
    const { source, target, log, onDecision } = this.options;
    const errorsFirst = facts.findings.toSorted((a, b) => a.severity.localeCompare(b.severity));
    const findings = errorsFirst.slice(0, MAX_FINDINGS_LOGGED);
    const omitted = errorsFirst.length - findings.length || undefined;
    const level = decision === "passed" && findings.length === 0 ? "info" : decision === "failed" ? "error" : "warn";
    this.last = decision;
    log[level]({ decision, source, target, written: facts.written, findings, omitted }, message);
    onDecision?.(decision);
  }
}
