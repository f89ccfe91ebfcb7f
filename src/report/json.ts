import { stringify } from "../util/json.ts";
import type { Reporter, ReportOptions } from "./reporter.ts";

/** One result a line, written as it comes. */
export function jsonReporter({ write }: ReportOptions): Reporter {
  let opening = '{"results":[';
  let separator = "";
  return {
    add(result) {
      const findings = result.findings.map(({ excerpt: _excerpt, ...finding }) => finding);
      write(`${opening}${separator}\n${stringify({ ...result, findings })}`);
      [opening, separator] = ["", ","];
    },
    finish(summary) {
      write(`${opening}\n],"summary":${JSON.stringify(summary)}}\n`);
    },
  };
}
