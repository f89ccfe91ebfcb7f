// Several roots may build one base, and a fault in it is one thing to mend.
import type { Reporter } from "./reporter.ts";
import { builtIn, fileOf, type ReportedFinding, type Result } from "./result.ts";

interface Showing {
  /** Of the object that is shown. */
  readonly name: Result["name"];
  readonly roots: string[];
}

/**
 * Shows a finding of built objects once, with all the roots that it reaches. They wait for the end of the run.
 * For the formats that list findings; those that list objects keep each object's own.
 */
export function folding(reporter: Reporter): Reporter {
  const waiting: Result[] = [];
  /** By fault. */
  const shown = new Map<string, Showing[]>();

  function fold(result: Result, finding: ReportedFinding, root: string): ReportedFinding[] {
    const { severity, rule, field, message, line, column } = finding;
    // A patch or a setting is one thing to mend, whichever objects it reaches.
    const { kind, name } = finding.file === undefined ? result : { kind: null, name: null };
    const key = JSON.stringify([fileOf(result, finding), line, column, severity, rule, kind, field, message]);
    const showings = shown.get(key) ?? [];
    shown.set(key, showings);
    // One template may give several objects of one root. Each is shown, unless it is the same in another namespace.
    const same = showings.find((one) => one.name === name || one.roots.at(-1) !== root);
    if (same) {
      if (same.roots.at(-1) !== root) same.roots.push(root);
      return [];
    }
    const roots = [root];
    showings.push({ name, roots });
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
