import type { ClusterChanges } from "./changes.ts";
import type { Result } from "./result.ts";

export type FailOn = "warning" | "skipped";

export const EXIT = { passed: 0, denied: 1, trouble: 2 } as const;

/** The counts of a run. There is one tally, whatever the format. */
export class Summary {
  objects = 0;
  allowed = 0;
  denied = 0;
  skipped = 0;
  errors = 0;
  warnings = 0;
  silenced = 0;
  /** Files and documents of a folder that are no manifests. */
  passedOver = 0;
  /** With `--new-only`: findings about the objects that were judged, which the base has too. */
  preexisting: number | undefined;
  /** With `--base`: what the change does to each cluster. */
  changes: (() => readonly ClusterChanges[]) | undefined;
  encrypted = 0;
  /** Objects of the kinds that `usher.yaml` skips: `--fail-on skipped` excuses them. */
  skippedOnPurpose = 0;
  internalFaults = 0;
  /** Objects whose CRD or stored state a cluster withheld. */
  private unread = 0;
  /** Objects that had no schema, by API group. */
  readonly unknownGroups = new Map<string, number>();

  /** Roots that could not be built here, or only in part. */
  readonly notBuilt: { readonly root: string; readonly cluster: string | undefined; readonly because: string }[] = [];

  count({ verdict, findings, omitted, silenced = 0, skipReason, apiVersion }: Result): void {
    this.objects++;
    this[verdict]++;
    this.silenced += silenced;
    this.errors += omitted?.errors ?? 0;
    this.warnings += omitted?.warnings ?? 0;
    for (const { severity } of findings) this[`${severity}s`]++;
    if (skipReason === "encrypted") this.encrypted++;
    if (skipReason === "unread") this.unread++;
    if (skipReason === "configured") this.skippedOnPurpose++;
    if (skipReason === "no-schema") {
      const [group = ""] = (apiVersion ?? "").split("/");
      this.unknownGroups.set(group, (this.unknownGroups.get(group) ?? 0) + 1);
    }
  }

  exitStatus(failOn: readonly FailOn[] = []): number {
    if (this.internalFaults + this.unread > 0) return EXIT.trouble;
    const counts = { warning: this.warnings, skipped: this.skipped - this.skippedOnPurpose + this.notBuilt.length };
    const tooMuch = failOn.some((what) => counts[what] > 0);
    return this.denied > 0 || tooMuch ? EXIT.denied : EXIT.passed;
  }

  toJSON() {
    const { objects, allowed, denied, skipped, errors, warnings, silenced, passedOver, preexisting } = this;
    const notBuilt = this.notBuilt.length > 0 ? this.notBuilt : undefined;
    return { objects, allowed, denied, skipped, errors, warnings, silenced, passedOver, notBuilt, preexisting };
  }
}
