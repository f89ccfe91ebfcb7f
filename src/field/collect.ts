import { budget } from "../util/budget.ts";
import { memoize } from "../util/lazy.ts";
import type { Finding } from "./problem.ts";

/** More could take all the memory. */
const MAX_FINDINGS = 10_000;

const sortOf = ({ severity, rule }: Finding) => `${severity} ${rule}`;
const sortsIn = memoize((findings: Finding[]) => new Set(findings.map(sortOf)));

/** Adds a finding to a list. A full list takes only the first of each rule, which may still change the verdict. */
export function collect(findings: Finding[], finding: Finding): void {
  budget().stopIfLate();
  if (findings.length >= MAX_FINDINGS) {
    const sorts = sortsIn(findings);
    if (sorts.size === sorts.add(sortOf(finding)).size) return;
  }
  findings.push(finding);
}
