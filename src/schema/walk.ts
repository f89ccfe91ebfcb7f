import { collect } from "../field/collect.ts";
import { type Path, type Step, startsWith } from "../field/path.ts";
import { type Finding, type Problem, quote } from "../field/problem.ts";
import { type RuleInfo, reportedBy } from "../field/rule-info.ts";

/** Where a walk over a value is, and what it has found. Only a finding pays for a path. */
export class Walk {
  readonly findings: Finding[] = [];
  readonly steps: Step[];
  protected readonly secretPaths: readonly Path[];

  constructor(secretPaths: readonly Path[] = [], start: Path = []) {
    this.secretPaths = secretPaths;
    this.steps = [...start];
  }

  get path(): Path {
    return [...this.steps];
  }

  /** Whether the value here is a secret, or holds one. */
  get isSecret(): boolean {
    return this.secretPaths.some((secret) => startsWith(this.steps, secret) || startsWith(secret, this.steps));
  }

  /** How a message names the field here. */
  get subject(): string {
    const key = this.steps.findLast((step) => typeof step === "string");
    if (key === undefined) return this.steps.length === 0 ? "the value" : "an item";
    return typeof this.steps.at(-1) === "number" ? `an item of ${quote(key)}` : quote(key);
  }

  /** How a message names the value here. */
  show(value: unknown): string {
    return this.isSecret ? `the value of ${this.subject}` : quote(value);
  }

  report(rule: RuleInfo, problem: Problem): void {
    collect(this.findings, reportedBy(rule, problem));
  }
}
