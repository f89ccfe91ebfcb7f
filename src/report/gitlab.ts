import { describeFinding, fingerprinter, listWriter, repositoryPath } from "./annotations.ts";
import type { Reporter, ReportOptions } from "./reporter.ts";

/** GitLab's Code Quality report, a subset of Code Climate's. */
export function gitlabReporter({ write }: ReportOptions): Reporter {
  const fingerprint = fingerprinter();
  const append = listWriter(write);
  write("[");
  return {
    add(result) {
      for (const finding of result.findings) {
        append({
          type: "issue",
          check_name: finding.rule,
          description: describeFinding(result, finding),
          categories: ["Bug Risk"],
          severity: finding.severity === "error" ? "major" : "minor",
          fingerprint: fingerprint(result, finding),
          location: { path: repositoryPath(result, finding), lines: { begin: finding.line } },
        });
      }
    },
    finish: () => write("\n]\n"),
  };
}
