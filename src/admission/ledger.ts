import type { Caveat } from "../field/caveat.ts";
import { collect } from "../field/collect.ts";
import { type Path, startsWith } from "../field/path.ts";
import type { Finding } from "../field/problem.ts";
import type { Reported } from "./settle.ts";

/** A fault of ours, or of a user's pack: never the object's. */
export interface Crash {
  /** The rule, mutation or stage that failed. */
  readonly rule: string;
  readonly cause: unknown;
}

/** All that is found about one object, in the stages that found it. */
export class Ledger {
  readonly crashes: Crash[] = [];
  /** Fields that a mutation may have set to what we cannot tell. */
  readonly uncertain: Path[] = [];
  private stage: Finding[] = [];
  private readonly stages = [this.stage];

  get reported(): Reported {
    return this.stages;
  }

  /** What decoding finds is so before any mutation. */
  get caveats(): Caveat[] {
    const applies = ({ path, reason }: Finding) =>
      reason !== "UnknownField" &&
      reason !== "FieldValueTypeInvalid" &&
      this.uncertain.some((field) => startsWith(path, field) || (path.length > 0 && startsWith(field, path)));
    return this.uncertain.length > 0 ? [{ because: "a mutating policy may change this field", applies }] : [];
  }

  add(finding: Finding): void {
    collect(this.stage, finding);
  }

  addAll(findings: Iterable<Finding>): void {
    for (const finding of findings) this.add(finding);
  }

  /** A bug costs only the answer of the step that has it. */
  contain(rule: string, step: () => void): void {
    try {
      step();
    } catch (cause) {
      this.crashes.push({ rule, cause });
    }
  }

  endStage(): void {
    if (this.stage.length === 0) return;
    this.stage = [];
    this.stages.push(this.stage);
  }
}
