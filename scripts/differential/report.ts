import type { Outcome } from "../../src/admission/decision.ts";
import { compare, type Disagreement, dependsOnCluster, FAULTS } from "./compare.ts";
import { type Answer, succeeded } from "./server.ts";

const MIN_SHARE_CAUGHT = 0.995;
const MAX_EXAMPLES = 2;
const MAX_DETAIL_LENGTH = 330;

interface Group extends Pick<Disagreement, "fault" | "subject"> {
  count: number;
  readonly examples: string[];
}

/** The disagreements of a run, grouped by cause, and its totals. */
export class Tally {
  private readonly groups = new Map<string, Group>();
  readonly totals = { updates: 0, admitted: 0, denied: 0, setAside: 0 };

  /** `trial` says which seed was changed, and how. */
  add(trial: string, answer: Answer, outcome: Outcome): void {
    if (outcome.operation === "UPDATE") this.totals.updates++;
    if (dependsOnCluster(answer)) {
      this.totals.setAside++;
      return;
    }
    this.totals[succeeded(answer) ? "admitted" : "denied"]++;
    for (const { fault, subject, detail } of compare(answer, outcome)) {
      const key = `${fault} ${subject}`;
      const group = this.groups.get(key) ?? { fault, subject, count: 0, examples: [] };
      this.groups.set(key, group);
      if (++group.count <= MAX_EXAMPLES)
        group.examples.push(`  ${trial}\n    ${detail.split("\n", 1)[0]?.slice(0, MAX_DETAIL_LENGTH)}`);
    }
  }

  get passes(): boolean {
    return this.count("crash") + this.count("false error") === 0 && this.shareCaught >= MIN_SHARE_CAUGHT;
  }

  format(): string {
    const { updates, admitted, denied, setAside } = this.totals;
    const groups = FAULTS.flatMap((fault) => this.groupsOf(fault).sort((left, right) => right.count - left.count));
    return [
      ...groups.flatMap(({ fault, subject, count, examples }) => [`${fault} (${count}): ${subject}`, ...examples]),
      "",
      `${admitted + denied + setAside} mutants, of which ${updates} are updates`,
      `the server admitted ${admitted} and denied ${denied}; ${setAside} more depend on the cluster, and are set aside`,
      FAULTS.map((fault) => `${fault}: ${this.count(fault)}`).join(", "),
      `real denials caught: ${(100 * this.shareCaught).toFixed(2)}%`,
    ].join("\n");
  }

  private get shareCaught(): number {
    return 1 - this.count("missed denial") / Math.max(1, this.totals.denied);
  }

  private groupsOf(fault: Disagreement["fault"]): Group[] {
    return [...this.groups.values()].filter((group) => group.fault === fault);
  }

  count(fault: Disagreement["fault"]): number {
    return this.groupsOf(fault).reduce((sum, { count }) => sum + count, 0);
  }
}
