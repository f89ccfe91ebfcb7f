// Several roots may build one base, and a fault in it is one thing to mend.
import type { Reporter } from "./reporter.ts";
import { builtIn, fileOf, type ReportedFinding, type Result } from "./result.ts";

/**
 * Shows a finding of built objects once, with all the roots that it reaches. They wait for the end of the run.
 * For the formats that list findings; those that list objects keep each object's own.
 */
export function folding(reporter: Reporter): Reporter {
  const waiting: Result[] = [];
  /** For each fault, the roots that each of its showings stands for. */
  const shown = new Map<string, string[][]>();

  function fold(result: Result, finding: ReportedFinding, root: string): ReportedFinding[] {
    const { severity, rule, field, message, line, column } = finding;
    const key = JSON.stringify([fileOf(result, finding), line, column, severity, rule, result.kind, field, message]);
    const showings = shown.get(key) ?? [];
    shown.set(key, showings);
    // One template may give several objects of one root, and each of those is shown.
    const same = showings.find((roots) => roots.at(-1) !== root);
    same?.push(root);
    if (same) return [];
    const roots = [root];
    showings.push(roots);
    return [{ ...finding, roots }];
  }

  return {
    add(result) {
      const root = builtIn(result);
      if (root === undefined || result.findings.length === 0) reporter.add(result);
      else waiting.push({ ...result, findings: result.findings.flatMap((finding) => fold(result, finding, root)) });
    },
    finish(summary) {
      for (const result of waiting) reporter.add(result);
      reporter.finish(summary);
    },
  };
}
