import { describeFinding, repositoryPath } from "./annotations.ts";
import type { Reporter, ReportOptions } from "./reporter.ts";
import { painter, printable } from "./terminal.ts";
import { summaryLine } from "./text.ts";

// A line break would end the command, and let the rest of a user's text start another.
const asMessage = (text: string) => printable(text).replaceAll("%", "%25");
const asProperty = (text: string) => asMessage(text).replaceAll(":", "%3A").replaceAll(",", "%2C");

/** GitHub Actions' workflow commands, which annotate the lines of a pull request. */
export function githubReporter({ write }: ReportOptions): Reporter {
  return {
    add(result) {
      for (const finding of result.findings) {
        const { severity, rule, line, column, endColumn } = finding;
        const place = `file=${asProperty(repositoryPath(result, finding))},line=${line},col=${column},endColumn=${endColumn}`;
        write(`::${severity} title=${asProperty(rule)},${place}::${asMessage(describeFinding(result, finding))}\n`);
      }
    },
    finish: (summary) => write(`${summaryLine(summary, painter(false))}\n`),
  };
}
